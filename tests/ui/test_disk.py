"""Files that change under the workbench, and work that outlives a crash."""

import re
import stat
from pathlib import Path

from harness import SOURCE, WindowTest, Workbench, wait_for

SHOW = '<module label="{}" type="text-view" x="100" y="100"/>'
PASS = """
    <module label="{}" type="inlet" x="0" y="0"/>
    <module label="out" type="outlet" x="200" y="0"/>"""


def add(app: Workbench, title: str) -> None:
    app.press("ctrl+f", "ctrl+a", "BackSpace")
    app.desktop.type(title)
    wait_for("the search", lambda: app.palette_search.text == title)
    app.press("Return")
    app.module(title)


class Disk(WindowTest):
    def list_kept(self) -> list[Path]:
        return list((self.home / ".local/state/itinera/recovery").rglob("*"))

    def wait_until_kept(self, text: str) -> None:
        wait_for(f"{text!r} to be kept", lambda: any(
            text in path.read_text() for path in self.list_kept() if path.name == "work"))

    def test_changes_by_another_program(self) -> None:
        path = self.write_itinerary(SHOW.format("First"))
        app = self.start(path)
        app.module("First")
        self.write_itinerary(SHOW.format("Second"))
        app.module("Second")
        app.wait_for_title("test.itn")

        path.write_text("<itinerary")
        app.find(re.compile("cannot be read"), "label")
        add(app, "Copy")
        self.write_itinerary(SHOW.format("Third"))
        app.find("“test.itn” has changed on disk", "label")
        app.screenshot("changed-on-disk")
        app.press("ctrl+s")
        app.close_dialog(app.dialog("Replace the File?"), "Cancel")
        self.assertIn("Third", path.read_text())
        app.click(app.button("Reload"))
        app.module("Third")
        app.wait_for_title("test.itn")

        add(app, "Predict")
        self.write_itinerary(SHOW.format("Fourth"))
        app.click(app.button("Keep My Version"))
        app.press("ctrl+s")
        app.wait_for_title("test.itn")
        self.assertIn("Predict", path.read_text())

        path.unlink()
        app.wait_for_title("• test.itn")
        app.click(app.button("Save Now"))
        app.wait_for_title("test.itn")
        self.assertIn("Third", path.read_text())

    def test_linked_itinerary_is_followed_recovered_and_saved(self) -> None:
        inner = self.write_itinerary(PASS.format("before"), "inner.itn")
        outer = self.write_itinerary("""
            <module label="Inner" type="nested" x="100" y="100">
              <property name="path">inner.itn</property>
            </module>""")
        app = self.start(outer)
        app.input("Inner", "before")
        self.write_itinerary(PASS.format("after"), "inner.itn")
        app.input("Inner", "after")

        app.click(app.module("Inner"), times=2)
        app.module("after")
        add(app, "Copy")
        app.wait_for_title("• test.itn")
        app.press("ctrl+w")
        question = app.dialog("Save Changes?")
        question.find(re.compile("“inner.itn” has changes"))
        app.close_dialog(question, "Cancel")
        app.press("ctrl+s")
        app.wait_for_title("test.itn")
        self.assertIn('type="copy"', inner.read_text())

        self.write_itinerary(PASS.format("later"), "inner.itn")
        app.input("Inner", "later")
        app.click(app.module("Inner"), times=2)
        app.module("later")
        add(app, "Predict")
        self.wait_until_kept("Predict")
        app.crash()
        app = self.start(empty_tab=False)
        app.wait_for_title("• inner.itn")
        app.module("Predict")

    def test_work_comes_back_after_each_crash(self) -> None:
        titles = ("Read CSV", "Filter Rows", "Table View")
        app = self.start()
        for title in titles:
            add(app, title)
        self.wait_until_kept("Table View")
        for path in self.list_kept():
            self.assertEqual(stat.S_IMODE(path.stat().st_mode), 0o700 if path.is_dir() else 0o600)

        other = self.start(empty_tab=False)
        other.wait_for_title("Itinera")
        other.quit()

        for _ in range(2):
            app.crash()
            app = self.start(empty_tab=False)
        app.wait_for_title("• Untitled")
        for title in titles:
            app.module(title)
        app.screenshot("recovered")
        app.quit()
        self.assertEqual(self.list_kept(), [])

    def test_shipped_link_is_saved_elsewhere_and_followed(self) -> None:
        shipped = SOURCE / "itineraries/learn-and-score.itn"
        before = shipped.read_text()
        outer = self.write_itinerary(f"""
            <module label="Inner" type="nested" x="100" y="100">
              <property name="path">{shipped}</property>
            </module>""")
        app = self.start(outer)
        app.click(app.module("Inner"), times=2)
        add(app, "Copy")
        app.press("ctrl+s")
        app.choose_file("Save Linked Itinerary", self.folder / "mine.itn")
        app.wait_for_title("test.itn")
        self.assertIn('type="copy"', (self.folder / "mine.itn").read_text())
        self.assertIn(">mine.itn<", outer.read_text())
        self.assertEqual(shipped.read_text(), before)
