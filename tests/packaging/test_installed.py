"""The lab, installed away from its checkout."""

import os
import shutil
import subprocess
import sys

import pytest
from environment import ROOT

PIP = (sys.executable, "-P", "-m", "pip", "--quiet", "--no-cache-dir")
OFFLINE = ("--no-index", "--no-deps", "--no-build-isolation")
RUN = """
import sys, chancelab.main, chancelab_core, chancelab_resources
for package in (chancelab, chancelab_core, chancelab_resources):
    assert package.__file__.startswith(sys.argv[1]), package.__file__
assert chancelab_resources.path("icon.png").exists()
assert not list(chancelab_resources.path("languages").glob("*.po"))
sys.exit(chancelab.main.main(["--self-test", "--language", "fr"]))
"""


def wheel(source):
    subprocess.check_call([*PIP, "wheel", *OFFLINE, "--wheel-dir", source / "dist", source])
    return next(source.glob("dist/*.whl"))


def git_url(source):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org")
    for step in (("init", "-q"), ("add", "."), ("commit", "-qm", "Copy", "--no-gpg-sign")):
        subprocess.check_call([*git, *step], cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("offer", [wheel, git_url])
def test_an_installed_copy_passes_the_self_test(tmp_path, offer):
    pytest.importorskip("hatchling")  # the launcher installs it, so that this needs no network
    source, target = tmp_path / "source", tmp_path / "installed"
    for name in ("app", "core", "resources", "packaging"):
        shutil.copytree(
            ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__", "*.mo")
        )
    for name in ("pyproject.toml", "README.md", ".gitignore", ".gitattributes"):
        shutil.copy(ROOT / name, source)
    subprocess.check_call([*PIP, "install", *OFFLINE, "--target", target, offer(source)])
    result = subprocess.run(
        [sys.executable, "-c", RUN, target],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(target)},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    assert ", 0 failed" in result.stdout
    assert list(target.glob("*/chancelab")) or list(target.glob("*/chancelab.exe"))
