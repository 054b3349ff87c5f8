"""Each realistic scene looks as it did. After a change that is meant, look at the pictures that TARN_NEW_PICTURES=1 writes."""
import os

import numpy as np
from PIL import Image

from harness import ROOT, Case, pixels

VIEWS = {
    "lit-mesh": ("mesh", "set look realistic\nset interference rain"),
    "lake": ("picture", "set look lake\nset wind 3\nset rainfall 9"),
    "pool": ("pool", ""),
    "pool-below": ("pool", "set rain 60\ndive"),
    "coast": ("coast", ""),
    "coast-gale": ("coast", "set wind 20\nset quality low"),
    "ocean": ("ocean", ""),
    "ocean-gale": ("ocean", "set wind 22\nset sun_elevation 12"),
    "river": ("river", ""),
    "beach": ("river", "set terrain beach\nset quality low"),
    "shore": ("shore", ""),
    "curl": ("--preset=point-break", "set quality high\ncamera 45 6 20 -199 0.6 -56"),
}


def blocks(picture):
    """Means of 4 by 4 pixels, which no driver's rounding moves."""
    return picture.reshape(picture.shape[0] // 4, 4, -1, 4, 3).mean(axis=(1, 3))


class ReferencePictures(Case):
    def test_every_view(self):
        for name, (scene, script) in VIEWS.items():
            with self.subTest(name):
                picture, path = self.render(60, scene, script=script, size="384x216"), ROOT / f"tests/pictures/{name}.jpg"
                if os.environ.get("TARN_NEW_PICTURES"):
                    Image.fromarray(picture.astype(np.uint8)).save(path, quality=92, subsampling=0)
                difference = abs(blocks(picture) - blocks(pixels(path)))
                self.assertLess(difference.mean(), 1)
                self.assertLess((difference > 10).mean(), 0.002)

    def test_no_pixel_is_lost_to_a_nan_on_a_tall_display(self):
        for scene in "pool", "coast", "ocean", "river", "shore":
            with self.subTest(scene):
                self.assertGreater(self.render(60, scene, size="1440x1440" if scene == "coast" else "240x1440").sum(axis=2).min(), 3)
