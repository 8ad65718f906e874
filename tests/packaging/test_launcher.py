import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import environment
import launch
import pytest
import system_packages
from environment import ROOT, Environment, SetUpError
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name


class Installer:
    """Stands in for venv and pip, noting each step. Those in `failing` fail."""

    def __init__(self):
        self.steps, self.failing, self.interrupted = [], set(), set()

    def __call__(self, *command, folder=None):
        kinds = {"venv": "venv", "--constraint": "pinned", "-e": "link"}
        step = next((kind for word, kind in kinds.items() if word in command), "unpinned")
        self.steps.append(step)
        if step in self.interrupted:
            raise KeyboardInterrupt
        if step == "venv":
            shutil.rmtree(command[-1])
            for name in ("bin/python", "Scripts/python.exe"):
                Path(command[-1], name).parent.mkdir(parents=True)
                Path(command[-1], name).touch()
        return step not in self.failing

    def steps_to_prepare(self, root, purpose="lab"):
        self.steps = []
        Environment(purpose, root).prepare()
        return self.steps


@pytest.fixture
def root(tmp_path):
    (tmp_path / "lab" / "packaging").mkdir(parents=True)
    for name in ("pyproject.toml", "packaging/constraints.txt"):
        shutil.copy(ROOT / name, tmp_path / "lab" / name)
    return tmp_path / "lab"


@pytest.fixture
def installer(monkeypatch):
    monkeypatch.setattr(environment, "_run", installer := Installer())
    return installer


def append(path, text):
    path.write_text(path.read_text(encoding="utf-8") + text, encoding="utf-8")


def test_only_the_first_run_installs(root, installer):
    assert installer.steps_to_prepare(root) == ["venv", "pinned", "link"]
    assert installer.steps_to_prepare(root) == []


@pytest.mark.parametrize("step", ["venv", "pinned", "link"])
def test_an_interrupted_install_is_finished_by_the_next_run(root, installer, step):
    installer.interrupted = {step}
    with pytest.raises(KeyboardInterrupt):
        installer.steps_to_prepare(root)
    installer.interrupted = set()
    steps = installer.steps_to_prepare(root)
    assert step in steps
    assert steps[-1] == "link"


def test_a_new_pin_installs_again_but_a_new_setting_does_not(root, installer):
    installer.steps_to_prepare(root)
    append(root / "pyproject.toml", "\n[tool.other]\nsetting = 1\n")
    assert installer.steps_to_prepare(root) == []
    append(root / "packaging" / "constraints.txt", "six==1.16.0\n")
    assert installer.steps_to_prepare(root) == ["venv", "pinned", "link"]


def test_a_moved_folder_downloads_nothing(root, installer):
    installer.steps_to_prepare(root)
    assert installer.steps_to_prepare(root.rename(root.with_name("moved"))) == ["link"]


def test_the_lab_can_do_without_its_pins_but_a_bundle_cannot(root, installer):
    installer.failing = {"pinned"}
    assert installer.steps_to_prepare(root) == ["venv", "pinned", "unpinned", "link"]
    with pytest.raises(SetUpError, match="network"):
        installer.steps_to_prepare(root, "bundle")
    assert not Environment("bundle", root).ready


@pytest.mark.parametrize("purpose", ["lab", "bundle"])
def test_a_python_too_new_for_the_libraries_is_blamed_instead_of_the_network(
    root, installer, monkeypatch, purpose
):
    installer.failing = {"pinned", "unpinned"}
    monkeypatch.setattr(sys, "version_info", (3, 15, 0))
    with pytest.raises(SetUpError, match=r"Python 3\.15.*Python 3\.13") as error:
        installer.steps_to_prepare(root, purpose)
    assert "network" not in str(error.value)


@pytest.mark.parametrize("name", ["José", "Álvaro 日本"])
def test_the_lab_is_found_in_a_folder_that_the_locale_cannot_spell(root, name, monkeypatch):
    pytest.importorskip("editables")
    root = root.rename(root.with_name(name))
    shutil.copy(ROOT / "README.md", root)
    for package in ("app/chancelab", "core/chancelab_core", "resources/chancelab_resources"):
        (root / package).mkdir(parents=True)
        shutil.copy(ROOT / package / "__init__.py", root / package)
    for file in ("packaging/build_hook.py", "resources/chancelab_resources/catalogues.py"):
        shutil.copy(ROOT / file, root / file)
    lab = Environment("lab", root)
    subprocess.check_call([sys.executable, "-m", "venv", "--without-pip", lab.folder])
    # pip and Hatchling are borrowed from the tests' environment, so that no network is needed.
    monkeypatch.setattr(Environment, "ready", True)
    monkeypatch.setenv("PYTHONPATH", sysconfig.get_path("purelib"))
    monkeypatch.setenv("PIP_IGNORE_INSTALLED", "1")
    monkeypatch.setenv("LC_ALL", "C")
    show = "import chancelab, os, sys; sys.stdout.buffer.write(os.fsencode(chancelab.__file__))"
    found = subprocess.check_output([lab.prepare(), "-P", "-c", show])
    assert Path(os.fsdecode(found)) == root / "app" / "chancelab" / "__init__.py"


def test_a_folder_that_cannot_be_written_gets_a_message(root, installer):
    (root / "build").touch()
    with pytest.raises(SetUpError, match="could not be set up"):
        installer.steps_to_prepare(root)


@pytest.mark.parametrize("purpose", ["test", "bundle"])
def test_every_requirement_has_a_pin_that_meets_it(purpose):
    text = (ROOT / "packaging" / "constraints.txt").read_text(encoding="utf-8")
    pins = {canonicalize_name(n): v for n, v in re.findall(r"^(\S+)==(\S+)$", text, re.MULTILINE)}
    for requirement in map(Requirement, Environment(purpose).requirements):
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier


def test_a_failed_check_fails_the_run_without_stopping_it(monkeypatch, capsys):
    commands = []
    monkeypatch.setattr(Environment, "prepare", lambda _: "python")
    monkeypatch.setattr(system_packages, "provide", lambda _: None)
    monkeypatch.setattr(subprocess, "call", lambda c, cwd: commands.append(c) or "mypy" in c)
    assert launch.main(["test", "-k", "gini"]) == 1
    assert commands[-1][-3:] == ["pytest", "-k", "gini"]
    assert capsys.readouterr().err == "Failed: mypy\n"


@pytest.fixture
def provide(monkeypatch, capsys):
    """What is run, and what is said, about a missing library on a system with these programs."""

    def on(programs, root, status=0):
        commands = []
        monkeypatch.setattr(shutil, "which", lambda name: name in programs)
        monkeypatch.setattr(system_packages, "_is_root", lambda: root)
        monkeypatch.setattr(subprocess, "call", lambda c, **_: commands.append(c) or status)
        system_packages.provide({"libEGL.so.1": "libegl1"})
        return commands, capsys.readouterr().err

    return on


@pytest.mark.parametrize("root", [True, False])
def test_debian_installs_what_is_missing_and_says_so(provide, root):
    commands, said = provide({"apt-get", "sudo"}, root)
    assert commands[-1][-1] == "libegl1"
    assert all((command[0] == "sudo") != root for command in commands)
    assert said.startswith("Installing")


def test_other_systems_are_told_the_names(provide):
    commands, said = provide({"sudo"}, root=False)
    assert not commands
    assert "libEGL.so.1" in said


@pytest.mark.parametrize("programs", [{"apt-get"}, {"apt-get", "sudo"}])
def test_a_user_without_the_right_is_told_what_to_ask_for(provide, programs):
    _, said = provide(programs, root=False, status=1)
    assert said.endswith("apt-get install libegl1\n")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems supply all that Qt needs")
def test_a_library_is_missing_only_if_it_does_not_load(monkeypatch):
    libraries = {"libc.so.6": "libc6", "libabsent.so.1": "libabsent1"}
    monkeypatch.setattr(system_packages, "QT_LIBRARIES", libraries)
    assert system_packages.missing_for_qt() == {"libabsent.so.1": "libabsent1"}
