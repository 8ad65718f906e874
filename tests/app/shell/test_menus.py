from types import SimpleNamespace

import pytest
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from chancelab.widgets import keys


@pytest.fixture(params=["linux", "win32", "darwin"])
def system(request, monkeypatch):
    monkeypatch.setattr(keys, "sys", SimpleNamespace(platform=request.param))
    return request.param


def test_macos_may_move_only_quit_and_about_to_its_own_menu(lab):
    lab.samples()
    menus = lab.window.menuBar().findChildren(QMenu)
    actions = [action for menu in menus for action in menu.actions() if not action.isSeparator()]
    roles = {a.text(): a.menuRole() for a in actions if a.menuRole() != QAction.MenuRole.NoRole}
    assert roles == {
        "&Quit": QAction.MenuRole.QuitRole,
        "&About Chance Lab": QAction.MenuRole.AboutRole,
    }


def test_projector_mode_avoids_the_key_that_shows_the_desktop_on_macos(system, open_lab):
    lab = open_lab()
    lab.key("F11")
    assert lab.window.projector == (system != "darwin")
    lab.key("Ctrl+Shift+F")
    assert lab.window.projector


def test_no_two_commands_share_a_key(system):
    taken = [key.toString() for command in keys.SHORTCUTS for key in keys.sequences(command)]
    assert all(taken)
    assert len(set(taken)) == len(taken)


def test_a_text_names_a_key_as_the_menu_does(lab):
    for command, text in (("pin", "Pin this moment"), ("redo", "Redo")):
        key = lab.action(text).shortcut()
        assert keys.native_name(command) == key.toString(QKeySequence.SequenceFormat.NativeText)
    assert keys.native_name("pin") in ("Ctrl+M", "⌘M")
