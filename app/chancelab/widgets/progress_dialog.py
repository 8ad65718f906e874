"""Long work that the user waits for: the window keeps painting, and the work can be cancelled."""

from collections.abc import Callable
from typing import TypeVar, cast

from PySide6.QtCore import QEventLoop, QTimer, Slot
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from chancelab.state.jobs import Job
from chancelab.style import theme
from chancelab.widgets import dialogs
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import column, row
from chancelab.widgets.text import Text
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import Cancelled, Progress
from chancelab_core.support.translation import tr

_T = TypeVar("_T")


def attempt(parent: QWidget, title: str, failure: str, work: Callable[[Progress], _T]) -> _T | None:
    """The result, or None once the user has cancelled or has been told what was wrong."""
    try:
        return wait_for(parent, title, work)
    except InputError as error:
        dialogs.tell(parent, failure, str(error))
    except Cancelled:
        pass
    return None


def succeeds(parent: QWidget, title: str, failure: str, work: Callable[[Progress], object]) -> bool:
    """The same for work that has no result."""
    return attempt(parent, title, failure, lambda progress: [work(progress)]) is not None


def wait_for(parent: QWidget, title: str, work: Callable[[Progress], _T]) -> _T:
    """The result of `work`, or its exception: `Cancelled` if the user gave up."""
    job = Job(work)
    loop = QEventLoop()
    job.finished.connect(loop.quit)
    job.start()
    try:
        if not job.wait(20):
            # Most work ends within a blink, and a dialog would only flash.
            QTimer.singleShot(250, loop, loop.quit)
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        if not job.wait(5):
            job.give_way(0.05)
            dialog = _Waiting(parent, title, job)
            if not job.isFinished():
                dialog.exec()
            dialog.deleteLater()
    finally:
        job.stop()
    error, job.error = job.error, None
    if error:
        raise error
    return cast(_T, job.result)


class _Waiting(QDialog):
    def __init__(self, parent: QWidget, title: str, job: Job) -> None:
        super().__init__(parent)
        self.setWindowTitle("Chance Lab")
        self._job = job
        self._bar = QProgressBar(maximum=1000, textVisible=False)
        self._bar.setAccessibleName(title)
        self._bar.setMinimumWidth(theme.px(340))
        cancel = row(None, Button(tr("Cancel"), self.reject))
        self.setLayout(column(Text(title), self._bar, cancel, margin=16, spacing=12))
        job.progressed.connect(self._show_progress)
        job.finished.connect(self.accept)

    @Slot(float)
    def _show_progress(self, share: float) -> None:
        self._bar.setValue(round(1000 * share))

    def reject(self) -> None:
        """The dialog stays open until the work has stopped."""
        self._job.requestInterruption()
        if self._job.isFinished():
            self.accept()
