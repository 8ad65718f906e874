"""Naive Bayes on a table. Columns that are not given are unknown."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from chancelab.cli import options as shared
from chancelab_core.counting import naive_bayes
from chancelab_core.data.table import fold
from chancelab_core.saving import json_results
from chancelab_core.support.errors import InputError


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("table", type=Path)
    add("--label", required=True, metavar="COL", help="the column of classes")
    add("--given", action="append", default=[], metavar="COL=VALUE", help="one observation")
    add("--smooth", action="store_true", help="add one to every count")
    shared.add_reading(parser)


def execute(options: Namespace) -> json_results.Plain:
    given: dict[str, str] = {}
    for pair in options.given:
        name, value = shared.pair("--given", pair)
        if fold(given.setdefault(fold(name), value)) != fold(value):
            raise InputError(f"“{name}” is given twice, with different values.")
    if fold(options.label) in given:
        raise InputError(f"“{options.label}” is the label, so it cannot be given.")
    source, features = shared.read(options.table, options), shared.names(options.features)
    if features is not None and (others := given.keys() - set(map(fold, features))):
        raise InputError(f"“{source.field(min(others)).name}” is given, but is not in --features.")
    table = shared.counting_table(source, options, features or list(given))
    verdict = naive_bayes.tally(table, options.label).classify(given, options.smooth)
    return json_results.of_verdict(verdict)
