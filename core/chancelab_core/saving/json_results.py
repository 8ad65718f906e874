"""Results as plain data, under the names that the command line prints."""

from dataclasses import asdict
from fractions import Fraction
from typing import Any

from chancelab_core.classifiers.coefficients import Coefficient
from chancelab_core.classifiers.logistic_model import best_fit_to
from chancelab_core.classifiers.tree_model import TreeModel
from chancelab_core.counting import gini
from chancelab_core.counting.naive_bayes import Verdict
from chancelab_core.counting.splits import Survey
from chancelab_core.data.dataset import Data
from chancelab_core.document.document import Document
from chancelab_core.experiment import curves, other_samples, repair, results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.sealed_set import Opening
from chancelab_core.metrics import calibration, decision, isotonic, luck_bands, population_shift
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.metrics.threshold_sweep import Cheapest
from chancelab_core.saving import json_curves, json_repair
from chancelab_core.saving.json_decisions import of_decision, of_groups

Plain = dict[str, Any]


def of_document(document: Document, with_bands: bool = False) -> Plain:
    experiment = document.experiment
    data, settings = experiment.data, experiment.settings
    estimates = results.validation(experiment)
    result: Plain = {
        "model": experiment.model.as_json(data),
        "training": None if data.predictions else _training(experiment),
        "validation": {**_scores(estimates), "looks": document.looks},
        "bins": _bins(estimates, settings.bins),
        "decision": of_decision(results.confusion(experiment), settings.threshold, settings.costs),
        **of_groups(experiment),
        "thresholds": _thresholds(experiment),
        "data": _data(experiment) | {"sealed_rows_shown": document.sealed_rows_shown},
    }
    result |= json_repair.of_repair(experiment)
    if (unrepaired := repair.taken_off(experiment)).is_fitted:
        result["coefficients"] = [*map(_coefficient, results.coefficients(unrepaired))]
    if isinstance(unrepaired.model, TreeModel):
        result["tree"] = unrepaired.model.nested(data)
    if curved := json_curves.coefficients(unrepaired):
        result["coefficients"] = [*map(_coefficient, curved)]
    if settings.capacity is not None:
        result["capacity"] = _capacity(experiment, settings.capacity)
    if with_bands:
        result["chance"] = _chance(experiment)
    if settings.shift or settings.base_rate is not None:
        result["population"] = _population(experiment)
    if experiment.pinned and (pinned := results.pinned(experiment)):
        result["pinned"] = {"origin": experiment.pinned.origin, **_judged(pinned, experiment)}
    if document.opening:
        result["final_test"] = _final_test(document.opening) | {"spent": document.spent}
    return result


def _training(experiment: Experiment) -> Plain:
    found: Plain = {
        "rows": len(experiment.data.training),
        "loss": results.training_loss(experiment),
    }
    if not experiment.model.why_no_updates:
        best = best_fit_to(experiment.data)
        found |= {"best_loss": best.loss, "converged": results.converged(experiment)}
    return found | json_curves.training(experiment)


def _coefficient(one: Coefficient) -> Plain:
    return {
        "name": one.name,
        "weight": one.weight,
        "standard_error": one.standard_error,
        "z": one.z,
        "p_value": one.p_value,
        "odds_ratio": one.odds_ratio(),
        "interval": one.interval(),
    }


def _data(experiment: Experiment) -> Plain:
    data = experiment.data
    return {
        "name": data.name,
        "seed": data.seed,
        "label": data.label,
        "positive": data.classes[1],
        "left_out_lines": data.left_out,
        "notes": curves.notes(experiment),
    }


def _scores(estimates: Estimates) -> Plain:
    parts = isotonic.brier_parts(estimates, results.pools(estimates))
    names = ("miscalibration", "discrimination", "uncertainty")
    return {
        "rows": len(estimates),
        "loss": estimates.loss,
        "brier": estimates.brier,
        "auc": results.sweep(estimates).auc,
        **{name: getattr(parts, name, None) for name in names},
    }


def _bins(estimates: Estimates, count: int) -> list[Plain]:
    return [
        {**asdict(one), "observed_fraction": one.observed_fraction, "wilson": one.interval}
        for one in calibration.bins(estimates, count)
    ]


def _judged(estimates: Estimates, experiment: Experiment) -> Plain:
    settings = experiment.settings
    matrix = decision.confusion(estimates, settings.threshold)
    return {
        **_scores(estimates),
        "bins": _bins(estimates, settings.bins),
        "decision": of_decision(matrix, settings.threshold, settings.costs),
    }


def _cheapest(found: Cheapest | None) -> Plain | None:
    if found is None:
        return None
    ranges = [{"above": stretch.low, "up_to": stretch.high} for stretch in found.stretches]
    return {"threshold": found.threshold, "cost": found.cost, "ranges": ranges}


def _thresholds(experiment: Experiment) -> Plain:
    sweep, costs = results.all_thresholds(experiment), experiment.settings.costs
    everyone, nobody = sweep.extremes(costs)
    return {
        "cheapest": _cheapest(results.cheapest(experiment)),
        "theoretical": costs.break_even,
        "cost_act_on_all": everyone,
        "cost_act_on_none": nobody,
        "always_acted_on": sweep.certain,
        "cheapest_if_miss_half": _cheapest(results.cheapest(experiment, miss=0.5)),
        "cheapest_if_miss_double": _cheapest(results.cheapest(experiment, miss=2)),
    }


def _capacity(experiment: Experiment, capacity: int) -> Plain:
    matrix = results.confusion(experiment)
    return {
        "limit": capacity,
        "acted_on": matrix.acted,
        "overflow": matrix.overflow(capacity),
        "cheapest": _cheapest(results.cheapest(experiment, capacity)),
    }


def _chance(experiment: Experiment) -> Plain:
    settings = experiment.settings
    copy = results.sharpened(results.validation(experiment), settings.confidence)
    bands = luck_bands.bands(copy, settings.bins, settings.chance_seed)
    bins = [
        {**one, "band": band and (band.low, band.high)}
        for one, band in zip(_bins(copy, settings.bins), bands, strict=True)
    ]
    return {"confidence": settings.confidence, **_scores(copy), "bins": bins}


def _population(experiment: Experiment) -> Plain:
    settings = experiment.settings
    changed = results.changed_population(experiment)
    before = results.unchanged_population(experiment)
    return {
        "base_rate": changed.positives / len(changed),
        "shift": settings.shift,
        "shifted": experiment.data.input_names[settings.shifted],
        "per_100": asdict(
            population_shift.PerHundred.of(changed, settings.threshold, settings.costs)
        ),
        "per_100_before": asdict(
            population_shift.PerHundred.of(before, settings.threshold, settings.costs)
        ),
        **_judged(changed, experiment),
        **json_repair.of_correction(experiment),
    }


def _final_test(opening: Opening) -> Plain:
    result = opening.result
    return {
        "rows": result.confusion.total,
        "loss": result.loss,
        "brier": result.brier,
        "auc": result.auc,
        **of_decision(result.confusion, opening.threshold, opening.costs),
        "updates": opening.model.updates,
        "looks": opening.looks,
    }


def of_other_samples(data: Data) -> Plain:
    fits = other_samples.fits(data)
    truth = data.truth and {
        name: value for name, value in vars(data.truth).items() if name != "key"
    }
    own = [data.in_own_units(one) for one in fits]
    *weights, bias = other_samples.middle_ranges(own)
    return {"truth": truth, "middle_90": {"weights": weights, "bias": bias}, "fits": own}


def _exact(value: Fraction | None) -> Plain:
    if value is None:
        return {"fraction": None, "value": None}
    return {"fraction": str(value), "value": float(value)}


def of_verdict(verdict: Verdict) -> Plain:
    def by_class(values: tuple[Fraction, ...] | None) -> Plain:
        return {
            name: _exact(values[i] if values else None) for i, name in enumerate(verdict.classes)
        }

    return {
        "posterior": by_class(verdict.posteriors),
        "prior": by_class(verdict.priors),
        "factors": [
            {
                "observation": factor.observation.name,
                "likelihood": {
                    name: f"{top}/{bottom}" if bottom else None
                    for name, (top, bottom) in zip(verdict.classes, factor.counts, strict=True)
                },
            }
            for factor in verdict.factors
        ],
        "why_undefined": verdict.why_undefined or None,
    }


def of_survey(survey: Survey) -> Plain:
    return {
        "gini": _exact(gini.gini(survey.sizes))["value"],
        "splits": [
            {
                "column": s.column,
                "rule": s.rule,
                "gini": float(s.gini),
                "rows": s.rows,
                "gain": float(s.gain(survey.rows)),
            }
            for s in survey.ranked
        ],
    }
