"""The tool bar, the clipboard, export, and asking for one module's result."""

import re
import subprocess

from harness import WindowTest, wait_for

TANGLE = """
<module label="Count" type="for-each-number" x="420" y="240">
  <property name="to">3</property>
</module>
<module label="Pass" type="copy" x="260" y="100"/>
<module label="Show" type="text-view" x="100" y="240"/>
<note x="80" y="340" width="240" height="60">Counts to three</note>
<wire from="Count" output="number" to="Pass" input="in"/>
<wire from="Pass" output="out" to="Show" input="value"/>
"""


class Page(WindowTest):
    def test_tools_and_export(self) -> None:
        app = self.start(self.write_itinerary(TANGLE))
        app.resize(1280, 720)

        app.click(app.find("Automatic Layout"))
        wait_for("left to right", lambda: app.locate(app.module("Count")).x <
                 app.locate(app.module("Pass")).x < app.locate(app.module("Show")).x)

        connect = app.find("Connect")
        for tool, made in (("Queue Multiple Inputs", "Queue"),
                           ("Generate Multiple Outputs", "Share")):
            app.click(app.find(tool))
            connect.wait_for_state("pressed", False)
            start = app.locate(app.output("Pass", "out"))
            app.drag(start, start.shifted(40, -90))
            app.module(made)
            connect.wait_for_state("pressed")
            app.press("ctrl+z")
        app.click(app.find("Show Grid"))
        app.click(app.module("Pass"))
        app.screenshot("tool-bar")

        app.click(app.find("Parameters"))
        dialog = wait_for("the parameters", lambda: app.root.children()[1:])[0]
        app.wait_for_focus(dialog)
        app.close_dialog(dialog, "Cancel")

        app.press("ctrl+shift+e")
        app.choose_file("Export as PNG, SVG or PDF", self.folder / "picture.png")
        app.find("Exported “picture.png”.", "label")
        self.assertEqual(subprocess.check_output(
            ["identify", "-format", "%m %[hex:p{0,0}]", self.folder / "picture.png"]),
            b"PNG FFFFFF")

        app.click(app.find("Add Note"))
        app.desktop.type("Fresh words")
        app.click(app.module("Count"))
        app.canvas.find(re.compile("Fresh words"))

    def test_clipboard(self) -> None:
        app = self.start(self.write_itinerary(TANGLE))

        app.click(app.module("Pass"))
        app.press("ctrl+c")
        spot = app.on_canvas(90, 70)
        app.hover(spot)
        app.press("ctrl+v")
        landed = app.locate(app.module("Pass 2"))
        self.assertLess(abs(landed.x - spot.x) + abs(landed.y - spot.y), 80)
        app.press("ctrl+d")
        app.module("Pass 3")

        # In a text field, the same keys are the field's.
        app.fill(app.palette_search, "words")
        app.press("ctrl+a", "ctrl+x", "ctrl+v", "ctrl+v")
        wait_for("the pasted text", lambda: app.palette_search.text == "wordswords")
        app.click(app.module("Pass 3"))
        app.press("ctrl+v")
        app.find("The clipboard holds no modules or notes.", "label")

        app.press("ctrl+a", "ctrl+x")
        app.canvas.wait_until_gone("Count")
        app.new_tab()
        app.press("ctrl+v")
        app.wire("Count", "number", "Pass", "in")
        app.canvas.find(re.compile("Counts to three"))

    def test_one_result(self) -> None:
        app = self.start(self.write_itinerary(TANGLE))

        place = app.locate(app.module("Count"))
        app.click(app.output("Count", "number"))
        app.find("Modules with results")
        self.assertEqual(app.locate(app.module("Count")), place)

        app.click(app.module("Pass"))
        app.press("ctrl+F5")
        app.module("Pass").wait_for_description("Done")
        wait_for("the last value", lambda: app.find("Result text").text == "3")
        self.assertNotIn("Done", app.module("Show").description)
        app.screenshot("run-to-here")

        app.click(app.button("Log"))
        app.find(re.compile("Run to Pass started"))
