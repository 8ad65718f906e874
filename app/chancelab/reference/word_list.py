"""The glossary in the reference: the words that a search finds, with what textbooks call them."""

from chancelab.widgets.prose import prose
from chancelab.widgets.text import Markup, joined, markup
from chancelab_core.course.lessons import glossary
from chancelab_core.support.translation import tr

_MOST = 6


def found(query: str) -> Markup:
    wanted = query.casefold().split()
    lines = []
    for term in glossary.terms().values():
        names = " ".join(map(str, (term.word, *term.forms, term.textbook or ""))).casefold()
        if wanted and all(word in names for word in wanted):
            also = tr("Textbooks also say: {words}.", words=term.textbook) if term.textbook else ""
            line = '<p style="margin: 3px 0"><b>{}</b>: {} <i>{}</i></p>'
            lines.append(markup(line, term.word(), prose(term.meaning()), also))
    return joined(lines[:_MOST], "")
