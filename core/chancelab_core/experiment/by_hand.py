"""A hand-made line on the training rows: its figures, and the ways to change it."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.hand_line import HandLine
from chancelab_core.experiment.hand_rows import HandRows, hand_rows
from chancelab_core.models import logistic, training
from chancelab_core.models.logistic import Parameters
from chancelab_core.support.arrays import Flags, Floats
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import MAX_UPDATES
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr


@dataclass(frozen=True, eq=False)
class Attempt:
    """The learner's line, judged."""

    judged_on: HandRows
    example: HandLine

    @cached_property
    def line(self) -> Parameters:
        own, start = self.example, self.judged_on.start
        given = [*(own.hand_w1, own.hand_w2)[: len(start.weights)], own.hand_b]
        pairs = zip(given, start.vector, strict=True)
        return Parameters.of(np.array([first if one is None else one for one, first in pairs]))

    @property
    def sureness(self) -> float:
        """The length of the weights: how fast z grows with the distance from the line."""
        return math.hypot(*self.line.weights)

    @cached_property
    def z(self) -> Floats:
        return logistic.logit(self.line, self.judged_on.cases)

    @cached_property
    def penalties(self) -> Floats:
        return logistic.penalties(self.z, self.judged_on.cases.y)

    @property
    def loss(self) -> float:
        return float(self.penalties.mean())

    @property
    def coin_loss(self) -> float:
        return logistic.loss(Parameters.zero(len(self.line.weights)), self.judged_on.cases)

    @cached_property
    def wrong(self) -> Flags:
        return self.judged_on.wrong_side(self.line)

    @property
    def wrong_count(self) -> int:
        return int(self.wrong.sum())

    @property
    def chosen(self) -> int | None:
        """The place of the chosen row, if it is among these."""
        found = np.flatnonzero(self.judged_on.rows.lines == self.example.hand_row)
        return int(found[0]) if len(found) else None

    @cached_property
    def trail(self) -> tuple[tuple[float, ...], ...]:
        """It ends here. Steps that led to another line, or were taken on other rows, are left out."""
        kept, here = self.example.hand_trail, (*self.line.vector.tolist(), self.loss)
        leads_here = kept and kept[-1][:-1] == here[:-1] and math.isclose(kept[-1][-1], here[-1])
        return kept if leads_here else (here,)

    @property
    def steps(self) -> int:
        return len(self.trail) - 1

    @property
    def loss_change(self) -> float | None:
        """By the last step. It is positive if the step overshot."""
        return self.trail[-1][-1] - self.trail[-2][-1] if self.steps else None

    @property
    def why_no_step(self) -> str:
        if self.steps < MAX_UPDATES:
            return ""
        return tr(
            "The limit is {most} steps. Move the line, or start again.", most=grouped(MAX_UPDATES)
        )

    def at(self, line: Parameters) -> "Attempt":
        """With another line, and no trail."""
        w1, w2 = (*line.weights, None)[:2]
        moved = replace(self.example, hand_w1=w1, hand_w2=w2, hand_b=line.bias, hand_trail=())
        return Attempt(self.judged_on, moved)

    def ahead(self, count: int) -> list[Parameters]:
        """The line after each of the next steps, which are the trainer's own updates."""
        history = training.History((self.line,))
        return list(training.batch(history, self.judged_on.cases, self.example.hand_rate, count))


def why_no_line(experiment: Experiment) -> str:
    if len(experiment.data.training):
        return ""
    return tr("Imported probabilities come with no training rows to draw a line through.")


def attempt(experiment: Experiment) -> Attempt:
    if reason := why_no_line(experiment):
        raise InputError(reason)
    return Attempt(hand_rows(experiment.data, experiment.axes), experiment.examples.hand)


def with_line(experiment: Experiment, line: Parameters) -> Experiment:
    now = attempt(experiment)
    return experiment if line == now.line else experiment.with_group(now.at(line).example)


def stepped(experiment: Experiment, count: int) -> Experiment:
    """After so many steps downhill, or as many as the limit allows."""
    now = attempt(experiment)
    if now.why_no_step:
        raise InputError(now.why_no_step)
    lines = now.ahead(min(count, MAX_UPDATES - now.steps))
    new = ((*line.vector.tolist(), logistic.loss(line, now.judged_on.cases)) for line in lines)
    return with_line(experiment, lines[-1]).set(HandLine.hand_trail.to((*now.trail, *new)))


def flipped(experiment: Experiment) -> Experiment:
    """The same line, with the labels on the other sides."""
    return with_line(experiment, Parameters.of(0.0 - attempt(experiment).line.vector))


def with_sureness(experiment: Experiment, sureness: float) -> Experiment:
    """The weights and the bias grow together, so the line stays where it is."""
    now = attempt(experiment)
    if not now.sureness:
        raise InputError(tr("The weights are 0, so there is nothing to scale. Draw a line first."))
    return with_line(experiment, Parameters.of(now.line.vector / now.sureness * sureness))


def restarted(experiment: Experiment) -> Experiment:
    return with_line(experiment, attempt(experiment).judged_on.start)


def line_through(point: Floats, towards: Floats, sureness: float) -> Parameters:
    """The line through a point, with label 1 on the side that `towards` points to.

    Its numbers are short enough to copy.
    """
    places = 2 if sureness >= 1 else 3
    weights = (towards / np.linalg.norm(towards) * sureness).round(places)
    return Parameters.of(np.append(weights, round(float(-weights @ point), places)) + 0.0)
