"""Running, pausing, aborting and failing, and what is shown meanwhile."""

import re

from harness import WindowTest, wait_for


class Running(WindowTest):
    def test_pause_resume_and_abort(self) -> None:
        app = self.start(self.write_itinerary("""
            <module label="Count" type="for-each-number" x="100" y="100">
              <property name="to">1000000000000</property>
            </module>
            <module label="Pass" type="copy" x="280" y="100"/>
            <module label="Few" type="for-each-number" x="100" y="260">
              <property name="to">3</property>
            </module>
            <module label="Show" type="text-view" x="280" y="260"/>
            <wire from="Count" output="number" to="Pass" input="in"/>
            <wire from="Few" output="number" to="Show" input="value"/>"""))
        pause, abort = app.button("Pause"), app.button("Abort")
        self.assertFalse(pause.has_state("sensitive") or abort.has_state("sensitive"))

        app.run("Running for")
        count = app.module("Count")
        count.wait_for_description("Running")
        app.module("Show").wait_for_description("Done")
        app.find("3 of 3")
        app.click(app.button("Previous Value"))
        app.find("2 of 3")
        self.assertEqual(app.find("Result text").text, "2")
        app.click(count, times=2)
        app.find(re.compile("is running"), "label")
        self.assertEqual(len(app.root.children()), 1)
        app.screenshot("running")

        app.click(pause)
        paused = app.wait_for_status("Paused after").name
        count.wait_for_description("Paused")
        app.screenshot("paused")
        app.find(paused)
        app.click(app.button("Resume"))
        app.wait_for_status("Running for")

        app.click(abort)
        app.wait_for_status("Aborted after")
        count.wait_for_description("Stopped")
        app.find("Incomplete: the run was aborted.")

        # Quitting in mid-run asks, and then ends cleanly.
        app.press("F5")
        app.wait_for_status("Running for")

    def test_failure_leaves_no_old_result(self) -> None:
        self.write("stock.csv", "qty,day\n1,04.07.2022\n2,02.08.2022\n")
        app = self.start(self.write_itinerary("""
            <module label="Stock" type="read-csv" x="100" y="100">
              <property name="path">stock.csv</property>
              <property name="types">qty: integer</property>
            </module>
            <module label="Rows" type="table-view" x="300" y="100"/>
            <wire from="Stock" output="table" to="Rows" input="table"/>"""))
        app.run()
        app.find("2 rows, 2 columns")
        app.click(app.button("Log"))
        app.find(re.compile("^Stock: .*day"), "label")
        app.screenshot("log")

        self.write("stock.csv", "qty,day\n" + "1,\n" * 30000 + "2.75,\n")
        app.run("Failed after")
        app.module("Stock").wait_for_description(r"Failed\n.*line 30002")
        app.find(re.compile("^Stock: .*line 30002"), "label")
        app.screenshot("failure")
        app.click(app.button("Results"))
        app.find("The run ended before it showed anything.")
        self.assertIsNone(app.window.search("Result table"))

        dialog = app.open_properties("Stock")
        app.click(dialog.find("Column types, row 1: remove"))
        app.close_dialog(dialog, "Apply")
        app.run()
        app.find("30,001 rows, 2 columns")
        app.press("ctrl+z")
        app.find(re.compile("^Out of date"))
        wait_for("the marks of the run to go", lambda: "Done" not in app.module("Rows").description)
