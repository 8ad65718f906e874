"""A report as one HTML file that needs nothing else, and runs nothing."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import asdict
from string import Template

from chancelab.charts.exporting import with_common_fonts
from chancelab.report.content.blocks import Block, Lines, Picture, Table, Words
from chancelab.style import theme
from chancelab.widgets.text import Markup, joined, markup
from chancelab_core.support.translation import language

_TAGS = {"title": "h1", "heading": "h2", "subheading": "h3", "answer": "blockquote"}
_STYLE = Template("""
body { max-width: 760px; margin: 2em auto; padding: 0 1em; color: $ink; background: $card;
  font: 15px/1.45 Inter, Arial, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.9em; }
h2 { margin: 1.5em 0 .5em; font-size: 1.3em; color: $accent; }
h3 { margin: 1.3em 0 .4em; font-size: 1.05em; }
h1 + h3 { margin-top: .3em; }
h1, h2, h3 { break-after: avoid; }
p { margin: .5em 0; }
blockquote { margin: .5em 0; padding: .6em .9em; background: $ground;
  border-left: 3px solid $accent; white-space: pre-wrap; }
.note, figcaption { color: $muted; font-size: .87em; }
.good { color: $good; }
.bad { color: $bad; }
.table { overflow-x: auto; margin: .7em 0; }
table { width: 100%; border-collapse: collapse; font-size: .92em; overflow-wrap: break-word; }
th, td { padding: .3em .6em; border-bottom: 1px solid $line; text-align: left; }
thead th { color: $muted; border-color: $edge; }
tbody th { font-weight: normal; }
.pictures { display: flex; flex-wrap: wrap; gap: 20px; justify-content: center; }
figure { margin: 0; max-width: 370px; }
.wide figure { max-width: none; }
.line { height: 2em; border-bottom: 1px solid $edge; }
figure, tr { break-inside: avoid; }
img { max-width: 100%; height: auto; }
""")
_PAGE = """<!doctype html>
<html lang="{}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="{}">
<title>{}</title>
<style>{}</style>
</head>
<body>
{}
</body>
</html>
"""


def webpage(title: str, maker: str, blocks: Sequence[Block]) -> bytes:
    style = Markup(_STYLE.substitute(asdict(theme.LIGHT)))
    body = joined([_block(block) for block in blocks], "\n")
    return markup(_PAGE, language().code, maker, title, style, body).encode(errors="replace")


def _block(block: Block) -> Markup:
    if isinstance(block, Words):
        tag = _TAGS.get(block.style, "p")
        return markup('<{0} class="{1}">{2}</{0}>', tag, block.style, block.text)
    if isinstance(block, Table):
        return _table(block)
    if isinstance(block, Lines):
        return joined([markup('<div class="line"></div>')] * block.count, "")
    pictures = joined([*map(_picture, block.items)], "")
    return markup('<div class="pictures{}">{}</div>', " wide" * block.wide, pictures)


def _table(table: Table) -> Markup:
    head = _cells('<th scope="col">{}</th>', table.header)
    rows = [
        markup('<tr><th scope="row">{}</th>{}</tr>', name, _cells("<td>{}</td>", rest))
        for name, *rest in table.rows
    ]
    return markup(
        '<div class="table"><table>{}<tbody>\n{}\n</tbody></table></div>',
        markup("<thead><tr>{}</tr></thead>", head) if head else "",
        joined(rows, "\n"),
    )


def _cells(template: str, texts: Sequence[str]) -> Markup:
    return joined([markup(template, text) for text in texts], "")


def _picture(picture: Picture) -> Markup:
    return markup(
        '<figure><img src="data:image/svg+xml;base64,{}" width="{}" height="{}" alt="{}">'
        "<figcaption>{}</figcaption></figure>",
        b64encode(with_common_fonts(picture.svg)).decode(),
        picture.width,
        picture.height,
        picture.description,
        picture.caption,
    )
