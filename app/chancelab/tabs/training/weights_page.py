"""What the weights say: each as an odds ratio, with how far other rows might have moved it."""

from chancelab.page.base import Page
from chancelab.state.workbench import Workbench
from chancelab.tabs.training import buttons
from chancelab.tabs.training.odds_grid import OddsAxis, OddsGrid
from chancelab.tabs.training.odds_pictures import OddsPictures
from chancelab.tabs.training.redrawing import RowsSlider
from chancelab.tabs.training.study_pictures import StudyPictures
from chancelab.widgets.cards import Box, Figure
from chancelab.widgets.layout import column
from chancelab.widgets.numbers import steps
from chancelab.widgets.text import Text
from chancelab.wording import odds_table, phrases
from chancelab.wording.text_direction import with_names_isolated
from chancelab_core.classifiers.coefficients import strongest_inputs
from chancelab_core.experiment import calculator_case, results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.probability_examples import OneRowUpdate
from chancelab_core.support.limits import TRAINING_ROWS
from chancelab_core.support.number_format import fixed, grouped, share
from chancelab_core.support.translation import tr

_MOST_WARNINGS = 3
_SIZES = (16, 24, 32, 48, 64, 100, 150, 200, 300, 400, 600, 800, 1_200, 1_600, 2_400, 3_200)


class WeightsPage(Page):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._with_tests = False
        self._chosen: str | None = None
        """The name of the weight that the user has chosen."""
        self.fit_button = buttons.fit_button(self, "primary")
        new_case = self.button("new_case", tr("Try a new case"), self._try_a_case)
        self.columns = self.button("columns", tr("Columns…"), self._change_columns)
        self.tests = self.button("tests", "", self._toggle_tests, "link")
        copy = self.button("copy", tr("Copy table"), self._copy, "link")
        self.sentence, self.working = Text(role="heading"), Text(role="muted")
        headline = self.named(
            "sentence", Box(self.sentence, self.working, least_width=300, spacing=4)
        )
        self.table = self.named("table", OddsGrid())
        self.table.chosen.connect(self._choose)
        self.axis, self.warnings, self.remark = (
            OddsAxis(self.table),
            Text(role="bad"),
            Text(role="muted"),
        )
        body = column((self.table, 100), self.axis, None, spacing=0)
        self.companions["table"] = (self.axis, self.warnings, self.remark)
        self.sizes = RowsSlider(self, tr("Rows"), TRAINING_ROWS, _SIZES, "training")
        weight = self.slider(OneRowUpdate.step_w1, steps(-20, 20, 10), 420)
        weight.label.setText(tr("The weight"))
        self.studies = StudyPictures(self)
        drawing = (
            self.for_lessons("training_rows", self.sizes),
            self.only_with(weight, OneRowUpdate.step_w1.name),
            *self.studies.controls,
        )
        self.error = self.for_lessons("standard_error", Figure(tr("Standard error")))
        self.pictures = OddsPictures(self)
        self.lay_out(
            [self.fit_button, *drawing, new_case, self.columns, None, self.tests, copy],
            [headline, self.error],
            self.pictures,
            *self.studies.cards,
            Box(self.warnings, (body, 1), self.remark, least_width=300, spacing=6),
        )

    def why_idle(self, experiment: Experiment) -> str:
        return experiment.model.why_no_updates

    def refresh(self, experiment: Experiment) -> None:
        data, found, fitted = (
            experiment.data,
            results.coefficients(experiment),
            experiment.is_fitted,
        )
        self.fit_button.setVisible(not fitted)
        self.pictures.refresh(experiment, found)
        self.studies.refresh(experiment, found[0].standard_error)
        self.sizes.show_rows(data)
        self.error.show_value(
            share(found[0].standard_error, 2),
            tr("how far a team typically is from the truth")
            if "studies" in self.only
            else tr(
                "The weight of {name} is {weight}.",
                name=phrases.named(phrases.input_name(found[0].name)),
                weight=fixed(found[0].weight, 2),
            ),
        )
        self.columns.setVisible(data.is_table)
        self.tests.setVisible(fitted)
        self.tests.setText(
            tr("Hide z and p-values") if self._with_tests else tr("Show z and p-values")
        )
        self.table.show_coefficients(found, self._with_tests and fitted)
        self.table.cap_height()
        self.axis.update()
        names = [one.name for one in found]
        place = (
            names.index(self._chosen) if self._chosen in names else strongest_inputs(data, found)[0]
        )

        self.table.show_choice(place)
        if experiment.model.is_untrained:
            self.sentence.setText(
                tr("An untrained model multiplies the odds by 1, whatever the case")
            )
            self.working.setText(tr("Every weight is 0, and exp(0) = 1. Press Best fit."))
        elif fitted and found[place].standard_error is None:
            self.sentence.setText(
                tr(
                    "These rows do not settle the weight of {name}",
                    name=odds_table.name(found[place]),
                )
            )
            self.working.setText(
                tr("The figure shown is only where the search stopped. See the note below.")
            )
        else:
            self.sentence.setText(odds_table.sentence(found[place], phrases.classes(data)[1]))
            self.working.setText(odds_table.working(found[place], fitted))
        warnings = results.fit_warnings(data)[:_MOST_WARNINGS] if fitted else ()
        self.warnings.setText(with_names_isolated(" ".join(warnings)))
        self.warnings.setVisible(bool(warnings))
        self.remark.setText(_remark(experiment))

    def _choose(self, place: int) -> None:
        self._chosen = self.table.found[place].name
        self.update_view()

    def _toggle_tests(self) -> None:
        self._with_tests = not self._with_tests
        self.update_view()

    def _copy(self) -> None:
        self.table.copy()
        self.bench.said.emit(tr("The table is copied, ready to paste into a spreadsheet."))

    def _try_a_case(self) -> None:
        self.bench.edit(calculator_case.on_typical_case)
        self.bench.page_wanted.emit("calculator")

    def _change_columns(self) -> None:
        from chancelab.importer.flow import change_columns

        change_columns(self.window(), self.bench)


def _remark(experiment: Experiment) -> str:
    data = experiment.data
    if not experiment.is_fitted:
        return tr("Intervals are known only at the best fit.")
    count = grouped(len(data.training))
    if any(one.standard_error is None for one in results.coefficients(experiment)[:-1]):
        return tr(
            "A grey dot has no interval, and is not a finding. A hollow dot could be no effect at all."
        )
    if data.flatters:
        return tr(
            "A hollow dot could be no effect at all. Fitted to all {count} rows.", count=count
        )
    if data.truth:
        return tr(
            "A hollow dot could be no effect at all. Fitted to the {count} training rows.",
            count=count,
        )
    return tr(
        "A hollow dot could be no effect at all. Fitted to the {count} training rows; for a "
        "textbook’s figures, train on all rows under Columns.",
        count=count,
    )
