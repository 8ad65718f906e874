"""What the Guided panel says beside a page, in words that fit the rows in use."""

from chancelab.page.catalogue import PageEntry
from chancelab.wording import phrases
from chancelab_core.experiment.experiment import Experiment


def prompts(entry: PageEntry, experiment: Experiment) -> tuple[str, str, str]:
    """The question, what the page is about, and what to try."""
    data, clues = experiment.data, experiment.examples.clues
    on_rows = clues.use_rows and not data.predictions
    situations = (
        (not data.truth, entry.on_table),
        (data.flatters, entry.on_all_rows),
        (on_rows or not phrases.are_patients(clues.table), entry.on_other_clues),
        (experiment.examples.stories.bayes_story == "medical", entry.on_medical_test),
        (experiment.examples.stories.bayes_story == "own", entry.on_own_story),
    )
    question, about, try_this = entry.question, entry.about, entry.try_this
    for holds, words in situations:
        if holds:
            question = words.question or question
            about, try_this = words.about or about, words.try_this or try_this
    zero, one = phrases.outcomes(data)
    return question(), about(zero=zero, one=one), try_this(zero=zero, one=one)
