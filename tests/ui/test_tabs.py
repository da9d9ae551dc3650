"""The start page, tabs, examples, and the questions that closing asks."""

import re
from pathlib import Path

from harness import SOURCE, WindowTest, wait_for
from harness.drawing import offer_files

SHOW = '<module label="{}" type="text-view" x="100" y="100"/>'
ENDLESS = """
    <module label="Numbers" type="for-each-number" x="100" y="100">
      <property name="to">1000000000000</property>
    </module>
    <module label="Pass" type="copy" x="320" y="100"/>
    <wire from="Numbers" output="number" to="Pass" input="in"/>"""


def read_tree(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Tabs(WindowTest):
    def test_example_runs_and_is_saved_elsewhere(self) -> None:
        shipped = read_tree(SOURCE / "itineraries")
        app = self.start(empty_tab=False)
        app.wait_for_title("Itinera")
        app.screenshot("start-page")
        app.button("Reuse an itinerary")
        self.assertIsNone(app.window.search("Learn and score"), "a part cannot be run")
        app.click(app.button("Train and score"))
        app.wait_for_title("train-and-score.itn")
        app.run()
        self.assertIn("prediction", (self.library / "output/predictions.csv").read_text())

        app.press("F10")
        app.find("Save a Copy to My Itineraries")
        app.screenshot("main-menu")
        app.press("m")
        app.find("Saved “train-and-score.itn” to My Itineraries", "label")
        self.assertIn("113 of 114",
                      self.run_command("run", self.library / "itineraries/train-and-score.itn"))

        app.press("ctrl+s")
        app.choose_file("Save Itinerary", self.folder / "mine")
        app.wait_for_title("mine.itn")
        self.assertIn("113 of 114", self.run_command("run", self.folder / "mine.itn"))
        self.assertEqual(read_tree(SOURCE / "itineraries"), shipped)

        app.press("ctrl+w")
        app.wait_for_title("Itinera")
        app.click(app.find("Recent files").find("mine.itn", "list item"))
        app.wait_for_title("mine.itn")

    def test_a_message_goes_with_its_tab(self) -> None:
        app = self.start(self.write_itinerary(SHOW.format("Alone")))
        app.find(re.compile("needs a wire"), "label")
        app.press("F5")
        refusal = app.find(re.compile("cannot run until"), "label").name
        app.press("ctrl+w")
        app.wait_for_title("Itinera")
        self.assertIsNone(app.window.search(refusal))

    def test_tabs_and_closing(self) -> None:
        first = self.write_itinerary(SHOW.format("One"), "first.itn")
        second = self.write_itinerary(ENDLESS, "second & <b>.itn")
        (self.folder / "link.itn").symlink_to(first)
        app = self.start(first, second, self.folder / "link.itn")

        app.wait_for_title("first.itn")
        app.click(app.module("One"))
        for keys in ("e", "d"), ("t", "Escape"):
            app.press("F10")
            app.find("Open Recent")
            for key in keys:
                app.press(key)
        app.wait_for_title("• first.itn")
        app.press("ctrl+Next")
        app.wait_for_title(second.name)
        app.module("Numbers")
        self.assertFalse(app.button("Undo").has_state("sensitive"))
        app.press("F5")
        app.button("Abort").wait_for_state("sensitive")
        app.press("F6")
        app.button("Resume")
        app.press("ctrl+Tab")
        app.wait_for_title("• first.itn")
        app.screenshot("tabs")

        # Nothing is given up until the last question has been answered.
        app.press("ctrl+q")
        app.click(app.dialog("Save Changes?").find("Discard", "push button"))
        app.close_dialog(app.dialog("Abort the Run?"), "Cancel")
        app.press("alt+1")
        app.wait_for_title("• first.itn")

        app.press("alt+2", "ctrl+w")
        question = app.dialog("Abort the Run?")
        question.find(re.compile(re.escape(f"“{second.name}” is still running")))
        app.close_dialog(question, "Abort and Close")
        app.wait_for_title("• first.itn")
        app.press("ctrl+q")
        app.dialog("Save Changes?")
        app.desktop.press("Return")
        app.wait_for_exit()
        self.assertNotIn("One", first.read_text())

    def test_preferences_last_and_keys_are_listed(self) -> None:
        app = self.start()
        app.press("ctrl+comma")
        window = app.dialog("Preferences")
        app.click(window.find("Style", "combo box"))
        app.press("End", "Return")
        for title, text in ("Grid Size", "40"), ("Threads", "3"), ("Memory Budget", "512"):
            app.fill(window.find(title, "spin button"), text)
        app.screenshot("preferences")
        app.click(window.find("Modules", "page tab"))
        app.click(window.find("Tree Type", "combo box"))
        app.press("End", "Return")
        app.click(window.find("Mining", "list item"))
        app.screenshot("preferences-modules")
        app.press("Escape")
        app.wait_for_title("Untitled")
        app.press("F9", "ctrl+i")
        app.window.wait_until_gone("Search modules")
        app.press("ctrl+question")
        app.dialog("Keyboard Shortcuts").find("Run to the selected module")
        app.screenshot("shortcuts")
        app.press("Escape")
        app.wait_for_title("Untitled")
        app.quit()
        self.assertEqual(set(self.preferences_file.read_text().splitlines()), {
            "[Preferences]", "style='dark'", "grid-size=40", "threads=3", "memory-budget=512",
            "tree-type='package'", "hidden-packages=['Mining']", "show-resources=false",
            "show-info=false"})

        app = self.start()
        self.assertIsNone(app.window.search("Search modules"))
        app.press("ctrl+f")
        wait_for("the panel", lambda: app.window.search("Search modules"))
        app.press("ctrl+comma")
        self.assertEqual(app.dialog("Preferences").find("Threads", "spin button").text, "3")
        app.press("Escape")
        app.wait_for_title("Untitled")

    def test_dropped_files_open(self) -> None:
        path = self.write_itinerary(SHOW.format("One"))
        app = self.start(empty_tab=False)
        for dropped, target, title in ((self.write("rows.csv", "a\n1\n"), "Recent", "• Untitled"),
                                       (path, "Run", "test.itn")):
            place = app.locate(app.find(target))
            with offer_files(app, dropped) as source:
                app.drag(source, place)
                wait_for("the tab", lambda: app.window.name == title)
            app.module("One" if dropped == path else "rows")
