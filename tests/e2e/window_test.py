"""The real window."""
import time

import numpy as np

from desktop import WindowCase
from harness import grid_noise, pixels

# From straight above, the whole sheet 1000 units away: a pixel of a window 301 high is half a cell.
ABOVE = "camera 0 90 1000 520 0 520"


class Window(WindowCase):
    def test_a_session_replays_bit_for_bit(self):
        self.open()
        self.do("sleep 0", "stir 64 64")
        self.do("mousemove 150 120", "stir")
        self.do("mousedown 1 sleep 0.5", "press")
        self.do("mouseup 1", "release")
        self.do("key space sleep 0.3", "set behaviour foam")
        self.do("key space", "set behaviour water")
        self.do("mousedown 3 mousemove 153 121 mouseup 3 sleep 0.3", "set interference rain")
        self.do("mousedown 3 mousemove 200 130 mousemove 153 140 mouseup 3", "orbit")
        self.do("click 4", "zoom 0.9")
        self.xdo(f"windowsize {self.window} 733 411")
        self.until(lambda: self.screen()[405, 728].any())
        self.assertEqual(self.do("key i", "set interference"), "set interference none")
        self.do("mousedown 2 mousemove 300 140 mouseup 2", "orbit -")
        self.do("key Up", "orbit 0 ")
        self.do("key c", "set camera demo")
        self.do("key l", "set look smooth")
        self.do("key F3", "set wireframe on")
        self.assertTrue(self.quit().any())

    def test_a_held_key_toggles_once(self):
        self.open()
        self.do("keydown space sleep 1.2 keyup space key i", "set interference")
        self.assertEqual(self.commands(), ["stir 64 64", "set behaviour foam", "set interference rain"])

    def test_pause_step_and_a_reset_just_before_quitting(self):
        self.open()
        self.do("key p i", "set interference rain")
        self.xdo("sleep 0.3 key period period period sleep 0.5")
        self.do("key BackSpace", "reset")
        self.assertFalse(self.quit().any())
        steps = [int(line.split()[0]) for line in self.recording.read_text().splitlines()[-3:]]
        self.assertEqual(steps, [steps[0], steps[0] + 3, steps[0] + 3])

    def test_the_pointer_and_its_mark_are_under_the_mouse_at_any_density(self):
        for oddity in None, "dense":
            self.open("--script", self.write("above", ABOVE), "--set", "low_height=0", oddity=oddity)
            self.do("sleep 0", "stir 64 64")
            self.do("mousemove 280 210", "lift")
            np.testing.assert_allclose([float(word) for word in self.do("sleep 0", "stir").split()[1:]], (104, 34), atol=0.6)
            self.until(lambda: self.screen()[198:223, 268:293].min(2).max() > 150)
            self.quit()

    def test_the_window_shows_what_render_draws_and_screenshots_never_overwrite(self):
        self.open("--script", self.write("above", ABOVE), "--set", "interference=none", size="533x401")
        self.do("key p BackSpace", "reset")
        for count in 1, 2, 3:
            self.xdo("key F12")
            self.until(lambda: len(list(self.folder.glob("tarn-*.png"))) == count)
        wanted = self.render(0, "--script", "above", size="533x401")
        for shot in self.folder.glob("tarn-*.png"):
            self.assertLessEqual(abs(pixels(shot) - wanted).max(), 1)
        self.assertLess(abs(self.screen()[:401, :533] - wanted)[180:340].mean(), 0.5)
        self.assertGreater(abs(self.screen()[:401, :533] - wanted)[10:60, 10:150].mean(), 10)  # the status
        self.xdo("key F1")
        self.until(lambda: abs(self.screen()[:401, :533] - wanted)[180:340].mean() > 20)

    def test_full_screen_and_back(self):
        self.open()
        self.xdo("key F11")
        self.until(lambda: self.screen()[690, 890].any())
        self.xdo(f"windowfocus --sync {self.window} key F11")
        self.until(lambda: "401x301" in self.xdo(f"getwindowgeometry {self.window}"))

    def test_minimising_and_harmless_errors_are_survived(self):
        for oddity in "minimised", "noisy":
            self.open(oddity=oddity)
            self.write("minimised", "")
            time.sleep(0.4)
            self.do("mousemove 99 99 key space", "set behaviour foam")
            (self.folder / "minimised").unlink()
            self.do("mousemove 200 200", "stir")
            self.quit()

    def test_stereo_in_the_window_and_a_display_with_no_quad_buffer(self):
        self.open("--set", "stereo=quad-buffer", "--set", "interference=none")
        self.do("sleep 0", "set stereo off")
        self.do("key F4 p BackSpace", "reset")
        wanted = self.render(0, size="401x301", stereo="side-by-side")
        self.until(lambda: abs(self.screen()[:301, :401] - wanted)[150:200].mean() < 0.5)
        self.quit()
        self.assertIn("side-by-side or anaglyph", self.errors)

    def test_steps_ends_the_window(self):
        self.tarn("--steps", 12, "--size", "64x48", "-o", "live.npy", env={"DISPLAY": self.display})
        self.export(12, script="1 stir 64 64")
        self.assertEqual((self.folder / "live.npy").read_bytes(), (self.folder / "out.npy").read_bytes())

    def test_an_old_recording_keeps_its_single_cell(self):
        self.tarn("--script", self.write("old", "9 press\n12 end"), "--steps", 12, "--size", "64x48", "-o", "live.npy", env={"DISPLAY": self.display})
        self.assert_same_bits(np.load(self.folder / "live.npy"), self.export(12, "--script", "old"))

    def test_a_moving_mouse_makes_no_grid_noise(self):
        for pause, reach in (0.03, 0.02), (0.01, 0.3):
            self.open()
            self.do("mousemove 200 150 mousedown 1", "press")
            self.xdo(" ".join(f"mousemove {200 + 90 * np.sin(reach * i):.0f} {150 + 50 * np.sin(1.7 * reach * i):.0f} sleep {pause}" for i in range(60)) + " key p mouseup 1")
            self.assertLess(grid_noise(self.quit()), 0.05)
            self.assertFalse([command for command in self.commands() if command.startswith("pointer")])

    def test_escape_closes_the_help_then_the_panel_and_o_hides_the_statistics(self):
        self.open("--script", self.write("above", ABOVE), "--set", "interference=none", size="600x400")
        self.do("key p BackSpace", "reset")
        wanted = self.render(0, "--script", "above", size="600x400")
        def covered():
            return abs(self.screen()[:400, :600] - wanted).max(2) > 8
        self.xdo("key F2 F1")
        self.until(lambda: covered()[150:250, 420:].mean() > 0.9)
        self.assertGreater(self.screen()[5, 395].max(), 100)  # the panel keeps to a third
        self.xdo("key Escape")
        self.until(lambda: self.screen()[200, 200].max() > 70 and self.screen()[5, 403].max() < 30)
        self.xdo("key Escape")
        self.until(lambda: covered()[:100, :200].any() and not covered()[200:].any())
        self.xdo("key o")
        self.until(lambda: not covered().any())
        self.quit()

    def test_too_old_an_opengl_points_to_render(self):
        self.refused([], "OpenGL 3.3", "tarn render", status=1, env={"DISPLAY": self.display, "MESA_GL_VERSION_OVERRIDE": "2.1"})
