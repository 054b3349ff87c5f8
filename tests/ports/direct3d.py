"""Every scene through ANGLE's Direct3D 11 back end, as browsers on Windows draw it. Run it as ./dev ports direct3d."""
import shutil
import unittest
from pathlib import Path

import numpy as np

from views import SIZE, VIEWS, assert_alike
from wine import BUILD, PACKAGE, WineCase, pixels


class Direct3d(WineCase):
    def setUp(self):
        super().setUp()
        for library in (BUILD / "angle").glob("*.dll"):
            shutil.copy(library, self.folder)
        # Wine has a compiler of its own by that name, which is not the one that browsers use.
        self.env.update(TARN_GL="es", ANGLE_DEFAULT_PLATFORM="d3d11", WINEDLLOVERRIDES="mscoree,mshtml=;d3dcompiler_47=n")

    def test_it_is_direct3d_that_draws(self):
        shutil.copy(PACKAGE / "bin/tarn-bench.exe", self.folder)
        self.assertIn("Direct3D11", self.wine("bench", "--only", "frame pool, low quality"))

    def test_every_scene_is_drawn_as_mesa_draws_it(self):
        size = "{}x{}".format(*SIZE)
        for name, scene, script, steps in VIEWS:
            with self.subTest(name):
                self.wine("render", "--quick", scene, "--script", Path(self.write("view.tarn", script)).name, "--steps", steps, "--size", size, "-o", "direct3d.png")
                assert_alike(self, name, pixels(self.folder / "direct3d.png"), self.render(steps, scene, script=script, size=size))

    def test_the_mesh_can_be_stirred(self):
        shutil.copy(BUILD / "mingw/tarn_no_panel.exe", self.folder / "tarn.exe")
        self.play("--set", "camera=orbit")
        self.until(lambda: self.screen()[200:500, 200:600].std((0, 1)).max() > 10)
        before = self.screen()[200:500, 200:600]
        self.do("mousemove 400 400 sleep 0.5 mousemove 300 350 mousedown 1", "press")
        self.until(lambda: abs(self.screen()[200:500, 200:600] - before).mean() > 3)
        self.xdo("mouseup 1")
        self.quit()
        self.assertGreater(abs(np.load(self.folder / "live.npy")).max(), 1)


unittest.main()
