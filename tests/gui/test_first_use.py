"""What a new user meets: notices that earn their place, and a window that fits a small screen."""

import docx
import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QTabBar
from support import TENNIS_ROWS, example, table_of, tree_of

from id3desk.explain.chart import Style
from id3desk.explain.map.picture import decision_map
from id3desk.explain.map.plane import plane_of
from id3desk.table.notices import notices_about


def notices(app):
    return [text for text in app.texts(app.find("notices")) if text]


def test_one_notice_speaks_for_every_column_with_dashes(app):
    app.open("watermelon-2-alpha-en.csv")
    assert notices(app)[1:] == ["In Colour, Stem, Sound, …, '-' counts as missing."]
    app.press("It is a value")
    assert not any(feature.has_missing for feature in app.results.tree.data.features)


def test_the_notice_on_the_last_column_goes_once_a_target_is_chosen(app):
    app.open_text("a,b,c,Notes\n" + "p,q,r,\ns,t,u,new\n" * 3)
    assert "headed as remarks" in notices(app)[0]
    app.find("target").setCurrentIndex(0)
    app.settle()
    assert not [text for text in notices(app) if "headed as remarks" in text]


def test_dollars_leave_no_doubt_about_the_comma():
    def keys(sign):
        rows = "".join(f'"{sign}{n}58,500",{"ab"[n % 2]}\n' for n in (3, 1, 4, 5, 9, 2, 6, 8))
        return [each.key for each in notices_about(table_of("Size,y\n" + rows))]

    assert ("comma Size" in keys("$"), "comma Size" in keys("€")) == (False, True)


def test_thousands_of_dollars_among_small_prices_stay_thousands():
    prices = ("$1,200", "$15", "$20", "$8", "$45", "$2,500", "$12", "$9")
    table = table_of("Price,y\n" + "".join(f'"{p}",{len(p) > 3}\n' for p in prices))
    assert table.columns[0].feature.numbers.max() == 2500


def test_a_lab_sheets_box_for_the_mark_is_not_offered_as_a_table(app, tmp_path):
    sheet = docx.Document()
    for rows in ([row[1:] for row in TENNIS_ROWS], [["Mark", "Signed"], ["", "Date"]]):
        table = sheet.add_table(0, len(rows[0]))
        for row in rows:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text
        sheet.add_paragraph("Answer the questions.")
    sheet.save(tmp_path / "lab.docx")
    app.open(tmp_path / "lab.docx")
    assert (app.document.reading.sheets, notices(app)) == (("Table 1", "Table 2"), [])


def test_no_plain_point_of_the_map_lies_on_another_class_unless_it_is_wrong():
    tree = tree_of(example("play-tennis.csv"))
    shown = decision_map(tree, plane_of(tree))
    assert shown.plane[0].column.name == "Outlook"
    faint = [each for each in shown.chart.series if each.style is Style.POINTS and each.faint]
    # The slice is at a weak wind, and the two rainy rows with a strong one get another answer.
    assert sum(len(each.x) for each in faint) == 2


def test_gaps_give_no_leaf_of_a_regression_less_than_a_row():
    random = np.random.default_rng(1)
    cells = random.normal(size=(200, 3)).round(3).astype(str)
    cells[:, :2][random.random((200, 2)) < 0.1] = ""
    tree = tree_of(table_of("a,b,y\n" + "\n".join(map(",".join, cells))))
    assert tree.weight.min() > 0.999


def test_dialogs_fit_the_screen(tennis):
    for path, name in ((("Learn", "Entropy from Zero"), "entropy"), (("Help", "Guide"), "help")):
        tennis.choose(*path)
        assert tennis.find(name).width() < tennis.window.screen().availableSize().width()


def test_in_a_small_window_nothing_overprints_the_ranking_and_no_word_is_cut(app):
    app.window.resize(960, 500)
    app.open("iris.csv")
    view = app.find("gain-ranking")
    labels = [each for each in view.parent().findChildren(QLabel) if each.isVisible()]
    assert not [each.text() for each in labels if each.geometry().intersects(view.geometry())]
    assert view.viewport().height() >= 2 * view.rowHeight(0)
    size = app.find("tree-size")
    assert size.fontMetrics().horizontalAdvance(size.text()) <= size.width()


def test_keys_work_without_a_menu_entry(tennis):
    tennis.keys(Qt.Key_F7, modifier=Qt.ShiftModifier)
    assert tennis.find("evaluate-dialog").isVisible()


def test_a_few_whole_numbers_stand_in_their_order_but_classes_as_they_come():
    table = table_of("Rooms,y\n" + "3,2\n4,0\n2,1\n1,2\n" * 2)
    assert [each.categories.values for each in table.columns] == [tuple("1234"), tuple("201")]


def test_na_among_words_is_told_before_the_lesser_notices():
    rows = "".join(f"{n},{('good', 'poor', 'NA')[n % 3]},{'abc'[n % 3]}\n" for n in range(9))
    assert notices_about(table_of("Id,Quality,y\n" + rows))[0].key == "gap Quality"


def test_f12_fills_the_window_with_the_tab_that_was_just_clicked(tennis, qtbot):
    tabs = tennis.window.desk.tree.findChild(QTabBar)
    for place in (1, 2):
        qtbot.mouseClick(tabs, Qt.LeftButton, pos=tabs.tabRect(place).center())
        tennis.settle()
        tennis.keys(Qt.Key_F12)
        assert tennis.window.desk.filled is tennis.window.desk.tree
        tennis.keys(Qt.Key_F12)
