"""Whether texts are plainly people's names, whatever their column is called."""

from collections.abc import Sequence

from chancelab_core.importing.cells.cell_text import words

# Names that are also months, places, colours or everyday words are left out: May, Georgia, Rose.
_GIVEN = """
    aaron abdul abigail adam adrian ahmad ahmed aisha alan albert alberto alejandra alejandro alex
    alexander alexandre alfie ali alice alicia alvaro amanda amelia amelie amina amir amy ana andrea
    andreas andres andrew angela anil anja ann anna anne anthony antoine antonio arjun arthur ava
    barbara beatriz ben benjamin beth bob brian bruno camila camille carl carla carlos carmen carol
    caroline catherine charles charlie chen chloe chris christine christopher claire clara claudia
    cristina dan daniel daniela dave david deborah dennis diana diego dmitri dylan eduardo edward
    elena eli elias elizabeth ella ellie emilie emily emma enrique enzo eric erik ethan eva eve evie
    fatima felix fernando finn fiona francisco francois fred freya gabriel gabriela gary george greta
    guillaume hannah hans harry hassan heike helen henry hiroshi hugo ian ibrahim ines isaac isabel
    isabella isabelle isla ivan jack jacob jacques jake james jane jason javier jean jeff jennifer
    jessica jim joao joe johanna johannes john jonas jonathan jorge jose joseph josh joshua juan jules
    julia julian julie julien jurgen karen karl kate katharina katie kevin klaus laura lauren lea leah
    lena leo leon leonie liam linda lisa liz lola louis louise luca lucas lucia lucy luis lukas luke
    manon manuel marc marco margaret maria marie mario marta martin martina mary maryam mateo mathilde
    matteo matthew matthias maxime maximilian maya megan mehmet mei mia michael michel michelle miguel
    mike mohamed mohammed monika muhammad nancy natalia natalie nathalie nathan nicholas nicolas nicole
    niklas nina noah nora olga oliver olivia omar oscar pablo patricia patrick paul paula pedro peter
    philip philippe pierre pilar priya rachel rafael rahul raj raul ravi rebecca ricardo richard robert
    roberto ruth ryan sabine sam samantha samuel sandra sara sarah scott sean sebastian sergio simon
    sophia sophie stefan stephanie stephen steve steven sue susan sven sylvie teresa theo thomas tim
    tobias tom ursula uwe valentina valeria victor vincent wei william wolfgang yasmin yuki yusuf zara
    zoe
"""
_FAMILY = """
    adams allen alvarez anderson bauer becker bernard campbell chen clark cohen davies davis diaz dubois
    dupont durand edwards evans fernandez fischer garcia gomez gonzalez gupta harris hernandez hoffmann
    huang hughes ivanov johnson jones kaur khan kim koch kowalski kumar laurent lee lefebvre leroy
    lewis li liu lopez martin martinez meyer miller moore moreau moreno muller murphy ng nguyen nowak
    okafor patel perez ramirez richter roberts robinson rodriguez rossi roy ruiz sanchez santos sato
    schmidt schneider schulz shah sharma silva singh smith suzuki tanaka taylor thompson torres tran
    wagner walker wang weber williams wilson wong wright wu yang yilmaz zhang
"""
_NAMES = frozenset(f"{_GIVEN} {_FAMILY}".split())
_TITLES = frozenset(["mr", "mrs", "ms", "miss", "dr", "sr", "sra", "mme", "mlle", "herr", "frau"])
_PLACES = """
    academy airport avenue bay building campus city college county east hall high hospital house island
    lake library north park port road saint san santa sao school south st street university west
"""
_NAMED_AFTER_PEOPLE = frozenset(_PLACES.split())
_ENOUGH = 200


def are_names(texts: Sequence[str]) -> bool:
    """No list has every name, so a third of the different texts, and at least two, will do."""
    sample = texts[:: 1 + len(texts) // _ENOUGH]
    parts = [words(text[:100]) for text in sample]
    count = sum(map(_is_name, parts))
    return 3 * count >= len(parts) and (count > 1 or (len(parts) == count < len(parts[0])))


def are_written_like_names(texts: Sequence[str]) -> bool:
    """Two or three words with capitals, as a team's or a town's name may also have."""
    alike = sum(
        2 <= len(parts := text.split()) <= 3
        and all(part[0].isupper() for part in parts)
        and _NAMED_AFTER_PEOPLE.isdisjoint(words(text))
        for text in texts
    )
    return alike >= 0.8 * len(texts)


def _is_name(parts: list[str]) -> bool:
    if not 1 <= len(parts) <= 5 or not _NAMED_AFTER_PEOPLE.isdisjoint(parts):
        return False
    return not _NAMES.isdisjoint(parts) or (len(parts) > 1 and not _TITLES.isdisjoint(parts))
