"""The main job, from an empty canvas to a result that the command line repeats."""

import csv
import os
import re
from pathlib import Path

from harness import SOURCE, WindowTest, Workbench, wait_for


def choose_data() -> tuple[Path, Path, str, int]:
    """The training and test files, the target, and the fewest right answers that will do."""
    if os.environ.get("ITINERA_TEST_DATA"):
        folder = Path(os.environ["ITINERA_TEST_DATA"]).resolve() / "pendigits"
        return folder / "train.csv", folder / "test.csv", "digit", 3190
    folder = SOURCE / "itineraries/data"
    return folder / "penguins-train.csv", folder / "penguins-test.csv", "species", 105


def build(app: Workbench, train: Path, test: Path, target: str, output: Path) -> None:
    app.place("Read CSV", 90, 90)
    app.set_properties("Read CSV", {"File": str(train), "Label": "Train"})
    app.place("Read CSV", 250, 250)
    app.set_properties("Read CSV", {"File": str(test), "Label": "Test"})
    app.place("Logistic Regression", 250, 90)
    app.place("Predict", 420, 170)
    app.place("Share", 560, 170)
    app.place("Score", 710, 90)
    app.place("Write CSV", 710, 250)
    app.place("Text View", 880, 90)

    app.connect("Train", "table", "Logistic Regression", "table")
    app.connect("Logistic Regression", "model", "Predict", "model")
    app.connect("Test", "table", "Predict", "table")
    app.connect("Predict", "table", "Share", "in")
    app.connect("Share", "out1", "Score", "table")
    app.connect("Share", "out2", "Write CSV", "table")
    app.connect("Score", "summary", "Text View", "value")

    dialog = app.open_properties("Logistic Regression")
    app.pick_column(dialog, "Target", target)
    wait_for("the target", lambda: dialog.find("Target", "text").text == target)
    app.screenshot("learner-properties")
    app.close_dialog(dialog, "Apply")
    app.set_properties("Score", {"Target": target})
    app.set_properties("Write CSV", {"File": str(output)})


class TrainAndScore(WindowTest):
    def test_from_an_empty_canvas(self) -> None:
        train, test, target, least = choose_data()
        output, saved = self.folder / "predictions.csv", self.folder / "built.itn"
        app = self.start()
        app.find("Start an Itinerary", "label")
        build(app, train, test, target, output)

        app.run()
        shown = app.find("Result text").text
        with output.open(newline="") as file:
            rows = list(csv.DictReader(file))
        right = sum(row["prediction"] == row[target] for row in rows)
        self.assertEqual(len(rows), len(test.read_text().splitlines()) - 1)
        self.assertGreaterEqual(right, least)
        self.assertRegex(shown.replace(",", ""), rf"\b{right} of {len(rows)}\b")

        app.press("ctrl+s")
        app.choose_file("Save Itinerary", saved.with_suffix(""))
        app.desktop.wait_for_window("built.itn")
        app.screenshot("train-and-score")
        self.assertIsNone(app.window.search(re.compile("^Out of date")))

        written = output.read_bytes()
        output.unlink()
        self.assertEqual(self.run_command("run", saved).strip(), shown)
        self.assertEqual(output.read_bytes(), written)
