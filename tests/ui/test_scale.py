"""A screen of 1280 by 720 at twice the scale, and the workbench as `itinera FILE` starts it."""

from harness import SOURCE, WindowTest


class Scale(WindowTest):
    screen = (2560, 1440)

    def test_everything_fits(self) -> None:
        app = self.start(SOURCE / "itineraries/train-and-score.itn", program="itinera", scale=2,
                         dark=True)
        app.run()
        app.click(app.module("Learn"))
        app.module("Learn").wait_for_state("selected")
        app.screenshot("twice-the-scale")
        for name in "Main Menu", "Search modules", "Legend", "Fit to Content", "Result text":
            x, y = app.locate(app.find(name))
            self.assertTrue(0 < x < self.screen[0] and 0 < y < self.screen[1], name)

        for keys, title in ("ctrl+comma", "Preferences"), ("ctrl+question", "Keyboard Shortcuts"):
            app.press(keys)
            _, _, width, height = app.dialog(title).get_area()
            app.screenshot(f"twice-the-scale-{title.split()[-1].lower()}")
            self.assertTrue(width <= 1280 and height <= 720, title)
            app.press("Escape")
            app.wait_for_focus(app.window)
        app.press("ctrl+w")
        app.wait_for_title("Itinera")
        app.screenshot("twice-the-scale-start")
