"""What is measured, recorded or read is neither lost nor spoilt."""
import os
import resource
import shutil

import numpy as np

from harness import CASES, Case, pixels

FILES, BOATS = CASES / "files", CASES / "boats"


class Files(Case):
    def table(self, *arguments):
        self.tarn("export", *arguments, "-o", "out.csv")
        return np.genfromtxt(self.folder / "out.csv", delimiter=",", skip_header=1)

    def test_a_probe_in_the_ocean_stays_where_it_is_put(self):
        _, seconds, heights = self.table(FILES / "ocean_probe.tarn", "--layer", "probes", "--steps", 1500).T
        rises = seconds[1:][(heights[:-1] < 0) & (heights[1:] >= 0) & (seconds[1:] > 6)]  # once the boat has left
        self.assertAlmostEqual(np.diff(rises).mean(), 6, delta=0.5)

    def test_traces_have_every_step_and_a_later_probe_costs_none(self):
        rows = self.table(FILES / "traces.tarn", "--script", self.write("more.tarn", "4500 probe 50 30"), "--layer", "traces", "--steps", 5000)
        self.assertEqual((len(rows), *np.isnan(rows).sum(axis=0)), (5000, 0, 0, 4500))
        np.testing.assert_allclose(rows[:, 0], rows[0, 0] * np.arange(1, 5001), rtol=1e-6)

    def test_marks_stay_on_the_photo_at_any_grid(self):
        def mask(*arguments):
            self.tarn("export", *arguments, "--steps", 1, "--layer", "mask", "-o", "mask.png")
            return pixels(self.folder / "mask.png", "L") > 127
        script = [FILES / "lake_marks.tarn", "--script", self.write("more.tarn", "land 100 180 200 180 20")]
        right = mask(*script)
        self.assertAlmostEqual(right.mean(), 0.43, delta=0.02)
        for grid in "640x480", "160x120":
            self.assertLess((mask(*script, "--set", f"grid={grid}", "--record", "again.tarn") != right).mean(), 0.005)
            self.assertLess((mask("again.tarn") != right).mean(), 0.005)

    def test_an_old_recording_says_that_bodies_have_been_corrected(self):
        self.assertRegex(self.tarn("export", FILES / "old_lab.tarn", "--report", "-", "--record", "new.tarn").stderr, "0.1.0; bodies have been corrected")
        self.assertEqual(self.tarn("export", "new.tarn", "--report", "-").stderr, "")

    def test_a_closed_stream_spoils_no_recording(self):
        for closed in (0,), (1,), (2,), (0, 1, 2):
            self.tarn("export", FILES / "warns.tarn", "--steps", 3, "--record", "z.tarn", "-o", "z.npy", preexec_fn=lambda: [os.close(number) for number in closed])
            self.assertNotIn("tarn:", (self.folder / "z.tarn").read_text())
            self.assertEqual(self.tarn("export", "z.tarn", "-o", "again.npy").stderr.count("edge is dry"), 1)

    def test_a_recording_that_is_cut_short_opens_up_to_its_last_whole_line(self):
        script = self.write("long.tarn", "".join(f"{step} poke 64 64 -100\n" for step in range(1, 300)))
        self.tarn("export", script, "--steps", 300, "--record", "z.tarn", "--report", "-", status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2048, 2048)))
        text = (self.folder / "z.tarn").read_text()
        self.assertTrue(text.endswith(" poke 64 64 -100\n") and len(text) > 2000)
        right = self.export(300, "z.tarn")
        for ending in "29", "290 ", "290 po", "290 poke 64 64 -":
            self.assertIn("is cut short", self.tarn("export", self.write("cut.tarn", text + ending), "--steps", 300, "-o", "out.npy").stderr)
            self.assert_same_bits(np.load(self.folder / "out.npy"), right)
        self.assertGreater(abs(self.export(300, self.write("edited.tarn", text + "290 poke 9 9 -100")) - right).max(), 1)

    def test_no_file_of_a_model_or_a_map_is_written_over(self):
        self.write("boat.obj", "mtllib paint.mtl\nusemtl paint\n" + (BOATS / "galleon.obj").read_text())
        self.write("paint.mtl", "newmtl paint\nmap_Kd C:\\art\\skin.png\n")
        self.write("skin.png", (CASES / "images/photo.png").read_bytes())
        for name in "hill_feet.asc", "hill_feet.prj":
            shutil.copy(CASES / "maps" / name, self.folder)
        before = {path: path.read_bytes() for path in self.folder.iterdir()}
        later = ["pool", "--script", self.write("later.tarn", "1 float boat.obj 0 0 0 2 0.3")]
        for arguments in (["ocean", "--set", "hull=boat.obj", "-o", "skin.png"], [*later, "-o", "skin.png"], [*later, "--report", "paint.mtl"],
                          [*later, "--report", "-", "--record", "paint.mtl"], ["river", "hill_feet.asc", "--report", "hill_feet.prj"]):
            self.refused(["export", *arguments, "--steps", 2], "is an input")
        self.assertEqual({path: path.read_bytes() for path in before}, before)

    def test_a_webp_texture_is_drawn(self):
        png, webp = (self.render(0, "ocean", vehicles="none", quality="low", hull=BOATS / f"red_{kind}.glb") for kind in ("png", "webp"))
        self.assertGreater((png[..., 0] > 2 * png[..., 1]).sum(), 100)
        self.assertLess(abs(png - webp).mean(), 0.2)

    def test_a_bowsprit_leads(self):
        turned = "".join(f"v {-float(words[1])} {words[2]} {-float(words[3])}\n" if (words := line.split())[0] == "v" else line
                         for line in (BOATS / "galleon.obj").read_text().splitlines(True))
        for hull, bow in (BOATS / "galleon.obj", "+z"), (self.write("turned.obj", turned), "-z"):
            self.assertEqual(self.report(0, "ocean", vehicles="none", hull=hull)["hull"]["bow"], bow)
