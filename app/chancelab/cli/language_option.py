"""`--language`. It is for what people read: a command's JSON and CSV are always in English."""

from argparse import ArgumentParser, Namespace
from contextlib import AbstractContextManager

from chancelab_core.support.translation import ENGLISH, LANGUAGES, speaking


def add(parser: ArgumentParser, purpose: str) -> None:
    parser.add_argument("--language", choices=list(LANGUAGES), help=f"the language of {purpose}")


def in_use(options: Namespace) -> AbstractContextManager[None]:
    return speaking(LANGUAGES.get(options.language, ENGLISH))
