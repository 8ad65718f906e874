"""The story in use on the Bayes page, and the steps along its chain of clues."""

from chancelab_core.counting.bayes import Story
from chancelab_core.experiment.bayes_stories import MOST_EARLIER, STORY_SETTINGS, StorySettings
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr


def settings_in_use(experiment: Experiment) -> StorySettings | None:
    """None for the clerks, whose prior comes from their days."""
    return STORY_SETTINGS.get(experiment.examples.stories.bayes_story)


def story_in_use(experiment: Experiment) -> Story:
    settings, get = settings_in_use(experiment), experiment.get
    if settings is None:
        return experiment.examples.clerks.story
    rates = get(settings.rates[0]), get(settings.rates[1])
    return Story(get(settings.prior), rates, get(settings.seen), get(settings.earlier))


def why_no_next_clue(story: Story) -> str:
    if story.posterior is None:
        return tr("The result is undefined, so there is nothing to start from.")
    if story.seen == "nothing":
        return tr("You have seen nothing, so the chance has not changed.")
    if len(story.earlier) >= MOST_EARLIER:
        return tr("A chain has at most {most} earlier clues.", most=MOST_EARLIER)
    return ""


def with_next_clue(experiment: Experiment) -> Experiment:
    """The result becomes the prior. The clue keeps its figures, so the next may have others."""
    settings, story = settings_in_use(experiment), story_in_use(experiment)
    if reason := why_no_next_clue(story):
        raise InputError(reason)
    if settings is None:
        return experiment
    return experiment.set(settings.earlier.to((*story.earlier, story.clue)))


def without_last_clue(experiment: Experiment) -> Experiment:
    """As things stood before the result became the prior."""
    settings, story = settings_in_use(experiment), story_in_use(experiment)
    if settings is None or not story.earlier:
        return experiment
    seen, first, second = story.earlier[-1]
    return experiment.set(
        settings.earlier.to(story.earlier[:-1]),
        settings.seen.to(seen),
        settings.rates[0].to(first),
        settings.rates[1].to(second),
    )
