"""The .po files hold every message, and no translation breaks what the lab fills in."""

import io
import os
import warnings
from gettext import GNUTranslations

import pytest
import translations
from babel.messages.catalog import Message

from chancelab_resources import catalogues

MUST_BE_COMPLETE = True
UPDATE = "Run python3 packaging/launch.py translations"


def entries(path):
    return [one for one in translations.read(path) if one.id]


def test_the_template_is_up_to_date():
    ours = translations.TEMPLATE.read_text(encoding="utf-8").partition("\n\n")[2]
    fresh = translations.written(translations.template()).decode().partition("\n\n")[2]
    assert (ours == fresh) is True, UPDATE


@pytest.mark.parametrize("code", translations.CODES)
@pytest.mark.filterwarnings("default:.*missing or fuzzy")
def test_a_language_has_every_message_with_its_places(code):
    found = entries(catalogues.FOLDER / f"{code}.po")
    wanted = {(one.context, one.id) for one in entries(translations.TEMPLATE)}
    assert not wanted ^ {(one.context, one.id) for one in found}, UPDATE
    done = [one for one in found if not translations.is_missing(one)]
    assert not [(one.id, fault) for one in done for fault in translations.faults(one)]
    if missing := [str(one.id) for one in found if translations.is_missing(one)]:
        print(*missing, sep="\n")
        said = f"{code}: {len(missing)} are missing or fuzzy (pytest -rP lists them)"
        assert not MUST_BE_COMPLETE, said
        warnings.warn(said, stacklevel=1)


@pytest.mark.parametrize(
    ("english", "right", "wrong"),
    [
        ("It is {p:2}.", "{p:2} ist es.", "Es ist {p}."),
        ("It is {p}.", "Es ist {p}.", "Es ist {p}}."),
        ("A **bin**", "Eine **Klasse**", "Eine **Klasse"),
        ("x<sub>1</sub>", "x<sub>1</sub>", "x1"),
        ("&Open", "Ö&ffnen", "Öffnen"),
        ("Tables (*.csv)", "Tabellen (*.csv)", "Tabellen"),
        (("a row", "{count} rows"), ("{count} ligne", "{count} lignes"), ("ligne", "lignes")),
    ],
)
def test_a_broken_translation_is_noticed(english, right, wrong):
    assert not list(translations.faults(Message(english, right)))
    assert list(translations.faults(Message(english, wrong)))


def test_what_is_fuzzy_or_unfinished_stays_english_and_an_edit_is_compiled(tmp_path, monkeypatch):
    def load():
        return GNUTranslations(io.BytesIO(catalogues.compiled("fr")))

    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    text = (
        'msgid "a"\nmsgstr "un"\n\n#, fuzzy\nmsgid "b"\nmsgstr "deux"\n\nmsgid "c"\nmsgstr ""\n\n'
        'msgid "row"\nmsgid_plural "rows"\nmsgstr[0] "ligne"\nmsgstr[1] ""\n'
    )
    (path := tmp_path / "fr.po").write_text(text)
    os.utime(path, (1e9, 1e9))
    assert [*map(load().gettext, "abc"), load().ngettext("row", "rows", 1)] == ["un", *"bc", "row"]
    path.write_text(text.replace('"un"', '"une"'))
    assert load().gettext("a") == "une"
