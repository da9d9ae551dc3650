"""Drives the real window by mouse and keyboard, and reads it as a screen reader does."""

from .case import WindowTest
from .desktop import Desktop, Point
from .element import Element
from .paths import BUILD, SOURCE
from .waiting import wait_for
from .workbench import Workbench

__all__ = ["BUILD", "SOURCE", "Desktop", "Element", "Point", "WindowTest", "Workbench", "wait_for"]
