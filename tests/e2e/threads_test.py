"""The program's own threads, with no graphics driver beside them. ./dev ports runs this under ThreadSanitizer."""
from harness import Case, pixels


class Threads(Case):
    def test_frames_that_are_encoded_side_by_side_come_out_in_order(self):
        for threads in 1, 4:
            self.tarn("render", "picture", "--steps", 9, "--size", "64x36", "--threads", threads, "-o", f"{threads}-%d.png")
        self.tarn("render", "picture", "--size", "64x36", "--atlas", "1x9", "--threads", 4, "-o", "atlas.png")
        for i, frame in enumerate(pixels(self.folder / "atlas.png").reshape(9, 36, 64, 3), 1):
            for threads in 1, 4:
                self.assert_same_bits(pixels(self.folder / f"{threads}-{i}.png"), frame)

    def test_encoders_that_finish_together_do_not_clash(self):
        self.tarn("export", "--layer", "normals", "--set", "grid=8", "--steps", 2000, "--threads", 4, "-o", "f%d.png")
        self.assertEqual(len(self.files()), 2000)

    def test_one_encoders_failure_ends_the_run(self):
        (self.folder / "f3.png").mkdir()
        self.refused(["export", "--layer", "normals", "--steps", 99, "--threads", 4, "-o", "f%d.png"], "f3.png", status=1)
        self.assertLess(len(self.files()), 9)
