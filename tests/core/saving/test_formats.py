"""Real files of every released format. They are never made again: the code must keep up."""

import dataclasses
import io
import json
import random
import re
import zipfile
from fractions import Fraction
from pathlib import Path
from typing import get_args

import numpy as np
import pytest

from chancelab.main import main
from chancelab_core.course.lessons import navigation, written_answers
from chancelab_core.document.document import Document
from chancelab_core.saving import chancelab_file, json_results, migrations
from chancelab_core.support import codec
from chancelab_core.support.errors import InputError
from data_files import DATA
from released_marks import have_same_marks

FORMATS = DATA / "formats"
FIRST, PRESENT = FORMATS / "1", FORMATS / str(chancelab_file.FORMAT)
MEMBERS = ("experiment", "record", "moments", "shelf", "assignment")
EVERY_FILE = pytest.mark.parametrize(
    "path",
    sorted(FORMATS.glob("*/*.chancelab")),
    ids=lambda path: f"{path.parent.name}-{path.stem}",
)


def shape():
    """Every field of every type that a saved file can hold."""
    lines, waiting = {}, [Document]
    while waiting:
        kind = waiting.pop()
        waiting += get_args(kind)
        if dataclasses.is_dataclass(kind) and kind.__name__ not in lines:
            types = codec.field_types(kind)
            lines[kind.__name__] = [f"{kind.__name__}.{n}: {written(t)}" for n, t in types.items()]
            waiting += types.values()
    return sorted(line for one in lines.values() for line in one)


def written(kind):
    """A type, the same in every version of Python and numpy."""
    if array := re.search(r"dtype\[numpy\.(\w+)", str(kind)):
        return f"array of {array[1]}"
    text = kind.__name__ if isinstance(kind, type) else str(kind)
    return re.sub(r"Optional\[(.*)\]", r"\1 | None", re.sub(r"\b(\w+\.)+(?=\w)", "", text))


def test_the_saved_shape_does_not_change_while_the_number_stays():
    """If this fails, see “Changing the format” in docs/file-format.md."""
    assert shape() == (PRESENT / "shape.txt").read_text(encoding="utf-8").splitlines()
    assert list(PRESENT.glob("*.chancelab"))


def leaves(content, array):
    if isinstance(content, dict | list):
        items = content.values() if isinstance(content, dict) else content
        return {leaf for item in items for leaf in leaves(item, array)}
    if isinstance(content, str) and content.startswith("arrays/"):
        content = array(content)
    return {content.tobytes() if isinstance(content, np.ndarray) else content}


@EVERY_FILE
def test_every_value_in_an_old_file_is_in_what_opens(path):
    opened = codec.encode(chancelab_file.load(path), lambda array: array)
    with zipfile.ZipFile(path) as archive:
        for member in MEMBERS:
            saved = json.loads(archive.read(f"{member}.json"))
            if member == "record":  # steps and choices have ids now: see the tests below
                now, places = opened[member], saved.pop("places")
                assert len(places) == len(now["places"]) or now["earlier"]
                given = len(saved["answers"]) + len(saved.get("earlier", ()))
                assert given == len(now["answers"]) + len(now["earlier"])
            before = leaves(saved, lambda name: np.load(io.BytesIO(archive.read(name))))
            assert before - leaves(opened[member], None) <= set("ABCDEF")


@pytest.mark.parametrize(
    ("name", "wanted"), json.loads((FIRST / "results.json").read_text()).items()
)
def test_a_file_of_format_1_has_the_results_that_it_had(name, wanted):
    result = codec.encode(
        json_results.of_document(chancelab_file.load(FIRST / f"{name}.chancelab"))
    )
    found = {**result["validation"], **result["decision"]}
    assert {key: found[key] for key in wanted} == pytest.approx(wanted)


@pytest.mark.parametrize("folder", [FIRST, PRESENT], ids=["1", "present"])
@pytest.mark.parametrize("kind", ["synthetic", "table", "seal"])
def test_hand_ins_get_the_very_marks_that_their_release_gave(folder, kind, tmp_path):
    marks = tmp_path / "marks.csv"
    assignment = folder / f"hand-in-{kind}.chancelab"
    assert main(["mark", str(assignment), str(folder), "-o", str(marks)]) == 0
    assert have_same_marks(marks, folder / f"marks-{kind}.csv")


def test_the_seal_and_the_shelved_experiment_of_format_1_are_still_found():
    own = navigation.leave(chancelab_file.load(FIRST / "experiment.chancelab"))
    assert (own.experiment.history.updates, own.opening.threshold, own.spent) == (25, 0.35, False)


def test_answers_to_the_first_lessons_come_with_their_questions():
    document = chancelab_file.load(FIRST / "mid-lesson.chancelab")
    (chosen,) = (one.answer for one in document.record.earlier if "the marks?" in one.question)
    assert (chosen.first, chosen.latest) == (
        "Some circles become triangles.",
        "They stay where they are.",
    )
    ((question, words),) = written_answers.earlier_answers(document.record)
    assert (
        question.startswith("Name something you would act on") and words == "An umbrella is cheap."
    )
    now = navigation.position(navigation.resumed(document))
    assert (now.lesson, now.place, now.answer.first) == ("threshold", 0, None)


def test_a_file_that_its_own_release_could_not_open():
    experiment = chancelab_file.load(FIRST / "tiny-share.chancelab").experiment
    assert experiment.examples.clerks.red_a == Fraction(1, 10**60)
    assert "CC0" in experiment.data.credit[1]


def test_a_lessons_final_test_is_not_the_students_own():
    document = chancelab_file.load(FIRST / "hand-in-seal.chancelab")
    assert document.opening is None and document.with_record(lesson="ours").opening
    assert document.with_seal_opened().spent  # in format 1 the two share their rows


def test_a_damaged_old_file_is_blamed_on_the_file_and_never_raises_anything_else(tmp_path):
    def places(content):
        for key in list(content) if isinstance(content, dict) else range(len(content))[:2]:
            yield content, key
            if isinstance(content[key], dict | list):
                yield from places(content[key])

    chance, refused = random.Random(1), 0
    for name in ("mid-lesson", "experiment", "hand-in-seal") * 100:
        with zipfile.ZipFile(FIRST / f"{name}.chancelab") as archive:
            members = {one: archive.read(one) for one in archive.namelist()}
        member = f"{chance.choice(MEMBERS)}.json"
        content = [json.loads(members[member])]
        owner, key = chance.choice(list(places(content)))
        owner[key] = chance.choice([None, [], {}, "x", -1, 2.5, True, [[]], {"x": 1}])
        with zipfile.ZipFile(path := tmp_path / "damaged.chancelab", "w") as archive:
            for one, data in (members | {member: json.dumps(content[0])}).items():
                archive.writestr(one, data)
        try:
            chancelab_file.load(path)
        except InputError as error:
            refused += "damaged" in str(error)
    assert refused > 200


def test_a_fault_of_ours_in_reading_is_logged_and_not_blamed_on_the_file(
    monkeypatch, tmp_path, capsys
):
    monkeypatch.setenv("CHANCELAB_HOME", str(tmp_path))
    monkeypatch.setattr(migrations, "_data", lambda content: {}["slip"])
    assert main(["run", str(FIRST / "table.chancelab")]) == 1
    said = capsys.readouterr().err
    assert "not the fault of your input" in said and "damaged" not in said
    assert "KeyError" in (tmp_path / "errors.log").read_text()


def test_the_snippet_in_the_docs_reads_a_new_file(tmp_path, monkeypatch):
    page = (Path(__file__).parents[3] / "docs" / "file-format.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    assert main(["run", "--save", "week1.chancelab"]) == 0
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], found := {})
    assert found["rows"].shape == (64, 2)


def test_a_file_of_format_2_has_its_models_its_practice_and_its_answer():
    document = chancelab_file.load(FORMATS / "2" / "models.chancelab")
    own = navigation.leave(document)
    model, experiment = own.experiment.model, own.experiment
    assert (model.method, model.family, own.opening.threshold) == ("isotonic", "tree", 0.4)
    assert [one.family for one in experiment.parked] == ["logistic", "naive-bayes"]
    assert experiment.pinned.model.shape.degree == 2
    assert experiment.examples.stories.own_prior == Fraction(1, 7)
    assert own.record.practice.of("gini").solved_unaided == 1
    assert [one.first for one in own.record.answers.values()] == ["5*30"]
