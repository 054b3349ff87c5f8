"""Long runs must hold flat memory, apart from probes' traces, and keep their waves bounded. Usage: soak.py PATH/tarn"""
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

RUNS = [
    ("mesh", 1_000_000, ["interference=rain", "damping=0.9999"]),
    ("picture", 1_000_000, ["effects=surfer,rain,blobs,swirl", "density=12"]),
    ("pool", 1_000_000, ["rain=5"]),
    ("coast", 108_000, ["vehicles=catamaran,tugboat,helicopter,twinfan,turret"]),  # half an hour
    ("ocean", 216_000, ["wind=26", "fetch=110", "choppiness=1.6"]),  # an hour of the storm
    ("shore", 108_000, ["wind=20"]),  # half an hour of a gale's surf, with boats, wake windows and spray
    ("river", 108_000, ["rainfall=200"]),
    ("--preset=storm-surf", 3600, ["time_scale=60", "grid=168"]),  # an hour
    ("--preset=elliptic-mirror", 108_000, ["settling=1", "look=intensity"]),  # closed, so nothing drains it
    ("--preset=sonic-boom", 108_000, []),
    ("--preset=lake", 216_000, ["effects=rain"]),
]
TRACE_BYTES = {"--preset=elliptic-mirror": 24, "--preset=sonic-boom": 24}  # that a tank with a probe keeps for each step, up to its limit


def resident_kib(pid):
    for line in Path(f"/proc/{pid}/status").read_text().splitlines():
        if line.startswith("RssAnon"):
            return int(line.split()[1])
    return None


def soak(program, scene, steps, settings):
    command = [program, "export", scene, "--steps", str(steps), "--threads", "1", "--report", "-", *(f"--set={one}" for one in settings)]
    sizes = []
    with subprocess.Popen(command, stdout=subprocess.PIPE) as run:
        while run.poll() is None:
            sizes.append(resident_kib(run.pid))
            time.sleep(0.1)
        report = json.loads(run.stdout.read())  # which refuses nan and inf as C prints them
    sizes = [size for size in sizes if size]
    early, late = max(sizes[:len(sizes) // 2]), max(sizes[:-3] or sizes)  # the report samples heights at the very end
    print(f"{scene}: {report['steps']} steps, highest wave {report['max_height']:.3g}, {early} KiB halfway and {late} KiB at the end", flush=True)
    afloat = scene != "ocean" or all(abs(body["position"][1]) < 10 and body["orientation"][0] ** 2 + body["orientation"][2] ** 2 < 0.25 for body in report["bodies"])
    return run.returncode == 0 and afloat and report["max_height"] < 1e6 and late <= 1.02 * early + TRACE_BYTES.get(scene, 0) * steps / 2 / 1024


if __name__ == "__main__":
    with ThreadPoolExecutor(os.cpu_count()) as runners:
        passed = list(runners.map(lambda run: soak(sys.argv[1], *run), RUNS))
    sys.exit(not all(passed))
