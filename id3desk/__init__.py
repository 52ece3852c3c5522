"""Learn and teach decision trees."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from id3desk.api.estimators import ID3Classifier, ID3Regressor, rank_features
    from id3desk.api.reading import read_table

__version__ = "0.2.0"
__all__ = ["ID3Classifier", "ID3Regressor", "rank_features", "read_table"]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def __getattr__(name: str) -> object:
    # The API needs pandas, which would double the time that the window takes to start.
    if name in __all__:
        module = "reading" if name == "read_table" else "estimators"
        return getattr(import_module(f"id3desk.api.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
