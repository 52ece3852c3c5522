from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QTabBar


def test_each_panel_fills_the_window_and_comes_back(tennis, qtbot):
    desk = tennis.window.desk
    sizes = [panel.size() for panel in desk.panels]
    for panel in desk.panels:
        tennis.press("Fill the window", panel)
        assert [each for each in desk.panels if each.isVisible()] == [panel]
        assert panel.width() > desk.width() - 20 and panel.height() > desk.height() - 20
        tennis.press("Restore")
        assert [each.size() for each in desk.panels] == sizes
    tennis.choose("View", "Fill the Window")
    assert desk.filled is desk.working
    tennis.keys(Qt.Key_F6)
    assert desk.filled is desk.data
    for title, filled in ((desk.data, None), (desk.tree.findChild(QTabBar), desk.tree)):
        qtbot.mouseDClick(title, Qt.LeftButton, pos=QPoint(20, 12))
        assert desk.filled is filled
    tennis.open("loan.csv")
    assert all(panel.isVisible() for panel in desk.panels)


def test_the_target_of_a_wide_table_stays_in_view(app, qtbot):
    names = [f"feature {n}" for n in range(20)]
    app.open_text(",".join([*names, "y\n"]) + "a," * 20 + "yes\n" + "b," * 20 + "no\n")
    table, pinned = app.table, app.table.pinned
    assert pinned.isVisible()
    table.select(0, 0, 11, 11)
    table.scrollTo(table.currentIndex())
    assert table.viewport().x() + table.visualRect(table.currentIndex()).right() <= pinned.x()
    qtbot.mouseClick(pinned, Qt.LeftButton, pos=QPoint(10, table.header.height() + 30))
    assert table.currentIndex().data() == "no"
    assert not pinned.isVisible()


def test_a_small_window_shows_the_gain_first_and_the_reasons_in_the_ranking(app):
    app.window.resize(1024, 768)
    app.open("iris.csv")
    app.choose("Tree", "Method", "C4.5")
    assert 0 < app.find("working").widget().headline_height < app.find("working").height()
    standings = " ".join(row[-1] for row in app.cells("gain-ranking"))
    assert "ruled out: gain below mean" in standings and "for its cuts" in standings
    assert not app.find("gain-ranking").horizontalScrollBar().maximum()
