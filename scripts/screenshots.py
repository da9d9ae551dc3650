#!/usr/bin/python3 -B
"""Makes docs/images/workbench.png from the release build.

A dark one and a small one go to screenshots/ in the build folder, to be looked over.
"""

import contextlib
import importlib
import shutil
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests/ui"))
harness = importlib.import_module("harness")


def take(desktop: object, name: str, size: tuple[int, int], dark: bool = False) -> Path:
    example = harness.SOURCE / "itineraries/train-and-score.itn"
    with tempfile.TemporaryDirectory() as scratch:
        app = harness.Workbench(desktop, example, folder=Path(scratch), dark=dark)
        try:
            app.resize(*size)
            app.run()
            app.show_result("Accuracy" if dark else "Confusion")
            app.click(app.module("Learn"))
            app.hover(app.on_canvas(4, 4))
            path = app.screenshot(name, window_only=True)
            app.quit()
            return path
        finally:
            app.kill()


def main() -> None:
    with contextlib.closing(harness.Desktop()) as desktop:
        light = take(desktop, "workbench", (1480, 860))
        take(desktop, "workbench-dark", (1480, 860), dark=True)
        take(desktop, "workbench-small", (1280, 720))
    shutil.copyfile(light, harness.SOURCE / "docs/images/workbench.png")


if __name__ == "__main__":
    main()
