"""Each column's best two-way split, best first."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from chancelab.cli import options as shared
from chancelab_core import splits, summary
from chancelab_core.importing.tables import to_table


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("table", type=Path)
    parser.add_argument("--label", required=True, metavar="COL", help="the column of classes")
    shared.add_reading(parser)


def execute(options: Namespace) -> summary.Plain:
    source = shared.read(options.table, options)
    table = to_table(source, keep=[options.label])
    left_out = [name for name in source.names if name not in table.names]
    return {**summary.of_survey(splits.survey(table, options.label)), "left_out": left_out}
