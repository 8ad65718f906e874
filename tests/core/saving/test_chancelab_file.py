import errno
import io
import json
import os
import subprocess
import sys
import zipfile
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chancelab_core.document.document import Document
from chancelab_core.experiment.experiment import Experiment, named_changes
from chancelab_core.experiment.settings import Settings
from chancelab_core.importing.samples import load_sample
from chancelab_core.saving import chancelab_file, json_results
from chancelab_core.support import codec
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import Cancelled


def plain(document):
    return codec.encode(document, lambda array: (array.shape, array.tobytes()))


def busy_document():
    experiment = Experiment.start().trained(2).with_pin().set(Settings.rate.to(0.7)).trained(1)
    changes = {"threshold": 0.35, "capacity": 9, "red_a": Fraction(2, 7), "given": {"cough": "yes"}}
    return Document(experiment.set(*named_changes(changes))).with_seal_opened()


@pytest.fixture(scope="module")
def members(tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "a.chancelab"
    chancelab_file.save(busy_document(), path)
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "año 1.chancelab"


def pack(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


@pytest.mark.parametrize(
    "make", [busy_document, lambda: Document(Experiment.start(load_sample("penguins")).trained(5))]
)
def test_a_saved_document_opens_whole_and_trains_on_identically(make, path):
    document = make()
    chancelab_file.save(document, path)
    opened = chancelab_file.load(path)
    assert plain(opened) == plain(document)
    assert opened.experiment.trained(7).model == document.experiment.trained(7).model
    assert not opened.experiment.data.training.values.flags.writeable


def test_the_file_is_readable_json_and_plain_arrays(members):
    experiment = json.loads(members["experiment.json"])
    rows = np.load(
        io.BytesIO(members[experiment["data"]["training"]["values"]]), allow_pickle=False
    )
    assert json.loads(members["format.json"])["format"] == 2
    assert (experiment["model"]["history"]["rates"], experiment["examples"]["clerks"]["red_a"]) == (
        [0.1, 0.1, 0.7],
        "2/7",
    )
    assert rows.shape == (64, 2)


def test_a_newer_format_is_refused_by_name(members, path):
    pack(path, {**members, "format.json": '{"format": 7}'})
    with pytest.raises(InputError, match="newer Chance Lab, in format 7"):
        chancelab_file.load(path)


def test_opening_never_unpickles(members, path, tmp_path):
    class Trap:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    pickled = io.BytesIO()
    np.save(pickled, np.array([Trap()], dtype=object))
    pack(path, {**members, "arrays/0.npy": pickled.getvalue()})
    with pytest.raises(InputError, match="damaged"):
        chancelab_file.load(path)
    assert not (tmp_path / "ran").exists()


def test_unpacked_size_is_checked_before_reading(members, path, monkeypatch):
    pack(path, members)
    monkeypatch.setattr(chancelab_file, "MAX_UNPACKED", 1000)
    with pytest.raises(InputError, match="would unpack to more"):
        chancelab_file.load(path)


def places(data, path=()):
    yield path
    children = (
        data.items()
        if isinstance(data, dict)
        else enumerate(data)
        if isinstance(data, list)
        else ()
    )
    for key, child in children:
        yield from places(child, (*path, key))


def opens_or_says_why(path):
    try:
        document = chancelab_file.load(path)
    except InputError as error:
        return path.name in str(error)
    return bool(json.dumps(codec.encode(json_results.of_document(document)), allow_nan=False))


ODD = [
    None,
    True,
    -1,
    0,
    7,
    10**400,
    1e300,
    float("nan"),
    "inf",
    "",
    "arrays/1.npy",
    "arrays/3.npy",
    [],
    {},
    [[]],
]


@settings(max_examples=500)
@given(st.data())
def test_a_file_with_any_value_changed_opens_or_says_why(members, tmp_path, data):
    name = data.draw(st.sampled_from(["experiment.json"] * 5 + ["record.json", "format.json"]))
    tree = {"root": json.loads(members[name])}
    *way, last = data.draw(st.sampled_from(list(places(tree))[1:]))
    branch = tree
    for key in way:
        branch = branch[key]
    branch[last] = data.draw(st.sampled_from(ODD))
    pack(tmp_path / "odd.chancelab", {**members, name: json.dumps(tree["root"])})
    assert opens_or_says_why(tmp_path / "odd.chancelab")


@settings(max_examples=300)
@given(st.data())
def test_a_file_with_damaged_bytes_opens_or_says_why(members, tmp_path, data):
    def damaged(content):
        at = data.draw(
            st.integers(0, len(content) - 1) | st.integers(0, min(128, len(content) - 1))
        )
        return (
            content[:at]
            + data.draw(st.binary(max_size=3))
            + content[at + data.draw(st.sampled_from([1, 3, 10**6])) :]
        )

    path, name = tmp_path / "cut.chancelab", data.draw(st.sampled_from([None, None, *members]))
    pack(path, {**members, name: damaged(members[name])} if name else members)
    if not name:
        path.write_bytes(damaged(path.read_bytes()))
    assert opens_or_says_why(path)


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EIO, errno.ENODEV])
def test_a_full_disk_or_a_pulled_stick_leaves_the_old_file_whole(number, path, monkeypatch):
    def fail(_):
        raise OSError(number, os.strerror(number))

    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(InputError, match=os.strerror(number)):
        chancelab_file.save(busy_document(), path)
    assert [(file, file.read_bytes()) for file in path.parent.iterdir()] == [(path, b"old")]


def test_a_cancelled_save_leaves_the_old_file_whole(path):
    def cancel(_):
        raise Cancelled

    path.write_bytes(b"old")
    with pytest.raises(Cancelled):
        chancelab_file.save(busy_document(), path, cancel)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"old"]


def test_a_kill_in_mid_save_leaves_the_old_file_whole(path):
    chancelab_file.save(busy_document(), path)
    dying = (
        "import os, sys, pathlib; from chancelab_core.saving import chancelab_file as storage;"
        "path = pathlib.Path(sys.argv[1]);"
        "storage.save(storage.load(path).with_record(student='new'), path, lambda s: s > 0.5 and os._exit(9))"
    )
    assert subprocess.run([sys.executable, "-c", dying, path], check=False).returncode == 9
    assert plain(chancelab_file.load(path)) == plain(busy_document())


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX permissions")
def test_a_read_only_folder_gets_a_message(tmp_path):
    # Root may write anywhere, so the child gives that up once it has loaded what it needs.
    child = (
        "import os; import pathlib; from chancelab_core.saving import chancelab_file as storage;"
        "from chancelab_core.document import document; from chancelab_core.experiment import experiment;"
        "saved = document.Document(experiment.Experiment.start()); os.getuid() or os.setuid(65534);"
        "storage.save(saved, pathlib.Path('a.chancelab'))"
    )
    tmp_path.chmod(0o555)
    result = subprocess.run(
        [sys.executable, "-c", child], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    tmp_path.chmod(0o755)
    assert "InputError: Could not save “a.chancelab”: Permission denied." in result.stderr
    assert not list(tmp_path.iterdir())
