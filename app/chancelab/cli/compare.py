"""Judge the base rate and each kind of model, at its defaults, on the same rows."""

import sys
from argparse import ArgumentParser, Namespace

from chancelab.cli import options as shared
from chancelab_core.experiment import comparison, results
from chancelab_core.experiment.experiment import SETTINGS, Experiment, named_changes
from chancelab_core.saving.json_results import Plain

_SETTINGS = ("threshold", "cost_fp", "cost_fn")


def declare(parser: ArgumentParser) -> None:
    shared.add_data(parser)
    for name in _SETTINGS:
        shared.add_number(parser, name, f"as for run ({SETTINGS[name].default:g})")
    parser.add_argument(
        "--cross-validate", action="store_true", help="judge on five folds of the training rows"
    )


def execute(options: Namespace) -> Plain:
    changes = named_changes(shared.numbers(options, *_SETTINGS))
    experiment = Experiment.start(shared.data(options)).set(*changes)
    found = comparison.contenders(experiment, options.cross_validate)
    notes = results.notes(experiment.data)
    for note in notes:
        print(note, file=sys.stderr)
    models = [
        {
            "name": one.key,
            "loss": one.estimates.loss,
            "brier": one.estimates.brier,
            "auc": one.sweep.auc,
            "cost": one.cost(experiment),
        }
        for one in found
    ]
    return {"models": models, "rows": len(found[0].estimates), "data": {"notes": notes}}
