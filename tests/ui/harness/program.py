"""A running `itinera-workbench`, and the mouse and keyboard aimed at its widgets."""

import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Optional, Union

from .complaints import find_complaints, get_sanitizer_environment
from .desktop import Desktop, Point
from .element import Element, Name
from .paths import BUILD
from .waiting import PATIENCE, wait_for

Target = Union[Element, Point]

ENVIRONMENT = {
    "GDK_BACKEND": "x11",
    "ADW_DISABLE_PORTAL": "1",
    "G_DEBUG": "fatal-warnings,gc-friendly",
}

# Nothing may be on its way when a test looks, and a blinking cursor would never let it rest.
SETTINGS = """[Settings]
gtk-enable-animations=false
gtk-cursor-blink=false
gtk-font-name=Cantarell 11
gtk-decoration-layout=:close
gtk-xft-rgba=none
gtk-xft-hintstyle=hintslight
gtk-hint-font-metrics=true
"""

FRAME = 0.02


class Program:
    def __init__(self, desktop: Desktop, *files: Path, folder: Path, dark: bool = False,
                 trace_leaks: bool = False, scale: int = 1,
                 program: str = "itinera-workbench") -> None:
        settings = Path.home() / ".config/gtk-4.0/settings.ini"
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text(SETTINGS)
        looks = {"ADW_DEBUG_COLOR_SCHEME": "prefer-dark" if dark else "prefer-light",
                 "GDK_SCALE": str(scale)}

        self.desktop = desktop
        self.scale = scale
        self.killed = False
        self._log = tempfile.TemporaryFile("a+", errors="replace")
        self.process = subprocess.Popen(
            [BUILD / "bin" / program, *files], cwd=folder, stdout=self._log,
            stderr=subprocess.STDOUT,
            env=os.environ | ENVIRONMENT | looks | get_sanitizer_environment(trace_leaks))
        try:
            self.root = wait_for("the program to start", self._find_root)
            self.window = wait_for("its window", self.root.children)[0]
            self.wait_for_focus(self.window)
        except BaseException:
            self.kill()
            raise

    def _find_root(self) -> Optional[Element]:
        assert self.process.poll() is None, f"The program ended:\n{self.read_log()}"
        return Element.of_process(self.process.pid)

    def read_log(self) -> str:
        if self.killed:
            return ""
        self._log.seek(0)
        return self._log.read()

    def wait_for_exit(self) -> None:
        """It must end with status 0, and have complained of nothing."""
        status = self.process.wait(PATIENCE)
        complaints = find_complaints(self.read_log())
        assert not complaints, "\n\n".join(complaints)
        assert status == 0, f"The program ended with status {status}"

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        self._log.close()
        self.killed = True

    def wait_for_focus(self, window: Element) -> None:
        wait_for(f"the keyboard to reach {window.name!r}",
                 lambda: self.desktop.get_active_title() == window.name)
        self.settle()

    def dialog(self, title: str) -> Element:
        """Waits for another window of the program, and for the keyboard to reach it."""
        window = wait_for(f"the window {title!r}", lambda: next(
            (each for each in self.root.children() if each.name == title), None))
        self.wait_for_focus(window)
        return window

    def find(self, name: Name, role: Optional[str] = None) -> Element:
        return self.window.find(name, role)

    def settle(self) -> None:
        """Lets the program handle what was sent and draw it. It answers only between frames."""
        for _ in range(2):
            time.sleep(FRAME)
            self.root.accessible.getRelationSet()

    def locate(self, target: Target) -> Point:
        """The middle of a widget of the active window, once it has stopped moving."""
        if isinstance(target, Point):
            return target

        def probe() -> Optional[tuple[int, int, int, int]]:
            assert isinstance(target, Element)
            area = target.get_area()
            self.settle()
            return area if area[2] > 0 and area == target.get_area() else None

        left, top, width, height = wait_for(f"{target.name!r} to be placed", probe)
        corner, outer_width, _ = self.desktop.get_active_area()
        border = (outer_width - target.get_window().get_area()[2] * self.scale) // 2
        return corner.shifted(border + (left + width // 2) * self.scale,
                              border + (top + height // 2) * self.scale)

    def click(self, target: Target, button: int = 1, times: int = 1) -> None:
        self.desktop.click(self.locate(target), button, times)
        self.settle()

    def hover(self, target: Target) -> None:
        self.desktop.move(self.locate(target))
        self.settle()

    def press(self, *keys: str) -> None:
        self.desktop.press(*keys)
        self.settle()

    def begin_drag(self, start: Target, end: Target, button: int = 1) -> None:
        """Leaves the button down. A drag needs several moves, each of which is seen."""
        here, there = self.locate(start), self.locate(end)
        self.desktop.xdotool("mousemove", *here, "mousedown", button)
        for share in (0, 0.1, 0.4, 0.7, 0.97, 1):
            self.desktop.move(here.shifted(round((there.x - here.x) * share),
                                           round((there.y - here.y) * share)))
            self.settle()

    def end_drag(self, button: int = 1) -> None:
        self.desktop.xdotool("mouseup", button)
        self.settle()

    def drag(self, start: Target, end: Target, button: int = 1) -> None:
        self.begin_drag(start, end, button)
        self.end_drag(button)

    def fill(self, entry: Element, text: str) -> None:
        """Replaces the text of a field by typing."""
        self.click(entry)
        self.desktop.press("ctrl+a", "BackSpace")
        self.desktop.type(text)
        wait_for(f"{text!r} in {entry.name!r}", lambda: entry.text == text)

    def resize(self, width: int, height: int) -> None:
        self.desktop.xdotool("getactivewindow", "windowsize", width, height)
        wait_for("the new size", lambda: width - 20 < self.window.get_area()[2] <= width and
                 height - 20 < self.window.get_area()[3] <= height)

    def screenshot(self, name: str, window_only: bool = False) -> Path:
        """Into the build folder."""
        path = BUILD / "screenshots" / f"{name}.png"
        self.settle()
        if window_only:
            _, _, width, height = self.window.get_area()
            corner = self.locate(self.window).shifted(-(width // 2), -(height // 2))
            self.desktop.screenshot(path, f"{width}x{height}+{corner.x}+{corner.y}")
        else:
            self.desktop.screenshot(path)
        return path
