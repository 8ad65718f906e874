"""What the report's window opens on after a project: the decision, and what is left to write."""

from chancelab.report.content import answers
from chancelab.widgets.cards import Box
from chancelab.widgets.text import Text
from chancelab.wording import debrief_words
from chancelab_core.course.lessons import written_answers
from chancelab_core.document.assignment import prompts_of
from chancelab_core.document.document import Document
from chancelab_core.support.number_format import counted
from chancelab_core.support.translation import tr


class DecisionCard(Box):
    def __init__(self, project: Document) -> None:
        self.decision = Text("\n".join(debrief_words.decision(project)), "well")
        self.rest = Text(role="accent")
        written = written_answers.written_answers(
            project, lambda one: one.key == project.record.lesson
        )
        reasons = (
            text for asked, said in written for text in (Text(asked, "muted"), Text(said, "body"))
        )
        title = Text(tr("The report begins with your decision"), "heading")
        super().__init__(
            title, self.decision, *reasons, None, self.rest, least_width=380, spacing=8
        )

    @classmethod
    def of(cls, document: Document) -> "DecisionCard | None":
        """If a project has been worked on."""
        projects = (one for _, one in written_answers.subjects(document) if one.record.lesson)
        return next(map(cls, projects), None)

    def refresh(self, document: Document) -> None:
        left = sum(
            bool(answers.shortfall(document, one)) for one in prompts_of(document.assignment)
        )
        self.rest.setText(
            counted(
                "The rest of the report is {count} short prompt that no lesson has answered.",
                "The rest of the report is {count} short prompts that no lesson has answered.",
                left,
            )
            if left
            else tr("Nothing is left to write. Save the report.")
        )
