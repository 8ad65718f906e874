"""While a prediction is awaited, nothing outside the page gives the answer away either."""

import numpy as np
import pytest

from chancelab_core.course.classroom import assigning
from chancelab_core.data.dataset import Data
from chancelab_core.data.feature import Feature
from chancelab_core.data.rows import Rows
from chancelab_core.support.errors import InputError

pytestmark = pytest.mark.usefixtures("released_lessons")


@pytest.mark.parametrize("entry", ["Write the report…", "Bins…", "Import a table…"])
def test_reports_exports_and_imports_wait_for_the_prediction(lab, entry):
    lab.click(lab.window.workspace.panel.start)
    while not lab.bench.rules.why_held:
        lab.click(lab.window.workspace.panel.guide.next)
    lab.menu(entry)  # a file chooser would fail the test: the script has no file to give
    assert "Predict first" in lab.notice


def test_a_table_too_large_to_hand_round_is_refused():
    rows = Rows(np.zeros((6_000, 50)), np.arange(6_000) % 2 == 0, np.arange(6_000))
    others = rows.take(np.arange(6_000))
    data = Data("large", tuple(Feature(f"f{i}") for i in range(50)), rows, others, rows)
    with pytest.raises(InputError, match="these hold 600,000"):
        assigning.make(data, {})
