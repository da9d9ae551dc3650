"""Junctions, branching, splicing and quick add, with the pointer."""

import re

from harness import WindowTest, wait_for
from harness.drawing import (enter, get_colours, get_places, get_wires, offer_files, save,
                             wait_for_problems)

PAIR = """
<module label="Sales" type="read-csv" x="100" y="100"><property name="path">sales.csv</property>
</module>
<module label="Rows" type="table-view" x="300" y="100"/>
<module label="More" type="table-view" x="500" y="280"/>
<module label="Keep" type="filter" x="100" y="280"/>
<wire from="Sales" output="table" to="Rows" input="table"/>
"""
PAPER = {(0xfd, 0xfd, 0xfe)}
ACCENT = (0x35, 0x84, 0xe4)


class Wiring(WindowTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("sales.csv", "region,<b>qty\nnorth,3\n")
        self.path = self.write_itinerary(PAIR)

    def test_wires(self) -> None:
        app = self.start(self.path)
        wait_for_problems(app)
        wire = app.wire("Sales", "table", "Rows", "table")
        direct = wire.name
        wire.wait_for_description("2 columns\nregion: text\n<b>qty: integer")

        # Only a module with properties has a P, which is the one grey thing at its corner.
        for label, has_properties in (("Sales", True), ("Rows", False)):
            corner = get_colours(app, app.locate(app.module(label)).shifted(-26, 26), 4)
            self.assertEqual(any(max(each) < 160 for each in corner), has_properties, label)

        # An optional port shows only under the pointer, or while a wire is dragged.
        optional = app.locate(app.input("Sales", "path")).shifted(-4, 0)
        app.hover(app.on_canvas(20, 20))
        self.assertEqual(get_colours(app, optional, 3), PAPER)
        app.hover(app.module("Sales"))
        wait_for("the port to show", lambda: get_colours(app, optional, 3) != PAPER)

        # While a wire is dragged, the ports that fit light up. Empty space removes it.
        halo = app.locate(app.input("More", "table")).shifted(-9, 0)
        self.assertEqual(get_colours(app, halo), PAPER)
        app.begin_drag(app.output("Sales", "table"), app.locate(wire).shifted(60, 90))
        wait_for("the port to light up", lambda: get_colours(app, halo) != PAPER)
        self.assertNotEqual(get_colours(app, optional, 3), PAPER)
        app.screenshot("wire-removing")
        app.end_drag()
        app.canvas.wait_until_gone(direct)
        app.press("ctrl+z")

        # The end of a wire can be taken to another input.
        app.drag(app.input("Rows", "table"), app.module("More"))
        app.wire("Sales", "table", "More", "table")
        app.canvas.wait_until_gone(direct)
        app.press("ctrl+z")

        # A second input is reached through a Share, which has a port to spare.
        app.drag(app.output("Sales", "table"), app.input("More", "table"))
        app.wire("Share", "out2", "More", "table")
        app.output("Share", "out3").wait_for_description("of type table")
        self.assertEqual(get_wires(save(app, self.path)),
                         {("Sales", "Share"), ("Share", "Rows"), ("Share", "More")})

        app.click(app.wire("Share", "out2", "More", "table"))
        app.screenshot("wire-columns")
        app.press("F2")
        enter(app, "first")
        app.click(app.wire("Share", "out2", "More", "table"), times=2)
        enter(app, "<i>all & more")
        app.wire("Share", "out2", "More", "table").wait_for_description("^<i>all & more\n")
        self.assertEqual([wire.get("name") for wire in save(app, self.path).findall("wire[@name]")],
                         ["<i>all & more"])

    def test_tools_and_quick_add(self) -> None:
        app = self.start(self.path)
        wait_for_problems(app)
        keep = app.locate(app.module("Keep"))

        for tool, label, port, down in (("Queue Multiple Inputs", "Queue", "table", -50),
                                        ("Generate Multiple Outputs", "Share", "rejected", 60)):
            app.click(app.find(tool))
            app.drag(app.output("Keep", port), keep.shifted(140, down))
            app.output(label, "out" if label == "Queue" else "out1").wait_for_description("table")
        app.wire("Keep", "table", "Queue", "in1")
        app.wire("Keep", "rejected", "Share", "in")
        app.drag(app.output("Share", "out1"), app.module("Queue"))
        app.input("Queue", "in3")

        # Connect is the tool again, so empty space now offers the modules that fit.
        app.drag(app.output("Queue", "out"), keep.shifted(280, -50))
        app.find("Compute Column", "list item")
        app.screenshot("quick-add-wired")
        enter(app, "write csv")
        app.wire("Queue", "out", "Write CSV", "table")
        app.screenshot("junctions")
        app.press("ctrl+z")
        app.canvas.wait_until_gone("Write CSV")

        # Also from an input, and by a double-click.
        app.drag(app.input("Keep", "table"), keep.shifted(-60, 100))
        app.find("Read Table", "list item")
        enter(app, "read table")
        app.wire("Read Table", "table", "Keep", "table")
        app.click(keep.shifted(280, 130), times=2)
        app.find("Load Model", "list item")
        enter(app, "for each")
        app.module("For Each Number")

        app.press("ctrl+3", "ctrl+Right", "Return")
        app.wire("For Each Number", "number", "Share 2", "in")

    def test_splicing_and_dropping(self) -> None:
        app = self.start(self.path)
        wait_for_problems(app)
        wire = app.locate(app.wire("Sales", "table", "Rows", "table"))

        # A module that has no output cannot go in a wire. One that fits lights the wire up.
        app.begin_drag(app.module("More"), wire.shifted(10, 0))
        self.assertNotIn(ACCENT, get_colours(app, wire.shifted(-45, 0), 5))
        app.press("Escape")
        app.end_drag()
        app.begin_drag(app.module("Keep"), wire.shifted(10, 0))
        wait_for("the wire to light up",
                 lambda: ACCENT in get_colours(app, wire.shifted(-45, 0), 5))
        app.screenshot("splicing")
        app.end_drag()
        second = app.wire("Keep", "table", "Rows", "table")
        places = get_places(save(app, self.path))
        self.assertEqual([places[label] for label in ("Sales", "Keep", "Rows", "More")],
                         [(100, 100), (250, 100), (400, 100), (500, 280)])

        wire = app.locate(second)
        app.press("ctrl+f")
        app.desktop.type("compute col")
        app.begin_drag(app.palette.find("Compute Column", "list item"), wire)
        wait_for("the wire to light up",
                 lambda: ACCENT in get_colours(app, wire.shifted(-28, -4), 12))
        app.end_drag()
        app.wire("Compute Column", "table", "Rows", "table")
        app.press("ctrl+z")
        app.wire("Keep", "table", "Rows", "table")
        app.canvas.wait_until_gone("Compute Column")

        files = [self.write("new orders.csv", "a\n1\n"), self.write_itinerary("", "inner.itn"),
                 self.write("guess.itnmodel", ""), self.write("photo.xyz", "")]
        place = app.on_canvas(90, 70)
        with offer_files(app, *files) as manager:
            app.drag(manager, place)
            app.find(re.compile(r"photo\.xyz"), "label")
        added = save(app, self.path).findall("module")[4:]
        self.assertEqual([(module.get("type"), module.findtext("property[@name='path']"))
                          for module in added],
                         [("read-csv", "new orders.csv"), ("nested", "inner.itn"),
                          ("load-model", "guess.itnmodel")])
