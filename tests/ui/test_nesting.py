"""Going into nested itineraries, and making and unmaking them."""

import re
import xml.etree.ElementTree as ElementTree

from harness import WindowTest, Workbench, wait_for

CHAIN = """
<module label="Count" type="for-each-number" x="100" y="100">
  <property name="to">3</property>
</module>
<module label="Pass" type="copy" x="280" y="100"/>
<module label="Show" type="text-view" x="460" y="100"/>
<module label="Fresh" type="nested" x="280" y="260"/>
<wire from="Count" output="number" to="Pass" input="in"/>
<wire from="Pass" output="out" to="Show" input="value"/>
"""
INNER = """
<module label="In" type="inlet" x="100" y="100"/>
<module label="Pass" type="copy" x="280" y="100"/>
<module label="Out" type="outlet" x="460" y="100"/>
<module label="Spare" type="inlet" x="100" y="240"/>
<wire from="In" output="out" to="Pass" input="in"/>
<wire from="Pass" output="out" to="Out" input="in"/>
"""
OUTER = """
<module label="Count" type="for-each-number" x="100" y="100">
  <property name="to">1000000000000</property>
</module>
<module label="Step" type="nested" x="280" y="100">
  <property name="path">inner.itn</property>
</module>
<wire from="Count" output="number" to="Step" input="In"/>
"""


def choose(app: Workbench, label: str, item: str) -> None:
    # After a menu, GTK finds the pointer again only when it moves.
    app.hover(app.on_canvas(10, 10))
    app.click(app.module(label), button=3)
    app.find(re.compile(item), "menu item")
    app.press(item[0].lower())


class Nesting(WindowTest):
    def test_embedded(self) -> None:
        path = self.write_itinerary(CHAIN)
        app = self.start(path)

        # A new one is furnished, and each level keeps its view.
        app.press("ctrl+minus")
        place = app.locate(app.module("Fresh"))
        app.click(place, times=2)
        app.module("Inlet")
        app.module("Outlet")
        app.button("Inside Fresh")
        app.press("ctrl+minus", "ctrl+minus")
        inner_place = app.locate(app.module("Inlet"))
        app.click(app.button("Back to test.itn"))
        app.output("Fresh", "Outlet")
        self.assertEqual(app.locate(app.module("Fresh")), place)
        app.press("alt+Down")
        self.assertEqual(app.locate(app.module("Inlet")), inner_place)

        app.press("ctrl+z")
        app.module("Fresh")
        app.window.wait_until_gone("Inside Fresh")
        app.press("Delete")
        app.canvas.wait_until_gone("Fresh")

        app.click(app.module("Pass"))
        app.press("ctrl+g")
        nested = app.module("Nested Itinerary")
        app.canvas.wait_until_gone("Pass")
        app.desktop.xdotool("keydown", "ctrl")
        app.click(nested, times=2)
        app.desktop.xdotool("keyup", "ctrl")
        dialog = wait_for("the properties", lambda: app.root.children()[1:])[0]
        app.wait_for_focus(dialog)
        dialog.find(re.compile("Run in parallel"))
        app.close_dialog(dialog, "Cancel")

        # To a file, but not to the one that it is in, and back.
        choose(app, "Nested Itinerary", "Link")
        app.choose_file("Save as Linked Itinerary", self.folder / "part.itn")
        app.find(re.compile("now links to “part.itn”"), "label")
        self.assertIsNotNone(
            ElementTree.parse(self.folder / "part.itn").find("module[@label='Pass']"))
        choose(app, "Nested Itinerary", "Embed")
        app.find(re.compile("holds its own copy"), "label")
        (self.folder / "part.itn").unlink()

        app.press("ctrl+shift+g")
        app.wire("Count", "number", "Pass", "in")
        app.wire("Pass", "out", "Show", "value")

    def test_linked(self) -> None:
        inner = self.write_itinerary(INNER, "inner.itn")
        app = self.start(self.write_itinerary(OUTER), dark=True)

        app.input("Step", "Spare")
        app.click(app.module("Step"), times=2)
        app.button("Inside Step")
        app.click(app.module("Spare"))
        app.press("Delete")
        app.button("Inside • Step")
        app.screenshot("linked-level")
        self.assertNotIn("outside", app.module("In").description)

        # The history and the ports outside are as they were, until it is saved.
        app.press("alt+Up")
        app.input("Step", "Spare")
        app.button("Undo").wait_for_state("sensitive", False)
        app.press("F5")
        dialog = app.dialog("Save Linked Changes?")
        app.screenshot("save-linked")
        self.assertIn("Spare", inner.read_text())
        app.close_dialog(dialog, "Save and Run")
        app.wait_for_status("Running for")
        app.canvas.wait_until_gone("Step input Spare")
        self.assertNotIn("Spare", inner.read_text())

        app.click(app.module("Step"), times=2)
        app.module("Pass").wait_for_description("Running")
        for name in ("Undo", "Add Note", "Automatic Layout", "Parameters", "Queue Multiple Inputs"):
            self.assertFalse(app.find(name).has_state("sensitive"), name)
        app.click(app.module("Pass"))
        app.press("ctrl+d", "ctrl+x", "ctrl+g", "shift+F5")
        app.wait_for_status("Aborted after")
        app.button("Inside Step")
        app.press("ctrl+z")
        app.module("Spare")

    def test_two_double_clicks_go_two_levels_in(self) -> None:
        level = """<module label="{}" type="nested" x="100" y="100">
                     <itinerary format="1">{}</itinerary>
                   </module>"""
        app = self.start(self.write_itinerary(level.format("Outer", level.format(
            "Inner", '<module label="Count" type="for-each-number" x="100" y="100"/>'))))

        place = app.locate(app.module("Outer"))
        app.click(place, times=2)
        app.module("Inner")
        app.click(place, times=2)
        app.button("Inside Inner")

    def test_containing_itself(self) -> None:
        link = """<module label="{}" type="nested" x="100" y="100">
                    <property name="path">{}</property>
                  </module>"""
        self.write_itinerary(link.format("Back", "test.itn"), "inner.itn")
        app = self.start(self.write_itinerary(link.format("Forth", "inner.itn")))

        app.click(app.module("Forth"), times=2)
        app.click(app.module("Back"))
        app.press("Return")
        app.find(re.compile("“Back” links to “test.itn”.*cannot contain itself"), "label")
        app.button("Inside Forth")
