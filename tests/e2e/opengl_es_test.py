"""Every scene is drawn alike by OpenGL ES 3.0, which is what browsers have."""
from harness import PRELOAD, SANITIZED, Case

ES = dict(TARN_GL="es", MESA_GLES_VERSION_OVERRIDE="3.0", MESA_GL_VERSION_OVERRIDE="2.1")  # so that only ES can work
SHELLING = "set vehicles none\nboat turret 20 0 270\naim 270 -10\nfire\naim 90 5\nfire\ncamera 0 20 40 20 2 0"


class OpenGlEs(Case):
    def test_the_override_leaves_only_es(self):
        self.refused(["render", "--steps", "0", "-o", "out.png"], "OpenGL 3.3", status=1, env={**ES, "TARN_GL": ""})

    def test_the_pictures_agree(self):
        views = [("mesh", "", {}), ("mesh", "wall 20 20 90 60 3", dict(look="smooth", grid="300x400")),
                 ("mesh", "", dict(wireframe="on", stereo="anaglyph")), ("mesh", "", dict(look="realistic", quality="low")),
                 ("picture", "", {}), ("picture", "", dict(look="lake", wind=3, rainfall=9)), ("pool", "", {}), ("pool", "camera -20 0 3.9 0.5 0 0", dict(quality="low", rain=60)),
                 ("coast", SHELLING, dict(grid=128)), ("ocean", "", dict(quality="low")), ("river", "", dict(quality="low"))]
        for scene, script, settings in views[:6] if SANITIZED else views:
            with self.subTest(scene=scene, **settings):
                core, es = (self.render(40, scene, script=script, env=env, **settings) for env in (None, ES))
                self.assertGreater(core.std((0, 1)).max(), 10)
                self.assertLess(abs(core - es).mean(), 0.2)
                self.assertLess((abs(core - es) > 8).mean(), 0.002)

    def test_only_the_realistic_look_needs_half_floats(self):
        env = {**ES, **PRELOAD, "ODD_DISPLAY": "bytes"}
        for scene, settings in ("mesh", {}), ("mesh", dict(look="heights")), ("picture", {}), ("picture", dict(look="lake", rainfall=9)):
            self.assertLess(abs(self.render(40, scene, **settings) - self.render(40, scene, env=env, **settings)).mean(), 1)
        self.refused(["render", "pool", "--steps", 0, "-o", "out.png"], "half floats", "the mesh, the picture and the tank work", status=1, env=env)
