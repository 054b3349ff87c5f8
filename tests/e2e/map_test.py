"""Maps come out at their true size and heights, hold what water they should, and go back to a GIS. GDAL is the judge."""
import json
import shutil
import subprocess
import unittest

import numpy as np

from harness import CASES, SHARED, Case

MAPS, RIVER = CASES / "maps", CASES / "river"
HILLS = ["hill_right.tif", "hill_compound_feet.tif", "hill_band_feet.tif", "hill_state_plane.tif", "hill_feet.asc", "hill_scale.tif", "hill_offset.tif",
         "hill_rotated.tif", "hill_3857_esri.tif", "hill_3395.tif", "hill_tfw.tif", "hill_3band.tif", "hill.xyz"]
TILE = SHARED / "samples/terrain/N44W072.hgt"


class Mapped(Case):
    def gdal(self, *arguments, text=None):
        return subprocess.run(list(map(str, arguments)), cwd=self.folder, check=True, capture_output=True, text=True, input=text).stdout

    def info(self, path):
        return json.loads(self.gdal("gdalinfo", "-json", path))

    def values(self, path):
        self.gdal("gdal_translate", "-q", "-ot", "Float32", "-of", "ENVI", "-co", "INTERLEAVE=BSQ", path, "values.bin")
        return np.fromfile(self.folder / "values.bin", "f4").reshape(-1, *self.info(path)["size"][::-1])

    def on_earth(self, path, places):
        """Metres from the Earth's middle, of places that are fractions of the map's width and length."""
        pixels = "".join(f"{x} {z} 0\n" for x, z in np.array(places) * self.info(path)["size"])
        return np.loadtxt(self.gdal("gdaltransform", "-t_srs", "EPSG:4978", path, text=pixels).splitlines())

    def summary(self, path, scene="river", **settings):
        found = self.report(0, scene, path, **settings, **(dict(vehicles="none", grid=16) if scene == "coast" else {}))["map"]
        return np.array([found[key] for key in ("width", "length", "low", "high")])

    def said(self, path, **settings):
        return self.tarn("export", "river", path, *self.options(0, None, settings), "--report", "-").stderr

    def terrain(self, path, **settings):
        return self.export(0, "river", path, "--layer", "terrain", **settings)


class Sizes(Mapped):
    def test_every_hill_is_the_hill(self):
        right, = self.values(MAPS / "hill_right.tif")
        for name in HILLS:
            with self.subTest(name):
                np.testing.assert_allclose(self.terrain(MAPS / name), right, atol=0.5 if "tfw" in name else 0.06)  # whole metres
                for scene in "river", "coast":
                    np.testing.assert_allclose(self.summary(MAPS / name, scene), [480, 320, 20, 120], rtol=0.003)

    def test_other_formats_keep_their_units_and_depths_go_down(self):
        self.gdal("gdal_translate", "-q", "-of", "HFA", MAPS / "hill_band_feet.tif", "feet.img")
        self.gdal("gdal_translate", "-q", "-of", "GSBG", MAPS / "hill_state_plane.tif", "plane.grd")  # its system is in plane.grd.aux.xml
        self.gdal("gdal_translate", "-q", "-of", "netCDF", MAPS / "hill_scale.tif", "scaled.nc")
        for name in "feet.img", "plane.grd", "scaled.nc":
            np.testing.assert_allclose(self.summary(name), [480, 320, 20, 120], rtol=0.003, err_msg=name)
        self.gdal("gdal_translate", "-q", "-a_srs", "EPSG:26910+5715", MAPS / "hill_right.tif", "depths.tif")
        np.testing.assert_allclose(self.summary("depths.tif")[2:], [-120, -20], rtol=0.003)

    def test_any_projection_has_its_size_on_the_ground(self):
        for system, place in [("EPSG:2263", (-73.9, 40.7)), ("EPSG:27700", (-3, 55)), ("EPSG:3031", (10, -62)), ("EPSG:5070", (-120, 47)), ("EPSG:3857", (18, 70)),
                              ("EPSG:4269", (-150, 62)), ("EPSG:6933", (30, 50)), ("+proj=merc +lat_ts=20 +datum=WGS84 +units=us-ft", (0, -55))]:
            x, y, _ = map(float, self.gdal("gdaltransform", "-s_srs", "EPSG:4326", "-t_srs", system, text="%g %g\n" % place).split())
            cell = 0.001 if system == "EPSG:4269" else 30
            for name in "map.tif", "map.asc":
                with self.subTest(system=system, name=name):
                    self.gdal("gdal_translate", "-q", "-a_srs", system, "-a_ullr", x, y, x + 48 * cell, y - 32 * cell, MAPS / "hill_right.tif", name)
                    west, east, north, south = self.on_earth(name, [(0, 0.5), (1, 0.5), (0.5, 0), (0.5, 1)])
                    true = np.linalg.norm([east - west, south - north], axis=1)
                    np.testing.assert_allclose(self.summary(name)[:2], true, rtol=0.0025)
                    rows, columns = self.terrain(name).shape
                    self.assertAlmostEqual(rows / columns / true[1] * true[0], 1, delta=0.02)
                    self.tarn("export", "river", name, "--steps", 0, "--layer", "terrain", "-o", "out.tif")
                    np.testing.assert_allclose(self.on_earth("out.tif", [(0, 0), (1, 1)]), self.on_earth(name, [(0, 0), (1, 1)]), atol=0.01)
                for path in self.folder.glob("map.*"):
                    path.unlink()

    def test_poles_grads_and_other_planets(self):
        mars = "+a=3396190 +b=3396190"
        for system, (x, y), cell, wanted in [
                ("EPSG:3031", (-240, 160), 10, [493.4, 329.0]),  # on the pole, where the scale is 0.97277
                ("EPSG:3031", (30000, 160), 10, [493.4, 329.0]),
                ("+proj=stere +lat_0=50 +lon_0=9 +k=0.96 +datum=WGS84", (0, 0), 10, [500, 333.3]),
                ("EPSG:4807", (0, 50.016), 0.001, [3406, 3201]),  # 45 degrees north
                (f"+proj=eqc {mars}", (0, 0), 10, [480, 320]), (f"+proj=longlat {mars}", (0, 0), 0.001, [2845, 1897])]:
            with self.subTest(system):
                self.gdal("gdal_translate", "-q", "-a_srs", system, "-a_ullr", x, y, x + 48 * cell, y - 32 * cell, MAPS / "hill_right.tif", "map.tif")
                np.testing.assert_allclose(self.summary("map.tif")[:2], wanted, rtol=0.002)

    def test_an_omitted_tile_is_level_ground_unless_it_has_no_data(self):
        ground = np.zeros((32, 32), "f4")
        ground[:16] = ground[:, 16:] = 5
        np.savetxt(self.folder / "pit.asc", ground, header="ncols 32\nnrows 32\nxllcorner 0\nyllcorner 0\ncellsize 1", comments="")
        tiles = "-q -co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16 -co SPARSE_OK=TRUE".split()
        self.gdal("gdal_translate", *tiles, "pit.asc", "zeros.tif")
        self.gdal("gdal_translate", *tiles, "-a_nodata", 0, "pit.asc", "void.tif")
        np.testing.assert_array_equal(self.terrain("zeros.tif"), ground)
        self.assertEqual(self.summary("void.tif")[2], 5)

    def test_what_a_file_leaves_unsaid_is_stated_or_asked(self):
        self.assertIn("assumed to be in feet", self.said(MAPS / "hill_state_plane.tif"))
        self.assertIn("metres are assumed", self.said(RIVER / "bay.asc"))
        self.assertRegex(self.said(MAPS / "flume_walls.asc"), "0.48 by 0.32 m.*terrain_cell=degrees")
        self.assertRegex(self.said(MAPS / "sea_10min.asc"), "655.8 by 592.5 km.*terrain_cell=metres")
        self.refused(["export", "river", MAPS / "hill_centimetres.tif", "--steps", 0, "--report", "-"], "31000 to 41000", "terrain_unit", "310 to 410")

    def test_a_setting_that_is_given_is_never_ignored(self):
        for name, settings, wanted in [
                ("hill_centimetres.tif", dict(terrain_unit="centimetres"), [480, 320, 310, 410]), ("hill_right.tif", dict(terrain_unit="feet"), [480, 320, 6.096, 36.576]),
                ("hill_unit_float.tif", dict(terrain_height=100, terrain_cell=10), [480, 320, 0, 100]), ("hill_right.tif", dict(terrain_cell=2), [96, 64, 20, 120]),
                ("hill_right.tif", dict(terrain_cell="feet"), [146.3, 97.5, 6.096, 36.576]), ("sea_10min.asc", dict(terrain_cell="metres"), [8, 5.333, -2400, 600]),
                ("comma.asc", {}, [7.5, 5, 9.5, 12.5]), ("hill_degrees.tif", {}, [2232, 2971, 20, 120]), ("hill.nc", {}, [16060, 14810, 20, 120])]:
            for scene in "river", "coast":
                with self.subTest(name=name, scene=scene, **settings):
                    np.testing.assert_allclose(self.summary(MAPS / name, scene, **settings), wanted, rtol=0.002, atol=0.001)

    def test_cells_are_square_and_no_grid_changes_the_shape(self):
        self.assertEqual(self.terrain(MAPS / "hill_degrees.tif").shape, (64, 48))
        for grid, shape in ("96", (64, 96)), ("300x40", (40, 60)), ("24x200", (16, 24)):
            self.assertEqual(self.terrain(MAPS / "hill_right.tif", grid=grid).shape, shape)
        np.save(self.folder / "flume.npy", np.zeros((4, 5000)))
        self.assertEqual(self.terrain("flume.npy").shape, (2, 2500))

    def test_without_gdal_the_message_gives_the_command(self):
        self.refused(["export", "river", MAPS / "hill.nc", "--steps", 0, "--report", "-"], "GeoTIFF, .hgt", 'gdal_translate "hill.nc"', status=1, env=dict(PATH="/nowhere"))
        self.refused(["export", "river", self.write("-a b.dat", "no map") and "./-a b.dat", "--steps", 0, "--report", "-"], "not a map that GDAL can read", status=1)


class Water(Mapped):
    def depths(self, steps, script, **settings):
        return self.export(steps, RIVER / script, "--layer", "depths", **settings)

    def test_a_dike_holds_when_it_is_thinned(self):
        depths = self.depths(240, "dike.tarn")
        self.assertEqual(depths.shape, (12, 512))
        self.assertEqual(depths[:, 260:].max(), 0)
        self.assertAlmostEqual(depths[:, :200].min(), 2.6, 2)

    def test_any_thin_dike_holds_and_any_thin_channel_drains(self):
        z, x = np.mgrid[0:400, 0:400]
        for seed in range(6):
            slant, bend, grid = np.random.default_rng(seed).uniform([-0.6, 0, 40], [0.6, 25, 130])
            middle = 200 + slant * (z - 200) + bend * np.sin(z / 40)
            line, settings = abs(x - middle) < 1.3, dict(terrain_cell=1, grid=int(grid), time_scale=300)
            np.save(self.folder / "dike.npy", 3.0 * line)
            depths = self.export(20, "river", "dike.npy", "--layer", "depths", water=2.9, fill="sea", **settings)
            self.assertEqual((depths[:, -1].max(), round(float(depths[:, 0].mean()))), (0, 3), seed)
            np.save(self.folder / "channel.npy", 3.0 * ~line)
            depths = self.export(300, "river", "channel.npy", "--layer", "depths", script="edge north level 2.6", **settings)
            self.assertGreater(depths[-1].max(), 2.4, seed)

    def test_no_data_at_the_edge_is_the_sea_or_the_world_beyond(self):
        self.assertAlmostEqual((self.export(0, "river", MAPS / "island_sea_void.asc", "--layer", "depths", water=0) > 0).mean(), 0.72, delta=0.01)
        self.assertLess(self.depths(720, "catchment.tarn").max(), 0.05)

    def test_rain_runs_off_a_dry_map_and_stays_in_a_tank(self):
        def volume(script, **settings):
            return self.report(100, "river", MAPS / "hill_right.tif", script=script, rainfall=36, time_scale=600, **settings)["volume"] / (480 * 320 * 0.01)
        self.assertLess(volume(""), 0.6)
        self.assertAlmostEqual(volume("edge west wall"), 1, 3)
        self.assertAlmostEqual(volume("", water=0), 1, 3)

    def test_a_polder_is_dry_if_only_the_sea_fills(self):
        self.assertEqual(self.depths(1, "polder.tarn")[:, 13:].min(), 2)
        depths = self.depths(1, "polder.tarn", fill="sea")
        self.assertEqual((depths[:, :10].min(), depths[:, 10:].max()), (5, 0))


class Results(Mapped):
    def test_every_layer_lies_over_its_input(self):
        for name in "hill_right.tif", "hill_rotated.tif", "hill_feet.asc", "hill_3857_esri.tif", "hill_compound_feet.tif", "hill_degrees.tif", "hill.nc":
            with self.subTest(name):
                self.tarn("export", "river", MAPS / name, "--set", "grid=30", "--steps", 0, "-o", "out.tif")
                corners = [(0, 0), (1, 0), (1, 1)]
                if name == "hill.nc" and "coordinateSystem" not in self.info(MAPS / name):
                    self.assertEqual(self.info("out.tif")["cornerCoordinates"], self.info(MAPS / name)["cornerCoordinates"])
                else:
                    np.testing.assert_allclose(self.on_earth("out.tif", corners), self.on_earth(MAPS / name, corners), atol=0.01)
        for layer in "heights", "depths", "peak", "terrain", "velocity":
            run = ["river", MAPS / "hill_right.tif", "--layer", layer, "--set", "rainfall=900", "--set", "time_scale=99"]
            self.tarn("export", *run, "--steps", 20, "-o", "out.tif")
            self.assert_same_bits(np.moveaxis(self.values("out.tif"), 0, -1).squeeze(), self.export(20, *run))

    @unittest.skipUnless(TILE.exists(), "needs the shared samples")
    def test_one_command_takes_a_tile_and_a_gauge_to_a_flood_map(self):
        shutil.copy(TILE, self.folder)
        self.write("gauge.csv", '"Date","Time (GMT)","Predicted (ft)","Preliminary (ft)","Verified (ft)"\n"2024/07/10","00:00","1","-","400"\n"2024/07/10","06:00","1","-","600"\n')
        self.tarn("export", "river", TILE.name, "--set", "grid=120", "--set", "time_scale=6000", "--script", self.write("flood.tarn", "edge south level gauge.csv"),
                  "--steps", 300, "--layer", "peak", "-o", "peak.tif")
        np.testing.assert_allclose(self.info("peak.tif")["wgs84Extent"]["coordinates"], self.info(TILE)["wgs84Extent"]["coordinates"], atol=1e-6)
        peak, = self.values("peak.tif")
        ground = self.terrain(TILE, grid=120)
        self.assertAlmostEqual((peak + ground)[-1][peak[-1] > 0.5].max(), 600 * 0.3048, delta=2)
