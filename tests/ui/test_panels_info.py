"""Component Info, the Legend, the Problems list, the Log and the quick-add search."""

import re

from harness import Element, WindowTest, wait_for


def labels(of: Element) -> list[str]:
    return [each.name for each in of.walk() if each.role == "label"]


class Info(WindowTest):
    def test_component_info_and_quick_add(self) -> None:
        self.write("wide.csv", ",".join(f"c{i}" for i in range(5000)) + "\n" +
                   ",".join(["1"] * 5000) + "\n")
        app = self.start(self.write("test.itn", """
          <itinerary format="1" name="Wide &lt;b&gt;" description="Looks at many columns.">
            <parameter name="file" default="wide.csv"/>
            <module label="Wide" type="read-csv" x="60" y="80">
              <property name="path">${file}</property>
            </module>
            <module label="Rows" type="table-view" x="300" y="80"/>
            <module label="Count" type="for-each-number" x="60" y="220"/>
            <module label="Show" type="text-view" x="300" y="220"/>
            <module label="Spare" type="for-each-number" x="480" y="80"/>
            <wire from="Wide" output="table" to="Rows" input="table" name="all of it"/>
            <wire from="Count" output="number" to="Show" input="value"/>
          </itinerary>"""))
        app.resize(1280, 720)
        info = app.find("Component Info", "scroll pane")

        def expect(*texts: str) -> None:
            wait_for(f"{texts} in the pane", lambda: set(texts) <= set(labels(info)))

        expect("Wide <b>", "5 modules, 2 wires", "Looks at many columns.", "file", "wide.csv")
        app.click(app.find("Legend", "label"))
        app.find("classifier", "label").wait_for_description("Pentagon. A kind of model.")
        app.screenshot("info-itinerary")
        app.click(app.find("Legend", "label"))

        app.click(app.module("Wide"))
        expect("Wide", "Read CSV", "${file}", "path, optional", "5,000 columns", "c0", "integer")
        app.screenshot("info-module")
        self.assertLess(len(labels(info)), 100)

        app.click(app.wire("Wide", "table", "Rows", "table"))
        expect("all of it", "Wide (table)", "Rows (table)", "one value", "4,988 more…")
        app.screenshot("info-wire")
        app.wire("Wide", "table", "Rows", "table").wait_for_description(
            r"(?s)\n5,000 columns\n.*\nand 4,990 more$")
        app.fill(info.find("Find a column"), "4999")
        expect("c4999")
        self.assertNotIn("c0", labels(info))
        app.click(app.button("Results"))
        app.click(app.wire("Count", "number", "Show", "value"))
        expect("number", "many values")
        app.press("ctrl+a")
        info.find(re.compile("^5 modules"))
        expect("Selection")

        # A number fits no table's input, and the arrows move among what is left.
        app.click(app.button("Results"))
        app.click(app.on_canvas(30, 100))
        expect("Wide <b>")
        app.drag(app.output("Spare", "number"), app.locate(app.module("Spare")).shifted(40, 110))
        matches = app.find("Matching modules")
        matches.find("Text View", "list item")
        self.assertIsNone(matches.search("Filter Rows"))
        app.screenshot("quick-add")
        app.desktop.type("table view")
        wait_for("the search", lambda: matches.search("Queue") is None)
        self.assertIsNone(matches.search("Table View"))
        app.press("Escape")
        app.window.wait_until_gone("Matching modules")
        app.desktop.type("score")
        search = app.find("Module to add")
        search.wait_for_description("^Score$")
        app.press("Down")
        search.wait_for_description("^Predict$")
        app.press("Return")
        app.module("Predict")

    def test_a_file_that_cannot_be_read_offers_its_properties(self) -> None:
        (self.folder / "shops.csv").write_bytes("café,qty\nnorth,1\n".encode("windows-1252"))
        app = self.start(self.write_itinerary("""
            <module label="Box" type="nested" x="100" y="100">
              <itinerary format="1">
                <module label="Shops" type="read-csv" x="100" y="100">
                  <property name="path">shops.csv</property>
                </module>
                <module label="Rows" type="table-view" x="300" y="100"/>
              </itinerary>
            </module>"""))
        problems = app.find("Problems found")
        self.assertIsNone(problems.find(re.compile("needs a wire")).search("Properties…"))
        app.click(problems.find(re.compile("not UTF-8")).find("Properties…", "push button"))
        dialog = app.dialog("Properties")
        self.assertEqual(dialog.find("Label", "text").text, "Shops")
        app.close_dialog(dialog, "Cancel")

    def test_problems_and_log(self) -> None:
        self.write("stock.csv", "qty,day\n1,04.07.2022\n2,02.08.2022\n")
        app = self.start(self.write_itinerary("""
            <module label="Box" type="nested" x="100" y="100">
              <itinerary format="1">
                <module label="Stock" type="read-csv" x="100" y="100">
                  <property name="path">stock.csv</property>
                </module>
                <module label="Rows" type="table-view" x="300" y="100"/>
                <module label="Count" type="for-each-number" x="100" y="240"/>
                <module label="Wrong" type="table-view" x="300" y="240"/>
                <wire from="Stock" output="table" to="Rows" input="table"/>
                <wire from="Count" output="number" to="Wrong" input="table"/>
              </itinerary>
            </module>"""), dark=True)
        problems = app.find("Problems found")
        row = problems.find(re.compile("The wire from Count"), "list item")
        app.screenshot("problems")
        app.click(row)
        app.wire("Count", "number", "Wrong", "table").wait_for_state("selected")
        app.click(problems.find("Remove Wire", "push button"))
        app.canvas.wait_until_gone(re.compile("^Wire from Count"))
        app.click(problems.find(re.compile("^Box/Wrong"), "list item"))
        app.module("Wrong").wait_for_state("selected")
        app.click(app.module("Wrong"))
        app.press("Delete", "alt+Up")
        app.module("Box")

        app.run()
        app.click(app.button("Log"))
        entries = app.find("Log entries")
        entries.find(re.compile("^Done in"), "label")
        app.screenshot("log")
        app.click(entries.find(re.compile("^Box/Stock: .*day"), "label"))
        app.module("Stock").wait_for_state("selected")

        app.click(app.button("Copy Log"))
        app.press("ctrl+f", "ctrl+v")
        wait_for("the copy", lambda: re.search(r"\d\d:\d\d:\d\d\tNotice\tBox/Stock: ",
                                               app.palette_search.text))
        app.click(app.button("Clear Log"))
        app.find("Nothing Logged")
