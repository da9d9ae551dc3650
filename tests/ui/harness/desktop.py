"""A private display with a window manager and a session bus, and its mouse and keyboard."""

import contextlib
import os
import signal
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from .waiting import wait_for


class Point(NamedTuple):
    x: int
    y: int

    def shifted(self, across: int, down: int) -> "Point":
        return Point(self.x + across, self.y + down)


class Desktop:
    """One to a process, since the accessibility library joins only the first bus that it meets."""

    def __init__(self, width: int = 1600, height: int = 1000) -> None:
        self._cleanup = contextlib.ExitStack()
        try:
            self._start(width, height)
        except BaseException:
            self.close()
            raise

    def _start(self, width: int, height: int) -> None:
        home = self._cleanup.enter_context(tempfile.TemporaryDirectory(
            prefix="itinera-ui-", ignore_cleanup_errors=True))
        self.home = Path(home)
        for name in list(os.environ):
            if name.startswith(("XDG_", "AT_SPI_", "WAYLAND_", "GTK_", "GDK_", "GSK_", "LC_",
                                "LANG")):
                del os.environ[name]
        os.environ.update(HOME=home, XDG_RUNTIME_DIR=home, LANG="C.UTF-8", GIO_USE_VFS="local",
                          GSETTINGS_BACKEND="memory")
        os.environ["DISPLAY"] = ":" + self._serve(
            "Xvfb", "-displayfd", "1", "-screen", "0", f"{width}x{height}x24", "-nolisten", "tcp",
            "-noreset")
        os.environ["DBUS_SESSION_BUS_ADDRESS"] = self._serve(
            "dbus-daemon", "--session", "--nofork", "--print-address",
            f"--address=unix:dir={home}")
        self._serve("openbox", "--sm-disable", "--startup", "echo ready")

    def _serve(self, *command: str) -> str:
        """Starts a server, and returns the line that it prints when it is ready."""
        server = self._cleanup.enter_context(subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True,
            process_group=0))
        # The group also holds what the server starts, such as the accessibility bus.
        self._cleanup.callback(os.killpg, server.pid, signal.SIGTERM)
        assert server.stdout is not None
        line = server.stdout.readline().strip()
        assert line, f"{command[0]} did not start"
        return line

    def close(self) -> None:
        self._cleanup.close()

    def xdotool(self, *arguments: object) -> str:
        return subprocess.run(["xdotool", *map(str, arguments)], check=True, text=True,
                              stdout=subprocess.PIPE).stdout.strip()

    def ask(self, *arguments: object) -> str:
        """For questions whose answer may be that there is no such window."""
        return subprocess.run(["xdotool", *map(str, arguments)], text=True,
                              capture_output=True).stdout.strip()

    def move(self, to: Point) -> None:
        self.xdotool("mousemove", *to)

    def click(self, at: Point, button: int = 1, times: int = 1) -> None:
        self.xdotool("mousemove", *at, "click", "--repeat", times, "--delay", 15, button)

    def press(self, *keys: str) -> None:
        self.xdotool("key", *keys)

    def type(self, text: str) -> None:
        self.xdotool("type", "--delay", 2, "--", text)

    def get_active_title(self) -> str:
        return self.ask("getactivewindow", "getwindowname")

    def wait_for_window(self, title: str) -> None:
        """Until the window with this title has the keyboard."""
        wait_for(f"the window {title!r}", lambda: self.get_active_title() == title)

    def get_active_area(self) -> tuple[Point, int, int]:
        """The corner, width and height of the active window."""
        lines = wait_for("an active window",
                         lambda: self.ask("getactivewindow", "getwindowgeometry", "--shell"))
        values = {name: int(value) for name, value in (line.split("=") for line in lines.split())}
        return Point(values["X"], values["Y"]), values["WIDTH"], values["HEIGHT"]

    def screenshot(self, path: Path, crop: str = "100%") -> None:
        """`crop` is an ImageMagick geometry."""
        path.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(["import", "-silent", "-window", "root", "-crop", crop, "+repage", "-strip",
                        str(path)], check=True)
