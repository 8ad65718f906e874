"""Names in Hebrew or Arabic leave the numbers around them in their order."""

import json
import re
from itertools import pairwise

from PySide6.QtGui import QTextLayout

from chancelab.main import main
from chancelab.style import theme
from chancelab_core.experiment.experiment import Experiment
from known_tables import TABLES, load

HOURS, AGE, YES, NO = "שעות", "גיל", "כן", "לא"


def reads_left_to_right(text):
    """Whether Qt draws the numbers and names of a text in the order in which they are written."""
    layout = QTextLayout(text, theme.font())
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    pieces = list(re.finditer(rf"\d[\d.]*|{HOURS}|{AGE}|{YES}|{NO}", text))
    assert len(pieces) > 1
    lefts = [line.glyphRuns(one.start(), 1)[0].positions()[0].x() for one in pieces]
    return all(first < second for first, second in pairwise(lefts))


def test_each_number_stands_beside_its_name(lab):
    lab.bench.edit(lambda _: Experiment.start(load("right-to-left.csv")))
    chart = lab.train().go("train").surface
    texts = [lab.figure("model"), *chart.name_at(chart.dots.x[0], chart.dots.y[0]).splitlines()]
    lab.go("naive")
    texts.append(lab.note("products"))
    lab.go("splits")
    texts += [lab.part("first").title.text(), lab.rows("ranking")[0][0]]
    assert [text for text in texts if not reads_left_to_right(text)] == []


def test_no_direction_mark_reaches_json_or_csv(capsys, tmp_path):
    table, rows = str(TABLES / "right-to-left.csv"), tmp_path / "rows.csv"
    for command in (["run", "--export-rows", str(rows), "--data"], ["split"], ["bayes"]):
        assert (
            main([*command, table, "--label", "עבר", *["--positive", YES] * ("run" in command)])
            == 0
        )
        text = json.dumps(json.loads(capsys.readouterr().out), ensure_ascii=False)
        assert not re.search(
            "[\u200e\u200f\u202a-\u202e\u2066-\u2069]", text + rows.read_text("utf-8")
        )
