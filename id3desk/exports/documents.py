"""Writing lab reports and sets of exercises."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from id3desk.engine.evaluate.metrics import Evaluation
from id3desk.engine.grown import GrownTree
from id3desk.engine.predict.path import Prediction
from id3desk.errors import InputError
from id3desk.explain.authorship import Authorship
from id3desk.explain.blocks import Block
from id3desk.explain.exercises import Exercise
from id3desk.explain.exhibit import Exhibit
from id3desk.explain.report import lab_report
from id3desk.explain.worksheets import Paper, Sheet, answers, overview, worksheet
from id3desk.exports.file_format import FileFormat, writer_for
from id3desk.exports.tables import csv_bytes
from id3desk.files.assignment import SET_SUFFIX
from id3desk.files.atomic import filling, write_bytes
from id3desk.i18n import N_, _
from id3desk.progress import Progress, stage, unwatched
from id3desk.table.table import Table


# Each renderer is imported when wanted, since each brings a library that is slow to load.
def _word(blocks: Iterable[Block], numbered: bool = True) -> bytes:
    from id3desk.exports.word import word_document

    return word_document(blocks, numbered)


def _pdf(blocks: Iterable[Block], numbered: bool = True) -> bytes:
    from id3desk.exports.pdf import pdf_document

    return pdf_document(blocks, numbered)


DOCUMENT_FORMATS = {
    ".docx": FileFormat(N_("Word document"), _word),
    ".pdf": FileFormat(N_("PDF document"), _pdf),
}
REPORT_FORMATS: dict[str, FileFormat[Callable[[Iterable[Block]], bytes] | None]] = {
    **{suffix: FileFormat(each.title, each.write) for suffix, each in DOCUMENT_FORMATS.items()},
    ".xlsx": FileFormat(N_("Excel workbook of live formulas"), None),
}


def write_report(
    table: Table,
    source: str,
    tree: GrownTree,
    predictions: Sequence[Prediction],
    path: Path,
    progress: Progress = unwatched,
    evaluation: Evaluation | None = None,
    exhibits: Sequence[Exhibit] = (),
    across: bool = False,
    authorship: Authorship | None = None,
    estimate: Evaluation | None = None,
) -> None:
    if render := writer_for(path, REPORT_FORMATS):
        signed = authorship or Authorship()
        content = render(
            lab_report(
                table,
                source,
                tree,
                predictions,
                evaluation,
                exhibits,
                progress,
                signed,
                across,
                estimate,
            )
        )
    else:
        from id3desk.exports.workbook.report import formula_workbook

        content = formula_workbook(tree.data, tree.settings, progress)
    write_bytes(path, content)


def _paper_names(paper: Paper) -> tuple[str, str]:
    return _("worksheets") + paper.suffix, _("answer-key") + paper.suffix


def printed(sheets: Sequence[Sheet], paper: Paper, progress: Progress) -> dict[str, bytes]:
    """The worksheets and the answer key, by their files' names."""

    def pages(blocks: Callable[[Sheet], Iterable[Block]], report: Progress) -> Iterator[Block]:
        for place, each in enumerate(sheets):
            report(place / len(sheets))
            yield from blocks(each)

    render, share = DOCUMENT_FORMATS[paper.suffix].write, 0.1 if paper.worked else 0.5
    blank = pages(lambda each: worksheet(each, paper.sides), stage(progress, 0, share))
    key: Iterable[Block] = overview(sheets, stage(progress, share, 2 * share))
    if paper.worked:
        key = chain(key, pages(answers, stage(progress, 0.2, 1)))
    sheets_name, key_name = _paper_names(paper)
    # The sheets are handed out one by one, so their place in the pile means nothing.
    return {sheets_name: render(blank, numbered=False), key_name: render(key)}


def require_no_set(folder: Path, paper: Paper, own: str) -> None:
    """An earlier set must not be written over. `own` is the pattern of the students' files."""
    patterns = own, "*" + SET_SUFFIX, *_paper_names(paper)
    if any(any(folder.glob(pattern)) for pattern in patterns):
        raise InputError(
            _("{name} holds a set of exercises already; choose another folder.", name=folder)
        )


def write_exercises(
    exercises: Sequence[Exercise], folder: Path, paper: Paper, progress: Progress = unwatched
) -> None:
    require_no_set(folder, paper, _("table") + "-*.csv")
    files = printed(list(map(Sheet, exercises)), paper, progress)
    files |= {_("table") + f"-{each.number:02}.csv": csv_bytes(each.table) for each in exercises}
    with filling(folder) as draft:
        for name, content in files.items():
            (draft / name).write_bytes(content)
