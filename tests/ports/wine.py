"""The zip for Windows, unpacked and run under Wine."""
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

BUILD = Path(sys.argv.pop(1))
os.environ.update(TARN=str(BUILD / "tarn"), TARN_ODD_DISPLAY="none")
sys.path.insert(0, str(Path(__file__).parents[1] / "e2e"))
desktop, harness = __import__("desktop"), __import__("harness")  # they read that environment
ROOT, pixels = harness.ROOT, harness.pixels

UNPACKED = BUILD / "mingw/unpacked"
shutil.rmtree(UNPACKED, ignore_errors=True)
zipfile.ZipFile(max((BUILD / "package").glob("tarn-*-win64.zip"), key=os.path.getmtime)).extractall(UNPACKED)
PACKAGE, = UNPACKED.iterdir()


class WineCase(desktop.WindowCase):
    def setUp(self):
        super().setUp()
        shutil.copy(PACKAGE / "bin/tarn.exe", self.folder)  # alone
        self.env = {**harness.ENVIRONMENT, "DISPLAY": self.display, "LC_ALL": "C.UTF-8"}

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        subprocess.run(["wineserver", "-k"], check=False)  # it keeps the display that it first had
        cls.addClassCleanup(subprocess.run, ["wineserver", "-k"])

    def wine(self, *arguments, status=0, program="tarn.exe", **env):
        with open(self.folder / "said", "w+", encoding="utf-8") as said:  # Wine's services would hold a pipe open
            done = subprocess.run(["wine", program, *map(str, arguments)], cwd=self.folder, stdout=said, stderr=said, env={**self.env, **env}, timeout=300)
            said.seek(0)
            text = said.read()
        self.assertEqual(done.returncode, status, text)
        return text

    def play(self, *arguments):
        self.recording, self.seen, self.panel_is_open = self.folder / "live.tarn", 0, False
        # Wine kills what is left of a process that is slow to go after it has exited. cmd gives the status that Windows would.
        line = "wine cmd /c tarn.exe --size 800x600 --record live.tarn -o live.npy".split()
        self.program = subprocess.Popen([*line, *arguments], cwd=self.folder, env=self.env)
        self.addCleanup(self.program.kill)
        self.until(self.recording.exists)
        self.xdo("search --sync --onlyvisible --name ^Tarn windowmove 0 0 windowfocus --sync")
