"""A language changes how things read, and nothing that is saved, typed or marked."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chancelab_core.counting.ranges import Grouping
from chancelab_core.course import answers
from chancelab_core.course.lessons import written_answers
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.data import synthetic
from chancelab_core.data.table import Column
from chancelab_core.experiment.counting_examples import TableExample
from chancelab_core.support import chances, codec
from chancelab_core.support.cache import remembered
from chancelab_core.support.number_format import counted, fixed, grouped, in_full, plain
from chancelab_core.support.number_parsing import parse
from chancelab_core.support.translation import LANGUAGES, listed, shown, speaking

GERMAN = LANGUAGES["de"]
every_language = pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)


def test_numbers_have_the_languages_marks():
    with speaking(GERMAN):
        assert [fixed(-0.7305), plain(1.5), plain(100), plain(2.5e-9)] == [
            *("−0,731", "1,5", "100", "2,5e−09")
        ]
        assert grouped(1_500_000) == "1\u202f500\u202f000"
        assert listed([plain(0.1), plain(0.2), plain(0.3)]) == "0,1; 0,2 und 0,3"


def test_french_counts_zero_as_singular():
    for code, wanted in (("fr", ["0 ligne", "2 lignes"]), ("es", ["0 filas", "2 filas"])):
        with speaking(LANGUAGES[code]):
            assert [counted("{count} row", "{count} rows", n) for n in (0, 2)] == wanted


@every_language
@given(st.integers(-(10**7), 10**7), st.integers(1, 10**9))
def test_what_a_field_shows_reads_back(language, thousandths, count):
    value = Fraction(thousandths, 1000)
    with speaking(language):
        assert parse(plain(value, 15)) == parse(in_full(float(value))) == value
        assert parse(grouped(count), whole=True) == count
        assert chances.parse(chances.as_one_in(Fraction(1, count))) == Fraction(1, count)


@every_language
def test_an_answer_means_the_same_in_every_language(language):
    with speaking(language):
        assert answers.meanings("1,500") == [Fraction(3, 2), 1500]
        assert answers.meanings("1.500") == [Fraction(3, 2)]
        # Hand-ins hold these words, so their translations must stay.
        for word in ("undefined", "Nicht definiert", "indefinido", "indéfini"):
            assert answers.meanings(word) == [None]
        for word in ("infinite", "unendlich", "infinito", "infini"):
            assert answers.meanings(word) == [math.inf]
        assert chances.parse("1 sur 50") == chances.parse("1 in 50") == Fraction(1, 50)


def test_every_step_has_the_same_key_and_names():
    def scenes():
        made = (StepScene.of(one.lesson, one.step, None) for one in written_answers.items(None))
        return [(s.key, s.start.data.input_names, s.start.data.classes) for s in made if s.step.key]

    with speaking(GERMAN):
        german = scenes()
    assert german == scenes()


def test_the_labs_own_names_are_saved_in_english_and_read_translated():
    with speaking(GERMAN):
        data = synthetic.named(synthetic.synthetic(), ("damage", "x2"), ("routine", "urgent"))
        assert codec.encode(data.classes) == ["routine", "urgent"]
        assert [shown(data.input_names[0]), shown(data.classes[1])] == ["Schaden", "dringend"]
        fever = TableExample().table.with_cell(0, 1, "nein").columns[1]
        assert (fever.name, fever.text(0), shown(fever.name)) == ("fever", "no", "Fieber")
        assert shown(Column.of_words("fever", ["no"]).name) == "fever"
        middle = Grouping((1.5, 2.5)).names(())[1]
        assert (middle, shown(middle)) == ("(1.5, 2.5]", "(1,5; 2,5]")
        assert Column("dose", np.array([0.5])).as_categories().levels == ("0.5",)


def test_a_switch_forgets_remembered_text_and_keeps_remembered_numbers():
    data, half = synthetic.synthetic(), remembered(1)(lambda _: plain(0.5))
    wrapped, numbers = remembered(1)(lambda one: half(one)), remembered(1)(lambda _: [0.5])
    assert (half(data), wrapped(data)) == ("0.5", "0.5")
    before = numbers(data)
    with speaking(GERMAN):
        assert wrapped(data) == "0,5"
        assert numbers(data) is before
