"""The glossary in the reference: the words that a search finds, with what textbooks call them."""

from chancelab.widgets.prose import prose
from chancelab.widgets.text import Markup, joined, markup
from chancelab_core.course.lessons import glossary
from chancelab_core.importing.cells.cell_text import unaccented
from chancelab_core.support.translation import tr

_MOST = 6


def has_all(text: str, query: str) -> bool:
    """Every word of the query, whatever the case or accents."""
    bare = unaccented(text).casefold()
    return all(word in bare for word in unaccented(query).casefold().split())


def found(query: str) -> Markup:
    lines = []
    for term in glossary.terms().values():
        names = " ".join(map(str, (term.word, *term.forms, term.textbook or "")))
        if query.strip() and has_all(names, query):
            also = tr("Textbooks also say: {words}.", words=term.textbook) if term.textbook else ""
            line = '<p style="margin: 3px 0"><b>{}</b>: {} <i>{}</i></p>'
            lines.append(markup(line, term.word(), prose(term.meaning()), also))
    return joined(lines[:_MOST], "")
