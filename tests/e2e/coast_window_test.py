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

    def test_flying_firing_and_a_gamepad(self):
        self.open("--preset", "harbour", "--set", "quality=low", "--set", "grid=128", "--script", self.write("s", "vessel 1"), oddity="gamepad")
        self.write("gamepad", "")
        self.do("sleep 0", "vessel 2")
        self.do("sleep 0", "steer 0.5 0")
        (self.folder / "gamepad").unlink()
        self.do("sleep 0", "steer 0 0")
        self.do("keydown r", "climb 1")
        self.do("keyup r key space", "engine off")
        self.do("key v v space", "fire")
        self.quit()
