"""The recipes in docs/architecture.md work when they are followed to the letter."""

import json
import re

from source_copy import ROOT, SourceCopy

USE = """
import json
from pathlib import Path

from PySide6.QtWidgets import QApplication

from chancelab.page import catalogue
from chancelab.report.output import report_file
from chancelab.shell import application
from chancelab_core.classifiers.coin import Coin
from chancelab_core.document import report_edits, report_evidence, report_verdicts
from chancelab_core.saving import chancelab_file

application.headless()
window = application.new_window()
window.show()
bench, workspace = window.bench, window.workspace
bench.edit(lambda experiment: experiment.with_model(Coin()).with_pin())
bench.note(lambda document: report_edits.pin(document).with_seal_opened())
idle = []
for key in catalogue.pages():
    workspace.show_page(key)
    QApplication.processEvents()
    idle += [key] * bool(workspace.page.idle.text())
chancelab_file.save(bench.document, Path("coin.chancelab"))
report_file.write(bench.document, Path("coin.html"))
workspace.show_page("odds")
print(json.dumps([workspace.page.even.value.text(), idle]))
window.shut_down()
"""


def test_a_page_and_a_model_can_be_added_as_the_docs_say(tmp_path):
    copy, page = SourceCopy(tmp_path), ROOT / "docs" / "architecture.md"
    changes = re.findall(r"```diff\n--- (\S+)\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    for name, diff in changes:
        lines = diff.splitlines(keepends=True)
        old, new = ("".join(one[1:] for one in lines if one[0] != sign) for sign in "+-")
        copy.replace(name, old, new)
    break_even, idle = json.loads(copy.python("-c", USE))
    assert break_even == "0.250"
    assert "train" in idle and not {"bins", "final", "decide", "sweep"} & set(idle)
    assert "one chance for every case" in (tmp_path / "coin.html").read_text("utf-8")
    results = json.loads(copy.python("-m", "chancelab", "run", "coin.chancelab"))
    assert results["model"] == {"chance": 0.3}
