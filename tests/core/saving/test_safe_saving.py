import os
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chancelab_core.document.document import Document
from chancelab_core.experiment.experiment import SETTINGS, Experiment, named_changes
from chancelab_core.saving import chancelab_file
from chancelab_core.support import atomic_write
from chancelab_core.support.errors import InputError

DECIMAL = r"[0-9]{1,30}([.,][0-9]{1,30})?(e-?[0-9]{1,2})?"


def write(path, content=b"new"):
    with atomic_write.replacing(path) as file:
        file.write(content)


@given(st.from_regex(rf"-?{DECIMAL}(/{DECIMAL})?%?", fullmatch=True) | st.just("1e-60"))
def test_whatever_can_be_typed_saves_a_file_that_opens(tmp_path_factory, text):
    experiment, typed = Experiment.start(), {}
    for name, setting in SETTINGS.items():
        if setting.limit and name not in ("across", "up", "shifted"):
            with suppress(InputError):
                typed[name] = setting.checked(setting.limit.parse(text))
    path = tmp_path_factory.getbasetemp() / "typed.chancelab"
    chancelab_file.save(Document(experiment.set(*named_changes(typed))), path)
    opened = chancelab_file.load(path).experiment
    assert {name: opened.get(SETTINGS[name]) for name in typed} == typed


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no groups of this kind")
def test_a_save_keeps_the_files_group_and_permissions(tmp_path):
    path = tmp_path / "shared.csv"
    write(path)
    groups = [4242] if os.geteuid() == 0 else [g for g in os.getgroups() if g != os.getegid()]
    if not groups:
        pytest.skip("this user has only one group")
    os.chown(path, -1, groups[0])
    path.chmod(0o660)
    write(path)
    assert (path.stat().st_gid, path.stat().st_mode & 0o777) == (groups[0], 0o660)


@pytest.mark.parametrize(("refusals", "content"), [(2, b"new"), (99, b"old")])
def test_a_file_held_by_another_program_is_tried_again(tmp_path, monkeypatch, refusals, content):
    path, replace, tries = tmp_path / "marks.csv", Path.replace, []
    write(path, b"old")

    def held(source, target):
        tries.append(target)
        if len(tries) <= refusals:
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(atomic_write.time, "sleep", lambda _: None)
    if content == b"old":
        with pytest.raises(InputError, match="another program has it open"):
            write(path)
    else:
        write(path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (content, [path])
