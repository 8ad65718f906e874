"""Train and evaluate. Given a saved experiment, go on from it."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from chancelab.cli import options as shared
from chancelab_core.data.table import place_of
from chancelab_core.document.document import Document
from chancelab_core.experiment import sealed_set
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.saving import chancelab_file, csv_export, json_results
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
    shared.add_number(parser, "updates", "more updates to make (0)")
    shared.add_settings(parser)
    shared.add_data(parser)
    add("--predictions", type=Path, metavar="TABLE", help="another model's probabilities")
    add("--probability", metavar="COL", help="their column")
    add("--chance-bands", action="store_true", help="add where calibrated dots would fall")
    for name, purpose in _PROBES.items():
        shared.add_number(parser, name, purpose)
    add("--shifted", metavar="INPUT", help="the input that --shift moves (the first)")
    add("--other-samples", action="store_true", help="add the truth, and 50 other samples’ fits")
    add("--pin", action="store_true", help="pin the model as it is before these updates")
    add("--open-final-test", action="store_true", help="open the seal")
    add("--save", type=Path, metavar="FILE.chancelab", help="save the experiment")
    for name in _EXPORTS:
        add(shared.flag(name), type=Path, metavar="FILE.csv")
    shared.add_force(parser)


def execute(options: Namespace) -> json_results.Plain:
    _check_combination(options)
    changes = shared.settings(options) | shared.numbers(options, *_PROBES)
    updates = shared.numbers(options, "updates").get("updates", 0)
    if options.experiment:
        document = chancelab_file.load(options.experiment)
        experiment = document.experiment.with_data(shared.data(options, document.experiment.data))
    else:
        experiment = Experiment.start(shared.data(options))
        document = Document(experiment)
    if options.save:
        shared.protect(options, "--save", options.save, document)
    if options.shifted is not None:
        changes["shifted"] = _input(experiment, options.shifted)
    if options.pin:
        experiment = experiment.with_pin()
    document = document.committed(experiment.set(**changes))
    document = document.committed(document.experiment.trained(updates))
    if options.open_final_test:
        document = document.with_seal_opened()
    result = json_results.of_document(document, options.chance_bands or "confidence" in changes)
    if options.other_samples:
        result["other_samples"] = json_results.of_other_samples(experiment.data)
    for name, one in _EXPORTS.items():
        if path := getattr(options, name):
            one.write(document.experiment, path, unwatched)
    if options.save:  # last, so that a command that fails can simply be run again
        chancelab_file.save(document, options.save)
    if options.data or options.predictions:
        for note in experiment.data.notes:
            print(note, file=sys.stderr)
    if document.sealed_rows_shown:
        print(sealed_set.SHOWN, file=sys.stderr)
    return result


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
