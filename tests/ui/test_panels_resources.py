"""The Resource Panel: the tree of modules, and the files of the library."""

import re
import shutil

from gi.repository import GLib

from harness import SOURCE, Element, WindowTest, Workbench, wait_for


def rows(of: Element) -> list[str]:
    """None, if they change while they are being read."""
    try:
        return [row.name for row in of.children()
                if row.role == "list item" and row.has_state("visible")]
    except GLib.Error:
        return []


def wait_for_rows(of: Element, *names: str) -> None:
    """Until these are its first rows."""
    wait_for(f"the rows {names}", lambda: tuple(rows(of)[:len(names)]) == names)


def open_tab(app: Workbench, title: str) -> Element:
    panel = app.find("Resource Panel")
    app.click(panel.find(title, "push button"))
    return panel.find(title, "list")


class Resources(WindowTest):
    def test_module_tree(self) -> None:
        app = self.start()
        tree = app.palette
        groups = ["Input", "Data Prep", "Compute", "Output", "Visualization", "Flow"]
        self.assertEqual([name for name in rows(tree) if name in groups], groups)

        app.click(tree.find("Input", "list item"))
        wait_for_rows(tree, "Input", "Data Prep")
        app.press("Right")
        wait_for("the group to unfold", lambda: "Read CSV" in rows(tree))
        app.press("Left", "Down", "Down")
        wait_for_rows(tree, "Input", "Data Prep", "Compute Column")
        app.press("Return")
        app.module("Compute Column")

        # A title beats a keyword, a folded group is searched too, and initials do.
        app.press("ctrl+f")
        app.desktop.type("score")
        wait_for_rows(tree, "Compute", "Score", "Predict")
        app.fill(app.palette_search, "rc")
        wait_for_rows(tree, "Input", "Read CSV")
        app.press("Return")
        app.module("Read CSV")

        options = app.find("Tree Options")
        app.click(options)
        app.screenshot("tree-options")
        app.press("Down", "Return")
        wait_for_rows(tree, "Files")
        app.drag(tree.find("Write CSV", "list item"), app.on_canvas(120, 90))
        app.module("Write CSV")
        app.click(tree.find("Read CSV", "list item"), button=3)
        app.press("Down", "Return")
        tree.find(re.compile("^Some packages are hidden"))
        self.assertNotIn("Read CSV", rows(tree))
        wait_for("the preference", lambda: "['Files']" in self.preferences_file.read_text())
        app.click(options)
        app.press("Down", "Down", "Return", "Escape")
        wait_for_rows(tree, "Files")
        self.assertIn("Read CSV", rows(tree))

    def test_itineraries(self) -> None:
        opened = self.folder / "opened"
        self.install_file_manager(f'sh -c "echo \\\\$0 > {opened}" %f')
        app = self.start()
        files = open_tab(app, "Itineraries")
        files.find(re.compile("^None yet"))
        files.find("Train and score", "list item")
        app.screenshot("shelf-empty")

        folder = self.library / "itineraries"
        app.click(app.button("Open My Folder"))
        wait_for("the file manager", lambda: opened.read_text() == f"{folder}\n"
                 if opened.exists() else False)
        (folder / "Old").mkdir()
        for name in ("b10.itn", "B9 <i>.itn", "Old/first.itn", ".hidden.itn", "run.itncheckpoint"):
            (folder / name).write_text(
                '<itinerary format="1"><module label="In" type="inlet"/></itinerary>')
        wait_for_rows(files, "My Itineraries", "B9 <i>", "b10", "Old", "first", "Examples")

        app.drag(files.find("b10", "list item"), app.on_canvas(200, 100))
        app.module("b10").wait_for_description("Nested Itinerary")
        # The keyboard follows the drop, so Delete removes the module and not its file.
        app.press("Delete")
        app.canvas.wait_until_gone("b10")
        self.assertTrue((folder / "b10.itn").exists())
        app.click(files.find("first", "list item"), button=3)
        app.screenshot("shelf-menu")
        app.press("Escape")
        app.press("F2")
        dialog = app.dialog("Rename File")
        app.desktop.type("a/b")
        dialog.find("A name cannot hold “/”.")
        app.screenshot("shelf-rename")
        app.fill(dialog.find("New name", "text"), "second")
        app.press("Return")
        app.wait_for_focus(app.window)
        files.find("second", "list item")
        self.assertEqual([path.name for path in (folder / "Old").iterdir()], ["second.itn"])

        app.click(files.find("B9 <i>", "list item"))
        app.press("F2")
        dialog = app.dialog("Rename File")
        app.desktop.type("b10")
        dialog.find("Another file has this name.")
        app.press("Return", "Escape")
        app.wait_for_focus(app.window)
        app.press("Delete")
        wait_for_rows(files, "My Itineraries", "b10", "Old")
        self.assertTrue((self.home / ".local/share/Trash/files/B9 <i>.itn").exists())
        app.click(files.find("Train and score", "list item"))
        app.press("Delete")
        app.find(re.compile("cannot be renamed or removed"))

        app.press("ctrl+f")
        app.desktop.type("seco")
        wait_for("the search", lambda: rows(files) == ["Old", "second"])
        app.press("Return")
        app.wait_for_title("second.itn")

    def install_file_manager(self, command: str) -> None:
        folder = self.home / ".local/share/applications"
        folder.mkdir(parents=True)
        self.addCleanup(shutil.rmtree, folder)
        (folder / "files.desktop").write_text(
            f"[Desktop Entry]\nType=Application\nName=Files\nExec={command}\n")
        (folder / "mimeapps.list").write_text(
            "[Default Applications]\ninode/directory=files.desktop\n")

    def test_models_and_views(self) -> None:
        models, views = self.library / "models", self.library / "views"
        models.mkdir(parents=True)
        views.mkdir()
        self.write("two.csv", "a,b,c\n1,2,3\n4,5,6\n")
        self.run_command("run", self.write_itinerary(f"""
            <module label="Rows" type="read-csv">
              <property name="path">{SOURCE}/itineraries/data/penguins-train.csv</property>
            </module>
            <module label="Learn" type="logistic-regression">
              <property name="target">species</property>
            </module>
            <module label="Keep" type="save-model">
              <property name="path">{models}/Birds.itnmodel</property>
            </module>
            <module label="Two" type="read-csv"><property name="path">two.csv</property></module>
            <module label="View" type="save-view">
              <property name="path">{views}/Small.itnview</property>
            </module>
            <wire from="Rows" output="table" to="Learn" input="table"/>
            <wire from="Learn" output="model" to="Keep" input="model"/>
            <wire from="Two" output="table" to="View" input="value"/>"""))
        (views / "Broken.itnview").write_text("not a view")
        app = self.start(dark=True)

        files = open_tab(app, "Models")
        app.drag(files.find("Birds", "list item"), app.on_canvas(200, 100))
        app.module("Birds").wait_for_description("Load Model")
        app.click(files.find("Birds", "list item"), times=2)
        self.assertIn("Gentoo", app.dialog("Birds").find("Result text").text)
        app.press("Escape")
        app.wait_for_focus(app.window)

        files = open_tab(app, "Visualizations")
        app.click(files.find("Broken", "list item"), times=2)
        app.dialog("Broken").find(re.compile("Broken.itnview"), "label")
        app.press("Escape")
        app.wait_for_focus(app.window)
        app.press("Down", "Return")
        app.dialog("Small").find("2 rows, 3 columns")
        app.screenshot("shelf-view")
        app.press("Escape")
        app.wait_for_focus(app.window)
        app.press("Insert")
        app.module("Small").wait_for_description("Saved View")
