"""The editors of formulas, rows, parameters and nested itineraries."""

import re
import xml.etree.ElementTree as ElementTree
from pathlib import Path
from typing import Optional

from harness import Element, WindowTest, Workbench, wait_for

ORDERS = "item,zip,unit price\nbolt,1001,2\nnut,2002,9\nwasher,-1,12\n"

READER = """
    <module label="Orders" type="read-csv" x="100" y="100">
      <property name="path">orders.csv</property>
    </module>"""

INNER = """
    <parameter name="least" default="5"/>
    <module label="in" type="inlet" x="100" y="100"></module>
    <module label="Keep" type="filter" x="260" y="100">
      <property name="keep">zip > ${least}</property>
    </module>
    <module label="out" type="outlet" x="420" y="100"/>
    <wire from="in" output="out" to="Keep" input="table"/>
    <wire from="Keep" output="table" to="out" input="in"/>"""


def read_texts(path: Path) -> dict[tuple[Optional[str], Optional[str]], str]:
    """By label and property; a parameter's default is under the label None."""
    tree = ElementTree.parse(path)
    texts = {(module.get("label"), each.get("name")): each.text or ""
             for module in tree.iter("module") for each in module.findall("property")}
    return texts | {(None, each.get("name")): each.get("default", "")
                    for each in tree.findall("parameter")}


class Editors(WindowTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("orders.csv", ORDERS)

    def test_where_the_keyboard_goes(self) -> None:
        (self.folder / "orders.csv").write_bytes(b"item,zip\ncaf\xe9,1001\n")
        path = self.write_itinerary(READER + """
            <module label="Twice" type="compute" x="280" y="100"/>
            <wire from="Orders" output="table" to="Twice" input="table"/>""")
        app = self.start(path)
        app.resize(1280, 720)

        # To the property that a reader's fault names.
        dialog = app.open_properties("Orders")
        encoding = dialog.find("Encoding", "text")
        wait_for("its text to be selected", encoding.accessible.queryText().getNSelections)
        app.screenshot("property-at-fault")
        app.desktop.type("windows-1252")
        app.close_dialog(dialog, "Apply")

        # To a formula before the buttons beside it.
        dialog = app.open_properties("Twice")
        app.fill(dialog.find("Column name", "text"), "twice")
        app.press("Tab", "Tab")
        app.desktop.type("zip * 2")
        app.close_dialog(dialog, "Apply")
        app.press("ctrl+s")
        wait_for("the save", lambda: read_texts(path).get(("Twice", "formula")) == "zip * 2")
        self.assertEqual(read_texts(path)["Orders", "encoding"], "windows-1252")

    def save(self, app: Workbench, path: Path) -> dict[tuple[Optional[str], Optional[str]], str]:
        app.wait_for_focus(app.window)
        app.press("ctrl+s")
        app.wait_for_title(path.name)
        return read_texts(path)

    def expect(self, field: Element, text: str) -> None:
        wait_for(f"{text!r} in {field.name!r}", lambda: field.text == text)

    def test_formula_and_parameters(self) -> None:
        path = self.write_itinerary(READER + """
            <parameter name="wanted" default="nut"/>
            <parameter name="spare" default="${wanted}s"/>
            <module label="Keep" type="filter" x="280" y="100"/>
            <wire from="Orders" output="table" to="Keep" input="table"/>""")
        app = self.start(path)
        app.module("Keep").wait_for_description("empty")
        dialog = app.open_properties("Keep")
        formula = dialog.find("Keep rows where", "text")
        dialog.find("keep", "label")

        # Escape closes only the list, and Enter only chooses from it.
        app.press("ctrl+space")
        dialog.find("unit price", "label")
        app.screenshot("completion")
        app.press("Escape")
        dialog.wait_until_gone("unit price", "label")
        app.press("ctrl+space")
        app.desktop.type("coal")
        app.press("Return")
        app.desktop.type("un")
        app.press("ctrl+space", "Tab")
        app.desktop.type(", 0) > 8 and itme = '${w")
        app.press("ctrl+space", "Return", "apostrophe")
        self.expect(formula, "coalesce(\"unit price\", 0) > 8 and itme = '${wanted}'")
        formula.wait_for_description('position 35.*"itme"')
        app.screenshot("formula")
        app.press("Tab")
        formula.wait_for_state("focused", False)

        app.fill(formula, "item = '${wanted}' and zip > 8")
        app.press("shift+Left")
        app.click(dialog.find("Use a parameter for “Keep rows where”"))
        dialog.find("Its default is 8")
        app.screenshot("parameter-menu")
        app.desktop.type("least")
        app.press("Return")
        self.expect(formula, "item = '${wanted}' and zip > ${least}")
        self.assertEqual(formula.description, "")
        app.press("Return")
        made = self.save(app, path)
        self.assertEqual(made[None, "least"], "8")
        app.press("ctrl+z")
        saved = self.save(app, path)
        self.assertEqual((saved["Keep", "keep"], (None, "least") in saved), ("", False))
        app.press("ctrl+shift+z", "ctrl+shift+p")

        dialog = app.dialog("Parameters")
        dialog.find("Name of “wanted”").wait_for_description(r"Used by \$\{spare\}, Keep")
        app.screenshot("parameters")
        app.click(dialog.find("Remove “least”"))
        app.dialog("Remove a Parameter in Use?")
        app.press("Escape")
        app.wait_for_focus(dialog)
        app.click(dialog.find("Add a parameter"))
        app.desktop.type("least\t1")
        app.press("Return")
        dialog.find(re.compile('"least" already'), "label")
        app.desktop.type("most")
        # Two names are swapped.
        wanted, least = dialog.find("Name of “wanted”"), dialog.find("Name of “least”")
        app.fill(wanted, "least")
        app.fill(least, "wanted")
        app.fill(dialog.find("Description", "text"), "Nuts")
        app.press("Return")
        saved = self.save(app, path)
        self.assertEqual(saved["Keep", "keep"], "item = '${least}' and zip > ${wanted}")
        self.assertEqual([saved[None, name] for name in ("least", "wanted", "spare", "most")],
                         ["nut", "8", "${least}s", "1"])
        self.assertIn("Nuts", path.read_text())
        app.press("ctrl+z")
        self.assertEqual(self.save(app, path), made)

    def test_rows(self) -> None:
        self.write("orders.csv", ORDERS.split("\n", 1)[1])
        path = self.write_itinerary(READER)
        app = self.start(path, dark=True)
        app.resize(1280, 720)
        dialog = app.open_properties("Orders")
        for name in ("zip", "spare", "item"):
            app.click(dialog.find("Add to “Column names”"))
            app.desktop.type(name)
            if name == "spare":
                dialog.find(re.compile('has 3 columns, but "names" lists 2'), "label")
                self.assertLess(dialog.get_area()[3], 720)
                app.screenshot("reader-fault")
        app.click(dialog.find("Column names, row 2: remove"))
        app.click(dialog.find("Column names, row 2: move up"))
        app.click(dialog.find("Edit “Column names” as text"))
        names = dialog.find("Column names", "text")
        self.expect(names, "item, zip")
        app.fill(names, "item, zip, unit price")

        # The names that were just given are offered, each with the type that was found.
        app.click(dialog.find("Add to “Column types”"))
        dialog.find("unit price", "label")
        app.screenshot("row-picker")
        app.desktop.type("zi")
        app.press("Return")
        self.expect(dialog.find("Column types, row 1: name"), "zip")
        app.press("space")
        app.press("Down", "Return")
        app.click(dialog.find("Edit “Column names” as text"))
        dialog.find("Column names, row 3: value")
        app.screenshot("rows")
        app.close_dialog(dialog, "Apply")
        saved = self.save(app, path)
        self.assertEqual((saved["Orders", "names"], saved["Orders", "types"]),
                         ("item, zip, unit price", "zip: real"))

    def test_thousands_of_columns(self) -> None:
        names = [f"measurement_{number}" for number in range(5000)]
        self.write("orders.csv", ",".join(names) + "\n" + ",".join(["1"] * 5000) + "\n")
        path = self.write_itinerary(READER + """
            <module label="Learn" type="logistic-regression" x="280" y="100"/>
            <wire from="Orders" output="table" to="Learn" input="table"/>""")
        app = self.start(path)
        app.module("Learn").wait_for_description("Target: ")
        dialog = app.open_properties("Learn")
        app.click(dialog.find("Pick a column for “Features”"))
        dialog.find("0 chosen")
        app.press("Tab", "space")
        dialog.find("5000 chosen")
        app.press("shift+Tab")
        app.desktop.type("_4999")
        app.press("Return")
        dialog.find("4999 chosen")
        app.press("Escape")
        app.close_dialog(dialog, "Apply")
        self.assertEqual(self.save(app, path)["Learn", "features"], ", ".join(names[:-1]))

    def test_all_properties(self) -> None:
        linked = self.write_itinerary(INNER, "linked.itn")
        path = self.write_itinerary(READER + """
            <module label="Loop" type="nested" x="280" y="100"><itinerary>
              <parameter name="factor" default="2"/>
              <module label="in" type="inlet"></module>
              <module label="Twice" type="compute"><property name="name">twice</property>
                <property name="formula">zip * ${factor}</property></module>
              <module label="Part" type="nested">
                <property name="path">linked.itn</property></module>
              <wire from="in" output="out" to="Twice" input="table"/>
              <wire from="Twice" output="table" to="Part" input="in"/>
            </itinerary></module>
            <wire from="Orders" output="table" to="Loop" input="in"/>""")
        app = self.start(path, dark=True)
        app.desktop.xdotool("keydown", "ctrl")
        app.click(app.module("Loop"), times=2)
        app.desktop.xdotool("keyup", "ctrl")
        dialog = app.dialog("All Properties")
        parallel = dialog.find("Run in parallel", "check box")
        parallel.wait_for_state("focused")
        app.click(parallel)
        app.click(dialog.find("Add to “Parameters”"))
        dialog.find("factor", "label")
        app.press("Return", "3")
        app.screenshot("all-properties")

        # A module of the linked file sees the column that is computed before it.
        dialog.find(re.compile("in linked.itn. Apply saves"), "label")
        formula = dialog.find("Keep rows where", "text")
        for _ in range(60):
            if formula.has_state("focused"):
                break
            app.press("Tab")
        app.press("ctrl+a")
        app.desktop.type("twi")
        app.press("ctrl+space", "Return")
        app.desktop.type(" > ${least}")
        self.expect(formula, "twice > ${least}")
        app.screenshot("all-properties-linked")

        link = dialog.find("Linked file", "text")
        app.fill(link, path.name)
        app.press("Return")
        dialog.find(re.compile("test.itn would contain itself"), "label")
        app.fill(link, linked.name)

        # What someone else has saved meanwhile is not overwritten.
        self.write_itinerary(INNER.replace('"5"', '"6"'), "linked.itn")
        app.press("Return")
        dialog.find(re.compile("changed by something else"), "label")
        self.assertEqual(read_texts(linked)[None, "least"], "6")
        self.write_itinerary(INNER, "linked.itn")
        app.press("Return")
        saved = self.save(app, path)
        self.assertEqual((saved["Loop", "parallel"], saved["Loop", "parameters"]),
                         ("true", "factor: 3"))
        self.assertEqual(read_texts(linked)["Keep", "keep"], "twice > ${least}")
        app.press("ctrl+z")
        saved = self.save(app, path)
        self.assertEqual((saved["Loop", "parallel"], saved["Loop", "parameters"]), ("false", ""))
