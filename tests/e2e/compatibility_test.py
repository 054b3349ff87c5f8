"""Scripts that were saved with a release still open, and give what they gave."""
import json

import numpy as np

from harness import ROOT, Case

RELEASES = ROOT / "tests/compatibility"


class Compatibility(Case):
    def test_reports(self):
        scripts = sorted(RELEASES.glob("*/*.tarn"))
        self.assertGreaterEqual(len(scripts), 8)
        for script in scripts:
            with self.subTest(script=script.name):
                self.assert_holds(json.loads(self.tarn("export", "--script", script, "--report", "-").stdout),
                                  json.loads(script.with_suffix(".json").read_text()))
                self.assertEqual(len(list(script.parent.glob(f"*/{script.stem}.npy"))), 1, "its heights are not frozen")

    def test_godots_nodes_keep_their_members(self):
        for node, members in json.loads((RELEASES / "0.3.0/bindings.json").read_text())["godot"].items():
            source = (ROOT / f"src/bindings/godot/addon/tarn_{node.removeprefix('Tarn').lower()}.gd").read_text()
            for member in members:
                self.assertRegex(source, rf"(?m)^(@.* )?(func|var|signal) {member}\b")

    # Sines that are off in their last bit move these fields by up to 1e-6 of the highest wave, or 4e-6 with bodies.
    def test_heights_without_bodies(self):
        self.assert_fields("water", 16, 2e-5)

    def test_heights_with_bodies(self):
        self.assert_fields("bodies", 5, 2e-4)

    def assert_fields(self, folder, least, share):
        """A field's script lies beside it, or in the release's own folder."""
        fields = sorted(RELEASES.glob(f"*/{folder}/*.npy"))
        self.assertGreaterEqual(len(fields), least)
        for field in fields:
            with self.subTest(field=field.name):
                script, = field.parents[1].glob(f"**/{field.stem}.tarn")
                self.tarn("export", "--script", script, "-o", "out.npy")
                self.assert_close(np.load(self.folder / "out.npy"), np.load(field), share)

    def assert_holds(self, got, wanted):
        """Fields may be added. Numbers may move as far as another C library's sines would move them."""
        if isinstance(wanted, dict):
            for key in wanted:
                self.assertIn(key, got)
                if not key.endswith("_ms"):
                    self.assert_holds(got[key], wanted[key])
        elif isinstance(wanted, list):
            self.assertEqual(len(got), len(wanted))
            for pair in zip(got, wanted):
                self.assert_holds(*pair)
        elif isinstance(wanted, str):
            self.assertEqual(got, wanted)
        else:
            np.testing.assert_allclose(got, wanted, rtol=1e-4, atol=1e-5)
