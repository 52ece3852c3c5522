"""Learn and teach decision trees."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from id3desk.estimator import ID3Classifier, rank_features, read_table

__version__ = "0.1.0"
__all__ = ["ID3Classifier", "rank_features", "read_table"]


def __getattr__(name: str) -> object:
    # The API needs pandas, which would double the time that the window takes to start.
    if name in __all__:
        return getattr(import_module("id3desk.estimator"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
