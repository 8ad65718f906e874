"""From arguments to a command or the window, and from its outcome to an exit status."""

import argparse
import io
import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from chancelab import __version__
from chancelab.cli import language_option
from chancelab_core.support.errors import InputError

COMMANDS = {
    "run": "train and evaluate, and print the results",
    "compare": "judge each kind of model on the same rows",
    "bayes": "naive Bayes on a table",
    "split": "each column's best two-way split",
    "report": "write the report of a saved experiment",
    "assign": "write an assignment",
    "worksheet": "print an assignment, with its key",
    "mark": "mark a folder or a zip of hand-ins",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def dispatch(arguments: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            return _start(arguments)
        finally:
            if sys.stdout:  # a windowed program on Windows has none
                sys.stdout.flush()
    except KeyboardInterrupt:
        return 1
    except OSError as error:  # every other file has its own message, so this is the output
        _give_up_output(error)
        return 1


def _start(arguments: list[str]) -> int:
    try:
        if arguments and arguments[0] in COMMANDS:
            return _command(arguments[0], arguments[1:])
        return _window(arguments)
    except InputError as error:
        print(f"chancelab: {error}", file=sys.stderr)
        return 2
    except OSError:
        raise
    except Exception as error:
        from chancelab.state import error_log

        where = error_log.log(type(error), error.__traceback__)
        apology = "Something went wrong in the lab, and it is not the fault of your input."
        print(f"chancelab: {apology} {type(error).__name__}: {error}", file=sys.stderr)
        if where:
            print(f"Logged in {where}", file=sys.stderr)
        return 1


def _give_up_output(error: OSError) -> None:
    """A reader that has closed its pipe wants no more, and needs no message."""
    if not isinstance(error, BrokenPipeError):
        with suppress(OSError):
            print(
                f"chancelab: could not write the results: {error.strerror or error}.",
                file=sys.stderr,
                flush=True,
            )
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, AttributeError):  # or Python would try the rest again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _load(name: str) -> ModuleType:
    """Only the command in use is imported, so that none waits for the others' modules."""
    match name:
        case "run":
            from chancelab.cli import run

            return run
        case "worksheet":
            from chancelab.cli import worksheet

            return worksheet
        case "compare":
            from chancelab.cli import compare

            return compare
        case "bayes":
            from chancelab.cli import bayes

            return bayes
        case "split":
            from chancelab.cli import split

            return split
        case "report":
            from chancelab.cli import report

            return report
        case "assign":
            from chancelab.cli import assign

            return assign
        case "mark":
            from chancelab.cli import mark

            return mark
    raise KeyError(name)


def _command(name: str, arguments: list[str]) -> int:
    from chancelab_core.support import codec

    command = _load(name)
    parser = Parser(prog=f"chancelab {name}", description=command.__doc__)
    command.declare(parser)
    result: Any = command.execute(parser.parse_args(arguments))
    print(json.dumps(codec.encode(result), indent=2, allow_nan=False))
    return 0


def _window(arguments: list[str]) -> int:
    parser = Parser(
        prog="chancelab",
        description="Chance Lab: how a chance is estimated, checked and acted on.",
        epilog="commands (each has its own --help):\n"
        + "\n".join(f"  {name:8}{purpose}" for name, purpose in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("file", nargs="?", type=Path, help="an experiment, assignment or table to open")
    add("--version", action="version", version=f"Chance Lab {__version__}")
    add("--self-test", action="store_true", help="drive the window and check what it shows")
    add("--screenshots", type=Path, metavar="DIR", help="with --self-test: a picture of each page")
    language_option.add(parser, "the window, this time only")
    options = parser.parse_args(arguments)
    if options.screenshots and not options.self_test:
        parser.error("--screenshots goes with --self-test")
    if options.self_test:
        from chancelab.cli.self_test import self_test

        return self_test(options.screenshots, options.language or "en")
    if options.file and not os.path.exists(options.file):  # noqa: PTH110 (Path.exists may raise)
        parser.error(f"“{options.file}” is neither a file nor a command")
    from chancelab.shell.application import open_window

    return open_window(options.file, options.language)
