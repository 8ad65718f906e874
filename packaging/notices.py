"""The third-party notices of a bundle, written from the list of files that are really in it."""

import sys
import textwrap
from pathlib import Path

import origins
from contents import PACKAGES, Entry

from chancelab import __version__
from chancelab.shell import about

_RULE = "=" * 79


def write(entries: list[Entry], path: Path) -> None:
    theirs = [Path(source) for name, source, kind in entries if _is_theirs(name, source, kind)]
    parts = origins.trace(theirs)
    for file in parts.get(origins.UNKNOWN, ()):
        print(f"Warning: no licence was found for {file}", file=sys.stderr)
    path.write_text(compose(parts), encoding="utf-8")


def compose(parts: dict[origins.Part, list[Path]]) -> str:
    """A text that several parts share is printed once."""
    ordered = sorted(parts, key=lambda part: (not part.title.startswith("Qt"), part.title.lower()))
    blocks = [
        f"Chance Lab {__version__} is bundled with these parts, each under its own licence:",
        "\n".join(f"  {part.title}" for part in ordered),
    ]
    printed: dict[str, str] = {}
    for part in ordered:
        blocks.append(f"{_RULE}\n{part.title}\n{_RULE}")
        if names := sorted({file.name for file in parts[part] if file.suffix != ".py"}):
            shown = ", ".join(names) if len(names) <= 20 else f"{len(names)}, besides Python code"
            blocks.append(textwrap.fill(f"Files: {shown}", 79, break_on_hyphens=False))
        for text in part.texts:
            if text not in printed:
                printed[text] = part.title
                blocks.append(text)
            elif printed[text] != part.title:
                opening = " ".join(text.split()[:8])
                blocks.append(f"See “{opening}…” above, under {printed[text]}.")
    blocks += [f"{_RULE}\nThe font and the sample tables\n{_RULE}", about.credits()]
    return "\n\n".join(blocks) + "\n"


def _is_theirs(name: str, source: str, kind: str) -> bool:
    ours = Path(name).parts[0].partition(".")[0] in (*PACKAGES, "entry", "sheet_loader")
    made_by_the_build = kind == "SYMLINK" or source == "-" or name == "base_library.zip"
    return not ours and not made_by_the_build
