"""The pool in the real window."""
from desktop import WindowCase


class PoolWindow(WindowCase):
    def test_dragging_a_body_and_the_water_and_dropping_a_model(self):
        script = self.write("s", "set bodies none\nset quality low\ncamera 0 45 10 0 0 0\nbody box 0 0 0 1.5x0.5x1.5 0.5")
        self.open("pool", "--script", script, oddity="drops")
        self.assertTrue(self.do("mousemove 200 148 mousedown 1", "grab").startswith("grab 0"))
        self.do("mousemove 260 180", "drag 1.")
        self.do("sleep 0.4 mouseup 1", "release")
        x, y, _ = map(float, [command for command in self.commands() if command.startswith("drag")][-1].split()[1:])
        self.assertTrue(x > 1.5 and y < 0, (x, y))
        self.do("mousemove 100 150 mousedown 1", "press")
        self.do("mousemove 130 120", "pointer")
        self.do("sleep 0.2 mouseup 1 key r", "raindrop")
        self.do("key y", "dive")
        self.drop(self.write("corner.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"))
        self.do("sleep 0.3", "toss")
        self.quit()
        self.assertEqual([body["name"] for body in self.report(self.steps, "--script", "live.tarn")["bodies"]], ["box", "corner.obj"])
