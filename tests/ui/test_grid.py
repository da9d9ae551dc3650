"""The data grid, on a long table and a wide one."""

from harness import WindowTest

ROWS = 300_000
COLUMNS = 5_000


class Grid(WindowTest):
    def test_long_and_wide(self) -> None:
        names = ["<b>Ærøskøbing</b>", "Zürich & Genève", "Αθήνα", '"two\nlines"', "far " * 60]
        self.write("long.csv", "id,town,share,day,open\n" + "".join(
            f"{i},{names[i % 5]},{i / 8 if i % 3 else ''},2024-02-{i % 29 + 1:02},"
            f"{'true' if i % 2 else 'false'}\n" for i in range(ROWS)))
        self.write("wide.csv", ",".join(f"c{i}" for i in range(COLUMNS)) + "\n" + "".join(
            ",".join(str(i * row) for i in range(COLUMNS)) + "\n" for row in range(1, 21)))
        chains = [f"""
            <module label="Read {name}" type="read-csv" x="{x}" y="100">
              <property name="path">{name}.csv</property>
            </module>
            <module label="{name}" type="table-view" x="{x + 160}" y="100"/>
            <wire from="Read {name}" output="table" to="{name}" input="table"/>"""
                  for name, x in (("long", 100), ("wide", 480))]
        app = self.start(self.write_itinerary("".join(chains)))
        app.run()

        app.show_result("long")
        app.find("300,000 rows, 5 columns")
        grid = app.find("Result table")
        app.click(grid)
        app.press("ctrl+Home", "Home", "Right")
        grid.wait_for_description("^Row 1, town: <b>Ærøskøbing</b>$")
        app.press("Right")
        grid.wait_for_description("^Row 1, share is missing$")
        app.press("ctrl+End")
        grid.wait_for_description(r"^Row 300,000, share: 37499\.875$")
        app.screenshot("grid-long")

        # A click finds a row near the end, so the view followed the cursor.
        app.click(grid)
        grid.wait_for_description("^Row 299,9")

        app.show_result("wide")
        app.find("20 rows, 5,000 columns")
        grid = app.find("Result table")
        app.click(grid)
        app.press("End", "ctrl+End")
        grid.wait_for_description("^Row 20, c4999: 99980$")
        app.screenshot("grid-wide")
        app.click(grid)
        grid.wait_for_description("^Row 1[0-9], c499[0-8]: ")
