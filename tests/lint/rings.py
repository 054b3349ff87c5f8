"""Fails if the object files of any program's folder call each other in a ring, or if two define one name,
since a linker takes whichever it meets first in an archive. Usage: rings.py BUILD"""
import json
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    objects = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = entry["command"].split()
        source = Path(entry["file"])
        if source.is_relative_to(Path.cwd() / "src"):
            objects[source.relative_to(Path.cwd())] = build / words[words.index("-o") + 1]
    defined: dict[str, Path] = {}
    used: dict[Path, set[str]] = {}
    clashes = 0
    for source, path in objects.items():
        rows = [line.split() for line in subprocess.check_output(["nm", "-g", "-P", path], text=True).splitlines()]
        for name in (name for name, kind, *_ in rows if kind in "TDRB" and name != "main" and name in defined):
            print(f"{name} is defined by both {defined[name]} and {source}")
            clashes += 1
        defined |= {name: source for name, kind, *_ in rows if kind != "U"}
        used[source] = {name for name, kind, *_ in rows if kind == "U"}
    needs = {source: {defined[name] for name in names if name in defined} for source, names in used.items()}
    rings = 0
    while True:
        try:
            TopologicalSorter(needs).prepare()
            return int(rings + clashes > 0 or not objects)
        except CycleError as error:
            ring = error.args[1][::-1]
            print("a ring:", *(f"{a} uses {', '.join(sorted(name for name in used[a] if defined.get(name) == b))} of" for a, b in zip(ring, ring[1:])),
                  ring[0])
            needs[ring[0]].remove(ring[1])
            rings += 1


if __name__ == "__main__":
    sys.exit(main())
