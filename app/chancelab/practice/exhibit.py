"""A problem's table or picture, for the eye and for a screen reader."""

from chancelab.style import theme
from chancelab.widgets.text import Markup, joined, label_glyph, markup
from chancelab_core.course.practice.problem import Pile, Problem
from chancelab_core.course.practice.stories import NO, YES
from chancelab_core.support.translation import tr

_BUNCH = 5


def shown(problem: Problem) -> Markup:
    return _table(problem) if problem.table else _piles(problem) if problem.piles else Markup()


def spoken(problem: Problem) -> str:
    """A line for each row or pile, in which every number has its name."""
    header, *rows = [list(map(problem.say, row)) for row in problem.table] or [[]]
    lines = [
        ", ".join(
            f"{name}: {cell}" if name else cell for name, cell in zip(header, row, strict=True)
        )
        for row in rows
    ]
    for pile in problem.piles:
        counts = tr(
            "{ones} {yes} (triangles), {zeros} {no} (circles)",
            ones=pile.ones,
            yes=problem.say(YES),
            zeros=pile.zeros,
            no=problem.say(NO),
        )
        lines.append(f"{problem.say(pile.title)}: {counts}" if pile.title else counts)
    return "\n".join(lines)


def _table(problem: Problem) -> Markup:
    colours, rows = theme.colours(), []
    for place, row in enumerate(problem.table):
        cells = [
            markup(
                '<td align="center" style="padding: {}px {}px; border-bottom: 1px solid {}; color: {}">{}</td>',
                theme.px(5),
                theme.px(20 if len(row) < 6 else 11),
                colours.line,
                colours.ink if place else colours.muted,
                problem.say(cell),
            )
            for cell in row
        ]
        rows.append(markup("<tr>{}</tr>", joined(cells, "")))
    return markup(
        '<table align="center" style="border-collapse: collapse">{}</table>', joined(rows, "")
    )


def _piles(problem: Problem) -> Markup:
    rows = [
        markup(
            '<tr><td align="right" valign="middle">{}&nbsp;&nbsp;</td><td style="font-size: {}px">{}</td></tr>',
            problem.say(pile.title),
            theme.px(26),
            _marks(pile),
        )
        for pile in problem.piles
    ]
    return markup(
        '<table align="center">{}</table>'
        '<p align="center" style="font-size: {}px; margin: 4px">{} {} &nbsp;&nbsp; {} {}</p>',
        joined(rows, ""),
        theme.px(14),
        label_glyph(True),
        problem.say(YES),
        label_glyph(False),
        problem.say(NO),
    )


def _marks(pile: Pile) -> Markup:
    """In fives, which are easy to count."""
    bunches = [
        joined([label_glyph(label)] * min(_BUNCH, count - start), "")
        for label, count in ((True, pile.ones), (False, pile.zeros))
        for start in range(0, count, _BUNCH)
    ]
    return joined(bunches, "&nbsp; ")
