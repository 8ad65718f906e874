"""Run Chance Lab from this folder, with nothing installed but Python 3.11 or later.

    python3 packaging/launch.py [ARGUMENTS]         the lab; the arguments go to `chancelab`
    python3 packaging/launch.py test [ARGUMENTS]    every check; the arguments go to pytest
    python3 packaging/launch.py bundle              the double-click bundle, into dist/
    python3 packaging/launch.py translations        bring the .po files up to date

Each makes its own environment under build/ the first time, and needs no network after that.
"""

import os
import subprocess
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Chance Lab needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".")

import system_packages
from environment import ROOT, Environment, SetUpError

_WITHOUT_QT = {"run", "bayes", "split", "assign", "mark", "--version", "--help", "-h"}
_CHECKS = {
    "ruff check": ["-m", "ruff", "check", ".", "packaging/chancelab.spec"],
    "ruff format": ["-m", "ruff", "format", "--check", ".", "packaging/chancelab.spec"],
    "mypy": ["-m", "mypy"],
    "lint-imports": ["-c", "from importlinter.cli import lint_imports_command as go; go()"],
}


def lab(arguments: list[str]) -> int:
    tests = Environment("test")  # it holds all that the lab needs, and saves a download
    python = (tests if tests.ready else Environment("lab")).prepare()
    if not _WITHOUT_QT.intersection(arguments[:1]):
        system_packages.provide(system_packages.missing_for_qt())
    command = [python, "-P", "-m", "chancelab", *arguments]
    if sys.platform != "win32":
        os.execv(python, command)
    return subprocess.call(command)


def test(arguments: list[str]) -> int:
    """Every check runs even if an earlier one fails, so that one run shows all there is to mend."""
    python = Environment("test").prepare()
    system_packages.provide(system_packages.missing_for_qt())
    failed = []
    for name, command in {**_CHECKS, "pytest": ["-m", "pytest", *arguments]}.items():
        print("==", name, flush=True)
        if subprocess.call([python, "-P", *command], cwd=ROOT):
            failed.append(name)
    if failed:
        print("Failed:", ", ".join(failed), file=sys.stderr)
    return 1 if failed else 0


def bundle(arguments: list[str]) -> int:
    python = Environment("bundle").prepare()
    system_packages.provide(system_packages.missing_for_qt() | system_packages.missing_to_bundle())
    return subprocess.call([python, str(ROOT / "packaging" / "bundle.py"), *arguments])


def translations() -> int:
    python = Environment("test").prepare()
    system_packages.provide(system_packages.missing_for_qt())
    return subprocess.call([python, str(ROOT / "packaging" / "translations.py")])


def main(arguments: list[str]) -> int:
    try:
        if arguments[:1] == ["test"]:
            return test(arguments[1:])
        if arguments[:1] == ["bundle"]:
            return bundle(arguments[1:])
        if arguments == ["translations"]:
            return translations()
        return lab(arguments)
    except SetUpError as error:
        print("chancelab:", error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
