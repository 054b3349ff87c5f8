"""Scripts as people save them, and recordings."""
import numpy as np
from PIL import Image

from harness import Case

PLAIN = "version 1\nscene mesh\nset damping 0.98\n3 poke 64 60 -100\n6 set behaviour foam\ndrop 5 6 7 2.5\n"


class Scripts(Case):
    def test_a_setup_must_be_whole(self):
        for script, words in [("5 setup pool", "one step number"), ("5 setup pool\n6 start", "one step number"), ("setup pool\nstart", "write `scene`"),
                              ("5 start", "must follow"), ("5 setup pool\nreset\nstart", "between"), ("5 setup pool\nset rate 0.5\nstart", "unstable")]:
            self.refused(["export", *self.options(1, script, {}), "-o", "a.npy"], "run.tarn:", words)

    def test_other_spellings_read_the_same(self):
        wanted = self.export(10, script=PLAIN)
        self.assertFalse(np.array_equal(wanted, self.export(10)))
        spellings = [
            PLAIN.replace("\n", "\r\n"), PLAIN.replace("\n", "\r"), PLAIN.rstrip(), PLAIN.upper(),
            PLAIN.replace(" ", "\t \t"), PLAIN.replace("\n", "  # it's a note\n\n  "),
            PLAIN.replace(" ", "\u00a0").replace("-", "\u2212"), PLAIN.encode("utf-8-sig"),
            PLAIN.encode("utf-16"), b"\xfe\xff" + PLAIN.encode("utf-16-be"),
            *(PLAIN.replace("damping ", "damping" + equals) for equals in ("=", " = ", "= ", " =")),
            "6 set behaviour foam\n3 poke 64 60 -1e2\n6 drop 5 6 +7 2.5\n0 set damping .98",
        ]
        for spelling in spellings:
            with self.subTest(spelling=spelling):
                self.assert_same_bits(self.export(10, script=spelling), wanted)

    def test_errors_name_the_line_and_the_mend(self):
        for line, *words in [
            ("set dampng 0.9", "did you mean 'damping'"), ("set damping 0,98", "decimal point"),
            ("set damping 1.01", "0 to 0.9999"), ("set damping nan", "finite"), ("pok 1 2 3", "'poke'"),
            ("900 poke 128 0 1", "0 to 127"), ("poke 1 2", "poke X Z AMOUNT"), ("poke 1.5 2 3", "whole"),
            ("set behaviour fome", "'foam'"), ("-3 reset", "step number"), ("2.5 reset", "step number"),
            ("30", "command must follow"), ("version 3", "update Tarn"), ('set texture "a b', "quote"),
            ("set grid 9000", "8192"), ("damping 0.9", "set damping VALUE"), ("scene mash", "'mesh'"),
            ("#" + "x" * 4096, "4096 bytes"), ("set texture a b.png", "quotes"), ("%s%n%s", "%s%n%s"),
        ]:
            with self.subTest(line=line[:30]):
                self.write("bad.tarn", f"# fine\n\n{line}\n")
                self.refused(["export", "--script", "bad.tarn", "--steps", 2, "-o", "a%d.npy"], "bad.tarn:3: ", *words)
                self.assertEqual(self.files(), ["bad.tarn"])

    def test_later_lines_are_checked_against_the_grid_of_their_time(self):
        self.assertEqual(self.export(9, script="5 set grid 200x16\n6 poke 199 15 1\n").shape, (16, 200))
        self.refused(["export", *self.options(1, "5 set grid 16\n6 poke 20 0 1\n", {}), "-o", "a.npy"], ":2: ")
        for step in 0, 50:
            self.refused(["export", *self.options(1, f"{step} set texture gone.png", {}), "-o", "a.npy"], ":1: ", "gone.png", status=1)

    def test_files_that_are_not_scripts(self):
        self.write("binary", b"\x89PNG\0\0")
        with open(self.folder / "huge", "wb") as huge:
            huge.truncate((256 << 20) + 1)
        for name, words, status in ("binary", "not a text file", 2), ("huge", "256 MiB", 2), ("gone", "No such file", 1), (".", "directory", 1):
            self.refused(["export", "--script", name, "--steps", 1, "-o", "a.npy"], words, status=status)

    def test_settings_apply_in_order(self):
        def radius(*arguments, **settings):
            self.export(0, "--record", "r.tarn", *arguments, **settings)
            return (self.folder / "r.tarn").read_text().split("set drop_radius ")[1].split()[0]
        self.assertEqual(radius(), "3")
        self.assertEqual(radius("--preset", "original"), "0")
        self.assertEqual(radius("--preset", "original", script="set drop_radius 5"), "5")
        self.assertEqual(radius("--set", "drop_radius=7", "--preset", "original", script="set drop_radius 5"), "7")

    def test_a_command_comes_before_the_step_after_its_number(self):
        self.assertEqual(self.export(0, script="poke 3 2 5\n")[2, 3], 5)
        self.assertFalse(self.export(4, script="4 poke 3 2 5\n", interference="none").any())
        self.assertAlmostEqual(self.export(5, script="4 poke 3 2 5\n", interference="none")[2, 4], 2.4, 6)

    def test_the_first_end_counts(self):
        self.tarn("export", "--script", self.write("s", "5 end\n9 end\n"), "-o", "end.npy")
        self.assert_same_bits(np.load(self.folder / "end.npy"), self.export(5))

    def test_a_recording_replays_by_itself_from_anywhere(self):
        self.write("in/s.tarn", 'set texture "é ""#1"".png"\n4 drop 9.1 9 0.1234567890123 4\n9 camera 10 30 900\n'.encode("utf-16"))
        Image.new("RGB", (2, 2), "orange").save(self.folder / 'in/é "#1".png')
        (self.folder / "out").mkdir()
        picture = self.render(15, "--script", "in/s.tarn", "--seed", 77, "--record", "out/r.tarn", interference="rain")
        self.assert_same_bits(self.render(15, "--script", "out/r.tarn"), picture)
        self.tarn("export", "--script", "out/r.tarn", "-o", "end.npy", "--record", "out/again.tarn")
        self.assert_same_bits(np.load(self.folder / "end.npy"), self.export(15, "--script", "in/s.tarn", "--seed", 77, interference="rain"))
        self.assertEqual((self.folder / "out/again.tarn").read_bytes(), (self.folder / "out/r.tarn").read_bytes())
