"""Gauges' records, as they are downloaded; and what the river measures."""
import numpy as np

from harness import CASES, Case

RIVER = CASES / "river"
USGS = """# ---------------------------------- WARNING ----------------------------------------
# Some of the data may not have received Director's approval.
#    TS   parameter     Description
#    69928       00060     Discharge, cubic feet per second
#
agency_cd\tsite_no\tdatetime\ttz_cd\t69928_00060\t69928_00060_cd\t69929_00065\t69929_00065_cd
5s\t15s\t20d\t6s\t14n\t10s\t14n\t10s
USGS\t01646500\t2024-11-03 01:30\tEDT\t100\tP\t0\tP
USGS\t01646500\t2024-11-03 01:45\tEDT\tIce\tP\t1\tP
USGS\t01646500\t2024-11-03 01:00\tEST\t300\tP\t2\tP
"""


class Records(Case):
    def bay(self, steps, script, **settings):
        return self.report(steps, "river", RIVER / "bay.asc", script=script, **{"time_scale": 600, **settings})

    def levels(self, steps, script, **settings):
        """The water's seconds, and its level at the west edge."""
        self.tarn("export", "river", RIVER / "bay.asc", *self.options(steps, script, {"water": 0, "time_scale": 3000, **settings}), "--probe", "0,4", "--layer", "probes", "-o", "out.csv")
        rows = np.genfromtxt(self.folder / "out.csv", delimiter=",", names=True)
        return rows["water_seconds"], rows[rows.dtype.names[2]]

    def test_a_level_follows_its_gauge(self):
        seconds, levels = self.levels(900, f"edge west level {RIVER / 'tide.csv'}")
        np.testing.assert_allclose(levels, np.interp(seconds, *np.loadtxt(RIVER / "tide.csv", delimiter=",", skiprows=1).T), atol=0.02)
        self.assertAlmostEqual(self.levels(216, f"edge west level {RIVER / 'hours_feet.csv'}")[1][-1], 0.914, delta=0.01)
        np.testing.assert_allclose(self.levels(200, f"edge west level {RIVER / 'gap.csv'}")[1][100:], 0.5, atol=0.03)

    def test_a_series_is_for_waves_and_says_so(self):
        for name, words, status in [("tide", "edge west level FILE", 0), ("gap", "gaps, from line 4, and are bridged", 0), ("gap", "edge west level FILE", 0), ("gauge", "taken as metres", 0),
                                    ("hydrograph", "edge SIDE inflow FILE", 2), ("error_cell", "line 2: the time '#N/A'", 2)]:
            self.refused(["export", RIVER / f"{name}.tarn", "--steps", 1, "--report", "-"], words, status=status)
        report = self.report(300, RIVER / "series_dry.tarn")
        self.assertAlmostEqual(report["max_height"], 1, delta=0.01)
        self.assertAlmostEqual(report["water_seconds"], 30000, delta=0.01)

    def test_a_record_reads_alike_however_it_was_saved(self):
        def run(content):
            return self.levels(40, f"edge west level {self.write('tide.csv', content)}")[1]
        right = run("0,0\n900,0.3048\n1800,0.6096\n")
        self.assertAlmostEqual(right[-1], 0.61, delta=0.1)
        for content in [USGS, '\ufeff"time (min)","level (cm)"\r\n"0","0"\r\n"15","30.48"\r\n"30","60.96"\r\n,\r\n', "sep=;\nZeit;Pegel\n0;0\n900;0,3048\n1800;0,6096",
                        "Station,8443970\nt,z\n0,0\n900,NaN\n1800,.6096", "# a gauge\n  0   0\n  9e2\t0.3048 # rising\n\n1800 0.6096", "t\tz\r0\t0\r1800\t0,6096".encode("utf-16"),
                        "Date Time, Water Level, Sigma, O or I (for verified), F, R, L, Quality\n2023-12-31 23:45,0,0.01,0,0,0,0,v\n2024-01-01 00:00,,,0,0,0,0,v\n2024-01-01 00:15,0.6096,0.02,0,0,0,0,v\n",
                        '"Date","Time (GMT)","Predicted (ft)","Preliminary (ft)","Verified (ft)"\n"2024/02/29","23:45","9","-","0"\n"2024/03/01","00:15","9","-","2"\n',
                        "Time,Stage (ft)\n1/31/2024 11:45 PM,0\n2/1/2024 12:15 AM,2", "Datum;Stand [cm]\n31.01.2024 23:45;0\n01.02.2024 00:15;60,96",
                        "time,level_m\n2024-01-01T05:00:00Z,0\n2024-01-01T00:30:00-05:00,0.6096", "0:00,0\n0:30,0.6096",
                        "Date,Level\n45304.5,0\n45304.5208333333,0.6096", "Sigma,Level (ft),Date\n1,0,13 Jan 2024 23:45\n1,2,14-Jan-24 00:15", "stage,minutes\n0,0\n0.6096,30",
                        "time,level\nmin,ft\n0,0\n30,2", "time;level\n0;0\n900;0,3048\n1.800;0,6096"]:
            with self.subTest(content=content):
                np.testing.assert_allclose(run(content), right, atol=1e-4)

    def test_what_is_wrong_or_ambiguous_is_named(self):
        for content, words in [("0,1\n1,2,3", "line 2: there are more"), ("2,1\n1,1", "goes back"), ("t,z\n", "no row"), ("t,z\nn/a,1\n1,2", "line 2: the time"),
                               ("01/02/2024,1\n01/03/2024,2", "day or the month first"), ("2024-02-30,1\n2024-03-01,2", "line 1"), ('0,"1,250"', "thousands"),
                               ("date,level\n20240131,1", "is not a date"), ("date,level\n2024-01-31,about 1", "'about 1'")]:
            self.refused(["export", "river", *self.options(9, f"5 edge west level {self.write('bad.csv', content)}", dict(grid=32)), "--report", "-"], words)

    def test_a_hydrographs_volume_enters(self):
        hydrograph = RIVER / "hydrograph.csv"
        for script in f"edge west inflow {hydrograph}", f"edge west wall\nspring -300 0 {hydrograph} 50":
            self.assertAlmostEqual(self.bay(120, script)["volume"] / 60000, 1, delta=0.003)
        self.assertAlmostEqual(self.bay(180, f"edge west inflow {self.write('usgs.txt', USGS)}")["volume"] / (200 * 0.0283168 * 1800), 1, delta=0.003)

    def test_a_storm_falls_as_it_was_gauged_and_soaks_in(self):
        for content in "minutes,rain (mm)\n0,0\n10,4\n20,8\n", "seconds,mm/h\n0,0\n600,72\n1200,0\n":
            self.assertAlmostEqual(self.bay(200, "edge west wall", rainfall=self.write("rain.csv", content))["volume"] / (1000 * 200 * 0.012), 1, delta=0.003)
        np.save(self.folder / "flat.npy", np.zeros((8, 8)))
        np.save(self.folder / "half.npy", np.tile([0.0] * 4 + [72] * 4, (8, 1)))
        for infiltration in 36, "half.npy":
            self.assertAlmostEqual(self.report(100, "river", "flat.npy", water=1, time_scale=600, infiltration=infiltration)["volume"], 64 * 0.99, 3)

    def test_each_reach_of_a_map_of_roughness_has_mannings_depth(self):
        np.save(self.folder / "n.npy", np.tile(np.where(np.arange(100) < 50, 0.06, 0.02), (4, 1)))
        np.save(self.folder / "bed.npy", np.tile(-0.1 * np.arange(400), (16, 1)))
        depths = self.export(150, "river", "bed.npy", "--layer", "depths", script="edge west inflow 320\nedge east open", terrain_cell=40, manning="n.npy", time_scale=12000)
        np.testing.assert_allclose(depths[8, [100, 300]], (0.5 * np.array([0.06, 0.02]) / np.sqrt(0.0025)) ** 0.6, rtol=0.02)

    def test_an_inflow_enters_where_it_is_told_and_sections_gauge_it(self):
        script = "edge west inflow 20 -200 0\nedge east open\nsection 0 -200 0 0\nsection 50 0 0 200"
        for stretch, wanted in ("-200 0", (20, 0)), ("200 0", (0, 20)):
            self.tarn("export", "river", RIVER / "two_valleys.asc", *self.options(300, script.replace("20 -200 0", "20 " + stretch), dict(time_scale=600)), "--layer", "sections", "-o", "out.csv")
            np.testing.assert_allclose(np.loadtxt(self.folder / "out.csv", delimiter=",", skiprows=1)[-1], [300, 5, 3000, *wanted], atol=0.3)

    def test_a_crate_keeps_up_with_hurried_water(self):
        crate, = self.report(130, RIVER / "crate_lags.tarn")["bodies"]
        self.assertAlmostEqual((crate["position"][0] + 900) / (300 * 100 / 80 / 1.108), 1, delta=0.06)
