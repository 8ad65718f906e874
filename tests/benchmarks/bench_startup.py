"""From start to a painted window, against bare Qt with numpy and one plot; and the bundle's start.

The bundle is timed if it has been built and `xev` can watch an X display for its window.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BUNDLE = Path(
    os.environ.get("CHANCELAB_BUNDLE", Path(__file__).parents[2] / "dist/chancelab/chancelab")
)

_READY = """
from PySide6.QtCore import QEvent, QObject, QTimer
class Ready(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: print("ready", flush=True))
        return False
"""
BARE = f"""
from PySide6.QtWidgets import QApplication
import numpy, pyqtgraph
{_READY}
application = QApplication([])
window = pyqtgraph.plot(numpy.arange(9.0))
window.resize(1366, 720)
window.viewport().installEventFilter(ready := Ready())
application.exec()
"""
OURS = f"""
from chancelab.main import main
{_READY}
from PySide6.QtWidgets import QApplication
def watched(execute=QApplication.exec):
    window = next(w for w in QApplication.topLevelWidgets() if w.inherits("QMainWindow"))
    window.installEventFilter(ready := Ready())
    return execute()
QApplication.exec = staticmethod(watched)
main([])
"""


def resident(pid):
    import psutil

    return psutil.Process(pid).memory_info().rss / 2**20


def painted(program):
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as child:
        assert child.stdout.readline().strip() == b"ready"
        outcome = 1000 * (time.perf_counter() - began), resident(child.pid)
        child.kill()
    return outcome


def mapped(command):
    """Milliseconds until the X server shows the program's window."""
    watch = ["stdbuf", "-oL", "xev", "-root", "-event", "substructure"]
    with subprocess.Popen(watch, stdout=subprocess.PIPE, text=True) as watcher:
        time.sleep(0.2)
        began = time.perf_counter()
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as child:
            next(line for line in watcher.stdout if line.startswith("MapNotify"))
            outcome = 1000 * (time.perf_counter() - began)
            child.kill()
        watcher.kill()
    return outcome


def whole(command):
    began = time.perf_counter()
    subprocess.run(command, capture_output=True, check=True)
    return 1000 * (time.perf_counter() - began)


def run(quick):
    turns, package = range(5 if quick else 15), [sys.executable, "-m", "chancelab"]
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as home:
        os.environ["CHANCELAB_HOME"] = home
        results = [(*painted(OURS), *painted(BARE)) for _ in turns]
        our_time, our_memory, bare_time, bare_memory = map(
            statistics.median, zip(*results, strict=True)
        )
        yield (
            "start to a painted window (peer: bare Qt, numpy and one plot)",
            our_time,
            bare_time,
            "ms",
        )
        yield "resident then", our_memory, bare_memory, "MiB"
        (chosen := Path(home, "preferences.json")).write_text('{"language": "de"}')
        results = [(painted(OURS)[0], painted(BARE)[0]) for _ in turns]
        yield "the same start in German", *map(statistics.median, zip(*results, strict=True)), "ms"
        chosen.unlink()
        if not BUNDLE.exists():
            return
        jobs = {"run --updates 1000": lambda start: whole([*start, "run", "--updates", "1000"])}
        jobs["run, 100,000 rows, 100 updates"] = lambda start: whole(
            [
                *start,
                "run",
                "--updates",
                "100",
                "--training-rows",
                "100000",
                "--validation-rows",
                "100000",
            ]
        )
        jobs["--self-test"] = lambda start: whole([*start, "--self-test"])
        if os.environ.get("DISPLAY") and shutil.which("xev"):
            jobs["start to a window"] = mapped
        for what, measure in jobs.items():
            results = [
                (measure([BUNDLE]), measure(package))
                for _ in turns[: 3 if "test" in what else None]
            ]
            yield (
                f"bundle: {what} (peer: the package)",
                *map(statistics.median, zip(*results, strict=True)),
                "ms",
            )
