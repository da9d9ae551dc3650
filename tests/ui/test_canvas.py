"""Placing, wiring, moving and deleting on the canvas."""

import re
import xml.etree.ElementTree as ElementTree

from harness import WindowTest, wait_for
from harness.drawing import wait_for_problems

CHAIN = """
<module label="Numbers" type="for-each-number" x="100" y="100"/>
<module label="Keep" type="filter" x="300" y="100"/>
<module label="Rows" type="table-view" x="500" y="100"/>
<module label="&lt;b&gt;Words &amp; more" type="text-view" x="300" y="280"/>
"""
WORDS = "<b>Words & more"


class Canvas(WindowTest):
    def test_wiring(self) -> None:
        app = self.start(self.write_itinerary(CHAIN))

        app.hover(app.output("Keep", "table"))
        app.screenshot("port-names")
        app.begin_drag(app.output("Numbers", "number"), app.input("Rows", "table"))
        app.screenshot("wire-refused")
        app.end_drag()
        app.find(re.compile(r"number.*table", re.IGNORECASE), "label")
        self.assertIsNone(app.canvas.search(re.compile("^Wire")))

        # From the input backwards, and onto the body of a module.
        app.drag(app.input("Rows", "table"), app.output("Keep", "rejected"))
        wire = app.wire("Keep", "rejected", "Rows", "table")
        app.drag(app.output("Numbers", "number"), app.module(WORDS))
        app.wire("Numbers", "number", WORDS, "value")

        name = wire.name
        app.click(wire)
        app.press("Delete")
        app.canvas.wait_until_gone(name)
        app.press("ctrl+z")
        app.canvas.find(name)

        app.click(app.module("Keep"), button=3)
        app.find("Delete", "menu item")
        app.screenshot("context-menu")
        app.press("d")
        app.canvas.wait_until_gone("Keep")
        app.canvas.wait_until_gone(name)
        app.click(app.button("Undo"))
        app.canvas.find(name)
        app.click(app.button("Redo"))
        app.canvas.wait_until_gone("Keep")

    def test_moving_and_the_view(self) -> None:
        path = self.write_itinerary(CHAIN)
        app = self.start(path)

        # A band around two modules, which then move together.
        first, second = app.locate(app.module("Numbers")), app.locate(app.module("Keep"))
        app.drag(first.shifted(-70, -70), second.shifted(60, 50))
        app.module("Keep").wait_for_state("selected")
        self.assertFalse(app.module("Rows").has_state("selected"))
        app.drag(first, first.shifted(30, -40))
        app.press("Right")

        # Escape takes a drag back.
        app.begin_drag(app.module("Rows"), first)
        app.press("Escape")
        app.end_drag()

        # Panning and zooming move the view, and nothing in the file.
        rows = app.module("Rows")
        before = app.locate(rows)
        app.drag(app.on_canvas(40, 40), app.on_canvas(90, 120), button=2)
        wait_for("the view to pan", lambda: app.locate(rows) == before.shifted(50, 80))
        app.press("ctrl+plus")
        app.find("125%")
        wait_for("the module to grow", lambda: rows.get_area()[2] == 70)

        # By keyboard alone: add from the palette's search, then Tab back to the module before.
        app.press("ctrl+f")
        app.desktop.type("share")
        app.press("Return")
        app.module("Share").wait_for_state("focused")
        app.press("shift+Tab")
        app.module(WORDS).wait_for_state("selected")

        app.press("ctrl+s")
        app.desktop.wait_for_window("test.itn")
        places = {module.get("label"): (module.get("x"), module.get("y"))
                  for module in ElementTree.parse(path).iter("module")}
        del places["Share"]
        self.assertEqual(places, {"Numbers": ("140", "60"), "Keep": ("340", "60"),
                                  "Rows": ("500", "100"), WORDS: ("300", "280")})

    def test_scroll_bars_come_and_go_without_warnings(self) -> None:
        app = self.start(self.write_itinerary(
            '<module label="Rows" type="for-each-number" x="100" y="100"/>'))
        app.click(app.module("Rows"))
        start = app.locate(app.module("Rows"))
        app.drag(start, app.on_canvas(60, 6))
        for _ in range(3):
            app.press("ctrl+z")
            self.assertEqual(app.locate(app.module("Rows")), start)
            app.press("ctrl+shift+z")
            self.assertNotEqual(app.locate(app.module("Rows")), start)

    def test_wheel_fit_and_export(self) -> None:
        app = self.start(self.write_itinerary(CHAIN))
        wait_for_problems(app)
        keep = app.module("Keep")
        fitted = app.locate(keep)

        # The wheel zooms about the pointer with Ctrl, and pans without.
        app.desktop.xdotool("keydown", "ctrl")
        app.click(fitted, button=4)
        app.desktop.xdotool("keyup", "ctrl")
        app.find("115%")
        zoomed = app.locate(keep)
        self.assertLessEqual(abs(zoomed.x - fitted.x) + abs(zoomed.y - fitted.y), 4)
        app.click(fitted, button=5)
        wait_for("the view to pan", lambda: app.locate(keep) == zoomed.shifted(0, -60))
        app.click(app.find("Fit to Content"))
        wait_for("the view to fit", lambda: app.locate(keep) == fitted)

        for name, mark in ("picture.svg", b"<svg "), ("picture.pdf", b"%PDF-"):
            app.press("ctrl+shift+e")
            app.choose_file("Export as PNG, SVG or PDF", self.folder / name)
            app.find(f"Exported “{name}”.", "label")
            self.assertIn(mark, (self.folder / name).read_bytes()[:100])
