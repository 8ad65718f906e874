"""The window for practising skills, and for seeing which are mastered."""

from chancelab.practice.dialog import open_practice

__all__ = ["open_practice"]
