"""The base of every test of the window."""

import atexit
import functools
import json
import shutil
import subprocess
import sys
import tempfile
import types
import unittest
from pathlib import Path
from typing import Any, Callable

from .desktop import Desktop
from .paths import BUILD
from .workbench import Workbench


@functools.cache
def get_desktop(width: int, height: int) -> Desktop:
    desktop = Desktop(width, height)
    atexit.register(desktop.close)
    return desktop


class WindowTest(unittest.TestCase):
    """Gives each test a scratch folder, and a user who is new to Itinera. A test passes only if
    the programs that it started then quit cleanly. One that fails leaves a screenshot and the
    widget tree in the build folder."""

    # The same for all the tests in a file.
    screen = (1600, 1000)

    def __init__(self, name: str = "runTest") -> None:
        super().__init__(name)
        self._programs: list[Workbench] = []
        if hasattr(self, name):
            setattr(self, name, types.MethodType(self._watch(getattr(self, name)), self))

    def _watch(self, test: Callable[[], Any]) -> Callable[[Any], None]:
        @functools.wraps(test)
        def watched(_: Any) -> None:
            try:
                test()
                for program in self._programs:
                    if program.process.poll() is None:
                        program.quit()
                    if not program.killed:
                        program.wait_for_exit()
            except unittest.SkipTest:
                raise
            except Exception:
                for program in self._programs:
                    self._keep_evidence(program)
                raise

        return watched

    def _keep_evidence(self, program: Workbench) -> None:
        path = BUILD / "screenshots" / f"failed-{self.id()}.png"
        program.desktop.screenshot(path)
        program.desktop.xdotool("mouseup", 1, "mouseup", 2, "keyup", "ctrl")
        print(f"\nScreenshot: {path}\nExit status: {program.process.poll()}\n{program.read_log()}",
              file=sys.stderr)
        if program.process.poll() is None:
            path.with_suffix(".txt").write_text(program.root.outline())

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="itinera-test-")))
        self.desktop = get_desktop(*self.screen)
        self.home = self.desktop.home
        for folder in (".config", ".local/share", ".local/state"):
            shutil.rmtree(self.home / folder / "itinera", ignore_errors=True)
        self.preferences_file = self.home / ".config/itinera/preferences.ini"
        self.library = self.home / ".local/share/itinera"

    def set_preferences(self, values: dict[str, object]) -> None:
        """Before the start. Such as {"grid-size": 40, "hidden-packages": ["Flow"]}."""
        self.preferences_file.parent.mkdir(parents=True, exist_ok=True)
        self.preferences_file.write_text("[Preferences]\n" + "".join(
            f"{key}={json.dumps(value)}\n" for key, value in values.items()))

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.write_text(text)
        return path

    def write_itinerary(self, body: str, name: str = "test.itn") -> Path:
        return self.write(name, f'<itinerary format="1">\n{body}\n</itinerary>\n')

    def start(self, *files: Path, empty_tab: bool = True, **options: Any) -> Workbench:
        """With no files it makes an empty tab, unless told not to. See Program for `options`."""
        program = Workbench(self.desktop, *files, folder=self.folder, **options)
        self.addCleanup(program.kill)
        self._programs.append(program)
        if empty_tab and not files:
            program.new_tab()
        return program

    def run_command(self, *arguments: object) -> str:
        """Runs `itinera`, which must succeed, and returns what it printed."""
        return subprocess.run([str(BUILD / "bin/itinera"), *map(str, arguments)], check=True,
                              text=True, stdout=subprocess.PIPE).stdout
