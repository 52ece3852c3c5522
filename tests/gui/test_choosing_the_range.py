import openpyxl
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit
from support import FIXTURES, TENNIS_ROWS


def drag(app, first, last):
    view = app.find("sheet")
    start, stop = (view.visualRect(view.model().index(*at)).center() for at in (first, last))
    app.qtbot.mousePress(view.viewport(), Qt.LeftButton, pos=start)
    app.qtbot.mouseMove(view.viewport(), stop)
    app.qtbot.mouseRelease(view.viewport(), Qt.LeftButton, pos=stop)


def named(app):
    return app.find("range-dialog").findChild(QLineEdit).text()


def test_the_notice_leads_to_the_sheet_and_a_drag_reads_other_cells(app):
    app.open(FIXTURES / "working_touching.xlsx")
    app.press("Choose the range...")
    view = app.find("sheet")
    assert (named(app), app.cells("sheet")[8][5]) == ("B2:E14", "clay")
    picture = view.viewport().grab().toImage()
    inside, outside = (view.visualRect(view.model().index(3, c)).topRight() for c in (2, 6))
    shades = {picture.pixel(at.x() - 4, at.y() + 4) for at in (inside, outside)}
    assert len(shades) == 2
    drag(app, (8, 4), (1, 2))
    assert named(app) == "C2:E9"
    app.press("Open", app.find("range-dialog"))
    assert (app.document.table.names, app.document.table.rows) == (
        ["light", "watered", "sprouts"],
        7,
    )


def test_the_keys_choose_a_range_on_another_sheet_and_on_its_side(app):
    book = openpyxl.Workbook()
    for row in TENNIS_ROWS:
        book.active.append(row)
    side = book.create_sheet("Side")
    for row in zip(*TENNIS_ROWS[:5], strict=True):
        side.append(row)
    book.save(app.folder / "two.xlsx")
    app.open(app.folder / "two.xlsx")
    app.choose("File", "Read Again", "Choose the Range")
    dialog, view = app.find("range-dialog"), app.find("sheet")
    app.qtbot.keyClick(dialog.findChild(QComboBox), Qt.Key_Down)
    app.settle()
    app.qtbot.keyClick(view, Qt.Key_Home, Qt.ControlModifier)
    for key in [Qt.Key_Down] * 5 + [Qt.Key_Right] * 3:
        app.qtbot.keyClick(view, key, Qt.ShiftModifier)
    assert named(app) == "A1:D6"
    dialog.findChild(QCheckBox).click()
    app.qtbot.keyClick(view, Qt.Key_Return)
    app.settle()
    assert app.cells()[:3] == TENNIS_ROWS[1:4]
    app.choose("File", "Read Again", "Sheet Sheet")
    assert app.document.table.rows == 14


def test_a_file_with_no_table_offers_the_range_in_place_of_a_tree(app):
    app.open_text("Wind,Yes,No,Entropy\nWeak,6,2,0.811\nStrong,3,3,1\n")
    assert not app.document.is_open
    assert "looks like a table" in app.message("Choose the Range...")
    dialog = app.find("range-dialog")
    app.qtbot.keyClicks(dialog.findChild(QLineEdit), "a1:c3")
    app.press("Open", dialog)
    assert app.document.table.names == ["Wind", "Yes", "No"]


def test_a_target_chosen_on_one_sheet_does_not_keep_another_from_opening(app):
    book = openpyxl.Workbook()
    other = book.create_sheet("Other")
    for number, row in enumerate(TENNIS_ROWS):
        book.active.append([*row, "ab"[number % 2] if number else "Remarks"])
        other.append(row[1:])
    book.save(app.folder / "two.xlsx")
    app.open(app.folder / "two.xlsx")
    app.press("Use Remarks")
    app.choose("File", "Read Again", "Sheet Other")
    assert app.document.table.names == TENNIS_ROWS[0][1:]


def test_keeping_titles_and_notes_reaches_past_a_chosen_range(app):
    app.open_text("\n".join(map(",".join, TENNIS_ROWS)))
    app.choose("File", "Read Again", "Choose the Range")
    drag(app, (0, 1), (5, 5))
    app.press("Open", app.find("range-dialog"))
    assert app.document.table.rows == 5
    app.choose("File", "Read Again", "Keep Titles and Notes")
    assert app.document.table.rows == 14
