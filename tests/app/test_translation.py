"""All text goes through gettext, and none of it is data. A made-up language shows both."""

import ast
import gettext
import re
import string
from functools import partial
from pathlib import Path
from zipfile import ZipFile

import pytest
from PySide6.QtCore import QEvent, QLocale
from PySide6.QtGui import QAction, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QGraphicsTextItem,
    QGraphicsView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from app.test_everyone import flaws
from chancelab.charts.chart import Chart
from chancelab.charts.layers import Note
from chancelab.main import main
from chancelab.page import catalogue
from chancelab.report.content.blocks import Table, Words
from chancelab.report.content.contents import contents
from chancelab.report.content.pictures import pictures
from chancelab.report.output import report_file
from chancelab.shell import language
from chancelab.state import preferences
from chancelab.teaching.assignment_dialog import AssignmentDialog
from chancelab.teaching.question_dialog import QuestionDialog
from chancelab.widgets.grid import Grid
from chancelab_core.course.classroom import assigning, marking, own_questions
from chancelab_core.course.lessons import library, navigation, written_answers
from chancelab_core.experiment.counting_examples import example_table
from chancelab_core.importing.samples import load_sample
from chancelab_core.saving import chancelab_file
from chancelab_core.support import translation
from chancelab_core.support.translation import LANGUAGES
from data_files import DATA

ROOT = Path(__file__).parents[2]
WIDE = {ord(letter): ord(letter) + 0xFEE0 for letter in string.ascii_letters}
NOT_WORDS = re.compile(r"(\{[^{}]*\}|<[^<>]*>|&\w+;|\*\.\w+)")
NAMES = "Chance Lab Aisha Beto sigmoid log friend Ctrl Shift Alt Esc Del Left Right Scroll Export"
NAMES += " English Deutsch Español Français Strg nach links rechts scrollen"
"""Names, a word of the example message, and words of Qt's and pyqtgraph's own."""


class WideLetters(gettext.NullTranslations):
    def gettext(self, message):
        parts = NOT_WORDS.split(message)
        return "".join(part if i % 2 else part.translate(WIDE) for i, part in enumerate(parts))

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


class Lengthened(WideLetters):
    """A third longer than English, as German often is."""

    def gettext(self, message):
        parts = NOT_WORDS.split(message)
        return "".join(
            part if i % 2 else re.sub(r"[a-z]{3,}", lambda w: w[0] + w[0][: len(w[0]) // 3], part)
            for i, part in enumerate(parts)
        )


@pytest.fixture
def foreign():
    translation.use(LANGUAGES["de"], WideLetters())


@pytest.fixture(autouse=True)
def english_afterwards(qapp):
    yield
    language.use("en")


def texts_in(root):
    for widget in root.findChildren(QWidget):
        yield from (widget.toolTip(), widget.accessibleName(), widget.accessibleDescription())
        if isinstance(widget, QLabel | QAbstractButton):
            yield widget.text()
        elif isinstance(widget, QLineEdit):
            yield widget.placeholderText()
        elif isinstance(widget, QComboBox):
            yield from map(widget.itemText, range(widget.count()))
        elif isinstance(widget, Grid):
            yield from (text for row in widget.texts()[:20] for text in row)
        elif isinstance(widget, QGraphicsView):
            items = widget.scene().items()
            yield from (one.toPlainText() for one in items if isinstance(one, QGraphicsTextItem))
    yield from (action.text() for action in root.findChildren(QAction))


def english_in(texts, *own):
    """The texts with a word that is neither translated nor one of the data's own."""
    messages = example_table("messages").columns[0].levels
    allowed = set(re.findall(r"[a-z]+", " ".join([NAMES, *own, *messages]).lower()))
    plain = (QTextDocumentFragment.fromHtml(text).toPlainText().lower() for text in texts)
    return sorted({t for t in plain if set(re.findall(r"[a-z]{3,}", t)) - allowed})


def test_every_page_and_lesson_step_is_translated(foreign, lab):
    texts = set()
    for trained in (0, 100):
        lab.bench.edit(lambda experiment, count=trained: experiment.trained(count).with_pin())
        for key in catalogue.pages():
            lab.go(key)
        texts.update(texts_in(lab.window))
    for item in written_answers.items(None):
        place = item.lesson.steps.index(item.step)
        lab.bench.move(lambda d, key=item.key, place=place: navigation.go(d, key, place))
        workspace = lab.settle().window.workspace
        texts.update(texts_in(workspace.panel), texts_in(workspace.page))
    assert not (left := english_in(texts)), "\n".join(left)


def test_a_table_its_report_and_the_dialogs_are_translated(foreign, lab):
    data = load_sample("penguins")
    lab.bench.edit(lambda experiment: experiment.with_data(data).trained(50))
    lab.key("Ctrl+M")
    for key in catalogue.pages():
        lab.go(key)
    AssignmentDialog(lab.window, None, print, None).follow(lab.experiment, "decide")
    lab.go("decide")
    draft = own_questions.begin(lab.experiment, "decide", (), 1)
    QuestionDialog(lab.window, draft.scene, draft.offers, lab.page, print)
    lab.key("Ctrl+R")
    texts = set(texts_in(lab.window))
    QApplication.activeModalWidget().reject()
    document = lab.bench.document
    for block in contents(document, dict(pictures(report_file.prepare(document)))):
        if isinstance(block, Words):
            texts.add(block.text)
        elif isinstance(block, Table):
            texts.update(text for row in (block.header, *block.rows) for text in row)
    assert not english_in(
        texts, data.name, data.label, *data.classes, *data.input_names, *data.credit
    )


@pytest.mark.parametrize("code", [*sorted(LANGUAGES.keys() - {"en"}), "lengthened"])
@pytest.mark.parametrize("size", [(1024, 600), (1366, 700)])
def test_no_page_is_clipped_in_any_language(open_lab, code, size):
    if code in LANGUAGES:
        language.use(code)
    else:
        translation.use(LANGUAGES["de"], Lengthened())
    lab = open_lab()
    lab.bench.edit(lambda experiment: experiment.trained(200))
    lab.window.resize(*size)
    lab.bench.show_view("page")
    found = []
    for key in catalogue.pages():
        lab.go(key)
        scroller = lab.window.workspace.scroller
        found += [f"{key}: {flaw}" for flaw in flaws(scroller.widget())]
        if size[0] > 1024 and scroller.horizontalScrollBar().maximum():
            found.append(f"{key} scrolls sideways")
    assert found == []
    assert lab.window.size().toTuple() == size


def cut_words(page):
    """Those on a chart that reach past its sides."""
    for chart in filter(Chart.isVisible, page.findChildren(Chart)):
        chart.grab()
        for note in chart.layers:
            if isinstance(note, Note) and note.text.strip():
                room = note.item.getViewBox().sceneBoundingRect()
                words = note.item.textItem.sceneBoundingRect().adjusted(5, 0, -5, 0)
                if words.left() < room.left() or words.right() > room.right():
                    yield note.text


@pytest.mark.parametrize("code", sorted(LANGUAGES))
def test_every_step_fits_beside_the_panel_of_a_small_window(open_lab, code):
    language.use(code)
    lab, found = open_lab(), []
    lab.window.resize(1024, 600)
    scroller, panel = lab.window.workspace.scroller, lab.window.workspace.panel
    for key, lesson in library.lessons(None).items():
        for place, step in enumerate(lesson.steps):
            lab.bench.move(partial(navigation.go, key=key, place=place))
            lab.settle()
            found += [f"{key}/{step.id}: {flaw}" for flaw in flaws(lab.page)]
            found += [f"{key}/{step.id}: “{words}” is cut" for words in cut_words(lab.page)]
            if scroller.verticalScrollBar().maximum() or scroller.horizontalScrollBar().maximum():
                found.append(f"{key}/{step.id} scrolls")
        lab.click(panel.guide.next)
        lab.settle()
        found += [f"{key}, at its end: {flaw}" for flaw in flaws(panel.guide.footer)]
    assert found == [] and panel.isVisible()


def test_the_reference_finds_a_word_typed_without_its_accents(open_lab):
    language.use("fr")
    lab = open_lab()
    lab.key("F1")
    reference = lab.window.workspace.panel.reference
    reference.search.setText("precision")
    assert ">précision</b>" in reference.words.text()


def test_no_english_or_decimal_point_outlives_a_switch(lab, monkeypatch):
    data = load_sample("penguins")
    lab.bench.edit(lambda experiment: experiment.with_data(data).trained(50))
    for key in catalogue.pages():
        lab.go(key)
    lab.qtbot.waitUntil(lab.window.workspace.banner.isVisible, timeout=30_000)
    monkeypatch.setattr(translation, "catalogue_of", lambda _: WideLetters())
    lab.menu("Deutsch")
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    for key in catalogue.pages():
        lab.go(key)
    texts = set(texts_in(lab.window))
    own = (data.name, data.label, *data.classes, *data.input_names, *data.credit)
    assert not english_in(texts, *own)
    plain = (QTextDocumentFragment.fromHtml(text).toPlainText() for text in texts)
    # Those with letters may be messages, whose numbers the translator writes.
    assert not [t for t in plain if re.search(r"\d\.\d", t) and not re.search("[ａ-ｚ]", t)]


def test_the_menu_switches_the_language_at_once_and_it_is_remembered(lab):
    lab.go("calculator")
    lab.menu("Deutsch")
    assert [one.text() for one in lab.window.menuBar().actions()][:2] == ["&Datei", "&Bearbeiten"]
    assert lab.settle().figure("p") == "0,731"
    assert QApplication.translate("QPlatformTheme", "Cancel") == "Abbrechen"
    assert preferences.load().language == "de"
    lab.key("Ctrl+2")
    assert lab.window.workspace.key != "calculator"
    lab.go("calculator")
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    lab.menu("English")
    assert lab.settle().figure("p") == "0.731"
    assert QApplication.translate("QPlatformTheme", "Cancel") == "Cancel"


@pytest.mark.parametrize(
    ("system", "code"), [(["it-IT", "fr-CA", "en"], "fr"), (["en-GB", "de"], "en"), (["C"], "en")]
)
def test_the_first_of_the_systems_languages_that_we_have_is_used(monkeypatch, system, code):
    monkeypatch.setattr(QLocale, "uiLanguages", lambda _: system)
    assert language.named("system").code == code


@pytest.mark.parametrize("kind", ["key", "written"])
def test_a_half_typed_answer_outlives_a_switch(lab, kind):
    def box():
        boxes = lab.settle().window.workspace.panel.findChildren(QWidget)
        return next(b for b in boxes if isinstance(b, QLineEdit | QPlainTextEdit) and b.isVisible())

    item = next(one for one in written_answers.items(None) if getattr(one.step, kind))
    lab.bench.move(lambda d: navigation.go(d, item.key, item.lesson.steps.index(item.step)))
    QTest.keyClicks(box(), "1/")
    lab.menu("Français")
    assert (box().text() if kind == "key" else box().toPlainText()) == "1/"


def test_a_half_typed_name_outlives_a_switch(lab, assign, monkeypatch):
    lab.window.files.open(assign("chance"))
    QTest.keyClicks(lab.settle().window.workspace.panel.findChild(QLineEdit), "Aish")
    monkeypatch.setattr(translation, "catalogue_of", lambda _: WideLetters())
    lab.menu("Español")
    assert lab.settle().window.workspace.panel.findChild(QLineEdit).text() == "Aish"


def test_commands_translate_what_people_read_and_nothing_that_scripts_do(tmp_path, capsys):
    def run(*arguments):
        assert main([*map(str, arguments), "--force"]) == 0
        return capsys.readouterr().out

    folder, page, pages = DATA / "formats" / "1", tmp_path / "page.html", tmp_path / "pages.zip"
    assignment = folder / "assignment-synthetic.chancelab"
    for command in (("report", folder / "experiment.chancelab"), ("worksheet", assignment)):
        assert run(*command, "-o", page) == run(*command, "-o", page, "--language", "de")
        assert '<html lang="de">' in page.read_text(encoding="utf-8")
    mark = ("mark", assignment, folder, "--feedback", pages, "-o", tmp_path / "marks.csv")
    before = run(*mark), mark[-1].read_bytes()
    assert (run(*mark, "--language", "de"), mark[-1].read_bytes()) == before
    with ZipFile(pages) as archive:
        assert b"Deine Antwort" in archive.read(archive.namelist()[0])


@pytest.mark.parametrize("kind", ["synthetic", "table", "seal"])
def test_the_language_changes_no_mark(kind, request):
    def marks():
        document = chancelab_file.load(path)
        book = marking.mark_folder(
            assigning.load(path.with_name(f"assignment-{kind}.chancelab")), path.parent
        )
        return document, [{q: m.right for q, m in one.marks.items()} for one in book.scripts]

    path = DATA / "formats" / "1" / f"hand-in-{kind}.chancelab"
    document, before = marks()
    request.getfixturevalue("foreign")
    assert any(before) and marks()[1] == before
    assert marks()[0].record.answers == document.record.answers


@pytest.mark.parametrize("name", ["experiment", "table", "mid-lesson", "hand-in-seal"])
def test_the_language_changes_nothing_that_a_file_is_looked_up_by(name, request):
    def state():
        document = chancelab_file.load(DATA / "formats" / "1" / f"{name}.chancelab")
        return document.test, document.looks, document.spent, bool(document.opening)

    before = state()
    request.getfixturevalue("foreign")
    assert state() == before


def messages():
    """Every call that fills a message in, with the places that it is given."""
    for path in (*ROOT.glob("app/**/*.py"), *ROOT.glob("core/**/*.py")):
        for call in ast.walk(ast.parse(path.read_bytes())):
            name = ast.unparse(call.func).rpartition(".")[2] if isinstance(call, ast.Call) else ""
            if name in ("tr", "counted"):
                given = {one.arg for one in call.keywords}
                for text in call.args[: 1 + (name == "counted")]:
                    yield name, text, given


def test_a_message_is_whole_and_names_each_of_its_places():
    for name, text, given in messages():
        assert not isinstance(text, ast.JoinedStr | ast.BinOp), ast.unparse(text)
        if isinstance(text, ast.Constant):
            assert text.value == text.value.strip()
            places = {field for _, field, _, _ in string.Formatter().parse(text.value)} - {None}
            assert "" not in places, text.value
            if given:
                assert places - {"count"} == given - {"count"}, text.value
                assert name == "counted" or places == given, text.value
