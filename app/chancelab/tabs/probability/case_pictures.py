"""What the model makes of the calculator's case: its pushes, and its chance out of 100."""

import numpy as np

from chancelab.charts.chart import Chart
from chancelab.charts.layers import Areas, Curve, Dots, MixedDots, Note
from chancelab.wording import phrases
from chancelab_core.experiment.probability_examples import Calculator
from chancelab_core.support.number_format import bracketed, plain
from chancelab_core.support.translation import tr

_MOST_INPUTS = 4


class PushChart(Chart):
    """A bar for each weighted input, one for the bias, and one for their total."""

    def __init__(self) -> None:
        super().__init__(tr("How hard each input pushes"), axes=False)
        self._tracks = self.add(Areas("grid"))
        self.bars = [self.add(Areas(colour)) for colour in ("zero", "one")]
        self._marks = self.add(Curve("ink", 1.5))
        self._notes = [self.add(Note("ink", 17, bold=True)) for _ in range(_MOST_INPUTS + 3)]
        self._ends = [self.add(Note("muted", 14)) for _ in range(2)]

    def show_case(self, example: Calculator, classes: tuple[str, str], with_bias: bool) -> None:
        lanes = _lanes(example, with_bias)
        reach = max(7.0, *(abs(push) for _, push in lanes))
        self.frame((-reach, reach), (0.4 - len(lanes), 0.85))
        self._tracks.show(*((-reach, -at - 0.3, reach, -at + 0.1) for at in range(len(lanes))))
        boxes = [
            (min(push, 0), -at - 0.3, max(push, 0), -at + 0.1) for at, (_, push) in enumerate(lanes)
        ]
        self.bars[0].show(*(box for box in boxes if box[0]))
        self.bars[1].show(*(box for box in boxes if box[2]))
        self._marks.show_segments([(0, -at - 0.34), (0, -at + 0.14)] for at in range(len(lanes)))
        for at, note in enumerate(self._notes):
            note.show(lanes[at][0] if at < len(lanes) else "", 0, -at + 0.14, (0.5, 1))
        self._ends[0].show(tr("← towards {label}", label=classes[0]), -reach, 0.85, (0, 0))
        self._ends[1].show(tr("towards {label} →", label=classes[1]), reach, 0.85, (1, 0))
        self.describe("; ".join(words for words, _ in lanes))


def _lanes(example: Calculator, with_bias: bool) -> list[tuple[str, float]]:
    products = example.prediction.products
    terms = zip(example.names, example.weights, example.inputs, products, strict=True)
    lanes = [
        (
            f"{phrases.named(phrases.input_name(name), 16)}:  "
            f"{plain(weight)} × {bracketed(plain(value))} = {plain(product)}",
            product,
        )
        for name, weight, value, product in terms
    ][:_MOST_INPUTS]
    if rest := products[_MOST_INPUTS:]:
        lanes.append((tr("the others:  {push}", push=plain(sum(rest))), sum(rest)))
    if not with_bias:
        total = round(sum(products), 9)
        return [*lanes, (tr("together:  {push}", push=plain(total)), total)]
    z = round(example.prediction.z, 9)
    return [
        *lanes,
        (tr("bias:  {push}", push=plain(example.bias)), example.bias),
        (tr("together:  z = {z}", z=plain(z)), z),
    ]


class CrowdChart(Chart):
    """100 cases with one chance, as many of them label 1 as that chance leads us to expect."""

    def __init__(self) -> None:
        super().__init__(tr("100 such cases"), square=True, axes=False)
        self.dots = self.add(MixedDots(Dots("zero", "o", 21), Dots("one", "t1", 25)))
        self.frame((-0.6, 9.6), (-0.6, 9.6))

    def show_chance(self, p: float, classes: tuple[str, str]) -> None:
        places, count = np.arange(100), round(100 * p)
        kinds = (places < count).astype(np.int64)
        up, across = np.array(divmod(places, 10), dtype=np.float64)
        self.dots.show(across, up, kinds, lambda at: classes[kinds[at]])
        said = [
            tr("{label}: about {count}", label=label, count=some)
            for label, some in zip(classes, (100 - count, count), strict=True)
        ]
        self.key(*((self.dots.looks[at].mark, said[at]) for at in (1, 0)))
        self.describe(", ".join(said))
