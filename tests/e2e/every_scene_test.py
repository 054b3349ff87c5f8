"""A short run of each scene, with its files and its picture. These also run under the sanitizers."""
import numpy as np

from harness import CASES, Case

RUNS = [("mesh", "wall 20 20 90 60 3\nsource 40 90 14 40\nprobe 9 9", {}), ("picture", "", dict(image=CASES / "images/photo.png")),
        ("picture", "water 10 100 200 100 30", dict(look="lake")), ("pool", f"float {CASES / 'boats/red_webp.glb'} 0 1 0 2 0.3", dict(quality="low", grid=48)),
        ("coast", "", dict(quality="low", grid=64, terrain=CASES / "maps/island_sea_void.asc")), ("ocean", "", dict(quality="low", grid=32)),
        ("river", f"edge west inflow {CASES / 'river/hydrograph.csv'}\nsection 0 -99 0 99", dict(quality="low", terrain=CASES / "maps/hill_rotated.tif", grid=30, rainfall=99)),
        ("shore", "dam -9 0 9 0 3", dict(quality="low", terrain=CASES / "maps/island_sea_void.asc", grid=20, terrain_size=19))]


class EveryScene(Case):
    def test_it_is_drawn_and_its_recording_replays(self):
        for scene, script, settings in RUNS:
            with self.subTest(scene=scene, **settings):
                self.assertGreater(self.render(8, scene, script=script, size="96x54", **settings).std((0, 1)).max(), 5)
                heights = self.export(8, scene, "--record", "again.tarn", script=script, **settings)
                self.assertTrue(np.isfinite(heights).all())
                self.assert_same_bits(self.export(8, "again.tarn"), heights)
