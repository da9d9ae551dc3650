"""What a user does in the workbench, in the user's words."""

import functools
import re
from pathlib import Path
from typing import Optional

from .complaints import find_complaints
from .desktop import Point
from .element import Element
from .program import Program
from .waiting import wait_for


class Workbench(Program):
    @functools.cached_property
    def tabs(self) -> Element:
        return self.find("Open itineraries")

    @property
    def canvas(self) -> Element:
        """That of the current tab."""
        return self.tabs.find("Canvas")

    def on_current_canvas(self, name: str, role: Optional[str] = None) -> Element:
        """Waits for it, even if another canvas has yet to take this one's place."""
        return wait_for(f"{name!r} on the canvas", lambda: self.canvas.search(name, role))

    def wait_for_title(self, title: str) -> None:
        """The window has the title of its current tab, which starts with "• " if it is unsaved."""
        self.desktop.wait_for_window(title)
        self.settle()

    def new_tab(self) -> None:
        self.press("ctrl+n")
        self.wait_for_title("Untitled")

    def open(self, path: Path) -> None:
        self.press("ctrl+o")
        self.choose_file("Open Itinerary", path)
        self.wait_for_title(path.name)

    def crash(self) -> None:
        """Ends it with no warning, as a power cut would."""
        complaints = find_complaints(self.read_log())
        assert not complaints, "\n\n".join(complaints)
        self.kill()

    @functools.cached_property
    def palette(self) -> Element:
        return self.find("Modules", "list")

    @functools.cached_property
    def palette_search(self) -> Element:
        return self.find("Search modules")

    def button(self, name: str) -> Element:
        return self.find(name, "push button")

    def module(self, label: str) -> Element:
        """Its description holds its type, its state and its faults."""
        return self.on_current_canvas(label, "list item")

    def wire(self, start: str, output: str, end: str, port: str) -> Element:
        return self.on_current_canvas(f"Wire from {start} ({output}) to {end} ({port})")

    def output(self, label: str, port: str) -> Element:
        return self.on_current_canvas(f"{label} output {port}")

    def input(self, label: str, port: str) -> Element:
        return self.on_current_canvas(f"{label} input {port}")

    def on_canvas(self, x: int, y: int) -> Point:
        """The point on the screen that is this far from the canvas's corner."""
        middle = self.locate(self.canvas)
        _, _, width, height = self.canvas.get_area()
        return middle.shifted(x - width // 2, y - height // 2)

    def place(self, title: str, x: int, y: int) -> Element:
        """Drags a module from the palette. No module may have its title as a label yet."""
        self.press("ctrl+f", "ctrl+a", "BackSpace")
        self.desktop.type(title)
        wait_for("the search", lambda: self.palette_search.text == title)
        self.drag(self.palette.find(title, "list item"), self.on_canvas(x, y))
        return self.module(title)

    def connect(self, start: str, output: str, end: str, port: str) -> Element:
        self.drag(self.output(start, output), self.input(end, port))
        return self.wire(start, output, end, port)

    def open_properties(self, label: str) -> Element:
        self.click(self.module(label), times=2)
        return self.dialog("Properties")

    def close_dialog(self, dialog: Element, button: str) -> None:
        self.click(dialog.find(button, "push button"))
        self.wait_for_focus(self.window)

    def set_properties(self, label: str, texts: dict[str, str]) -> None:
        """`texts` go by the titles of their fields."""
        dialog = self.open_properties(label)
        for title, text in texts.items():
            self.fill(dialog.find(title, "text"), text)
        self.close_dialog(dialog, "Apply")

    def pick_column(self, dialog: Element, title: str, *names: str) -> None:
        """Picks by the search of a field's column list. A list of several is left open."""
        self.click(dialog.find(f"Pick a column for “{title}”"))
        for name in names:
            dialog.find(name, "label")
            self.desktop.type(name)
            self.press("Return", *(["ctrl+a", "BackSpace"] if len(names) > 1 else []))

    def choose_file(self, title: str, path: Path) -> None:
        """Answers the file chooser that has this title."""
        self.desktop.wait_for_window(title)
        self.settle()
        self.press("ctrl+l", "ctrl+a")
        self.desktop.type(str(path))

        # The chooser ignores Enter until it has read the folder.
        def accept() -> bool:
            self.settle()
            if self.desktop.get_active_title() != title:
                return True
            self.desktop.xdotool("key", "Return", "sleep", 0.5)
            return False

        wait_for("the file chooser to close", accept)

    def run(self, outcome: str = "Done in") -> None:
        """Presses Run, and waits for the status bar to say `outcome`."""
        self.click(self.button("Run"))
        self.wait_for_status(outcome)

    def wait_for_status(self, start: str) -> Element:
        return self.find(re.compile(f"^{start} [<0-9]"), "label")

    def show_result(self, label: str) -> None:
        self.click(self.find("Modules with results").find(label, "list item"))

    def quit(self) -> None:
        """Discards changes and aborts runs, if it must."""
        keys = {"Save Changes?": "alt+d", "Abort the Run?": "alt+a"}
        answered = ""

        def has_ended() -> bool:
            nonlocal answered
            window = self.desktop.ask("getactivewindow")
            key = keys.get(self.desktop.ask("getwindowname", window)) if window else None
            if key is not None and window != answered:
                self.desktop.press(key)
                answered = window
            return self.process.poll() is not None

        self.desktop.press("ctrl+q")
        wait_for("the program to end", has_ended)
        self.wait_for_exit()
