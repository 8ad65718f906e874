"""Where the gradebook and the pages go on each platform."""

from chancelab_core.course.classroom.scoring.marked_class import MarkedClass
from chancelab_core.support.translation import tr


def of_grades(marked: MarkedClass) -> str:
    match marked.roll.layout.platform if marked.roll else None:
        case "moodle":
            return tr("In Moodle, open the submissions and choose “Upload grading worksheet”.")
        case "canvas":
            return tr("In Canvas, open Grades and choose Import.")
    return tr("Import it where the class list came from. In Moodle, open Grades and choose Import.")


def of_pages(marked: MarkedClass) -> str:
    match next((one.sender.platform for one in marked.students if one.sender), None):
        case "moodle":
            return tr(
                "In Moodle, open the submissions and choose “Upload multiple feedback files in a "
                "zip”."
            )
        case "canvas":
            return tr("In Canvas, open the assignment and choose “Re-Upload Submissions”.")
    return tr("Unpack the zip, and give each student only the page that has their name.")
