"""The docs' commands run, their code compiles, and their links lead somewhere."""
import re
import shlex
import subprocess
import sys
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

from desktop import WindowCase
from harness import ROOT, SANITIZED, TARN

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(language):
    return [block for page in PAGES for block in re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)]


@unittest.skipIf(SANITIZED, "other tests take these paths under the sanitizers")
class Docs(WindowCase):
    def test_commands(self):
        Image.fromarray(np.random.default_rng(1).integers(0, 256, (48, 64, 3), np.uint8)).save(self.folder / "photo.jpg")
        Image.radial_gradient("L").save(self.folder / "lake.png")
        Image.fromarray(np.asarray(Image.radial_gradient("L").resize((64, 64)), np.float32) / -8 + 10).save(self.folder / "my-coast.tif")
        np.save(self.folder / "my-island.npy", np.asarray(Image.open(self.folder / "my-coast.tif")))
        tasks = subprocess.check_output([ROOT / "dev", "help"], text=True)
        commands = [shlex.split(line, comments=True) for block in blocks("sh") for line in block.splitlines() if line]
        self.assertGreater(len(commands), 20)
        for program, *arguments in commands:
            with self.subTest(arguments=arguments):
                if program == "./dev":
                    self.assertIn(f"./dev {arguments[0]} ", tasks)
                elif program not in ("cmake", "cc", "sudo"):  # package_test.py does what these do
                    self.assertIn(program, ("tarn", "build/tarn"))
                    ending = [] if arguments and arguments[0] in ("render", "export", "params") else ["--steps", 2, "--size", "160x90"]
                    self.tarn(*arguments, *ending, env={"DISPLAY": self.display})

    def test_scripts(self):
        self.assertTrue(blocks("tarn"))
        for script in blocks("tarn"):
            self.export(1, script=script)

    def test_code(self):
        self.assertTrue(blocks("c"))
        for code in blocks("c"):
            self.write("a.c", "#include <tarn/tarn.h>\nint main(void) {\n" + code + "}")
            subprocess.run(["cc", "-std=c11", "-Werror=implicit", "-I", ROOT / "src/sim/include", "a.c", Path(TARN).parent / "src/sim/libtarn.a", "-lm"], cwd=self.folder, check=True)
            subprocess.run(["./a.out"], cwd=self.folder, check=True)

    def test_the_bindings_options_are_those_of_the_headers(self):
        subprocess.run([sys.executable, "-B", ROOT / "src/bindings/generate/generate.py", "reference", self.folder / "options.md",
                        Path(TARN).parent / "src/sim/libtarn.so"], check=True)
        self.assertEqual((self.folder / "options.md").read_text(), (ROOT / "docs/options.md").read_text(), "run docs/regenerate tables")

    def test_links_and_media(self):
        linked = {(page.parent / link).resolve() for page in PAGES for link in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text())}
        media = set(ROOT.glob("docs/media/*"))
        self.assertEqual([path for path in linked if not path.exists()], [])
        self.assertEqual((media | set(PAGES[1:])) - linked, set())
        self.assertLess(sum(path.stat().st_size for path in media), 10_000_000)
