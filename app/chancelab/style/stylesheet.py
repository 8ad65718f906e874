"""The theme as a Qt style sheet. A widget picks its look with the property `role`."""

import re

import chancelab_resources
from chancelab.style import theme


def stylesheet() -> str:
    """In the resource, $name is a colour and 13sp is 13 pixels at the present zoom."""
    text = chancelab_resources.path("style.qss").read_text(encoding="utf-8")
    text = re.sub(r"\$(\w+)", lambda found: getattr(theme.colours(), found[1]), text)
    return re.sub(r"(\d+)sp", lambda found: f"{theme.px(int(found[1]))}px", text)


def sheet_for(look: theme.Look) -> str:
    """For a widget that is to have another size than those round it."""
    with theme.using(look):
        return f"QWidget {{ font-size: {theme.px(13)}px; }}\n{stylesheet()}"
