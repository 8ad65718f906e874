"""The log of the lab's own faults."""

import time
import traceback
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from chancelab import __version__
from chancelab.state import preferences

_LARGEST_LOG = 200_000


def log(kind: type[BaseException], trace: TracebackType | None) -> Path | None:
    """Where it happened, but not the message: that may hold a student's name or data."""
    lines = [f"{time.strftime('%Y-%m-%d %H:%M:%S')} Chance Lab {__version__}: {kind.__name__}"]
    for frame in traceback.extract_tb(trace):
        lines.append(
            f"  {'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno} in {frame.name}"
        )
    path = preferences.folder() / "errors.log"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        fresh = path.exists() and path.stat().st_size > _LARGEST_LOG
        with path.open("w" if fresh else "a", encoding="utf-8") as file:
            file.write("\n".join(lines) + "\n")
        return path
    return None
