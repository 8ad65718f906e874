from plays import Play, clicking, in_turn, typing


def observing(clue, value="yes"):
    return lambda lab: lab.click(lab.page.clues[clue], value)


PLAYS = {
    "two-questions": Play(
        nearly=in_turn(observing("cough"), observing("fever")),
        do=in_turn(
            observing("cough"), observing("fever", "unknown"), observing("difficulty breathing")
        ),
    ),
    "clues-disagree": Play("3/5", "3/32", "product for sick"),
    "nobody-asked": Play("rises", "stays", "pull of its own", do=observing("tiredness", "unknown")),
    "one-more-word": Play("zero", "half", "averaged", do=typing("message", "Win free money lunch")),
    "never-say-never": Play("0.1", "1/9", "two pretend", do=clicking("spam_smooth")),
    "past-the-filter": Play(
        nearly=typing("message", "Win the free prize lunch"),
        do=typing("message", "Win the free prize at lunch tomorrow"),
    ),
    "why-fooled": Play(),
}
