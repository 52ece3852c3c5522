import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit
from support import TENNIS, TENNIS_ROWS, texts

from id3desk.table.operations import delete_columns

ROWS = TENNIS_ROWS[1:]
TAB, ENTER = Qt.Key_Tab, Qt.Key_Return


def current(app):
    return app.table.currentIndex().row(), app.table.currentIndex().column()


def undone_in_one_step(app):
    app.choose("Edit", "Undo")
    return (app.document.table.names, texts(app.document.table), app.document.is_modified) == (
        TENNIS_ROWS[0],
        ROWS,
        False,
    )


def test_typing_a_new_row_with_completion_tab_and_enter(tennis):
    tennis.click_cell(14, 0)
    tennis.keys("x", TAB, "ov", TAB, "c", TAB, "h", Qt.Key_Right, "Sx", TAB, "n", ENTER)
    assert tennis.cells()[14:] == [["x", "Overcast", "Cool", "High", "Sx", "No"], [""] * 6]
    assert current(tennis) == (15, 4)
    tennis.keys("abc", Qt.Key_Escape)
    assert len(tennis.cells()) == 16
    tennis.click_cell(0, 1)
    tennis.keys(Qt.Key_F2, Qt.Key_Left, "-", TAB, TAB, ENTER)
    assert (tennis.cells()[0][1], current(tennis)) == ("Sunn-y", (1, 1))


def test_a_table_typed_from_empty_guesses_as_it_grows_but_an_opened_one_does_not(app):
    app.press("Start an Empty Table")
    for number, label in zip(("1.5", "2.5", "3.5"), "aab", strict=True):
        app.keys(number, TAB, label, ENTER)
    assert app.ranking() == [("Column 1 ≤ 3", "0.918")]
    app.column_menu(0, "Rename")
    app.keys("Size", ENTER)
    assert app.ranking()[0][0] == "Size ≤ 3"
    app.open("play-tennis.csv")
    app.message("Don't Save")
    app.edit(1, 0, "D1")
    assert "Day" not in dict(app.ranking())


def test_copy_cut_and_paste_ranges(tennis):
    tennis.click_cell(1, 1)
    tennis.click_cell(2, 2, Qt.ShiftModifier)
    tennis.control("x")
    assert QApplication.clipboard().text() == "Sunny\tHot\nOvercast\tHot\n"
    assert tennis.cells()[1][1:3] == ["", ""]
    assert undone_in_one_step(tennis)
    QApplication.clipboard().setText('=1+1\t"two\nlines"\r\n<b>\t\r\n')
    tennis.click_cell(13, 5)
    tennis.control("v")
    assert [row[5:] for row in tennis.cells()[13:15]] == [["=1+1", "two\nlines"], ["<b>", ""]]
    tennis.control("c")
    assert QApplication.clipboard().text() == '\'=1+1\t"two\nlines"\n<b>\t\n'
    assert undone_in_one_step(tennis)


def test_a_copy_is_pasted_only_while_it_is_on_the_clipboard(tennis):
    tennis.click_cell(0, 1)
    tennis.control("c")
    tennis.edit(0, 1, "Fog")
    tennis.click_cell(2, 1)
    tennis.control("v")
    QApplication.clipboard().setText("Hail")
    tennis.click_cell(3, 1)
    tennis.control("v")
    assert [row[1] for row in tennis.cells()[:4]] == ["Fog", "Sunny", "Sunny", "Hail"]


def test_a_value_spelled_like_its_columns_name_is_pasted(app):
    app.open_text("Hours,Pass\n1,Pass\n2,Fail\n3,Pass\n4,Fail\n")
    QApplication.clipboard().setText("Pass\nPass\n")
    app.click_cell(1, 1)
    app.control("v")
    assert [row[1] for row in app.cells()] == ["Pass", "Pass", "Pass", "Fail", ""]


def test_shift_extends_from_the_current_cell_and_control_jumps(tennis):
    tennis.click_cell(1, 1)
    tennis.keys(Qt.Key_Down, Qt.Key_Down, Qt.Key_Left, modifier=Qt.ShiftModifier)
    assert (tennis.table.selected_ranges(), current(tennis)) == ([(1, 3, 0, 1)], (1, 1))
    tennis.control(Qt.Key_End)
    assert tennis.table.selected_ranges() == [(13, 13, 5, 5)]
    tennis.keys(Qt.Key_Backspace, Qt.Key_Escape)
    assert not tennis.document.is_modified


def test_one_value_fills_a_range_and_whole_columns_carry_their_names(tennis):
    QApplication.clipboard().setText("Fog, thick")
    tennis.table.select(0, 2, 1, 1)
    tennis.control("v")
    assert [row[1] for row in tennis.cells()[:4]] == ["Fog, thick"] * 3 + ["Rain"]
    assert undone_in_one_step(tennis)
    tennis.table.setFocus()
    tennis.control("a")
    tennis.control("c")
    assert QApplication.clipboard().text() == TENNIS.replace(",", "\t")
    tennis.click_cell(14, 0)
    tennis.control("v")
    assert texts(tennis.document.table) == ROWS * 2


@pytest.mark.parametrize(
    ("command", "check"),
    [
        (("Edit", "Clear"), lambda rows: rows[2][:4] == ["D3", "", "", "High"]),
        (("Edit", "Fill Down"), lambda rows: rows[3][:3] == ["D4", "Overcast", "Hot"]),
        (("Edit", "Mark This Value"), lambda rows: rows == ROWS),
        (("Table", "Insert Rows"), lambda rows: rows == [*ROWS[:2], [""] * 6, [""] * 6, *ROWS[2:]]),
        (("Table", "Delete Rows"), lambda rows: rows == ROWS[:2] + ROWS[4:]),
        (
            ("Table", "Move Rows Up"),
            lambda rows: [r[0] for r in rows[:4]] == ["D1", "D3", "D4", "D2"],
        ),
        (("Table", "Move Rows Down"), lambda rows: [r[0] for r in rows[2:5]] == ["D5", "D3", "D4"]),
        (("Table", "Insert Columns Right"), lambda rows: rows[0][2:6] == ["Hot", "", "", "High"]),
        (("Table", "Delete Columns"), lambda rows: rows[0] == ["D1", "High", "Weak", "No"]),
        (("Table", "Move Columns Left"), lambda rows: rows[0][:3] == ["Sunny", "Hot", "D1"]),
    ],
)
def test_each_command_is_one_undo_step(tennis, command, check):
    tennis.table.select(2, 3, 1, 2)
    tennis.choose(*command)
    assert check(tennis.cells()[:-1])
    assert undone_in_one_step(tennis)


def test_find_and_replace(tennis):
    tennis.control("f")
    tennis.keys("no", ENTER, ENTER, ENTER)
    assert (current(tennis), tennis.find("found").text()) == ((4, 3), "12 cells match")
    tennis.press("Whole cell")
    tennis.find("replace").setText("否")
    tennis.press("Replace All")
    assert (tennis.cells()[5][3:], tennis.find("found").text()) == (
        ["Normal", "Strong", "否"],
        "5 cells changed",
    )
    assert undone_in_one_step(tennis)


def test_sorting_and_filtering_leave_the_tree_alone_and_edits_reach_the_right_row(tennis):
    tree = tennis.selection.tree
    tennis.column_menu(2, "Sort Ascending")
    tennis.click_node("Sunny")
    tennis.choose("Table", "Only the Selected")
    assert [row[0] for row in tennis.cells()] == ["D9", "D1", "D2", "D8", "D11", ""]
    assert (tennis.selection.tree, tennis.document.is_modified) == (tree, False)
    tennis.click_node("Overcast")
    tennis.edit(0, 0, "seventh")
    tennis.edit(4, 0, "new")
    tennis.table.select(1, 2, 0, 0)
    tennis.choose("Table", "Delete Rows")
    assert [row[0] for row in tennis.cells()] == ["seventh", "D12", "new", ""]
    tennis.press("Show all")
    assert [row[0] for row in tennis.cells()[1:7]] == ["D2", "D4", "D5", "D6", "seventh", "D8"]


def test_the_summary_counts_filters_renames_merges_and_marks(tennis):
    tennis.column_menu(2, "Summary")
    view, dialog = tennis.find("values"), tennis.find("summary")
    model = view.model()
    assert tennis.cells("values") == [
        ["Hot", "", "4"],
        ["Mild", "", "6"],
        ["Cool", "", "4"],
        ["(missing)", "", "0"],
    ]
    assert model.index(1, 1).data(Qt.AccessibleTextRole) == "No 2, Yes 4"
    model.setData(model.index(1, 0), Qt.Unchecked, Qt.CheckStateRole)
    tennis.settle()
    assert "8 of 14 rows shown" in tennis.texts()
    model.setData(model.index(0, 0), "Warm")
    tennis.settle()
    assert tennis.cells()[0][2] == "Warm"
    view.selectRow(2)
    tennis.press("Mark as Missing", dialog)
    assert tennis.cells("values")[2] == ["(missing)", "", "4"]
    view.selectAll()
    tennis.press("Merge", dialog)
    assert tennis.cells("values") == [["Mild", "", "10"], ["(missing)", "", "4"]]
    tennis.press("Unmark", dialog)
    assert tennis.cells("values")[1] == ["Cool", "", "4"]


def test_binning_a_number(app):
    app.open("watermelon-3.csv")
    app.column_menu(7, "Bin")
    lines = {line.accessibleName(): line for line in app.find("bins").findChildren(QLineEdit)}
    lines["Name of range 1"].setText("低")
    lines["Bound of range 1"].setText("9")
    app.press("OK", app.find("bins"))
    assert "larger than the one before" in app.find("bin-problem").text()
    lines["Bound of range 1"].setText("0.38")
    app.press("OK", app.find("bins"))
    assert (app.cells()[9][7], app.cells()[0][7]) == ("低", "> 0.6")
    assert app.table.model().index(9, 7).data(Qt.EditRole) == "0.243"
    assert "密度" in dict(app.ranking())


def test_notices_show_rows_and_read_the_file_again(app):
    app.open_text("a,y\np,1\np,2\nq,1\nq,\n")
    app.press("Show")
    assert app.cells() == [["q", ""], ["", ""]]
    app.open_text("a,y\na,y\nb,n\nb,n\n")
    app.press("It is the header")
    assert app.document.table.names == ["a", "y"]
    app.open_text(TENNIS.replace("Day,", ""))
    assert "5 names" in app.message("Open It As It Is")
    assert app.document.table.rows == 14


def test_a_selection_does_not_pass_to_other_rows_when_a_filter_ends(app):
    app.open_text("x,y\n" + "".join(f"{n}.5,{'ab'[n % 2]}\n" for n in range(9)) + "ten,a\n")
    app.press("Show")
    app.keys("7", Qt.Key_Return)
    assert app.document.table.columns[0].cells[9] == "7"
    app.click_cell(0, 0)
    app.press("Show all")
    app.table.setFocus()
    app.keys(Qt.Key_Delete)
    assert app.cells()[0][0] == "0.5"


def test_a_long_paste_or_cut_never_lands_on_a_table_that_has_changed(app):
    app.open_text("a,b,y\n" + "p,q,yes\nr,s,no\n" * 15_000)
    data = app.window.desk.data
    QApplication.clipboard().setText("z\n" * 25_000)
    app.table.setFocus()
    app.table.select(0, 0, 1, 1)
    data.paste.trigger()
    app.document.edit("", delete_columns(app.document.table, [0]))
    app.settle()
    assert "changed in the meantime" in app.message()
    assert app.document.table.columns[1].cells[0] == "yes"
    app.table.select(0, 24_999, 0, 0)
    data.on_cells[0].trigger()
    assert app.document.table.columns[0].cells[0] == "q"
    app.settle()
    assert (QApplication.clipboard().text()[:4], app.cells()[0][0]) == ("q\ns\n", "")


def test_every_notice_can_be_reached(app):
    rows = [[f"{n}.5"] * 9 + ["ab"[n % 2]] for n in range(9)] + [["odd"] * 9 + ["a"]]
    app.open_text("\n".join(map(",".join, [list("ABCDEFGHIy"), *rows])))
    app.press("More notices: 7")
    app.press("More notices: 3")
    assert "in I is not" in app.texts(app.find("notices"))[-1]
    app.press("Fewer notices")
    assert len(app.texts(app.find("notices"))) == 2


def test_the_current_cell_follows_its_row_through_a_sort(tennis):
    tennis.click_cell(0, 2)
    tennis.choose("Table", "This Column", "Sort Ascending")
    tennis.choose("Table", "This Column", "Sort Descending")
    current = tennis.table.currentIndex()
    assert tennis.table.cells.arrangement.sort == "Temperature"
    assert (tennis.cells()[current.row()][0], current.column()) == ("D1", 2)


def test_a_paste_into_sorted_rows_lands_on_the_rows_in_view(tennis):
    tennis.column_menu(2, "Sort Ascending")
    QApplication.clipboard().setText("Fog\nHail\n")
    tennis.click_cell(1, 1)
    tennis.control("v")
    changed = [row[:2] for row in texts(tennis.document.table) if row not in ROWS]
    assert changed == [["D6", "Fog"], ["D7", "Hail"]]
