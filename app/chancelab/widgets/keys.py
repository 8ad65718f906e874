"""The lab's keyboard shortcuts, and their names on this system."""

import sys

from PySide6.QtGui import QKeySequence

SHORTCUTS = {
    "new": ("Ctrl+N",),
    "open": ("Ctrl+O",),
    "save": ("Ctrl+S",),
    "save_as": ("Ctrl+Shift+S",),
    "import": ("Ctrl+I",),
    "quit": ("Ctrl+Q",),
    "undo": ("Ctrl+Z",),
    "redo": ("Ctrl+Shift+Z", "Ctrl+Y"),
    "paste": ("Ctrl+V",),
    "update": ("F5",),
    "batch": ("F6",),
    "fit": ("F7",),
    "cancel": ("Esc",),
    "pin": ("Ctrl+M",),
    "report": ("Ctrl+R",),
    **{f"tab_{number}": (f"Ctrl+{number}",) for number in range(1, 10)},
    "alone": ("F8",),
    "previous_card": ("PgUp",),
    "next_card": ("PgDown",),
    "panel": ("F9",),
    "projector": ("F11",),
    "larger": ("Ctrl++", "Ctrl+="),
    "smaller": ("Ctrl+-",),
    "normal_size": ("Ctrl+0",),
    "lessons": ("Ctrl+L",),
    "previous_step": ("Alt+Left",),
    "next_step": ("Alt+Right",),
    "reference": ("F1",),
}
"""Each command's keys. On macOS, Qt takes Ctrl for Command and Alt for Option."""
_ON_MACOS = SHORTCUTS | {"projector": ("Ctrl+Shift+F",)}  # F11 shows the desktop there


def sequences(command: str) -> list[QKeySequence]:
    shortcuts = _ON_MACOS if sys.platform == "darwin" else SHORTCUTS
    return [QKeySequence(key) for key in shortcuts[command]]


def native_name(command: str) -> str:
    """The command's first key as this system writes it: Ctrl+M, or ⌘M on macOS."""
    return sequences(command)[0].toString(QKeySequence.SequenceFormat.NativeText)
