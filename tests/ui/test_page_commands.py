"""Commands of a page that depend on the focus, on a file's name, or on a question."""

import re

from harness import WindowTest, wait_for

CHAIN = """
<module label="Count" type="for-each-number" x="100" y="100">
  <property name="to">3</property>
</module>
<module label="Pass" type="copy" x="280" y="100"/>
<module label="Show" type="text-view" x="460" y="100"/>
<wire from="Count" output="number" to="Pass" input="in"/>
<wire from="Pass" output="out" to="Show" input="value"/>
"""
INNER = """
<module label="In" type="inlet" x="100" y="100"/>
<module label="Learn" type="logistic-regression" x="280" y="100"/>
<wire from="In" output="out" to="Learn" input="table"/>
"""
OUTER = """
<module label="Orders" type="read-csv" x="100" y="100">
  <property name="path">orders.csv</property>
</module>
<module label="Step" type="nested" x="280" y="100">
  <property name="path">inner.itn</property>
</module>
<wire from="Orders" output="table" to="Step" input="In"/>
"""
EXPORT = "Export as PNG, SVG or PDF"


class Commands(WindowTest):
    def test_duplicate_and_results(self) -> None:
        app = self.start(self.write_itinerary(CHAIN))

        # Each run opens Results, though a value that was inspected stays in its list.
        app.run()
        app.click(app.output("Pass", "out"))
        app.find("Modules with results")
        app.click(app.button("Results"))
        app.window.wait_until_gone("Modules with results")
        app.run()
        app.find("Modules with results")

        app.click(app.module("Pass"))
        app.fill(app.palette_search, "words")
        app.press("ctrl+d")
        app.click(app.module("Count"))
        self.assertIsNone(app.canvas.search("Pass 2"))
        app.press("ctrl+d")
        app.module("Count 2")

    def test_bare_names(self) -> None:
        app = self.start(self.write_itinerary(CHAIN))

        app.press("ctrl+shift+e")
        app.choose_file(EXPORT, self.folder / "picture")
        app.find("Exported “picture.png”.", "label")
        self.assertTrue((self.folder / "picture.png").read_bytes().startswith(b"\x89PNG"))

        # The chooser has not asked about replacing this one.
        taken = self.write("taken.png", "precious")
        app.press("ctrl+shift+e")
        app.choose_file(EXPORT, self.folder / "taken")
        app.find(re.compile("“taken.png” exists"), "label")
        self.assertEqual(taken.read_text(), "precious")

        app.click(app.module("Pass"))
        app.press("ctrl+g")
        app.click(app.module("Nested Itinerary"), button=3)
        app.find(re.compile("Link"), "menu item")
        app.press("l")
        app.choose_file("Save as Linked Itinerary", self.folder / "part")
        app.find(re.compile("now links to “part.itn”"), "label")
        self.assertIn('label="Pass"', (self.folder / "part.itn").read_text())

    def test_linked_columns_then_save_and_run(self) -> None:
        self.write("orders.csv", "item,weight\nbolt,3\nnut,4\nbolt,5\nnut,9\n")
        inner = self.write_itinerary(INNER, "inner.itn")
        app = self.start(self.write_itinerary(OUTER))

        app.click(app.module("Step"), times=2)
        app.button("Inside Step")
        app.click(app.module("Learn"))
        app.press("Return")
        dialog = app.dialog("Properties")
        app.pick_column(dialog, "Target", "item")
        wait_for("the column", lambda: dialog.find("Target", "text").text == "item")
        app.close_dialog(dialog, "Apply")
        self.write_itinerary(INNER + "<!-- From elsewhere. -->", "inner.itn")

        def save_and_run(answer: str) -> None:
            app.press("F5")
            app.click(app.dialog("Save Linked Changes?").find("Save and Run", "push button"))
            app.close_dialog(app.dialog("Replace the File?"), answer)

        # What was cancelled does not come back with a later save.
        save_and_run("Cancel")
        app.press("ctrl+s")
        app.close_dialog(app.dialog("Replace the File?"), "Replace")
        app.button("Inside Step")
        app.click(app.module("Learn"))
        self.assertIsNone(app.window.search(re.compile("^(Running for|Done in)"), "label"))

        app.press("Right")
        app.button("Inside • Step")
        self.write_itinerary(INNER + "<!-- From elsewhere again. -->", "inner.itn")
        save_and_run("Replace")
        app.wait_for_status("Done in")
        self.assertIn("item", inner.read_text())
