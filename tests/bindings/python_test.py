"""The installed Python package. ./dev test runs this in an environment that has the built wheel, outside the checkout."""
import gc
import inspect
import json
import multiprocessing
import os
import pickle
import re
import resource
import subprocess
import sys
import tempfile
import threading
import unittest
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import numpy as np

import tarn

ROOT = Path(__file__).resolve().parents[2]
TILE = ROOT.parent / "shared/samples/terrain/N44W072.hgt"
Z, X = np.mgrid[:32, :32]
LAND = 3 - ((X - 12) ** 2 + (Z - 16) ** 2) / 32


def waters(**options):
    """As in reference.c, before their steps."""
    made = dict(grid=tarn.Grid(width=65, height=65, damping=0.99, cell_size=0.25, **options), pool=tarn.Pool(width=65, height=65, cell_size=0.25, **options),
                flow=tarn.Flow(LAND, cell_size=4, **options), world=tarn.World(LAND, 4, wind=10, **options), ocean=tarn.Ocean(wind=12, ripple_cells=256, **options))
    made["grid"].drop(36, 40, 4, 0.5)
    made["pool"].drop(36, 40, 4, 0.5)
    made["flow"].fill(0)
    made["flow"].pour(1, 2, 8, 32)
    made["ocean"].splash(1, 2, 0.5, 1)
    return made


def stepped(water):
    water.step(10)
    return water.save()


class Package(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def python(self, *arguments):
        done = subprocess.run([sys.executable, *arguments], cwd=self.folder, capture_output=True, text=True, env={**os.environ, "MPLBACKEND": "Agg"})
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def test_it_gives_the_bits_of_c_on_any_threads(self):
        subprocess.run([os.environ["TARN_REFERENCE"], self.folder], check=True)
        for threads in 1, 3:
            made = waters(threads=threads)
            for name, water in made.items():
                water.step(30)
                self.assertTrue(water.save() == (self.folder / f"{name}.snapshot").read_bytes(), name)
            made["ocean"].add_body(tarn.Shape("box", (2, 1, 5)), density=0.25).steer(speed=4, rudder=0.5)
            made["ocean"].step(30)
            self.assertTrue(made["ocean"].save() == (self.folder / "boat.snapshot").read_bytes())

    def test_what_is_pickled_goes_on_with_the_same_bits_in_another_process(self):
        made = waters()
        for name in "pool", "ocean", "flow", "world":
            made[name].add_body(tarn.Shape("mesh", points=np.vstack([np.eye(3), [0, 0, 0]]), triangles=[[0, 1, 2], [0, 3, 1], [1, 3, 2], [0, 2, 3]]), position=(0, 4, 0))
        made["grid"].set_mask(LAND < 2)
        made["flow"].set_edge("east", kind="level", series=[[0, 0], [5, 1]])
        made["flow"].set_ground(manning=0.02 + X / 1000)
        made["flow"].tune(dispersion=True, manning=0.05)
        made["world"].set_land(np.ones((3, 4)), 20, 5)
        made["ocean"].set_weather(seconds=2, wind=3)
        for water in made.values():
            water.step(5)
        copies = pickle.loads(pickle.dumps(list(made.values())))
        self.assertEqual((len(copies[4].bodies), copies[3].options.wind), (1, 10))
        wanted = [stepped(water) for water in made.values()]
        for method in "fork", "spawn":
            with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
                self.assertEqual([a == b for a, b in zip(pool.map(stepped, copies), wanted)], [True] * 5)

    def test_a_refusal_names_its_field_and_changes_nothing(self):
        made = waters()
        ocean, flow, box = made["ocean"], made["flow"], tarn.Shape("box")
        before = [water.save() for water in made.values()]
        for words, action in [
                ("wind is 99", lambda: tarn.Ocean(wind=99)), ("wind is nan", lambda: tarn.Ocean(wind=np.nan)), ("wind is '9'", lambda: tarn.Ocean(wind="9")),
                ("did you mean 'wind'", lambda: tarn.Ocean(wnid=9)), ("width is 4294967424", lambda: tarn.Grid(width=2 ** 32 + 128)),
                ("edges is 'soft'", lambda: tarn.Grid(edges="soft")), ("bed has 1 dim", lambda: tarn.Flow([1, 2])),
                ("masked, NaN", lambda: tarn.Flow(np.ma.masked_greater(LAND, 2))), ("cell_size is -1", lambda: tarn.Flow(LAND, cell_size=-1)),
                ("cell_size is 0", lambda: tarn.World(LAND, 0)), ("steps is -1", lambda: ocean.step(-1)), ("steps is 0.5", lambda: ocean.step(0.5)),
                ("z has", lambda: ocean.sample(0, [1, np.inf])), ("density is -1", lambda: ocean.add_body(box, density=-1)),
                ("shape is 'box'", lambda: ocean.add_body("box")), ("seed is not", lambda: ocean.set_weather(seed=2)),
                ("swell is 99", lambda: made["world"].set_weather(swell=99)), ("level is nan", lambda: flow.fill(np.nan)),
                ("levels has the shape", lambda: flow.set_water(np.ones((3, 3)))), ("side is 'up'", lambda: flow.set_edge("up", kind="open")),
                ("kind is missing", lambda: flow.set_edge("west", discharge=4)), ("wave_period is 0", lambda: flow.set_edge("west", kind="waves")),
                ("discharge", lambda: flow.set_edge("west", kind="inflow", discharge=np.nan)), ("mass is 0", lambda: ocean.forces(tarn.Floater(box, 0))),
                ("snapshot", lambda: ocean.restore(before[0])), ("snapshot", lambda: flow.restore(before[2][:-9])), ("cell_size", lambda: tarn.Grid().sample(0, 0)),
                ("triangles", lambda: tarn.Shape("mesh", points=np.eye(3), triangles=[0, 1, 3]))]:
            with self.subTest(words), self.assertRaisesRegex(ValueError, words):
                action()
        self.assertTrue(before == [water.save() for water in made.values()])

    def test_arrays_of_any_layout_go_in_and_those_that_come_out_are_safe_to_keep(self):
        for bed in np.asfortranarray(LAND), LAND[::-1].copy()[::-1], LAND.astype(">f8"), LAND.tolist():
            flow = tarn.Flow(bed, cell_size=2)
            flow.fill(0)
            depths = flow.depths
            flow.fill(1)
            del flow
            np.testing.assert_array_equal(depths, np.maximum(-LAND, 0))
        ocean = tarn.Ocean()
        samples = ocean.sample(np.arange(5), np.arange(3)[:, None])
        self.assertEqual((samples.height.shape, samples.normal.shape, ocean.sample([], []).depth.shape), ((3, 5), (3, 5, 3), (0,)))
        self.assertEqual(samples.height[2, 4], ocean.sample(4, 2).height)

    def test_a_body_outlives_its_names_and_floats_at_archimedes_draft(self):
        body = tarn.Ocean(wind=0, swell=0).add_body(tarn.Shape("box", (2, 0.5, 2)), density=0.4, position=(0, 1, 0))
        gc.collect()
        body.water.step(1500)
        self.assertAlmostEqual(body.state.submerged_volume, 0.8, delta=0.01)
        self.assertEqual([event.body for event in body.water.events if event.kind == "splash"][:1], [body])
        body.remove()
        self.assertRaises(ValueError, lambda: body.state)

    def test_nothing_that_is_asked_for_is_silently_dropped(self):
        flow = tarn.Flow(np.full((2, 100), -0.4), cell_size=0.05, step_seconds=600)
        flow.fill(0)
        self.assertRaisesRegex(RuntimeError, "most_substeps", flow.step)
        self.assertRaisesRegex(AttributeError, "tune", setattr, flow, "manning", 0.5)
        boat = tarn.Ocean(wind=0).add_body(tarn.Shape("box", (2, 1, 6)), density=0.3)
        boat.steer(speed=4)
        boat.steer(rudder=0.1)
        boat.water.step(300)
        self.assertGreater(np.linalg.norm(boat.state.velocity), 2)

    def test_a_floater_is_lifted_by_the_weight_of_what_it_displaces(self):
        forces = tarn.Ocean(wind=0, swell=0).forces(tarn.Floater(tarn.Shape("box"), 500), rig={})
        self.assertAlmostEqual(forces.parts["buoyancy"].force[1], 500 * 9.81, delta=5)

    def test_threads_run_during_a_step_and_may_share_a_water(self):
        ocean, alone, ticks = tarn.Ocean(), tarn.Ocean(), 0
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(100)
        worker = threading.Thread(target=ocean.step, args=[60])
        worker.start()
        while worker.is_alive():
            ticks += 1
            worker.join(1e-4)
        self.assertGreater(ticks, 0)
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda i: (ocean.step(), ocean.sample(X, i), ocean.save()), range(20)))
        alone.step(80)
        self.assertTrue(ocean.save() == alone.save())

    def test_what_is_dropped_is_freed(self):
        def peak_after(count):
            for _ in range(count):
                tarn.Flow(np.zeros((400, 400))).add_body(tarn.Shape("sphere"), position=(0, 1, 0))
            return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        self.assertLess(-peak_after(2) + peak_after(40), 30_000)

    def test_a_water_in_a_cycle_outlives_its_owners_finaliser(self):
        class Game:
            def __del__(self):
                litter = [tarn.Flow(np.ones((40, 40))) for _ in range(4)]  # in any memory that has been freed
                saved.append(self.flow.save() if litter else None)
        game, saved = Game(), []
        game.itself, game.flow = game, tarn.Flow(np.zeros((40, 40)))
        game.flow.add_body(tarn.Shape("sphere"), position=(0, 1, 0))
        wanted = game.flow.save()
        del game
        gc.collect()
        self.assertTrue(saved == [wanted])

    def test_released_names_and_pickles_still_work(self):
        frozen = ROOT / "tests/compatibility/0.3.0"
        for name, members in json.loads((frozen / "bindings.json").read_text())["python"].items():
            for member, parameters in members.items():
                found = getattr(getattr(tarn, name), member)
                if parameters:
                    self.assertEqual(list(inspect.signature(found).parameters)[1:1 + len(parameters)], parameters, f"{name}.{member}")
        flow = pickle.loads((frozen / "flow.pickle").read_bytes())
        flow.step(30)
        self.assertAlmostEqual(float(flow.sample(1.5, 0.5).height), 0.014837265, 5)

    def test_the_manuals_code_runs(self):
        blocks = re.findall(r"^```python\n(.*?)^```", "".join(page.read_text() for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")))), re.M | re.S)
        self.assertGreater(len(blocks), 3)
        for index, block in enumerate(blocks):
            (self.folder / f"block{index}.py").write_text(block)
            self.python(f"block{index}.py")

    def numbers_from(self, example, *arguments):
        printed = self.python(ROOT / f"examples/python/{example}.py", *arguments)
        self.assertGreater((self.folder / f"{example}.png").stat().st_size, 10_000)
        return [float(number) for number in re.findall(r"\d+\.\d+", printed)]

    def test_the_double_slits_fringe_is_where_young_says(self):
        found, young = self.numbers_from("double_slit")
        self.assertAlmostEqual(found, young, delta=1.5)

    @unittest.skipUnless(TILE.exists(), "needs the shared samples")
    def test_the_flood_keeps_its_water(self):
        rain, held, left = self.numbers_from("flood", TILE)
        self.assertAlmostEqual((held + left) / rain, 1, delta=0.001)
        self.assertGreater(left, 0)

    def test_a_hull_rides_long_waves_and_ignores_short_ones(self):
        short, long = self.numbers_from("hull_response")
        self.assertTrue(short < 0.5 and 0.9 < long < 1.1, (short, long))


if __name__ == "__main__":
    unittest.main()
