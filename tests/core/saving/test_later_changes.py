"""A saved file carries what it rests on, so a later lab may change its own defaults and lessons."""

import json
import re

import pytest

from chancelab_core.course.lessons import library, navigation
from chancelab_core.document.document import Document
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.saving import chancelab_file
from data_files import DATA
from released_marks import have_same_marks
from source_copy import SourceCopy

CORE, RESOURCES = "core/chancelab_core/", "resources/chancelab_resources/"
CHANCES = CORE + "experiment/probability_examples.py"
COUNTS = CORE + "experiment/counting_examples.py"
CHANGES = [
    (CORE + "experiment/settings.py", "Setting(0.1, RATE", "Setting(0.3, RATE"),
    (CORE + "experiment/settings.py", "        3.0, Limit", "        7.0, Limit"),
    (CORE + "data/synthetic.py", "FIRST_ROWS = 64", "FIRST_ROWS = 50"),
    (CORE + "document/lesson.py", "places: int = 2", "places: int = 3"),
    (CHANCES, "Setting((1.0, -1.0))", "Setting((2.0, -0.5))"),
    (COUNTS, "Fraction(3)", "Fraction(4)"),
    (COUNTS, "(8, 2, 0, 0, 0, 0)", "(5, 5, 1, 0, 0, 0)"),
    (CHANCES, "(True, False, True, True, False)", "(True, False, False, False)"),
    (
        RESOURCES + "examples.toml",
        '"yes", "yes", "no", "yes", "sick"',
        '"no", "no", "no", "no", "sick"',
    ),
    (RESOURCES + "examples.toml", "count = ", "count = 1"),
    (RESOURCES + "scenarios.toml", "1.3", "0.4"),
    (RESOURCES + "pages.toml", '"reading"', '"meaning"'),
    ("app/chancelab/tabs/probability/calculator_page.py", '"reading"', '"meaning"'),
    (RESOURCES + "lessons/course.toml", '"chance", "sigmoid"', '"sigmoid", "chance"'),
    (RESOURCES + "lessons/project.toml", "Decision project", "A project"),
]
PROGRESS = """
import json, pathlib, sys
from chancelab_core.course.lessons import navigation, written_answers
from chancelab_core.saving import chancelab_file
document = chancelab_file.load(pathlib.Path(sys.argv[1]))
found = {}
for item in written_answers.items(None):
    if latest := item.answer(document.record).latest:
        choice = item.step.lettered.get(latest)
        found[item.step.title()] = [item.number, choice.text if choice else latest]
print(json.dumps([found, navigation.go(document, "chance").record.places["chance"]]))
"""


@pytest.fixture(scope="module")
def later(tmp_path_factory):
    lab = SourceCopy(tmp_path_factory.mktemp("later"))
    for change in CHANGES:
        lab.replace(*change)
    for path in (lab.folder / RESOURCES / "lessons").glob("*.toml"):
        head, *steps = (
            path.read_text(encoding="utf-8").replace('"reading"', '"meaning"').split("[[steps]]")
        )
        text = "[[steps]]".join([head, *(f"{step}\n" for step in reversed(steps))])
        text = re.sub(r"(choices = \[\n)(.*\n)(.*\n)", r"\1\3\2", text)
        path.write_text(text, encoding="utf-8")
    return lab


@pytest.mark.parametrize("version", ["1", str(chancelab_file.FORMAT)])
@pytest.mark.parametrize("kind", ["synthetic", "table", "seal"])
def test_old_assignments_keep_their_keys_and_marks(later, version, kind):
    folder, marks = DATA / "formats" / version, later.folder / f"{version}-{kind}.csv"
    later.python(
        "-m", "chancelab", "mark", folder / f"hand-in-{kind}.chancelab", folder, "-o", marks
    )
    assert have_same_marks(marks, folder / f"marks-{kind}.csv")


def test_the_changes_would_have_moved_a_new_assignments_keys(later):
    later.python("-m", "chancelab", "assign", "-o", "new.chancelab", "--lessons", "gini")
    key = json.loads(later.python("-m", "chancelab", "mark", "new.chancelab", "--key", "Al"))["key"]
    assert "0.579" in [one["answer"] for one in key]  # 1 − (25 + 25 + 1) / 121


def test_answers_follow_their_steps_and_choices(later, tmp_path):
    steps = library.lessons(None)["chance"].steps
    place, step = next(one for one in enumerate(steps) if one[1].choices)
    document = navigation.go(Document(Experiment.start()), "chance", place)
    chancelab_file.save(navigation.record_answer(document, "A"), path := tmp_path / "a")
    found, now = json.loads(later.python("-c", PROGRESS, path))
    assert found == {step.title(): [f"chance/{len(steps) - place}", step.choices[0].text]}
    assert now == step.id
