"""What a lesson or an assignment does not allow, and why."""

from chancelab_core.assignment import HIDEABLE
from chancelab_core.course import states, tutor
from chancelab_core.document import Document
from chancelab_core.errors import InputError
from chancelab_core.experiment import Experiment

NAME_FIRST = "Type your name in the side panel to begin this assignment."
PREDICT_FIRST = "Predict first: answer the question in the Guided panel, then try it here."
_DATA = HIDEABLE["data"].names


def why_held(document: Document) -> str:
    """Why nothing at all may change just now, if that is so."""
    if document.assignment and not document.record.student:
        return NAME_FIRST
    now = tutor.position(document)
    return PREDICT_FIRST if now and now.predicting else ""


def hidden(document: Document) -> set[str]:
    """The controls that the assignment hides, but for those that the present step calls for."""
    controls = document.assignment.hidden if document.assignment else ()
    return {name for control in controls for name in HIDEABLE[control].names} - _needed(document)


def locks(document: Document) -> dict[str, str]:
    """For each control that may not be used, the reason."""
    reasons = {}
    if document.record.lesson:
        reasons |= dict.fromkeys(_DATA, "A lesson keeps its own rows. Leave it to use other data.")
        reasons["seal"] = "This step does not need the final test, so the seal stays closed."
    if document.assignment:
        fixed = document.assignment.fixed
        reasons |= dict.fromkeys(fixed, "Your teacher has fixed this setting for the assignment.")
        reasons |= dict.fromkeys(hidden(document), "Your teacher has switched this off.")
    needed = _needed(document)
    return {name: reason for name, reason in reasons.items() if name not in needed}


def check_change(document: Document, after: Experiment) -> None:
    if reason := why_held(document):
        raise InputError(reason)
    before, reasons = document.experiment, locks(document)
    if after.data is not before.data:
        barred = [reasons[name] for name in _DATA if name in reasons]
        if len(barred) == len(_DATA) or (barred and not after.data.truth):
            raise InputError(barred[0])
    for name, reason in reasons.items():
        if name in states.kinds() and name not in _DATA and after.get(name) != before.get(name):
            raise InputError(reason)


def check_note(document: Document, after: Document) -> None:
    """The same for what undo cannot reach."""
    if why_held(document) == NAME_FIRST:
        raise InputError(NAME_FIRST)
    if after.record.openings.keys() != document.record.openings.keys() and (
        reason := why_held(document) or locks(document).get("seal")
    ):
        raise InputError(reason)


def _needed(document: Document) -> set[str]:
    now = tutor.position(document)
    if now is None:
        return set()
    steps = now.scene.lesson.steps[: now.place + 1] if now.scene.lesson.project else [now.step]
    # In a project a control stays in hand once it has been introduced.
    return {name for step in steps for name in step.needs}
