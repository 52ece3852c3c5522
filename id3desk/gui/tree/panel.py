"""The tree's card: the view, its legend and zoom buttons, or why there is no tree."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from id3desk.engine.stopping import Reason
from id3desk.engine.tree import ROOT
from id3desk.explain import phrases
from id3desk.gui.look import follow
from id3desk.gui.tree.canvas import ZOOM_STEP
from id3desk.gui.tree.view import TreeView
from id3desk.gui.widgets import Card, Legend, action, button, column, label, row
from id3desk.gui.workspace import Workspace
from id3desk.i18n import N_


class TreePanel(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(N_("Tree"))
        self._workspace = workspace
        self.view = view = TreeView(workspace)
        self._legend = Legend()
        self._legend.setObjectName("legend")
        self._problem = label(wrap=True)
        self._problem.setObjectName("problem")
        self._problem.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._again = button(N_("Grow it now"), workspace.regrow)
        self._message = QWidget()
        self._message.setLayout(
            column(None, self._problem, row(None, self._again, None), None, margins=(40, 8, 40, 8))
        )

        zoom_in = action(self, N_("Zoom &In"), lambda: view.zoom_by(ZOOM_STEP), "Ctrl++", "Ctrl+=")
        zoom_out = action(self, N_("Zoom &Out"), lambda: view.zoom_by(1 / ZOOM_STEP), "Ctrl+-")
        actual = action(self, N_("&Actual Size"), lambda: view.zoom_by(1 / view.zoom))
        fit = action(self, N_("&Fit the Tree"), view.fit, "Ctrl+0")
        self.zoom_actions = [zoom_in, zoom_out, actual, fit]
        self.fold_actions = [
            action(self, N_("Fold or &Unfold the Node"), view.toggle),
            action(self, N_("Unfold &All"), view.unfold_all, "Ctrl+Shift+U"),
            action(self, N_("&Reset Folding"), view.fold_all),
        ]
        view.addActions([*self.fold_actions, fit])
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

        buttons: list[QPushButton] = []
        for text, each in (("−", zoom_out), ("100%", actual), ("+", zoom_in), ("", fit)):
            made = button("" if text else N_("Fit"), each.trigger, "small")
            made.setText(text or made.text())
            follow(made, lambda made=made, each=each: made.setAccessibleName(each.iconText()))  # type: ignore[misc]
            buttons.append(made)
        buttons[1].setFixedWidth(58)
        view.moved.connect(
            lambda: buttons[1].setText(f"{view.zoom:.0%}" if view.zoom >= 0.01 else "<1%")
        )
        self.heading.addWidget(self._legend)
        self.heading.addLayout(row(*buttons, spacing=4))
        self.body.addWidget(view, 1)
        self.body.addWidget(self._message)
        workspace.tree_changed.connect(self._refresh)
        follow(self, self._refresh)

    def _refresh(self) -> None:
        workspace, tree = self._workspace, self._workspace.tree
        self._legend.depict(tree.data.classes if tree else ())
        problem = workspace.problem
        if tree and tree.reason[ROOT] == Reason.ONE_CLASS:
            problem = phrases.leaf_reason(tree, ROOT)
        self._problem.setText(problem)
        self._again.setVisible(workspace.was_stopped)
        self._message.setVisible(bool(problem))
        # With no tree, the sentence stands in the middle of the card.
        self.view.setVisible(tree is not None or not problem)
        self.body.setStretchFactor(self._message, 0 if tree else 1)
