"""The dots against where luck alone would put them."""

from chancelab.charts.chart import Point
from chancelab.charts.layers import Curve, Dots, Note
from chancelab.charts.reliability import BinDots, ReliabilityChart
from chancelab.page.base import Page
from chancelab.state.background_result import BackgroundResult
from chancelab.state.workbench import Workbench
from chancelab.widgets.cards import Card
from chancelab.widgets.cells import cell
from chancelab.widgets.controls import Button
from chancelab.widgets.grid import Grid
from chancelab.widgets.numbers import Slider, steps
from chancelab.widgets.text import Text
from chancelab.widgets.waiting_line import WaitingLine
from chancelab.wording import phrases
from chancelab_core.experiment import results, selected_rows
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.metrics import calibration, luck_bands
from chancelab_core.metrics.calibration import Bin
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.support.number_format import grouped, plain, share
from chancelab_core.support.translation import tr

_STOPS = steps(1, 50, 10)
_FINE_STOPS = (0.1, 0.12, 0.15, 0.18, 0.21, 0.24, 0.27, 0.3, 0.35, 0.4, 0.5, 0.6, 0.8, 1, 1.2, 1.5)


class ChancePage(Page):
    needs_model = shows_scores = True

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._sure = self.slider(Settings.confidence, _STOPS, 300, width=52)
        again = self.named("chance_seed", Button(tr("Resample again"), self._again), expert=True)
        self.outside = self.figure("outside", tr("Dots outside their band"))
        self.loss = self.figure("loss", tr("Validation loss"))
        self.auc = self.figure("auc", tr("Ranking (AUC)"))
        self.chart = self.named("chart", ReliabilityChart())
        self._bands = self.chart.add(Curve("wash", 18), beneath=True)
        self._examples = self.chart.add(Dots("soft", size=4, outline="soft"))
        self._gaps = self.chart.add(Curve("bad", 3))
        self.dots = BinDots(self.chart, Dots("accent"))
        self._strays = self.chart.add(Dots("bad", size=25, hollow=True))
        self.ends = [self.chart.add(Note("ink", 14, bold=True, backed=True)) for _ in range(2)]
        self.table = self.named("table", Grid(tr("Each bin against its band"), choosable=True))
        self.table.activated.connect(lambda index: self._open(index.row()))
        self.chart.offer_rows(self._open_dot)
        self._work: BackgroundResult[list[luck_bands.Band | None]] = self.slow()
        self.waiting = WaitingLine(self._work, tr("Resampling"))
        method = tr(
            "Every label was redrawn {repeats} times from its own probability. A band holds "
            "95% of the results or a little more, so up to one dot in twenty falls outside by "
            "luck.",
            repeats=grouped(luck_bands.REPEATS),
        )
        self.picture = Card(tr("Where luck alone would put the dots"), self.chart)
        self.lay_out(
            [self._sure, self.number(Settings.bins, width=52), again],
            [self.outside, self.loss, self.auc],
            self.picture,
            Card(
                tr("If every probability were exactly right"),
                (self.table, 1),
                self.waiting,
                Text(method, "well"),
            ),
        )

    def refresh(self, experiment: Experiment) -> None:
        settings, original = experiment.settings, results.validation(experiment)
        factor, count, seed = settings.confidence, settings.bins, settings.chance_seed
        self._sure.label.setText(tr("How sure") if self.only else Settings.confidence.label)
        for slider in self._sure.findChildren(Slider):
            slider.set_stops(_FINE_STOPS if "fine_slider" in self.only else _STOPS)
            slider.show_value(factor)
        copy = results.sharpened(original, factor)
        bins = calibration.bins(copy, count)
        bands = None
        if not {"bands", "outside", "table"}.isdisjoint(self.only) or not self.only:
            bands = self._work.get(
                (copy, count, seed),
                lambda p: luck_bands.bands(copy, count, seed, p),
                len(copy) <= 200,
            )
        self.waiting.refresh()
        pairs = list(zip(bins, bands or [None] * count, strict=True))
        judged = [
            (one.mean_probability or 0, one.observed_fraction or 0, band)
            for one, band in pairs
            if band
        ]
        strays = [(x, y) for x, y, band in judged if not band.holds(y)]
        self.chart.name_labels(experiment.data)
        self.dots.show(bins)
        if self.only:
            self.chart.speak_plainly(experiment.data, of_bins=True)
        self._name_ends()
        if self.shows("bands"):
            self._show_bands(judged, strays)
        else:
            self._show_gaps()
        if bands:
            lucky = luck_bands.could_be_luck(len(strays), len(judged))
            verdict = (
                tr("Luck could well explain that.")
                if lucky
                else tr("More than luck usually gives.")
            )
            self.outside.show_value(
                tr("{count} of {count2}", count=len(strays), count2=len(judged)), verdict
            )
        else:
            self.outside.show_value("…", self._work.why_none)
        self.chart.describe(
            tr(
                "{value} dots lie outside their band. {sentence}",
                value=self.outside.value.text(),
                sentence=self.dots.sentence,
            )
        )
        self.loss.show_value(
            phrases.loss(copy.loss),
            _of_the_copy(factor, copy, original),
            phrases.loss_title(experiment.data),
        )
        value, meaning = phrases.auc(experiment.data, results.sweep(original).auc)
        self.auc.show_value(
            value, meaning if factor == 1 else tr("unchanged: scaling z keeps the cases in order")
        )
        self.table.show_rows(
            [tr("Bin"), tr("Cases"), tr("Observed"), tr("By luck (95%)"), tr("Verdict")],
            [_row(*pair) for pair in pairs],
        )

    def _name_ends(self) -> None:
        dots, named = self.dots.dots, "end_dots" in self.only
        for note, at, anchor in zip(self.ends, (0, -1), ((0.1, 1.3), (0.9, -0.3)), strict=True):
            x, y = float(dots.x[at]), float(dots.y[at])
            words = tr("said {mean},\nhappened {fraction}", mean=share(x, 2), fraction=share(y, 2))
            note.show(words if named else "", x, y, anchor)

    def _show_bands(
        self, judged: list[tuple[float, float, luck_bands.Band]], strays: list[Point]
    ) -> None:
        self.picture.title.setText(tr("Where luck alone would put the dots"))
        self._gaps.show()
        self._bands.show_segments(
            [(x, band.low - 0.006), (x, band.high + 0.006)] for x, _, band in judged
        )
        repeats = [(x, fraction) for x, _, band in judged[:20] for fraction in band.examples]
        across = [x + 0.012 * (i % 5 - 2) / 2 for i, (x, _) in enumerate(repeats)]
        self._examples.show(across, [y for _, y in repeats])
        self._strays.show([x for x, _ in strays], [y for _, y in strays])
        self.chart.key(
            (self.dots.mark, tr("observed")),
            (self._examples.mark, tr("by luck, with its 95% band")),
            (self._strays.mark, tr("outside")),
        )

    def _show_gaps(self) -> None:
        """Without the bands, a stick joins each dot to the diagonal."""
        self.picture.title.setText(tr("Do the estimates come true?"))
        for layer in (self._bands, self._examples, self._strays):
            layer.show()
        dots = self.dots.dots
        self._gaps.show_segments([(x, x), (x, y)] for x, y in zip(dots.x, dots.y, strict=True))
        self.chart.key(
            (self.dots.mark, tr("a bin")),
            (self.chart.diagonal.mark, tr("said = happened")),
            (self._gaps.mark, tr("the gap")),
        )

    def _open_dot(self, point: Point | None) -> None:
        if (place := self.dots.at(point)) is None:
            self.bench.refused.emit(tr("Point at a dot, or press Enter on its bin in the table."))
        else:
            self._open(place)

    def _open(self, place: int) -> None:
        experiment = self.bench.experiment
        factor, count = experiment.settings.confidence, experiment.settings.bins
        one = calibration.bins(results.sharpened(results.validation(experiment), factor), count)[
            place
        ]
        heading = (
            tr("Bin {name}", name=one.name)
            if factor == 1
            else tr("Bin {name} of the copy with z × {times}", name=one.name, times=plain(factor))
        )
        self.show_rows(heading, selected_rows.in_bin(experiment, one, factor))

    def _again(self) -> None:
        self.bench.set(Settings.chance_seed.to(self.bench.experiment.settings.chance_seed + 1))


def _of_the_copy(factor: float, copy: Estimates, model: Estimates) -> str:
    """Only a copy whose loss is higher has gone too far. A model may itself be too bold or shy."""
    if factor == 1:
        return tr("of the model itself")
    times, own = plain(factor), phrases.loss(model.loss)
    if phrases.loss(copy.loss) == own:
        return tr("z × {times} leaves the model’s loss as it is", times=times)
    if (copy.loss or 0) < (model.loss or 0):
        if factor > 1:
            return tr(
                "z × {times}, bolder and better here; the model has {own}", times=times, own=own
            )
        return tr(
            "z × {times}, more cautious and better here; the model has {own}", times=times, own=own
        )
    if factor > 1:
        return tr("z × {times}, over-confident; the model has {own}", times=times, own=own)
    return tr("z × {times}, under-confident; the model has {own}", times=times, own=own)


def _row(one: Bin, band: luck_bands.Band | None) -> list[str]:
    fraction = one.observed_fraction
    if fraction is None:
        return [one.name, "0", tr("no cases"), "–", "–"]
    start = [one.name, grouped(one.count), share(fraction)]
    if band is None:
        return [*start, "…", "…"]
    return [
        *start,
        phrases.between(band.low, band.high),
        tr("inside") if band.holds(fraction) else cell(tr("outside"), strong=True),
    ]
