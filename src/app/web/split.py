"""Splits the page's WebAssembly in two, so that the mesh can move before the 3D scenes have arrived.

Usage: split.py WHOLE FIRST LATER OBJECT...

A function goes in LATER if only the objects of the 3D scenes and their water define its name. site/later.js joins the two again.
"""
import re
import subprocess
import sys

LATER_OBJECTS = re.compile(
    r"/(scenes/(basin|coast|entities|land|ocean|pool|river|shore|site)|render/realistic|kit/models|io/(elevation|model)"
    r"|tarn_objects\.dir[./]+(bodies|coast|craft|draw|flow|hulls|ocean|pool|ripples|shapes|spectral|spray|world))/[^/]+$")
MIN_SIZE = 40  # a smaller function may stand for an identical one from anywhere, which the optimiser has merged with it
FEATURES = ["--enable-simd", "--enable-mutable-globals", "--enable-sign-ext", "--enable-bulk-memory", "--enable-nontrapping-float-to-int"]


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def functions_in(objects: list[str]) -> set[str]:
    return set(re.findall(r" [tT] (\w+)$", output_of("emnm", "--quiet", *objects), re.MULTILINE))


def split(whole: str, first: str, later: str, objects: list[str]) -> None:
    late = [path for path in objects if LATER_OBJECTS.search(path)]
    movable = functions_in(late) - functions_in([path for path in objects if path not in late])
    movable -= {name for name in movable if name.endswith(("_free", "_destroy"))}  # any scene may free what it never made
    # The linker adds a suffix to a static function whose name is taken.
    sizes = re.findall(r"^ *(\S+) : (\d+)$", output_of("wasm-opt", *FEATURES, "--nm", "--quiet", whole), re.MULTILINE)
    moved = ",".join(name for name, size in sizes if name.split(".")[0] in movable and int(size) >= MIN_SIZE)
    output_of("wasm-split", *FEATURES, f"--split-funcs={moved}", "-o1", first, "-o2", later, whole)


if __name__ == "__main__":
    split(sys.argv[1], sys.argv[2], sys.argv[3], sys.argv[4:])
