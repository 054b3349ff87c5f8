"""The panel, the pen and dropped scripts, in the real window."""
import subprocess

import numpy as np

from desktop import WindowCase
from harness import ENVIRONMENT

# In a window 1200 by 720, where the panel starts at x = 800. These are the mesh's rows.
PAUSE, STEP = 845, 920
LEFT, MIDDLE, RIGHT, LIST, SLIDER, FIELD, RESET = 870, 1000, 1120, 1040, 975, 1130, 1178
SCENE, PRESET, BEHAVIOUR, TRANSPORT, FILES, PROBE, DAMPING, GRID = 18, 43, 72, 176, 201, 272, 492, 621


class Panel(WindowCase):
    screen_size = "1300x800"

    def open_panel(self, *arguments, **options):
        self.open(*arguments, size="1200x720", **options)
        self.panel_is_open = True
        self.xdo("key F2")
        self.until(lambda: self.screen()[600, 803].max() < 30)

    def saved(self):
        self.until(lambda: list(self.folder.glob("tarn-*.tarn")))
        return max(self.folder.glob("tarn-*.tarn"), key=lambda path: path.stat().st_mtime_ns)

    def settings_in_a_fresh_run(self, script):
        self.tarn("export", "--script", script, "--steps", 0, "--record", "fresh.tarn")
        return [line.removeprefix("0 ") for line in (self.folder / "fresh.tarn").read_text().splitlines()[:-1]]

    def test_a_moved_slider_is_saved_and_comes_back_in_a_fresh_run(self):
        self.open_panel()
        self.do(f"mousemove {SLIDER + 20} {DAMPING} mousedown 1", "set damping")
        self.do(f"mousemove {SLIDER + 90} {DAMPING + 60}", "set damping 0.99")
        grid = self.do(f"mouseup 1 mousemove {SLIDER + 40} {GRID} click 1", "set grid")
        self.do("mousemove 150 400 keydown shift mousedown 1", "wall")
        self.do("mouseup 1 keyup shift key Up", "orbit")
        self.xdo(f"mousemove {LEFT} {FILES} click 1")
        script = self.saved()
        self.quit()
        damping = [command for command in self.commands() if command.startswith("set damping")][-1]
        fresh = self.settings_in_a_fresh_run(script)
        self.assertNotEqual(grid, "set grid 128x128")
        for line in damping, grid, "set camera free", *(command for command in self.commands() if command.startswith("wall")):
            self.assertIn(line, fresh)
        self.assertEqual([line for line in fresh if line.startswith("set ")], [line for line in script.read_text().splitlines() if line.startswith("set ")])

    def test_nothing_done_on_the_panel_reaches_the_water(self):
        self.open_panel()
        self.xdo(f"mousemove {MIDDLE} {PROBE} click 1 click 3 mousedown 3 mousemove 300 300 sleep 0.3 mousemove {MIDDLE} {PROBE} mouseup 3 click 4 keydown shift click 1 keyup shift")
        self.xdo(f"mousemove {FIELD} {DAMPING} click 1 type 9 ci")
        self.xdo(f"key Return mousemove {FIELD} {DAMPING + 25} click 1 key 7 Left BackSpace Escape")
        self.xdo(f"mousemove {FIELD} {DAMPING} click 1 type 0.5")
        self.do("key Return", "set damping")
        self.xdo(f"mousemove {LIST} {PRESET} click 1 key Escape")
        self.do(f"mousemove {RESET} {DAMPING} click 1", "set damping")
        self.do(f"mousemove {LIST} {BEHAVIOUR} click 1 mousemove {LIST} {BEHAVIOUR + 47} click 1", "set behaviour")
        self.assertEqual(self.commands(), ["stir 64 64", "set damping 0.5", "set damping 0.96", "set behaviour foam"])
        self.do("mousemove 200 300 click 1", "press")
        self.quit()

    def test_the_pickers_pause_step_and_screenshot(self):
        self.open_panel()
        self.do(f"mousemove {LIST} {PRESET} click 1 mousemove {LIST} {PRESET + 47} click 1", "source")
        self.assertIn("set look heights", self.commands())
        self.do(f"mousemove {PAUSE} {TRANSPORT - 25} click 1 mousemove {LIST} {SCENE} click 1 mousemove {LIST} {SCENE + 47} click 1", "scene picture")
        self.xdo(f"mousemove {STEP} {TRANSPORT + 25} click 1 sleep 0.3 click 1 sleep 0.3 mousemove {MIDDLE} {FILES + 25} click 1")
        self.until(lambda: list(self.folder.glob("tarn-*.png")))
        self.quit()
        self.assertIn(f"{self.steps - 2} scene picture", self.recording.read_text())

    def test_a_recording_begun_halfway_replays_by_itself(self):
        self.open_panel("--set", "interference=rain", oddity="drops")
        self.do("key Tab s shift+Tab", "scene mesh")
        self.drop(self.write("more.txt", "wall 0 0 50 90\nsource 90 30 9 4"))
        self.xdo(f"mousemove {RIGHT} {FILES} click 1")
        self.until(lambda: "end" in self.commands())
        self.xdo("click 1")
        self.recording, self.seen = self.saved(), 0
        self.do("mousemove 200 300 click 1 key space", "set behaviour foam")
        self.assertRegex(self.recording.read_text(), "wall 0 0 50 90.*\nsource 90 30 9 4")
        self.do("key Tab", "start")  # the picture's material was chosen before the recording began
        self.xdo("sleep 0.5 key Escape Escape")
        self.program.wait(60)
        self.tarn("export", "--script", self.recording, "-o", "out.npy")
        self.assert_same_bits(np.load(self.folder / "out.npy"), np.load(self.folder / "live.npy"))

    def test_the_probe_plots_the_water_that_it_is_put_in(self):
        def plotted():
            return (abs(self.screen()[PROBE - 55:PROBE + 5, 810:1190] - (255, 200, 70)).sum(2) < 90).any(1).sum()
        self.open_panel("--script", self.write("s", "set look heights\nwall 40 0 40 127"), "--probe", "10,10")
        self.xdo("sleep 1")
        self.assertLess(plotted(), 4)
        self.xdo("mousemove 440 360 keydown ctrl click 1 keyup ctrl")
        self.until(lambda: plotted() > 25)
        self.assertNotIn("press", self.commands())

    def test_it_is_twice_the_size_at_twice_the_density(self):
        subprocess.run(["xrdb", "-nocpp", "-merge"], input=b"Xft.dpi: 192", env={**ENVIRONMENT, "DISPLAY": self.display, "LD_PRELOAD": ""}, check=True)
        self.addCleanup(subprocess.run, ["xrdb", "-remove", "-display", self.display], check=True)
        self.open(size="600x380")
        self.assertIn("1200x760", self.xdo(f"getwindowgeometry {self.window}"))
        self.xdo("key F2")
        self.until(lambda: self.screen()[600, 806].max() < 30)
        self.do("mousemove 1000 240 click 1 mousemove 1000 330 click 1", "set behaviour foam")

    def test_shift_drags_paint_a_closed_wall_and_rub_it_out(self):
        for scene, calm in ("mesh", "interference=none"), ("picture", "effects=none"):
            self.open(scene, "--set", calm, "--set", "look=heights", "--set", "grid=100", "--script", self.write("s", "source 10 50 9 40"), size="400x600")
            self.until(lambda: self.screen()[300, 200].min() > 200)
            rows = np.nonzero(self.screen()[:600, 200].min(1) > 150)[0]
            bottom = rows[-1]
            self.do(f"mousemove 101 {bottom - 398} keydown shift mousedown 1", "wall 25")
            self.assertRegex(self.do(f"mousemove 121 {bottom}", "wall"), r"wall 25 (0|99) 30 (99|0) 1.5")
            self.do("mouseup 1 mousemove 301 301 mousedown 3", "gap 75")
            self.do("mouseup 3 keyup shift key x", "remove walls")
            self.assertFalse([command for command in self.commands() if command.startswith(("press", "orbit", "set"))])
            self.quit()

    def test_the_tanks_bar_adds_drags_deletes_and_undoes(self):
        self.open("--preset", "tank", size="900x600")
        self.do("mousemove 120 37 click 1 sleep 0.3 mousemove 120 62 click 1 sleep 0.3 mousemove 300 300 click 1", "source 133 130")
        self.do("mousemove 120 37 click 1 sleep 0.3 mousemove 120 215 click 1 sleep 0.3 mousemove 600 300 mousedown 1", "parabola 266 130")
        self.do("mousemove 700 320 sleep 0.3 mouseup 1", "move 2 286 121")
        self.do("key Delete", "delete 2")
        self.do("key ctrl+z", "undo")
        self.do("sleep 0.5 mousemove 350 37 click 1", "set look intensity")
        self.assertTrue(self.quit().any())

    def test_a_dropped_script_runs_and_a_faulty_one_changes_nothing(self):
        self.open("--set", "damping=0.9", oddity="drops")
        self.drop(self.write("bad.tarn", "scene pool\nset depth 1\n9 pok 1 1 1"))
        self.drop(self.write("more.txt", "set damping 0.95\n3 poke 5 5 9"))
        self.do("sleep 0", "poke")
        # One at a time, these two settings would pass through an unstable pair.
        self.drop(self.write("pool.tarn", "scene pool\nset rate 0.5\nset damping 1\nset grid 24\nset quality low\n2 drop 9 9 0.1"))
        self.do("sleep 0", "drop")
        self.assertEqual(self.commands()[:4], ["stir 64 64", "set damping 0.95", "poke 5 5 9", "setup pool"])
        self.assertEqual(self.quit().shape, (24, 24))
        self.assertIn("bad.tarn:3:", self.errors)
