"""The property editor."""

import re
import xml.etree.ElementTree as ElementTree

from harness import WindowTest, wait_for


class Properties(WindowTest):
    def test_fields_pickers_and_faults(self) -> None:
        orders = self.write("orders.csv", "item,unit price\nbolt,2\nnut,9\nwasher,12\n")
        path = self.write_itinerary("""
            <parameter name="least" default="5"/>
            <parameter name="parted" default="comma"/>
            <module label="Orders" type="read-csv" x="100" y="100"/>
            <module label="Keep" type="filter" x="280" y="100"/>
            <module label="Either" type="queue" x="420" y="100"/>
            <module label="Rows" type="table-view" x="560" y="100"/>
            <wire from="Orders" output="table" to="Keep" input="table"/>
            <wire from="Keep" output="table" to="Either" input="in1"/>
            <wire from="Either" output="out" to="Rows" input="table"/>""")
        app = self.start(path)
        app.module("Orders").wait_for_description("File: ")

        dialog = app.open_properties("Orders")
        app.click(dialog.find("Choose a file", "push button"))
        app.choose_file("Choose a File", orders)
        app.wait_for_focus(dialog)
        app.screenshot("properties")
        app.click(dialog.find("Type a ${parameter} for “Separator”"))
        separator = dialog.find("Separator", "text")
        app.fill(separator, "${party}")
        separator.wait_for_description("party")
        app.fill(separator, "${parted}")
        app.fill(dialog.find("Label", "text"), "Keep")
        app.press("Return")
        dialog.find(re.compile('"Keep"'), "label")
        app.fill(dialog.find("Label", "text"), "Stock")
        app.close_dialog(dialog, "Apply")

        dialog = app.open_properties("Keep")
        formula = dialog.find("Keep rows where", "text")
        app.fill(formula, "itme = 'nut'")
        dialog.find(re.compile('itme.*"item"'), "label")
        app.fill(formula, "")
        app.click(dialog.find(re.compile("^Pick a column")))
        dialog.find("Search columns")
        dialog.find("unit price", "label")
        app.screenshot("column-picker")
        app.desktop.type("price")
        app.press("Return")
        wait_for("the column in the formula", lambda: formula.text == '"unit price"')
        app.desktop.type(" > ${least}")
        wait_for("a sound formula", lambda: formula.text.endswith("}") and not formula.description)
        app.close_dialog(dialog, "Apply")

        # Cancel changes nothing.
        dialog = app.open_properties("Keep")
        app.fill(dialog.find("Keep rows where", "text"), "false")
        app.close_dialog(dialog, "Cancel")
        dialog = app.open_properties("Either")
        app.click(dialog.find("Take inputs in turn", "check box"))
        app.close_dialog(dialog, "Apply")

        app.run()
        app.find("2 rows, 2 columns")
        app.press("ctrl+s")
        app.desktop.wait_for_window("test.itn")
        saved = {(module.get("label"), each.get("name")): each.text
                 for module in ElementTree.parse(path).iter("module") for each in module}
        self.assertEqual(saved["Stock", "path"], "orders.csv")
        self.assertEqual(saved["Keep", "keep"], '"unit price" > ${least}')
        self.assertEqual(saved["Stock", "separator"], "${parted}")
        self.assertEqual(saved["Either", "ordered"], "true")
