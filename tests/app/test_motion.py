"""Smooth movement, and turning it off."""

from chancelab.style import motion


def test_a_change_glides_until_movement_is_turned_off(lab, monkeypatch):
    monkeypatch.setattr(motion, "MILLISECONDS", 60_000)
    shown = []
    glide = motion.Glide(lab.page, shown.append)
    glide.to(0.0)
    glide.to(8.0)
    glide.setCurrentTime(30_000)
    assert shown[-1] == 7  # halfway through, a cubic ease has an eighth to go
    lab.menu("Smooth movement")
    glide.to(2.0)
    assert shown[-1] == 2 and not lab.window.preferences.motion
