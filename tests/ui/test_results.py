"""Last values, reuse, Run to Here, stale results, and saving a result."""

import re

from harness import SOURCE, WindowTest, wait_for

STOCK = """
    <module label="Stock" type="read-csv" x="80" y="100">
      <property name="path">stock.csv</property>
    </module>
    <module label="Many" type="filter" x="240" y="100">
      <property name="keep">qty &gt; 1</property>
    </module>
    <module label="Save" type="write-csv" x="400" y="100">
      <property name="path">many.csv</property>
    </module>
    <wire from="Stock" output="table" to="Many" input="table"/>
    <wire from="Many" output="table" to="Save" input="table"/>"""


class Results(WindowTest):
    def test_values_reuse_and_staleness(self) -> None:
        stock = self.write("stock.csv", "item,qty\nbolt,1\nnut,2\nscrew,3\nwasher,4\n")
        written = stock.with_name("many.csv")
        app = self.start(self.write_itinerary(STOCK), trace_leaks=True)

        # An output that has no wire, and no value yet. Running to it leaves the writer alone.
        app.click(app.output("Many", "rejected"))
        app.find("This output has not been computed yet.")
        app.screenshot("no-value")
        app.click(app.button("Run to Here"))
        app.find("1 row, 2 columns")
        self.assertFalse(written.exists())
        self.assertNotIn("Done", app.module("Save").description)

        app.click(app.wire("Stock", "table", "Many", "table"))
        app.find("4 rows, 2 columns")
        app.click(app.output("Many", "table"))
        app.find("3 rows, 2 columns")

        app.set_properties("Many", {"Keep rows where": "qty > 2"})
        app.module("Many").wait_for_description("Out of date")
        app.find(re.compile("^Out of date: "), "label")
        self.assertNotIn("Out of date", app.module("Stock").description)
        app.screenshot("stale")
        app.press("ctrl+z")
        app.module("Many").wait_for_description("Done")
        app.press("ctrl+shift+z")
        app.module("Many").wait_for_description("Out of date")

        app.run()
        app.find("2 rows, 2 columns")
        app.module("Stock").wait_for_description("reused")
        self.assertNotIn("reused", app.module("Many").description)
        self.assertEqual(written.read_text(), "item,qty\nscrew,3\nwasher,4\n")

        self.write("stock.csv", "item,qty\nnail,9\n")
        app.press("F5")
        app.find("1 row, 2 columns")
        self.assertNotIn("reused", app.module("Stock").description)

        app.click(app.find("Save to Visualizations"))
        app.fill(app.find("Name to save under"), "Nails")
        app.screenshot("keep")
        app.press("Return")
        app.find("Saved in the Visualizations tab.")
        app.click(app.find("Visualizations"))
        wait_for("the saved view", lambda: app.window.search("Nails", "list item"))
        app.drag(app.find("Nails", "list item"), app.on_canvas(80, 60))
        app.module("Nails").wait_for_description("Saved View")

    def test_a_saved_model_comes_back(self) -> None:
        app = self.start(SOURCE / "itineraries/train-and-score.itn")
        app.run()
        app.click(app.output("Learn", "model"))
        app.click(app.find("Save to Models"))
        weights = app.find("Result text").text
        self.assertIn("Gentoo", weights)
        app.fill(app.find("Name to save under"), "Birds")
        app.press("Return")
        app.find("Saved in the Models tab.")

        app.new_tab()
        panel = app.find("Resource Panel")
        app.click(panel.find("Models", "push button"))
        app.drag(panel.find("Birds", "list item"), app.on_canvas(200, 100))
        app.module("Birds")
        app.run()
        app.click(app.output("Birds", "model"))
        wait_for("the same weights", lambda: app.find("Result text").text == weights)
