"""Scoring every feature at every node of a level. Growing and ranking both come here."""

from collections.abc import Callable

from id3desk.engine.category_splits import score_categories
from id3desk.engine.dataset import Dataset
from id3desk.engine.level import Descent, Level, Scores
from id3desk.engine.number_splits import score_numbers
from id3desk.engine.settings import Settings
from id3desk.engine.sorted_numbers import SortedNumbers
from id3desk.table.values import Categories, Numbers


class Scorer:
    def __init__(self, data: Dataset, root: Level, tick: Callable[[], None]) -> None:
        """`tick` is called between pieces of work, and may raise to cancel."""
        features = list(enumerate(data.features))
        self._count, self._tick = len(features), tick
        self._categories = {i: each for i, each in features if isinstance(each, Categories)}
        numbers = {i: each for i, each in features if isinstance(each, Numbers)}
        self._numbers = SortedNumbers(numbers, root, tick)

    def score(self, level: Level, settings: Settings) -> Scores:
        scores = Scores.blank(self._count, level.nodes)
        score_categories(self._categories, level, settings, scores, self._tick)
        score_numbers(self._numbers.blocks, level, settings, scores, self._tick)
        return scores

    def descend(self, descent: Descent) -> None:
        self._numbers.descend(descent)
