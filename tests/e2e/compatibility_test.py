"""Scripts that were saved with a release still open, and give what they gave."""
import json

import numpy as np

from harness import ROOT, Case


class Compatibility(Case):
    def test_saved_scripts(self):
        scripts = sorted(ROOT.glob("tests/compatibility/*/*.tarn"))
        self.assertGreaterEqual(len(scripts), 8)
        for script in scripts:
            with self.subTest(script=script.name):
                self.assert_holds(json.loads(self.tarn("export", "--script", script, "--report", "-").stdout),
                                  json.loads(script.with_suffix(".json").read_text()))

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
            np.testing.assert_allclose(got, wanted, rtol=2e-3, atol=2e-3)
