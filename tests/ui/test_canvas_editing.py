"""Labels, notes and the grid, and building an itinerary with the keyboard alone."""

import re

from harness import WindowTest, wait_for
from harness.drawing import enter, get_colours, get_places, get_wires, save, wait_for_problems

TWO = """
<module label="Sales" type="read-csv" x="103" y="97"><property name="path">sales.csv</property>
</module>
<module label="Rows" type="table-view" x="500" y="100"/>
"""


class Editing(WindowTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("sales.csv", "region,qty\nnorth,3\n")
        self.path = self.write_itinerary(TWO)

    def test_labels_notes_and_the_grid(self) -> None:
        app = self.start(self.path)
        wait_for_problems(app)
        sales = app.locate(app.module("Sales"))

        # A label that is taken is refused, and stays open to be put right.
        app.click(sales.shifted(0, 43))
        app.canvas.find("Label", "text")
        enter(app, "Rows")
        app.find(re.compile("“Rows”|\"Rows\""), "label")
        app.screenshot("label-taken")
        enter(app, " in")
        app.module("Rows in")
        app.press("F2")
        app.desktop.type("Dropped")
        app.press("Escape")
        app.canvas.wait_until_gone("Label", "text")

        app.click(sales.shifted(80, 110), button=3)
        app.find("Add Note", "menu item")
        app.screenshot("space-menu")
        app.press("n")
        app.canvas.find("Text of the note")
        enter(app, "<b>Check</b> &")
        app.desktop.type("the totals")
        app.screenshot("note-editing")
        app.click(app.on_canvas(20, 20))
        note = app.canvas.find("Note: <b>Check</b> &\nthe totals")
        middle = app.locate(note)
        app.drag(middle, middle.shifted(17, 13))
        app.drag(middle.shifted(17 + 98, 13 + 38), middle.shifted(17 + 138, 13 + 58))
        app.screenshot("note")

        # Saving takes in what is still being typed.
        app.click(note, times=2)
        app.canvas.find("Text of the note")
        app.desktop.type("!")
        root = save(app, self.path)
        self.assertEqual(set(get_places(root)), {"Rows in", "Rows"})
        self.assertEqual([(each.text, [each.get(name) for name in ("x", "y", "width", "height")])
                          for each in root.findall("note")],
                         [("<b>Check</b> &\nthe totals!", ["200", "220", "240", "100"])])

        app.click(app.module("Rows"))
        app.desktop.xdotool("keydown", "ctrl")
        app.click(note)
        app.desktop.xdotool("keyup", "ctrl")
        app.press("BackSpace")
        app.canvas.wait_until_gone(re.compile("^Note|^Rows$"))

        corner = app.on_canvas(60, 60)
        self.assertEqual(len(get_colours(app, corner, 30)), 1)
        for title, key in (("Show Grid", "g"), ("Snap to Grid", "s")):
            app.click(sales.shifted(80, 110), button=3)
            app.find(title)
            app.press(key, "Escape")
        wait_for("the grid", lambda: len(get_colours(app, corner, 30)) == 2)
        app.drag(sales, sales.shifted(33, 29))
        app.screenshot("grid")
        app.press("Down")
        root = save(app, self.path)
        self.assertEqual(get_places(root), {"Rows in": (140, 140)})
        self.assertEqual(root.findall("note"), [])

    def test_keyboard(self) -> None:
        app = self.start(self.path, dark=True)
        wait_for_problems(app)
        app.click(app.on_canvas(20, 20))

        # Typing adds a module, which follows on from the selected one.
        app.press("Tab")
        enter(app, "combine")
        app.module("Combine Tables").wait_for_state("focused")
        app.wire("Sales", "table", "Combine Tables", "table")

        # Enter on a port offers the nearest that fits, and Enter again makes the wire.
        app.press("ctrl+Right", "Return")
        app.input("Rows", "table").wait_for_state("focused")
        app.screenshot("keyboard-wire")
        app.press("Return")
        wire = app.wire("Combine Tables", "table", "Rows", "table")
        name = wire.name

        app.press("ctrl+Left", "Delete")
        app.canvas.wait_until_gone(name)
        app.press("ctrl+z", "Left")
        app.canvas.find(name).wait_for_state("focused")
        app.press("Return")
        enter(app, "whole")
        app.canvas.find(name).wait_for_description("^whole")

        # Typing at a wire puts the module in it.
        enter(app, "copy")
        app.wire("Copy", "out", "Rows", "table")
        app.press("ctrl+shift+Right")
        app.module("Rows").wait_for_state("selected")
        self.assertTrue(app.module("Copy").has_state("selected"))

        app.press("ctrl+m")
        app.desktop.type("Why")
        app.press("Escape", "shift+Right", "Return")
        app.desktop.type(" not")
        app.press("ctrl+Return")
        app.canvas.find("Note: Why not")
        app.press("shift+F10")
        app.find("Edit Note", "menu item")
        app.press("Escape")
        root = save(app, self.path)
        self.assertEqual(get_wires(root), {("Sales", "Combine Tables"), ("Combine Tables", "Copy"),
                                           ("Copy", "Rows")})
        self.assertEqual([note.get("width") for note in root.findall("note")], ["210"])
        app.screenshot("keyboard-built")

        # Space shows the value of what is current, and an edit makes results stale.
        app.run()
        app.click(app.module("Sales"))
        app.press("ctrl+Right", "space")
        app.find("Modules with results").find(re.compile("^Sales"))
        app.click(app.output("Copy", "out"))
        app.find("Modules with results").find(re.compile("^Copy"))
        app.click(app.module("Combine Tables"))
        app.press("Delete")
        app.module("Copy").wait_for_description("Out of date")
        app.screenshot("stale")
