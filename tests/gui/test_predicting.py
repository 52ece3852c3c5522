import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QLineEdit, QTabWidget


def dialog_of(app):
    app.window.findChild(QAction, "predict").trigger()
    app.settle()
    return app.find("predict-dialog")


def give(app, name, text):
    inputs = app.find("predict-dialog").findChildren(QComboBox) + app.find(
        "predict-dialog"
    ).findChildren(QLineEdit)
    widget = next(each for each in inputs if each.accessibleName() == name and each.isVisible())
    (widget.setCurrentText if isinstance(widget, QComboBox) else widget.setText)(text)
    app.settle()


def test_the_answer_and_the_path_follow_the_inputs_and_the_table(tennis):
    assert not dialog_of(tennis).isModal()
    give(tennis, "Outlook", "Sunny")
    assert tennis.find("probabilities").accessibleDescription() == "No 60%, Yes 40%"
    assert "Humidity unknown" in tennis.find("reason").text()
    give(tennis, "Humidity", "normal")
    assert tennis.find("answer").text() == "PlayTennis = Yes"
    assert tennis.lit() == ["Sunny", "Normal"]
    tennis.edit(8, 5, "No")
    tennis.edit(10, 5, "No")
    assert tennis.find("answer").text() == "PlayTennis = No"
    give(tennis, "Outlook", "Snow")
    assert "Outlook = Snow has no branch" in tennis.find("reason").text()


@pytest.mark.parametrize(
    ("typed", "answer"), [("0.3815", "好瓜 = 否"), ("０．４", "好瓜 = 是"), ("abc", "")]
)
def test_numbers_are_typed(app, typed, answer):
    app.open("watermelon-3.csv")
    dialog_of(app)
    give(app, "纹理", "清晰")
    give(app, "密度", typed)
    assert app.find("answer").text() == answer
    assert ("takes a number" in app.find("reason").text()) == (not answer)


def test_one_question_at_a_time_asks_only_what_the_path_needs(tennis):
    dialog = dialog_of(tennis)
    dialog.findChild(QTabWidget).setCurrentIndex(1)
    tennis.settle()
    assert tennis.find("question").text() == "Outlook?"
    tennis.press("Rain", dialog)
    assert (tennis.find("question").text(), tennis.lit()) == ("Wind?", ["Rain"])
    tennis.press("Strong", dialog)
    assert tennis.find("answer").text() == "PlayTennis = No"
    tennis.press("Back", dialog)
    tennis.press("Don't Know", dialog)
    assert tennis.find("probabilities").accessibleDescription() == "No 40%, Yes 60%"
    dialog.close()
    assert tennis.lit() == []
