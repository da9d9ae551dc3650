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
        self.assertEqual(dialog.find("File", "text").text, "orders.csv")
        app.click(dialog.find("Use a parameter for “Separator”"))
        dialog.find("parted", "label")
        app.press("Down", "Return")
        separator = dialog.find("Separator", "text")
        self.assertEqual(separator.text, "${parted}")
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
        app.pick_column(dialog, "Keep rows where", "unit price")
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

    def test_list_of_columns(self) -> None:
        self.write("orders.csv", 'item,"size, cm",weight\nbolt,2,3\nnut,9,4\n')
        app = self.start(self.write_itinerary("""
            <module label="Orders" type="read-csv" x="100" y="100">
              <property name="path">orders.csv</property>
            </module>
            <module label="Learn" type="logistic-regression" x="280" y="100"/>
            <wire from="Orders" output="table" to="Learn" input="table"/>"""), dark=True)
        app.module("Learn").wait_for_description("Target: ")
        dialog = app.open_properties("Learn")
        self.assertIsNone(dialog.search("Most iterations"))
        app.pick_column(dialog, "Features", "item", "size, cm", "weight", "item")
        wait_for("the list", lambda: dialog.find("Features", "text").text == '"size, cm", weight')
        app.screenshot("column-picker")
        app.press("Escape")

        app.click(dialog.find("Advanced", "label"))
        iterations = dialog.find("Most iterations", "text")
        app.fill(iterations, "many")
        iterations.wait_for_description("many")
        app.screenshot("advanced")
        app.press("Escape")
        app.desktop.wait_for_window("test.itn")
