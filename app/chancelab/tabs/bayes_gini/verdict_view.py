"""A naive Bayes verdict on screen: the same figures and factors for patients and for spam."""

from fractions import Fraction

from chancelab.page.base import Page
from chancelab.page.in_a_step import is_covered
from chancelab.tabs.bayes_gini.share_bars import ShareBars
from chancelab.widgets.cells import bar_cell, cell
from chancelab.widgets.grid import Grid
from chancelab.wording import phrases
from chancelab.wording.text_direction import with_names_isolated
from chancelab_core.counting.naive_bayes import Factor, Verdict
from chancelab_core.support.number_format import (
    exact,
    exact_and_decimal,
    fixed,
    grouped,
    share,
)
from chancelab_core.support.translation import tr

_TINY = Fraction(1, 10**6)


class VerdictView:
    """The first class is the one asked about."""

    def __init__(self, page: Page, clue: str) -> None:
        self._page, self._clue = page, clue
        self.prior = page.figure("prior", tr("Before any clue"))
        self.products = page.figure("products", tr("Prior × every factor"))
        self.posterior = page.figure("posterior", tr("After the clues"))
        self.figures = [self.prior, self.products, self.posterior]
        self.factors = page.named(
            "factors", Grid(tr("Each factor, and how far it moves the estimate"))
        )
        self.bars = page.for_lessons("bars", ShareBars())
        """The same factors as a picture, for a lesson that names it."""

    def show_nothing(self, reason: str) -> None:
        for figure in self.figures:
            figure.show_value("–", reason)
        self.factors.show_rows([self._clue], [])
        self.bars.show_verdict(None)

    def show(self, verdict: Verdict, label: str = "") -> None:
        """With the name of the label, a class such as 1 or yes is given its column."""
        priors, posteriors = verdict.priors, verdict.posteriors
        if not priors:
            self.show_nothing(verdict.why_undefined)
            return
        self.bars.show_verdict(verdict, is_covered(self._page, "posterior"))
        names, total = [phrases.named(name, 16) for name in verdict.classes], sum(verdict.sizes)
        full = (
            [phrases.with_column(label, name) for name in verdict.classes]
            if label and phrases.are_codes(verdict.classes)
            else names
        )
        self.prior.show_value(
            exact_and_decimal(priors[0]),
            tr("{sizes} of {total} rows", sizes=grouped(verdict.sizes[0]), total=grouped(total)),
            tr("P({names}) before any clue", names=full[0]),
        )
        self.products.show_value(
            " : ".join(map(exact, verdict.products)),
            tr("for {names}, and for {names2}", names=full[0], names2=full[1])
            if len(names) == 2
            else " : ".join(names),
        )
        title = tr("P({names}) after the clues", names=full[0])
        if posteriors:
            first, whole = verdict.products[0], sum(verdict.products, Fraction(0))
            note = (
                tr(
                    "{first} ÷ {whole}, its share of the total",
                    first=exact(first),
                    whole=exact(whole),
                )
                if min(first or whole, whole) >= _TINY
                else tr("its product’s share of the total")
            )
            if self._page.shows("products"):
                self.posterior.show_value(exact_and_decimal(posteriors[0]), note, title)
            else:
                self.posterior.show_value(share(posteriors[0]), " ", title)
        else:
            self.posterior.show_value(tr("undefined"), verdict.why_undefined, title)
        rows = [
            [
                cell(tr("prior"), left=True),
                *(f"{grouped(size)}/{grouped(total)}" for size in verdict.sizes),
                share(priors[0]),
                bar_cell("", 0),
            ]
        ]
        rows += [_row(factor) for factor in verdict.factors]
        if len(names) > 2 and posteriors:
            rows.append(
                [
                    cell(tr("in the end"), left=True, strong=True),
                    *(cell(share(p), strong=True) for p in posteriors),
                    "",
                    "",
                ]
            )
        self.factors.show_rows(
            [
                self._clue,
                *(full if sum(map(len, full)) <= 24 else names),
                f"P({full[0]})" if len(full[0]) < 9 else tr("P so far"),
                tr("Pull"),
            ],
            rows,
        )


def _row(factor: Factor) -> list[str]:
    move, name = factor.move(0), with_names_isolated(factor.observation.name)
    again = factor.observation.repeated
    return [
        cell(tr("the same again") if again else name, left=True, strong=again),
        *(f"× {grouped(top)}/{grouped(bottom)}" for top, bottom in factor.counts),
        share(factor.after[0] if factor.after else None),
        "–"
        if move is None
        else bar_cell("+" * (move > 0) + fixed(move, 2), max(-1, min(1, 2 * float(move)))),
    ]
