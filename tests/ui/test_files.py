"""Opening, saving and closing, with sound files and faulty ones."""

import re

from harness import WindowTest


class Files(WindowTest):
    def test_faulty_file_opens_and_names_its_faults(self) -> None:
        path = self.write_itinerary("""
            <module label="Numbers" type="for-each-number" x="100" y="100"/>
            <module label="Show" type="text-view" x="320" y="100"/>
            <module label="Rows" type="table-view" x="320" y="260"/>
            <module label="Future" type="time-machine" x="540" y="100">
              <property name="year">1985</property>
            </module>
            <wire from="Numbers" output="number" to="Show" input="value"/>
            <wire from="Ghost" output="table" to="Rows" input="table"/>""")
        app = self.start(path)

        app.wire("Numbers", "number", "Show", "value")
        app.module("Future").wait_for_description("Unknown: time-machine")
        app.find(re.compile("(?i)wire.*Ghost.*Rows"), "label")
        app.click(app.button("Run"))
        app.find(re.compile("cannot run"), "label")
        app.screenshot("faulty-file")

        app.click(app.button("Remove Wire"))
        app.window.wait_until_gone(re.compile("Ghost"))
        app.press("ctrl+s")
        app.desktop.wait_for_window("test.itn")
        self.assertNotIn("Ghost", path.read_text())
        self.assertIn('<property name="year">1985</property>', path.read_text())

    def test_malformed_file_then_open_edit_and_close(self) -> None:
        bad = self.write("<i>bad & worse.itn", '<itinerary format="1">\n\n<module </itinerary>\n')
        good = self.write_itinerary('<module label="Show" type="text-view" x="0" y="0"/>')
        app = self.start(bad, dark=True)
        app.find(re.compile(r"<i>bad & worse\.itn:3: "), "label")
        app.screenshot("malformed-file")

        app.click(app.button("Open"))
        app.choose_file("Open Itinerary", good)
        app.desktop.wait_for_window("test.itn")
        app.click(app.palette.find("Read CSV", "list item"), times=2)
        app.desktop.wait_for_window("• test.itn")

        app.press("ctrl+w")
        app.close_dialog(app.dialog("Save Changes?"), "Cancel")
        self.assertNotIn('type="read-csv"', good.read_text())
        app.press("ctrl+w")
        question = app.dialog("Save Changes?")
        app.screenshot("save-changes")
        app.desktop.click(app.locate(question.find("Save", "push button")))
        app.wait_for_title("Itinera")
        self.assertIn('type="read-csv"', good.read_text())
