import pytest
from PySide6.QtWidgets import QLabel

from chancelab.page import catalogue
from chancelab.reference.topics import topics
from driver import words


def test_f1_opens_the_reference_at_each_pages_topic(lab):
    for key, entry in catalogue.pages().items():
        lab.go(key)
        lab.key("F1")
        sections = lab.window.workspace.panel.reference.sections
        assert [name for name, section in sections.items() if section.unfolded] == [entry.topics[0]]
        assert set(entry.topics) <= set(topics())


def test_the_reference_is_searched_and_unfolded(lab):
    lab.key("F1")
    reference = lab.window.workspace.panel.reference
    reference.search.setText("AMAZON rain")
    assert [key for key, one in reference.sections.items() if one.isVisible() and one.unfolded] == [
        "conditional"
    ]
    reference.search.setText("zeppelin")
    assert reference.nothing.isVisible()
    reference.search.clear()
    lab.click(reference.sections["gini"].heading)
    assert reference.sections["gini"].view.isVisible()


def test_every_formula_has_its_symbols_explained():
    assert all(topic.symbols for topic in topics().values() if topic.formulas)


def test_technical_mode_shows_the_formulas_of_the_page_and_is_remembered(open_lab):
    lab = open_lab()
    lab.click(lab.window.workspace.panel.mode, "Technical")
    lab = open_lab()
    lab.go("decide")
    shown = [
        words(label)
        for label in lab.window.workspace.panel.findChildren(QLabel)
        if label.isVisible()
    ]
    assert any("precision = TP / (TP + FP)" in text for text in shown)


@pytest.mark.parametrize(
    "word",
    [
        "accuracy",
        "coefficient",
        "intercept",
        "odds ratio",
        "overfitting",
        "sensitivity",
        "specificity",
        "standard error",
    ],
)
def test_the_reference_finds_the_textbooks_words(lab, word):
    lab.key("F1")
    reference = lab.window.workspace.panel.reference
    reference.search.setText(word)
    assert not reference.nothing.isVisible() and reference.words.isVisible()
    reference.close()
