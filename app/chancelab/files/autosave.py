"""Work is written soon after every change: a hand-in to its own file, all else to a spare copy."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Slot

from chancelab.files import own_computer
from chancelab.files.spares import Spare
from chancelab.state.jobs import Job
from chancelab.state.workbench import Workbench
from chancelab_core.document.document import Document
from chancelab_core.saving import chancelab_file
from chancelab_core.support import atomic_write
from chancelab_core.support.progress import Progress
from chancelab_core.support.translation import Phrase, tr

DELAY = 2_000
"""Milliseconds from a change to its copy."""

_PRIVATE = Phrase(
    "Where shall your work be kept? What you write is saved only in a file of your own, so "
    "choose one to keep it safe."
)


class Autosave(QObject):
    def __init__(self, parent: QObject, bench: Workbench) -> None:
        super().__init__(parent)
        self._bench = bench
        self._spare: Spare | None = None
        self._job: Job | None = None
        self._when_written: Callable[[Job], None] = lambda _: None
        self._kept: Document | None = None
        self._whole: Document | None = None
        """What has safely reached the copy on the learner's own computer."""
        self._closed = False
        self.paused = False
        """While the user's own save is under way, whose file would look like another window's."""
        self._beside = True
        """Whether a spare copy can be written beside the file."""
        self._timer = QTimer(self, singleShot=True, interval=DELAY)
        self._timer.timeout.connect(self.keep)
        bench.opened.connect(self.clear)
        bench.changed.connect(self._note_change)

    @Slot()
    def keep(self) -> None:
        bench = self._bench
        if self._closed:
            return
        if self._job or self.paused:
            self._timer.start()
        elif not bench.unsaved:
            self.clear()
        elif bench.document is not self._kept:
            size = sum(bench.experiment.arrays.values())
            self._timer.setInterval(DELAY + size // 6_000)  # a large table is written less often
            if bench.document.is_hand_in and bench.path:
                self._save_hand_in()
            else:
                self._save_spare()

    def flush(self) -> None:
        """Write now whatever is not written yet, and wait for it."""
        self._bench.collecting.emit()
        self.wait()
        self._kept = None
        self.keep()
        self.wait()
        if not self._beside:  # writing beside the file failed, so use the lab's own folder
            self.keep()
            self.wait()

    @contextmanager
    def pausing(self) -> Iterator[None]:
        self.wait()
        self.paused = True
        try:
            yield
        finally:
            self.paused = False

    def wait(self) -> None:
        job, self._job = self._job, None
        if job:
            job.wait()
            self._when_written(job)

    @Slot()
    def clear(self) -> None:
        """The work is saved, or has been let go."""
        self._timer.stop()
        job, self._job = self._job, None
        if job:
            job.stop()
        self._kept, self._beside = None, True
        self._drop_spare()

    def close(self) -> None:
        """The window is closing, and no thread may start after that."""
        self._closed = True
        self.clear()

    def adopt(self, spare: Spare) -> None:
        """The work has come from this copy, whose lock is held, and goes on being written to it."""
        self._spare = spare

    def leave_for_next_start(self) -> bool:
        """Whether work with no file is now kept whole, so that the window may close unasked."""
        if self._bench.path or not own_computer.is_marked():
            return False
        self._whole = None
        self.flush()
        if not (self._spare and self._whole is self._bench.document):
            return False
        self._spare.release()
        self._spare = None
        return True

    def leave_changed_file(self) -> str:
        """If another window has saved over the file, go on under a new name: neither is lost.

        The result says what happened, and is empty if nothing did.
        """
        bench = self._bench
        if bench.path is None or chancelab_file.stamp(bench.path) in ("", bench.stamp):
            return ""
        old, new = bench.path, atomic_write.free_name(bench.path)
        if bench.document.is_hand_in:
            from chancelab_core.course.classroom.enrolling import with_answers_of

            bench.note(lambda document: with_answers_of(document, old))
            outcome = tr(
                "This window goes on in “{name}”, with the answers of both.", name=new.name
            )
        else:
            outcome = tr("This window goes on in “{name}”.", name=new.name)
        bench.mark_saved(bench.saved, new, "")
        return tr(
            "“{name}” has been saved from somewhere else, and is left as it is. {outcome}",
            name=old.name,
            outcome=outcome,
        )

    def _save_hand_in(self) -> None:
        if parting := self.leave_changed_file():
            self._bench.alert.raise_alert(parting, needs_place=False)
        bench = self._bench
        document, path = bench.document, bench.path
        assert path

        def write(progress: Progress) -> str:
            chancelab_file.save(document, path, progress)
            return chancelab_file.stamp(path)

        def written(job: Job) -> None:
            if job.error:
                text = tr(
                    "Your hand-in is not saved, and the lab keeps trying. {error}", error=job.error
                )
                bench.alert.raise_alert(text, needs_place=True)
                self._kept = None
                self._timer.start()
            else:
                bench.alert.note_saved()
                bench.mark_saved(document, path, job.result)

        self._start(write, written)

    def _save_spare(self) -> None:
        bench = self._bench
        document, file = bench.document, bench.path
        if file and self._beside and (spare := self._claim(file)):
            self._start(
                lambda progress: chancelab_file.save(document, spare.path, progress, like=file),
                self._check_beside,
            )
            return
        if not file and own_computer.is_marked() and (whole := self._claim(None, whole=True)):
            self._start(partial(chancelab_file.save, document, whole.path), self._check_whole)
            return
        from chancelab_core.saving import spare_copy

        recipes = dict(bench.recipes)
        if own := self._claim(None):
            self._start(lambda progress: spare_copy.save(document, recipes, own.path, progress))
        if spare_copy.leaves_out(document, recipes):
            text = Phrase(
                "Nothing can be written beside your file. A crash would lose your latest words."
            )
            bench.alert.raise_alert(text if file else _PRIVATE, needs_place=True, calm=not file)

    def _check_beside(self, job: Job) -> None:
        if job.error:
            self._kept, self._beside = None, False
            self._timer.start()

    def _check_whole(self, job: Job) -> None:
        if job.error:
            text = tr("Your work could not be kept on this computer. {error}", error=job.error)
            self._bench.alert.raise_alert(text, needs_place=True)
        else:
            self._whole = self._kept
            self._bench.alert.note_saved()

    def _claim(self, file: Path | None, whole: bool = False) -> Spare | None:
        if self._spare and (self._spare.file, self._spare.is_whole) == (file, whole):
            return self._spare
        spare = Spare.new(file, self._bench.stamp, whole)
        if not spare.claim():
            return None
        self._drop_spare()
        self._spare = spare
        return spare

    def _drop_spare(self) -> None:
        if self._spare:
            self._spare.discard()
            self._spare = None

    def _start(
        self, write: Callable[[Progress], object], written: Callable[[Job], None] = lambda _: None
    ) -> None:
        self._kept, self._when_written = self._bench.document, written
        self._job = Job(write)
        self._job.finished.connect(self._collect)
        self._job.start()

    @Slot()
    def _collect(self) -> None:
        if self._job and self.sender() is self._job:
            self.wait()

    @Slot()
    def _note_change(self) -> None:
        if self._bench.unsaved or self._job:
            if not self._timer.isActive():
                self._timer.start()
        else:
            self.clear()
