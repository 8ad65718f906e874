"""Putting a language in use, for the lab's text and for Qt's own dialogs."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from chancelab_core.support import translation
from chancelab_core.support.translation import ENGLISH, LANGUAGES, Language

SYSTEM = "system"
_choice = ENGLISH.code


def choice() -> str:
    """A language's code, or `SYSTEM`."""
    return _choice


def named(code: str) -> Language:
    """For any code but ours, the first of the system's languages that the lab has."""
    wanted = [code] if code in LANGUAGES else QLocale.system().uiLanguages()
    codes = (name.partition("-")[0] for name in wanted)
    return next((LANGUAGES[one] for one in codes if one in LANGUAGES), ENGLISH)


def use(code: str) -> None:
    """Qt must have been started."""
    global _choice
    _choice, language = code if code in LANGUAGES else SYSTEM, named(code)
    translation.use(language)
    application = QCoreApplication.instance()
    assert application
    for earlier in application.findChildren(QTranslator):
        application.removeTranslator(earlier)
        earlier.deleteLater()
    if language is not ENGLISH:
        translator = QTranslator(application)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if translator.load(f"qtbase_{language.code}", folder):
            application.installTranslator(translator)
