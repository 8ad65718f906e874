"""Make a line by hand, see what each row charges for it, and walk it downhill."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt

from chancelab.page.base import Page
from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.style.motion import Glide
from chancelab.tabs.training.hand_chart import HandChart
from chancelab.tabs.training.hand_marks import marks_of
from chancelab.tabs.training.loss_map_chart import LossMapChart
from chancelab.widgets.bar import Bar
from chancelab.widgets.cards import Card
from chancelab.widgets.controls import Labelled
from chancelab.widgets.numbers import Slider, steps
from chancelab.widgets.text import Text, announce
from chancelab.wording import hand_words, phrases
from chancelab_core.experiment import by_hand
from chancelab_core.experiment.by_hand import Attempt
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.hand_line import SURENESS, HandLine
from chancelab_core.models.logistic import Parameters
from chancelab_core.session import Edit
from chancelab_core.support.arrays import Floats
from chancelab_core.support.number_format import grouped
from chancelab_core.support.setting import Setting
from chancelab_core.support.translation import tr

_TYPED = (HandLine.hand_w1, HandLine.hand_w2, HandLine.hand_b)


class ByHandPage(Page):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._steppers = [
            self.button("hand_step", tr("One step downhill"), partial(self._step, 1), "primary"),
            self.button("hand_ten_steps", tr("Ten steps"), partial(self._step, 10)),
        ]
        self.sure = Slider(tr("How sure"), steps(1, 80, 10), 110)
        self.sure.moved.connect(self._scale)
        self.sure.released.connect(bench.release)
        self._sure = self.entry(SURENESS, self._enter_sureness, width=48, step=0.1)
        self._sure.setAccessibleName(tr("How sure"))
        flip = partial(bench.edit, by_hand.flipped)
        controls = [
            *self._steppers,
            self.number(HandLine.hand_rate, width=48),
            self.named("hand_sure", Labelled(tr("How sure"), self.sure, self._sure)),
            self.button("hand_flip", tr("Flip sides"), flip),
            None,
            self.switch(HandLine.hand_best),
            self.button("hand_restart", tr("Start again"), partial(bench.edit, by_hand.restarted)),
        ]
        self.wrong = self.figure("wrong", tr("On the wrong side"))
        self.loss = self.figure("loss", tr("Your loss"))
        self.coin = self.figure("coin", tr("A coin toss"))
        self.steps = self.figure("steps", tr("Steps taken"))
        self.model = self.figure("model", tr("Your model"))
        self.rows = self.named("rows", HandChart(self.shows))
        self.rows.chosen.connect(self._choose)
        self.rows.flip_wanted.connect(flip)
        self.map = self.named("map", LossMapChart(self.shows))
        for chart in (self.rows, self.map):
            chart.moved.connect(self._move)
            chart.released.connect(self._let_go)
        self.working = self.named("hand_row", Text())
        self.working.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.working.setMinimumHeight(theme.px(36))
        self._fields = [
            self.entry(one.range, partial(self._enter, one), width=70, step=0.1) for one in _TYPED
        ]
        typed = []
        for setting, field in zip(_TYPED, self._fields, strict=True):
            field.setAccessibleName(setting.label)
            typed.append(self.named(setting.name, Labelled(setting.label, field)))
        self._glide, self._dragging = Glide(self, self._show_charts), False
        self._line_card = Card(tr("Drag the line"), (self.rows, 1), self.working)
        self._map_card = Card(tr("The weights"), (self.map, 1), Bar(*typed, gap=16))
        figures = [(one, 4) for one in (self.wrong, self.loss, self.coin, self.steps)]
        self.lay_out(controls, [*figures, (self.model, 10)], self._line_card, self._map_card)

    def why_idle(self, experiment: Experiment) -> str:
        return by_hand.why_no_line(experiment)

    def refresh(self, experiment: Experiment) -> None:
        data, axes, attempt = experiment.data, experiment.axes, by_hand.attempt(experiment)
        self._show_controls(attempt)
        still = "no_dragging" in self.only
        self.rows.hold_still(still)
        self.map.hold_still(still)
        self.map.foggy = "fog" in self.only
        self._line_card.title.setText(tr("The line") if still else tr("Drag the line"))
        count = grouped(len(attempt.judged_on.rows))
        sampled = hand_words.sample(data, attempt)
        among = (
            tr("of {count} cases", count=count)
            if data.has_story
            else tr("of {count} rows", count=count)
        )
        self.wrong.show_value(
            grouped(attempt.wrong_count),
            tr("of {count} sampled", count=count) if sampled else among,
        )
        self.loss.show_value(phrases.loss(attempt.loss), tr("the average penalty"))
        self.coin.show_value(phrases.loss(attempt.coin_loss), tr("the loss at p = 0.5"))
        self.steps.show_value(grouped(attempt.steps), hand_words.last_step(attempt))
        self.model.show_value(
            hand_words.equation(data, axes, attempt.line),
            hand_words.units(data, axes),
            tr("Your model, on scaled numbers")
            if hand_words.is_scaled(data, axes)
            else tr("Your model"),
        )
        self.working.setText(
            tr("Choose a row to see how its penalty is worked out.")
            if attempt.chosen is None
            else hand_words.working(data, attempt, attempt.chosen)
        )
        self._map_card.title.setText(
            tr("Each model is one place on this map") if self.shows("map") else tr("The weights")
        )
        self._map_card.say(
            tr("A stronger colour is a higher loss, with the bias held. Drag the point.")
            if len(axes) > 1
            else tr("A stronger colour is a higher loss. Drag the point.")
        )
        target = np.append(attempt.line.vector, attempt.steps)
        if self._dragging or np.array_equal(target, self._glide.value):
            self._glide.jump(target)
        else:
            self._glide.to(target)

    def _show_charts(self, gliding: Floats) -> None:
        """The weights, the bias and the count of steps. New steps are walked one after another."""
        experiment = self.bench.experiment
        if self.why_idle(experiment) or len(gliding) != len(experiment.axes) + 2:
            return  # the rows have changed under a glide
        attempt, vector, done = by_hand.attempt(experiment), gliding[:-1], gliding[-1]
        if 0 < done < attempt.steps:
            paths = np.transpose(attempt.trail)[:-1]
            vector = np.array([np.interp(done, range(len(path)), path) for path in paths])
        passing = attempt.at(Parameters.of(vector))
        self.rows.show_attempt(experiment.data, experiment.axes, attempt, passing)
        if self.shows("map"):
            self.map.show_attempt(experiment.data, experiment.axes, attempt, passing)
        if not self.rows.held:  # other words could resize the chart under the pointer
            self._line_card.say(self._remark(experiment, attempt))

    def _show_controls(self, attempt: Attempt) -> None:
        for button in self._steppers:
            button.disable_because(attempt.why_no_step)
        self.sure.setFixedWidth(theme.px(110 if self.shows("hand_step") else 420))
        self.sure.show_value(attempt.sureness)
        self._sure.show_value(round(attempt.sureness, 1 if attempt.sureness >= 0.1 else 3))
        w1, w2 = (*attempt.line.weights, None)[:2]
        for field, value in zip(self._fields, (w1, w2, attempt.line.bias), strict=True):
            field.show_value(value and round(value, 3))
        self.parts["hand_w2"].setVisible(w2 is not None and self.shows("hand_w2"))

    def _remark(self, experiment: Experiment, attempt: Attempt) -> str:
        data = experiment.data
        rings = tr("A ring grows with the row’s penalty.") if self.shows("rings") else ""
        said = [self.rows.why_no_line or rings, hand_words.sample(data, attempt)]
        if len(data.input_names) > 2:
            said.append(tr("The two inputs are chosen in Train."))
        if marks_of(data, experiment.axes).fanned:
            said.append(tr("Equal rows form a pile, whose middle decides their side."))
        return " ".join(filter(None, said))

    def _step(self, count: int) -> None:
        self.bench.edit(partial(by_hand.stepped, count=count))
        announce(self.steps, self.steps.accessibleDescription())

    def _move(self, line: Parameters) -> None:
        if "no_dragging" not in self.only:
            self._drag(partial(by_hand.with_line, line=line))

    def _drag(self, change: Edit) -> None:
        """What is dragged follows at once, with no glide."""
        self._dragging = True
        self.bench.drag(change)
        self._dragging = False

    def _let_go(self) -> None:
        self.bench.release()
        self.update_view()

    def _scale(self, sureness: float) -> None:
        self._drag(partial(by_hand.with_sureness, sureness=sureness))

    def _enter_sureness(self, sureness: float) -> None:
        self._scale(sureness)
        self.bench.release()

    def _enter(self, setting: Setting[float | None], value: float) -> None:
        self.bench.set(setting.to(value))

    def _choose(self, place: int | None) -> None:
        lines = by_hand.attempt(self.bench.experiment).judged_on.rows.lines
        self.bench.set(HandLine.hand_row.to(None if place is None else int(lines[place])))
        if place is not None and self.working.isVisible():
            announce(self.rows, self.working.text())
