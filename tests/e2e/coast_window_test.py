"""The coast in the real window."""
from desktop import WindowCase


class CoastWindow(WindowCase):
    def test_steering_changing_vessel_and_splashing_replay(self):
        self.open("coast", "--set", "quality=low", "--set", "grid=128", "--set", "terrain=none")
        self.do("keydown w", "steer 1 0")
        self.do("keydown a", "steer 1 -1")
        self.do("keyup a", "steer 1 0")
        self.do("keyup w", "steer 0.75 0 3")
        self.do("key v", "vessel 1")
        self.do("mousemove 100 250 click 1", "splash")
        self.do("key c c c", "set camera chase")
        self.quit()
