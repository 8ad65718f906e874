"""Train and evaluate. Given a saved experiment, go on from it."""

import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path
from typing import Any

from chancelab.cli import model_options
from chancelab.cli import options as shared
from chancelab_core.classifiers.logistic_model import best_fit_to
from chancelab_core.data.table import place_of
from chancelab_core.document.document import Document
from chancelab_core.experiment import curves, repair, results, sealed_set
from chancelab_core.experiment.experiment import Experiment, named_changes
from chancelab_core.experiment.settings import Settings
from chancelab_core.saving import chancelab_file, csv_export, json_results
from chancelab_core.session import Session
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import unwatched

_EXPORTS = {f"export_{name}": one for name, one in csv_export.EXPORTS.items()}
_PROBES = {
    "confidence": "with --chance-bands: multiply every logit by this (1)",
    "base_rate": "change the population to this share of label 1",
    "shift": "change the population by moving one input this far",
}


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("experiment", nargs="?", type=Path, help="a saved experiment to go on from")
    model_options.declare(parser)
    shared.add_settings(parser)
    shared.add_data(parser)
    add("--predictions", type=Path, metavar="TABLE", help="another model's probabilities")
    add("--probability", metavar="COL", help="their column")
    add("--chance-bands", action="store_true", help="add where calibrated dots would fall")
    for name, purpose in _PROBES.items():
        shared.add_number(parser, name, purpose)
    add("--shifted", metavar="INPUT", help="the input that --shift moves (the first)")
    add("--other-samples", action="store_true", help="add 50 other samples’ fits, and any truth")
    add("--pin", action="store_true", help="pin the model as it is before these updates")
    add("--open-final-test", action="store_true", help="open the seal")
    add("--save", type=Path, metavar="FILE.chancelab", help="save the experiment")
    for name in _EXPORTS:
        add(shared.flag(name), type=Path, metavar="FILE.csv")
    shared.add_force(parser)


def execute(options: Namespace) -> json_results.Plain:
    _check_combination(options)
    changes = shared.settings(options) | shared.numbers(options, *_PROBES)
    updates = model_options.updates(options)
    if options.experiment:
        session = Session(chancelab_file.load(options.experiment))
    else:
        session = Session(Document(Experiment.start(shared.data(options))))
    if options.save:
        shared.protect(options, "--save", options.save, session.document)
    with session.outside_the_lesson():
        session.edit(partial(_set_up, options, changes))
        session.edit(partial(model_options.applied, options))
        if options.open_final_test:
            session.note(Document.with_seal_opened)
        document = session.document
        result = json_results.of_document(document, options.chance_bands or "confidence" in changes)
        if options.other_samples:
            if session.rules and (reason := session.rules.locks.get(Settings.show_truth.name)):
                raise InputError(f"--other-samples would show the truth. {reason}")
            result["other_samples"] = json_results.of_other_samples(document.experiment.data)
    for name, one in _EXPORTS.items():
        if path := getattr(options, name):
            one.write(document.experiment, path, unwatched)
    if options.save:  # last, so that a command that fails can simply be run again
        chancelab_file.save(session.document, options.save)
    experiment = document.experiment
    imported = options.data or options.predictions
    for note in curves.notes(experiment) if imported else curves.warnings(experiment):
        print(note, file=sys.stderr)
    if updates and (short := _shortfall(repair.taken_off(experiment))):
        print(short, file=sys.stderr)
    if document.sealed_rows_shown:
        print(sealed_set.SHOWN(), file=sys.stderr)
    return result


def _shortfall(experiment: Experiment) -> str:
    best = best_fit_to(experiment.data)
    if results.converged(experiment) or not best.is_finite:
        return ""
    return (
        f"Training stopped short of the best fit: the loss is {results.training_loss(experiment):.6f}, "
        f"and can fall to {best.loss:.6f}. Use --fit for the best fit."
    )


def _set_up(options: Namespace, changes: dict[str, Any], experiment: Experiment) -> Experiment:
    if options.experiment:
        experiment = experiment.with_data(shared.data(options, experiment.data))
    if options.shifted is not None:
        changes = changes | {Settings.shifted.name: _input(experiment, options.shifted)}
    if options.pin:
        experiment = experiment.with_pin()
    return experiment.set(*named_changes(changes))


def _check_combination(options: Namespace) -> None:
    if options.predictions:
        shared.refuse(options, ("data", "features", "split"), "does not go with --predictions")
    if (options.predictions is None) != (options.probability is None):
        raise InputError("--predictions and --probability go together.")
    taken = [options.data, options.predictions]
    if options.save:
        shared.refuse_to_replace("--save", options.save, taken)
    taken += [options.experiment, options.save]
    for name, one in _EXPORTS.items():
        if path := getattr(options, name):
            shared.refuse_to_replace(shared.flag(name), path, taken)
            shared.protect(options, shared.flag(name), path, one.recognises)
            taken.append(path)


def _input(experiment: Experiment, name: str) -> int:
    names = experiment.data.input_names
    place = place_of(name, names)
    if place is None:
        raise InputError(f"There is no input “{name}”. The inputs are: {', '.join(names)}.")
    return place
