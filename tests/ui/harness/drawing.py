"""What the canvas shows and what it has made, for tests of its gestures."""

import contextlib
import os
import re
import subprocess
import sys
import xml.etree.ElementTree as ElementTree
from pathlib import Path
from typing import Iterator

from .desktop import Point
from .program import ENVIRONMENT
from .waiting import wait_for
from .workbench import Workbench

Colour = tuple[int, int, int]

FILE_MANAGER = """
import sys, gi
gi.require_versions({"Gdk": "4.0", "Gtk": "4.0"})
from gi.repository import Gdk, GLib, Gtk
uris = GLib.Bytes.new("".join(uri + "\\r\\n" for uri in sys.argv[1:]).encode())
window = Gtk.Window(title="Files", default_width=60, default_height=60, decorated=False)
window.add_controller(Gtk.DragSource(
    actions=Gdk.DragAction.COPY, content=Gdk.ContentProvider.new_for_bytes("text/uri-list", uris)))
window.present()
GLib.MainLoop().run()
"""


def wait_for_problems(app: Workbench) -> None:
    """A file with faults opens the Problems panel, and the view moves to fit what is left."""
    app.find(re.compile("needs a wire"), "label")


def get_colours(app: Workbench, middle: Point, size: int = 1) -> set[Colour]:
    """Those on the screen in a square."""
    app.settle()
    crop = f"{size}x{size}+{middle.x - size // 2}+{middle.y - size // 2}"
    pixels = subprocess.run(["import", "-silent", "-window", "root", "-crop", crop, "-depth", "8",
                             "rgb:-"], check=True, stdout=subprocess.PIPE).stdout
    return set(zip(pixels[0::3], pixels[1::3], pixels[2::3]))


def enter(app: Workbench, text: str) -> None:
    app.desktop.type(text)
    app.press("Return")


def save(app: Workbench, path: Path) -> ElementTree.Element:
    """Saves changes, and gives what the file then holds."""
    before = path.read_text()
    app.press("ctrl+s")
    wait_for("the file to change", lambda: path.read_text() != before)
    return ElementTree.parse(path).getroot()


def get_places(root: ElementTree.Element) -> dict[str, tuple[float, float]]:
    return {module.attrib["label"]: (float(module.attrib["x"]), float(module.attrib["y"]))
            for module in root.findall("module")}


def get_wires(root: ElementTree.Element) -> set[tuple[str, str]]:
    return {(wire.attrib["from"], wire.attrib["to"]) for wire in root.findall("wire")}


@contextlib.contextmanager
def offer_files(app: Workbench, *paths: Path) -> Iterator[Point]:
    """Another program's window, from which the files can be dragged. Gives its middle."""
    with subprocess.Popen([sys.executable, "-c", FILE_MANAGER, *(path.as_uri() for path in paths)],
                          env=os.environ | ENVIRONMENT | {"GTK_A11Y": "none"}) as manager:
        try:
            app.desktop.wait_for_window("Files")
            app.desktop.xdotool("getactivewindow", "windowmove", "--sync", 0, 0)
            yield app.desktop.get_active_area()[0].shifted(30, 30)
        finally:
            manager.kill()
    app.wait_for_focus(app.window)
