"""The base of every test of the window."""

import atexit
import functools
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
def get_desktop() -> Desktop:
    desktop = Desktop()
    atexit.register(desktop.close)
    return desktop


class WindowTest(unittest.TestCase):
    """Gives each test a scratch folder. A test passes only if the programs that it started then
    quit cleanly. One that fails leaves a screenshot and the widget tree in the build folder."""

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

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.write_text(text)
        return path

    def write_itinerary(self, body: str, name: str = "test.itn") -> Path:
        return self.write(name, f'<itinerary format="1">\n{body}\n</itinerary>\n')

    def start(self, *files: Path, dark: bool = False, trace_leaks: bool = False) -> Workbench:
        program = Workbench(get_desktop(), *files, folder=self.folder, dark=dark,
                            trace_leaks=trace_leaks)
        self.addCleanup(program.kill)
        self._programs.append(program)
        return program

    def run_command(self, *arguments: object) -> str:
        """Runs `itinera`, which must succeed, and returns what it printed."""
        return subprocess.run([str(BUILD / "bin/itinera"), *map(str, arguments)], check=True,
                              text=True, stdout=subprocess.PIPE).stdout
