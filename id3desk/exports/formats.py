"""Every text format of a tree, by the name that `--format` takes."""

from collections.abc import Callable
from dataclasses import dataclass

from id3desk.engine.tree import Tree
from id3desk.exports.dot import tree_dot
from id3desk.exports.plain import rules_text, tree_text
from id3desk.exports.python import tree_python
from id3desk.exports.records import tree_dict, tree_json


@dataclass(frozen=True)
class TextFormat:
    suffix: str
    render: Callable[[Tree], str]


TREE_FORMATS = {
    "text": TextFormat(".txt", tree_text),
    "json": TextFormat(".json", tree_json),
    "dict": TextFormat(".txt", tree_dict),
    "rules": TextFormat(".txt", rules_text),
    "python": TextFormat(".py", tree_python),
    "dot": TextFormat(".dot", tree_dot),
}

REPORT_SUFFIXES = (".docx", ".pdf", ".xlsx")
PICTURE_SUFFIXES = (".png", ".svg", ".pdf")
