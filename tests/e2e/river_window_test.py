"""The river and the shore in the real window."""
import numpy as np

from desktop import WindowCase


class RiverWindow(WindowCase):
    def test_a_dam_is_dragged_and_breached_and_every_tool_replays(self):
        self.open("river", "--set", "look=depth", "--set", "grid=96")
        self.do("key 2", "set tool dam")
        first = self.do("mousemove 275 100 mousedown 1", "dam").split()
        last = self.do("mousemove 275 170", "dam").split()
        self.assertEqual((last[1:3], last[5]), (first[3:5], first[5]))
        self.assertAlmostEqual(float(last[1]), 24, delta=0.5)
        self.do("mouseup 1", "lift")
        self.do("key g", "set time_scale 3")
        self.do("key b", "breach")
        for tool in "breach", "dig", "raise", "boulder", "toss", "boat", "spring":
            self.do("click 3", "set tool " + tool)
            self.do("mousemove 200 150 click 1", tool)
        self.do("click 1", "plug")
        self.do("key 1 l l mousedown 1", "pour")
        self.do("mouseup 1 keydown w", "steer 1 0")
        self.xdo("keyup w")
        self.quit()

    def test_rain_on_a_real_map_makes_streams_in_three_seconds(self):
        z, x = np.mgrid[0:100, 0:100]
        np.save(self.folder / "valley.npy", 3 * abs(x - 50.0) + z)
        self.open("river", "valley.npy", "--set", "terrain_cell=90", "--set", "look=depth")
        self.do("key i", "set time_scale")
        self.quit()
        pressed = [line.split(" ", 1)[1] for path in self.folder.glob("*.tarn") for line in path.read_text().splitlines() if line[0].isdigit() and " set " in line]
        depths = self.export(180, "river", "valley.npy", "--layer", "depths", script="\n".join(pressed), terrain_cell=90)
        self.assertGreater(depths[:50, 50].min(), 1)
        self.assertLess(depths[:, 10].max(), 0.1)

    def test_on_the_shore_the_camera_follows_once_the_boat_is_steered(self):
        self.open("shore", "--set", "look=depth", "--set", "grid=56")
        self.do("keydown w", "set camera chase")
        self.xdo("keyup w")
        self.do("key 2 mousemove 200 150 mousedown 1", "dam")
        self.do("mouseup 1", "lift")
        self.do("key g", "set tide 1.2")
        self.do("key j", "tsunami")
        self.quit()
