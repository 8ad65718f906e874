"""Each column's best two-way split, best first."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from chancelab.cli import options as shared
from chancelab_core.counting import splits
from chancelab_core.saving import json_results


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("table", type=Path)
    parser.add_argument("--label", required=True, metavar="COL", help="the column of classes")
    shared.add_reading(parser)


def execute(options: Namespace) -> json_results.Plain:
    source = shared.read(options.table, options)
    table = shared.counting_table(source, options, shared.names(options.features))
    left_out = [name for name in source.names if name not in table.names]
    return {**json_results.of_survey(splits.survey(table, options.label)), "left_out": left_out}
