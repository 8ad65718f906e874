"""Options that several commands share."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from chancelab_core.data import synthetic
from chancelab_core.data.dataset import Data
from chancelab_core.data.scenarios import scenario, scenarios
from chancelab_core.experiment.experiment import SETTINGS
from chancelab_core.saving import overwriting
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import FIRST_LINE, SEED, TRAINING_ROWS, UPDATES, VALIDATION_ROWS

if TYPE_CHECKING:
    from chancelab_core.data.table import Table
    from chancelab_core.importing.columns.source import Source

_SETTINGS = {
    "rate": "the learning rate (0.1)",
    "bins": "the number of calibration bins (5)",
    "threshold": "act when p is at least this (0.5)",
    "cost_fp": "the cost of a false alarm (1)",
    "cost_fn": "the cost of a miss (3)",
    "capacity": "how many validation cases can be acted on (no limit)",
}
_COUNTS = {
    "seed": SEED,
    "training_rows": TRAINING_ROWS,
    "validation_rows": VALIDATION_ROWS,
    "updates": UPDATES,
    "first_line": FIRST_LINE,
}
_SYNTHETIC = ("scenario", "training_rows", "validation_rows")
_TABLE = (
    *("label", "positive", "features", "categories", "reference", "fill_missing", "counts"),
    *("split", "sheet", "encoding", "decimal", "missing", "first_line", "group"),
)


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def add_number(parser: ArgumentParser, name: str, purpose: str) -> None:
    """An option that is read, by `numbers`, like the window's field of that name."""
    parser.add_argument(flag(name), metavar="N", help=purpose)


def numbers(options: Namespace, *names: str) -> dict[str, Any]:
    """Those of the named numbers that were given, checked against their limits."""
    given = {name: text for name in names if (text := getattr(options, name)) is not None}
    return {
        name: (_COUNTS.get(name) or SETTINGS[name].range).number(text)
        for name, text in given.items()
    }


def refuse(options: Namespace, names: tuple[str, ...], reason: str) -> None:
    for name in names:
        if getattr(options, name, None) is not None:
            raise InputError(f"{flag(name)} {reason}.")


def add_force(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--force", action="store_true", help="replace a file even if something would be lost"
    )


def protect(options: Namespace, option: str, path: Path, output: overwriting.Output) -> None:
    """Refuse to write over what must not go unasked."""
    if not options.force and (lost := overwriting.at_risk(path, output)):
        raise InputError(
            f"{option} would write over “{path}”, which holds {lost}. "
            "Choose another name, or add --force to replace it."
        )


def refuse_to_replace(option: str, path: Path, inputs: Iterable[Path | None]) -> None:
    """What a command reads, or has just written, is not replaced even by force."""
    if any(other and _same_file(path, other) for other in inputs):
        raise InputError(f"{option} would write over “{path}”, which is in use.")


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def add_settings(parser: ArgumentParser) -> None:
    for name, purpose in _SETTINGS.items():
        add_number(parser, name, purpose)


def settings(options: Namespace) -> dict[str, Any]:
    if (options.capacity or "").strip().lower() == "none":  # lifts a saved limit
        return numbers(options, *(name for name in _SETTINGS if name != "capacity")) | {
            "capacity": None
        }
    return numbers(options, *_SETTINGS)


def add_reading(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--positive", action="append", metavar="VALUE", help="a value of the label that counts as 1"
    )
    add("--features", metavar="A,B", help="the table's feature columns")
    add("--categories", metavar="A,B", help="columns whose numbers are codes for categories")
    add("--counts", metavar="COL", help="the column of how many cases each row stands for")
    add("--missing", metavar="A,B", help="the cells that mean missing, in place of the usual list")
    add("--fill-missing", action="store_true", default=None, help="keep rows with gaps")
    add_number(parser, "first_line", "the line of the first row of data")
    add("--sheet", help="the workbook's sheet")
    add("--encoding", help="the text's encoding, such as cp1250")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark")


def names(text: str | None) -> tuple[str, ...] | None:
    return None if text is None else tuple(filter(None, map(str.strip, text.split(","))))


def pair(option: str, text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"{option} takes COL=VALUE, not “{text}”.")
    return name, value


def read(path: Path, options: Namespace) -> "Source":
    from chancelab_core.importing.origin import read_file

    return read_file(
        path,
        sheet=options.sheet,
        encoding=options.encoding,
        decimal=options.decimal,
        missing=names(options.missing),
        first_line=numbers(options, "first_line").get("first_line"),
    )


def counting_table(source: "Source", options: Namespace, columns: Sequence[str] | None) -> "Table":
    """The table for naive Bayes or splits. Its notes go to standard error."""
    from chancelab_core.importing import counting_tables

    table, notes = counting_tables.with_notes(
        source,
        options.label,
        columns,
        categories=names(options.categories) or (),
        counts=options.counts,
        fill_missing=bool(options.fill_missing),
    )
    for note in notes:
        print(note, file=sys.stderr)
    if options.positive:
        return counting_tables.with_two_classes(
            table, source.field(options.label), options.positive
        )
    return table


def add_data(parser: ArgumentParser) -> None:
    add_number(parser, "seed", "of the synthetic rows, or of a table's split")
    parser.add_argument("--scenario", metavar="NAME", help=", ".join(scenarios()))
    add_number(parser, "training_rows", "synthetic training rows (64)")
    add_number(parser, "validation_rows", "synthetic validation rows (64)")
    parser.add_argument("--data", type=Path, metavar="TABLE", help="a table to train on")
    parser.add_argument("--label", metavar="COL", help="the table's label column")
    parser.add_argument("--group", metavar="COL", help="a column to compare groups by")
    parser.add_argument(
        "--reference",
        action="append",
        metavar="COL=VALUE",
        help="the category that the others are set against",
    )
    parser.add_argument(
        "--split",
        metavar="60/20/20",
        help="training, validation and sealed shares; 100 trains on every row",
    )
    add_reading(parser)


def data(options: Namespace, present: Data | None = None) -> Data:
    """The data that the options ask for, keeping what they leave unsaid about `present`."""
    chosen = numbers(options, "seed", "training_rows", "validation_rows")
    if path := options.data or getattr(options, "predictions", None):
        refuse(options, _SYNTHETIC, "is for synthetic rows, not for a table")
        return _imported(path, options, chosen.get("seed"))
    refuse(options, _TABLE, "goes with a table: add --data")
    if options.scenario is not None:
        chosen["truth"] = scenario(options.scenario)
    if present is None:
        return synthetic.synthetic(**chosen)
    if not present.truth and options.scenario is None:
        refuse(options, ("seed", *_SYNTHETIC), "is for synthetic rows; this file holds a table")
        return present
    return synthetic.redrawn(present, **chosen)


def _imported(path: Path, options: Namespace, seed: int | None) -> Data:
    from chancelab_core.importing.choices import plan
    from chancelab_core.importing.prepare import prepare

    if options.label is None:
        raise InputError("A table needs --label, the column to predict.")
    source = read(path, options)
    positive, *also_positive = options.positive or [None]
    return prepare(
        source,
        plan.guess(
            source,
            label=options.label,
            positive=positive,
            also_positive=also_positive,
            features=names(options.features),
            categories=names(options.categories) or (),
            references=[pair("--reference", text) for text in options.reference or ()],
            fill_missing=bool(options.fill_missing),
            counts=options.counts,
            group=options.group or "",
            probability=getattr(options, "probability", None),
            split=None if options.split is None else plan.parse_split(options.split),
            seed=seed,
        ),
    )
