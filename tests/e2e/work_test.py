"""What has been built stays, whatever else changes."""
import numpy as np

from harness import ROOT, Case

DAM = "set grid 96\ndam 24 -35 24 35 2\n"


class Work(Case):
    def terrain(self, steps, script):
        return self.export(steps, "river", "--layer", "terrain", script=script)

    def test_a_boat_of_ones_own_leaves_the_dam_and_the_skiff(self):
        built = DAM + "spring -20 0 5\nboat skiff -30 -4\n"
        script = built + f'10 set hull "{ROOT}/tests/cases/boats/z_up_boat.stl"'
        self.assert_same_bits(self.terrain(12, script), self.terrain(12, built))
        self.assertIn("skiff", [body["name"] for body in self.report(12, "river", script=script)["bodies"]])

    def test_undo_gives_back_the_land_to_the_bit(self):
        self.assert_same_bits(self.terrain(9, DAM + "2 dig 24 0 3\n4 raise 22 1 2\n6 undo\n6 undo"), self.terrain(9, DAM))

    def test_breach_passes_over_a_stray_stroke_for_the_dam_that_holds_water(self):
        script = DAM + "300 dam -30 30 -26 32 9\n"
        whole, cut = self.terrain(302, script), self.terrain(302, script + "301 breach")
        columns = np.nonzero(cut < whole - 0.1)[1]
        self.assertGreater(len(columns), 0)
        self.assertGreater(columns.min(), whole.shape[1] / 2)

    def test_version_1_drops_what_it_dropped(self):
        bare, dammed = self.terrain(4, "set grid 96"), self.terrain(4, DAM)
        for lines in "2 reset", "2 scene mesh\n3 scene river":
            with self.subTest(lines):
                self.assert_same_bits(self.terrain(4, "version 1\n" + DAM + lines), bare)
                self.assert_same_bits(self.terrain(4, DAM + lines), dammed)
