import io
import json
import zipfile

import pytest
from support import FIXTURES, example, texts

from id3desk.engine.settings import Choice, Settings
from id3desk.errors import InputError
from id3desk.files.migration import with_rules
from id3desk.files.project import Project, read_project, write_project
from id3desk.table.cells import Cells
from id3desk.table.guess import empty_table, new_table
from id3desk.table.table import Column, Heading, Kind, Role

VERSION_1 = FIXTURES / "version-1.id3"


def test_a_version_1_file_opens_whole(run):
    project = read_project(VERSION_1.read_bytes())
    headings = {column.name: column.heading for column in project.table.columns}
    assert texts(project.table)[0][:3] == ["1", "=1+1", "蜷缩"]
    assert (headings["触感"].role, headings["编号"].identifier) == ("ignored", True)
    assert (headings["根蒂"].missing, headings["色泽"].keep_case, headings["密度"].kind) == (
        {"硬挺"},
        True,
        "number",
    )
    assert project.settings == Settings(
        "ratio", max_depth=3, hand=(Choice((("含糖率", ">"),), "纹理"),)
    )
    assert project.view["rows"]["sort"] == "密度"
    assert json.loads(run("gains", VERSION_1, "--json")[1])["chosen"] == "含糖率"
    assert (
        json.loads(run("gains", VERSION_1, "--json", "--criterion", "gain")[1])["chosen"] == "纹理"
    )


@pytest.mark.parametrize("size", [0, 127, 128, 40_000])
def test_any_table_comes_back_exactly(size, tmp_path):
    cells = Cells.of([f'{n} "\n\x00\ud83d' for n in range(size)])
    table = new_table(["a", "b"], [cells, cells]) if size else empty_table()
    write_project(Project(table, Settings(min_gain=0.1)), tmp_path / "p.id3")
    back = read_project((tmp_path / "p.id3").read_bytes())
    assert (texts(back.table), back.settings) == (texts(table), Settings(min_gain=0.1))
    assert [c.heading for c in back.table.columns] == [c.heading for c in table.columns]


def altered(**changes):
    old = zipfile.ZipFile(VERSION_1)
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as new:
        for name in old.namelist():
            content = old.read(name)
            new.writestr(
                name,
                json.dumps(json.loads(content) | changes) if name == "project.json" else content,
            )
    return stream.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: altered(version=3, columns="new"), "newer version"),
        (lambda: altered(rows=18), "damaged"),
        (lambda: altered(settings={"max_depth": "deep"}), "damaged"),
        (lambda: VERSION_1.read_bytes()[:900], "cut short"),
    ],
)
def test_newer_and_damaged_files_are_refused(make, cause):
    with pytest.raises(InputError, match=cause):
        read_project(make())


def test_a_failed_write_leaves_no_file_behind(tmp_path):
    def fail(share):
        raise OSError(28, "No space left on device")

    with pytest.raises(InputError, match="disk is full"):
        write_project(Project(example("fish.csv"), Settings()), tmp_path / "p.id3", fail)
    assert list(tmp_path.iterdir()) == []


def test_an_old_ranges_bound_is_kept_where_a_row_lies_on_it():
    ranges, numbers = ["≤ 30", "≤ 30", "> 30", "> 30"], ["10", "30", "50", "70"]
    columns = [
        Column(Heading("Fare"), Cells.of(ranges)),
        Column(Heading("Fare (numbers)", Role.IGNORED, Kind.NUMBER), Cells.of(numbers)),
    ]
    assert with_rules(columns)[0].heading.bins.cuts == (30,)
