import base64
import json
import re
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QImage, QPainter

from chancelab.main import main
from chancelab.report.content.blocks import Table, Words
from chancelab.report.output import typesetting
from chancelab.report.output.paging import Strip, paginate
from chancelab.report.output.report_file import write
from chancelab.style import theme
from chancelab_core.course.lessons import written_answers
from chancelab_core.data.dataset import Data
from chancelab_core.data.feature import Feature
from chancelab_core.data.rows import Rows
from chancelab_core.document import report_edits
from chancelab_core.document.document import Document
from chancelab_core.document.learner_record import Answer
from chancelab_core.document.report_prompts import Response
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.saving import chancelab_file

pytestmark = pytest.mark.usefixtures("qapp")


class Page(HTMLParser):
    """A report as a browser would read it."""

    def __init__(self, source):
        super().__init__()
        self.source, self.tags, self.texts, self.images = source, set(), [], []
        self.feed(source)
        self.text = "|".join(self.texts)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "img":
            self.images.append(dict(attributes))

    def handle_data(self, data):
        if data.strip():
            self.texts.append(data)

    @property
    def charts(self):
        return [base64.b64decode(image["src"].split(",")[1]) for image in self.images]


@pytest.fixture
def read(tmp_path):
    def read(document):
        write(document, tmp_path / "report.html")
        return Page((tmp_path / "report.html").read_text(encoding="utf-8"))

    return read


def rows(count, features, first_line, seed=0):
    values = np.random.default_rng(first_line + seed).normal(size=(count, features))
    return Rows(values, values[:, 0] > 0, np.arange(first_line, first_line + count, dtype=np.int64))


def table(features, name="x"):
    names = tuple(Feature(f"{name}{i}") for i in range(features))
    return Data(name, names, *(rows(80, features, at) for at in (2, 100, 200)), label=name)


def test_an_empty_report_hides_nothing_and_needs_no_other_file(read):
    page = read(Document(Experiment.start()))
    assert page.texts.count("Not answered.") == 4
    assert page.texts.count("Not supported. No moment is pinned yet.") == 3
    assert "The loss is 0.693 on the training rows and 0.693" in page.text
    assert "[0.4, 0.6)|64|0.500" in page.text and "stand for no real service" in page.text
    assert len(page.images) == 5
    assert all(one["src"].startswith("data:") and one["alt"] for one in page.images)
    assert not page.tags & {"script", "link", "a"} and "url(" not in page.source


def test_supported_and_unsupported_answers_are_told_apart(read):
    document = report_edits.pin(Document(Experiment.start()))
    document = report_edits.pin(
        document.committed(document.experiment.set(Settings.threshold.to(0.55)))
    )
    for prompt in ("changed", "unchanged"):
        document = report_edits.record_words(document, prompt, f"On {prompt}")
    text = read(report_edits.record_response(document, "bin", Response("On bins", count=64))).text
    assert "On changed|Not supported. The probability is 0.500 at both moments." in text
    assert "On unchanged|The evidence shows it. The threshold went from 0.5 to 0.55" in text
    assert "On bins|The evidence shows it. Bin [0.4, 0.6) holds 64 cases" in text
    assert "2 of 4 prompts complete. Not supported: 1. Not answered: 4." in text
    assert "Precision|undefined, since no case is acted on" in text


@pytest.mark.parametrize("words", ["<b>Al", "=1+1", '"><script>{0}&amp;', "bell\x07"])
def test_names_and_answers_stay_text(read, words):
    document = Document(Experiment.start(table(2, words))).with_record(student=words)
    page = read(report_edits.record_words(document, "limitation", words))
    assert page.texts.count(words) == 4  # the student, the answer and the table's name
    assert not page.tags & {"b", "script"}
    assert words.strip("\x07") in "".join(ElementTree.fromstring(page.charts[0]).itertext())


def test_answers_written_in_lessons_are_shown(read):
    name = next(f"{it.key}/{it.step.id}" for it in written_answers.items(None) if it.step.written)
    document = Document(Experiment.start()).with_record(answers={name: Answer("Old", "<i>New")})
    assert re.search(r"Written in the lessons\|[^|]+\|<i>New\|", read(document).text)


def test_sealed_rows_leave_no_trace(read):
    data = table(2)
    # The same lines and labels, by which the sample is known, with other values.
    other = replace(data, sealed=replace(data.sealed, values=-3 * data.sealed.values))
    first, second = (read(Document(Experiment.start(one).trained(5))) for one in (data, other))
    assert first.source == second.source and "Still sealed" in first.text


def test_an_opened_test_is_shown_and_marked_once_spent(read):
    document = Document(Experiment.start()).with_seal_opened()
    fresh = read(document).text
    assert "Loss|0.693|0.693" in fresh and "Spent" not in fresh
    spent = read(document.committed(document.experiment.trained(1))).text
    assert "Loss|0.693|0.693" in spent and "Spent." in spent


def test_a_predictions_table_has_no_training(read):
    none = rows(0, 1, 2)
    stated = Rows(np.array([[1.0], [0.8], [0.2]]), np.array([False, True, True]), np.arange(2, 5))
    data = Data("theirs", (Feature("p"),), none, stated, none, predictions=True)
    page = read(Document(Experiment.start(data)))
    assert "Training" not in page.texts and len(page.images) == 3
    assert "loss infinite" in page.text and "Cost|1 × 1 + 1 × 3 = 4" in page.text


@pytest.mark.parametrize("features", [1, 50])
def test_every_weight_and_every_bin_is_there(read, tmp_path, features):
    document = Document(
        Experiment.start(table(features, "f")).trained(3).set(Settings.bins.to(100))
    )
    texts = read(document).texts
    assert {f"f{i}" for i in range(features)} <= set(texts)
    assert sum(text.startswith("[") for text in texts) == 100
    write(document, tmp_path / "report.PDF")
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "report.PDF").read_bytes())) >= 5


def test_the_windows_look_makes_no_difference(read):
    document = Document(Experiment.start().trained(5))
    try:
        theme.use(theme.Look(dark=True, zoom=2, projector=True))
        dark = read(document)
    finally:
        theme.use(theme.Look())
    assert dark.source == read(document).source
    assert b"#c85200" in dark.charts[0]


# The PDF's layout

LONG = ["W" * 700, "several words " * 90, "a\tb\r\n\n" * 30]


@pytest.mark.parametrize(
    "block",
    [
        *(Words(text, style) for text in LONG for style in ("answer", "subheading")),
        Table(["Input", "Weight"], [[text, "−0.123456"] for text in LONG]),
        Table([], [LONG]),
    ],
)
def test_no_ink_falls_outside_its_strip(block):
    inked = 0
    for strip in typesetting.strips(block, 600):
        picture = QImage(900, int(strip.height) + 41, QImage.Format.Format_ARGB32)
        picture.fill(0)
        with QPainter(picture) as painter:
            painter.translate(20, 20)
            strip.paint(painter)
        pixels = np.frombuffer(picture.constBits(), np.uint32).reshape(-1, 900)
        assert np.count_nonzero(pixels) == np.count_nonzero(pixels[19:-19, 19:621])
        assert strip.height < 900
        inked += np.count_nonzero(pixels)
    assert inked


def strip(height, **more):
    return Strip(height, print, **more)


def test_a_heading_goes_over_with_its_chart():
    text, heading, chart = strip(50), strip(10, gap=5, clings=True), strip(40)
    assert paginate([text, heading, chart], 100) == [[(0, text)], [(0, heading), (10, chart)]]


def test_a_long_table_repeats_its_header():
    header = strip(10, clings=True)
    lines = [strip(40, header=header) for _ in range(3)]
    assert paginate([header, *lines], 100)[1] == [(0, header), (10, lines[2])]


@given(st.lists(st.tuples(st.integers(1, 80), st.integers(0, 20), st.booleans(), st.booleans())))
def test_every_strip_is_on_one_page_in_order_and_within_it(shapes):
    header = strip(15)
    strips = [
        strip(h, gap=gap, clings=c, header=header if row else None) for h, gap, c, row in shapes
    ]
    pages = paginate(strips, 100)
    assert [one for page in pages for _, one in page if one is not header] == strips
    for page in pages:
        edges = [edge for top, one in page for edge in (top, top + one.height)]
        assert edges == sorted(edges) and edges[0] == 0 and edges[-1] <= 100


# The command


def test_the_command_writes_the_report_and_says_how_it_stands(tmp_path, capsys):
    document = report_edits.record_words(Document(Experiment.start()), "limitation", "Few rows.")
    chancelab_file.save(document, tmp_path / "work.chancelab")
    assert main(["report", str(tmp_path / "work.chancelab"), "-o", str(tmp_path / "a.pdf")]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["format"] == "pdf" and (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    assert result["prompts"]["limitation"] == {"answered": True, "supported": None, "reason": None}
    assert result["prompts"]["bin"]["supported"] is False


@pytest.mark.parametrize(
    ("source", "target", "why"),
    [
        ("work.pdf", "work.pdf", "which is in use"),
        ("work.pdf", "work.chancelab", "must end in"),
        ("work.pdf", "no/a.html", "Could not save"),
        ("missing.chancelab", "a.html", "Could not open"),
    ],
)
def test_the_command_refuses_plainly_and_spares_the_experiment(
    tmp_path, capsys, source, target, why
):
    chancelab_file.save(Document(Experiment.start()), tmp_path / "work.pdf")
    before = (tmp_path / "work.pdf").read_bytes()
    assert main(["report", str(tmp_path / source), "-o", str(tmp_path / target)]) == 2
    assert why in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]
