"""A widget, as the accessibility bus shows it."""

import re
import warnings
from typing import Any, Iterator, Optional, Union

from gi.repository import GLib

from .waiting import PATIENCE, wait_for

Name = Union[str, re.Pattern[str]]


def atspi() -> Any:
    """Imported late, because importing it joins the session bus."""
    warnings.filterwarnings("ignore", category=ImportWarning)
    warnings.filterwarnings("ignore", category=DeprecationWarning, module="pyatspi")
    import pyatspi
    pyatspi.setTimeout(int(PATIENCE * 1000), int(PATIENCE * 1000))
    return pyatspi


def matches(wanted: Name, text: str) -> bool:
    return wanted == text if isinstance(wanted, str) else wanted.search(text) is not None


class Element:
    def __init__(self, accessible: Any) -> None:
        self.accessible = accessible

    @staticmethod
    def of_process(process_id: int) -> Optional["Element"]:
        for application in Element(atspi().Registry.getDesktop(0)).children():
            try:
                if application.accessible.get_process_id() == process_id:
                    return application
            except GLib.Error:
                continue
        return None

    @property
    def name(self) -> str:
        # GTK 4.8 names a button with a mnemonic twice over: "_Save Save".
        return re.sub(r"^(.*)_(.*) (?=\1\2$)", "", self.accessible.name or "")

    @property
    def description(self) -> str:
        return str(self.accessible.description or "")

    @property
    def role(self) -> str:
        return str(self.accessible.getRoleName())

    @property
    def text(self) -> str:
        text = self.accessible.queryText()
        return str(text.getText(0, text.characterCount))

    def has_state(self, state: str) -> bool:
        """Such as "sensitive", "focused" or "selected"."""
        return bool(self.accessible.getState().contains(getattr(atspi(), f"STATE_{state.upper()}")))

    def get_area(self) -> tuple[int, int, int, int]:
        """Left, top, width and height, in its window."""
        area = self.accessible.queryComponent().getExtents(atspi().WINDOW_COORDS)
        return area.x, area.y, area.width, area.height

    def get_window(self) -> "Element":
        accessible = self.accessible
        while accessible.getRoleName() not in ("frame", "dialog"):
            accessible = accessible.parent
        return Element(accessible)

    def children(self) -> list["Element"]:
        """Those that are there at the end: widgets come and go while they are being listed."""
        try:
            return [Element(child) for child in self.accessible if child is not None]
        except (GLib.Error, IndexError):
            return []

    def walk(self) -> Iterator["Element"]:
        """All that is inside it, the outermost first."""
        queue = self.children()
        for element in queue:
            yield element
            queue.extend(element.children())

    def search(self, name: Name, role: Optional[str] = None) -> Optional["Element"]:
        """What is there now, or None."""
        for element in self.walk():
            try:
                if matches(name, element.name) and role in (None, element.role):
                    return element
            except GLib.Error:
                continue
        return None

    def find(self, name: Name, role: Optional[str] = None) -> "Element":
        """Waits for it to appear."""
        return wait_for(f"{role or 'something'} named {name!r}", lambda: self.search(name, role))

    def wait_until_gone(self, name: Name, role: Optional[str] = None) -> None:
        wait_for(f"{name!r} to go", lambda: self.search(name, role) is None)

    def wait_for_state(self, state: str, on: bool = True) -> None:
        wait_for(f"{self.name!r} to have {state} {on}", lambda: self.has_state(state) == on)

    def wait_for_description(self, pattern: str) -> str:
        def probe() -> Optional[str]:
            description = self.description
            return description if re.search(pattern, description) else None

        return wait_for(f"{pattern!r} in the description of {self.name!r}", probe)

    def outline(self, depth: int = 0) -> str:
        """The tree of roles and names, to read when a test has failed."""
        return f"{'  ' * depth}{self.role} {self.name!r} {self.description!r}\n" + "".join(
            child.outline(depth + 1) for child in self.children())
