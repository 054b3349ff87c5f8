"""The coast and the ocean in the real window."""
import subprocess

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

    def test_steering_does_nothing_else_on_other_keyboards(self):
        self.addCleanup(subprocess.run, ["setxkbmap", "-display", self.display, "us"], check=True)
        # X's key codes are places: 38 is A on a US keyboard, 41 is F, 24 is Q and 28 is T.
        for layout, steering, moved, setting in (["fr"], 38, 24, "set quality"), (["us", "colemak"], 41, 28, "set terrain"):
            self.xdo("key shift")  # the first key from xdotool would otherwise reset the layout
            subprocess.run(["setxkbmap", "-display", self.display, *layout], check=True)
            self.open("--preset", "harbour", "--set", "quality=low", "--set", "grid=64", "--script", self.write("s", "vessel 2"), size="200x150")
            self.do(f"keydown {steering}", "climb")
            self.do(f"keyup {steering} key {moved}", setting)
            self.assertEqual(len([command for command in self.commands() if command.startswith("set")]), 1)
            self.quit()

    def test_flying_firing_and_a_gamepad(self):
        self.open("--preset", "harbour", "--set", "quality=low", "--set", "grid=128", "--script", self.write("s", "vessel 1"), oddity="gamepad")
        self.write("gamepad", "")
        self.do("sleep 0", "vessel 2")
        self.do("sleep 0", "steer 0.4 0")
        (self.folder / "gamepad").unlink()
        self.do("sleep 0", "steer 0 0")
        self.do("keydown r", "climb 1")
        self.do("keyup r key space", "engine off")
        self.do("key v v space", "fire")
        self.quit()

    def test_the_ocean_is_steered_and_splashed_alike(self):
        self.open("ocean", "--set", "quality=low", size="240x180")
        self.do("keydown w", "steer 1 0")
        self.do("keyup w", "steer 0.75 0 3")
        self.do("key v", "vessel 1")
        self.do("key b", "set wind 12")
        self.do("mousemove 100 150 click 1", "splash")
        self.quit()
