"""Real files of every released format. They are never made again: the code must keep up."""

import io
import json
import zipfile

import numpy as np
import pytest

from chancelab_core.course.classroom import assigning, marking
from chancelab_core.course.lessons import library, navigation
from chancelab_core.saving import chancelab_file, json_results
from chancelab_core.support import codec
from data_files import DATA

FORMATS = DATA / "formats"
FIRST = FORMATS / "1"


def test_the_present_format_has_its_files():
    assert list((FORMATS / str(chancelab_file.FORMAT)).glob("*.chancelab"))


def holds(opened, saved, archive):
    """Whether everything that was saved is in what was opened."""
    if isinstance(opened, np.ndarray):
        return np.array_equal(opened, np.load(io.BytesIO(archive.read(saved))), equal_nan=True)
    if isinstance(saved, dict):
        return all(holds(opened[key], value, archive) for key, value in saved.items())
    if isinstance(saved, list):
        return all(holds(*pair, archive) for pair in zip(opened, saved, strict=True))
    return opened == saved


@pytest.mark.parametrize("path", sorted(FIRST.glob("*.chancelab")), ids=lambda path: path.stem)
def test_a_file_of_format_1_opens_whole_with_the_results_that_it_had(path):
    document = chancelab_file.load(path)
    opened = codec.encode(document, lambda array: array)
    with zipfile.ZipFile(path) as archive:
        for part in ("experiment", "record", "moments", "shelf", "assignment"):
            assert holds(opened[part], json.loads(archive.read(f"{part}.json")), archive), part
    result = codec.encode(json_results.of_document(document))
    found = {**result["validation"], **result["decision"]}
    wanted = json.loads((FIRST / "results.json").read_text())[path.stem]
    assert {name: found[name] for name in wanted} == pytest.approx(wanted)


def test_the_seal_and_the_shelved_experiment_of_format_1_are_still_found():
    own = navigation.leave(chancelab_file.load(FIRST / "experiment.chancelab"))
    assert (own.experiment.history.updates, own.opening.threshold, own.spent) == (25, 0.35, False)


@pytest.mark.parametrize("kind", ["synthetic", "table"])
def test_a_hand_in_that_was_all_right_is_still_all_right(kind):
    book = marking.mark_folder(assigning.load(FIRST / f"assignment-{kind}.chancelab"), FIRST)
    assert [(script.student, script.right) for script in book.scripts] == [("Student 7", 53)]


def test_the_labs_own_lessons_keep_their_steps_and_choices_in_order():
    released = library.lessons(assigning.load(FIRST / "assignment-synthetic.chancelab"))

    def outline(lesson):
        return [(s.page, s.key, s.written, [c.right for c in s.choices]) for s in lesson.steps]

    for key in set(released) - {"questions"}:
        assert outline(library.lessons(None)[key])[: len(released[key].steps)] == outline(
            released[key]
        )
