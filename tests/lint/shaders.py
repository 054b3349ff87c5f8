"""Checks the variants of every shader: with glslang, as GLSL 3.30 and ES 3.00, for what the
specification leaves undefined though it compiles, and for what ANGLE's Direct3D back end can't take. Usage: shaders.py FOLDER"""
import itertools
import os
import random
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Iterator, Optional

# What the renderer may define. ES refuses an undefined name in #if, so one left out here is an error.
SWITCHES = dict(QUALITY=(0, 1, 2), SUBMERGED=(0, 1), TILED=(0, 1), LAYER=(0, 1, 2, 3, 4, 5), GROUND=(0, 1), ENDLESS=(0, 1),
                FOAMY=(0, 1), LAMPS=(0, 1), FINER=(0, 1), SLOPES=(0, 1), SHAPED=(None, 1), FLOW=(0, 1), CUT=(0, 1),
                CASCADES=(0, 2, 4), HEIGHTS=(0, 1), SHALLOW=(0, 1), BED=(0, 1), RAINY=(0, 1), WAKES=(0, 1), ROCKS=(0, 1), FILTERED=(0, 1), TEMPORAL=(0, 1))
COVERAGE = 4 if os.environ.get("TARN_SOAK") else 3
PREAMBLES = ("#version 330 core\n", "#version 300 es\n" + "".join(
    f"precision highp {name};\n" for name in ("float", "int", "sampler2D", "sampler2DShadow", "sampler2DArray")))
NEED_NEIGHBOURS = {"dFdx", "dFdy", "fwidth", "texture", "textureProj", "textureOffset"}


def expanded(path: Path) -> str:
    return re.sub(r'#include "(.+)"', lambda found: expanded(next(path.parents[1].glob(f"*/{found[1]}"))), path.read_text())


def variants(text: str) -> Iterator[str]:
    """The lines that define the switches that the text mentions, in enough combinations that any COVERAGE
    switches meet with all their values."""
    names = [name for name in SWITCHES if re.search(rf"\b{name}\b", text)]
    rows = list(itertools.product(*(SWITCHES[name] for name in names)))
    random.Random(0).shuffle(rows)
    met: set[object] = set()
    for values in rows:
        meetings = set(itertools.combinations(zip(names, values), min(COVERAGE, len(names))))
        if not meetings <= met:
            met |= meetings
            yield "".join(f"#define {name} {value}\n" for name, value in zip(names, values) if value is not None)


def arguments(text: str, start: int) -> list[str]:
    """Those of the call whose opening bracket ends at `start`."""
    found, depth = [""], 0
    for letter in text[start:]:
        depth += {"(": 1, ")": -1}.get(letter, 0)
        if depth < 0:
            break
        if letter == "," and depth == 0:
            found.append("")
        else:
            found[-1] += letter
    return found


def constant(expression: str, known: dict[str, float]) -> Optional[float]:
    plain = re.sub(r"\b[A-Za-z_]\w*", lambda name: f"({known[name[0]]})" if name[0] in known else "?", expression)
    return eval(plain.strip()) if re.fullmatch(r"[-+*/()\s\d.e]+", plain) else None


def reversed_edges(text: str) -> Iterator[str]:
    known: dict[str, float] = {}
    for declaration in re.findall(r"const float ([^;]+);", text):
        for name, _, expression in (part.partition("=") for part in arguments(declaration, 0)):
            if (value := constant(expression, known)) is not None:
                known[name.strip()] = value
    for call in re.finditer(r"\bsmoothstep\(", text):
        edges = arguments(text, call.end())[:2]
        low, high = (constant(edge, known) for edge in edges)
        if low is not None and high is not None and low >= high:
            yield f"smoothstep({','.join(edges)}, ...) is undefined unless the first edge is the lower"


def derivatives_after_discard(text: str) -> Iterator[str]:
    needy, discarding = set(NEED_NEIGHBOURS), {"discard"}
    for name, body in re.findall(r"^\w+ (\w+)\([^)]*\)\s*\{(.*?)^\}", text, re.M | re.S):
        words = re.findall(r"\w+", body)
        first = next((i for i, word in enumerate(words) if word in discarding), len(words))
        for word in sorted(needy.intersection(words[first + 1:])):
            yield f"{word} takes derivatives, which are undefined after the discard in {name}"
        if needy.intersection(words):
            needy.add(name)
        if first < len(words):
            discarding.add(name)


def direct3d_faults(vertex_shader: str) -> Iterator[str]:
    for sampler in re.findall(r"\bsampler\w*Shadow (\w+)", vertex_shader):
        for call in re.findall(rf"\b(texture\w*(?:Lod|Grad)\w*)\(\s*{sampler}\b", vertex_shader):
            yield f"{call} on {sampler} links on Direct3D, and then fails the draw (X4532); use texture"
    if re.search(r"\bgl_(Vertex|Instance)ID\b.*^\s*(layout\s*\([^)]*\)\s*)?in ", vertex_shader, re.M | re.S):
        yield "naming gl_VertexID or gl_InstanceID before an attribute is declared crashes older ANGLE"


def preprocessed(text: str, all_defines: list[str]) -> list[str]:
    """Each variant's code. They go through one cpp, since starting it takes longer than its work."""
    end = "END_OF_VARIANT"
    forget = "".join(f"#undef {name}\n" for name in {*SWITCHES, *re.findall(r"#\s*define\s+(\w+)", text)})
    whole = "".join(f"{defines}{text}\n{forget}{end}\n" for defines in all_defines)
    return subprocess.run(["cpp", "-P", "-undef"], input=whole, text=True, capture_output=True, check=True).stdout.split(end)[:-1]


def faults(path: Path, scratch: Path) -> tuple[set[str], int]:
    """Also gives the number of variants."""
    is_vertex = path.suffix == ".vert"
    text = f"#define VERTEX_STAGE {int(is_vertex)}\n{expanded(path)}"
    found: set[str] = set()
    files: list[Path] = []
    all_defines = list(variants(text))
    # Many settings come to the same code.
    for plain, defines in dict(zip(preprocessed(text, all_defines), all_defines, strict=True)).items():
        found.update(reversed_edges(plain), derivatives_after_discard(plain), direct3d_faults(plain) if is_vertex else ())
        for preamble in PREAMBLES:
            files.append(scratch / f"{len(files)}{path.name}")
            files[-1].write_text(preamble + defines + text)
    done = subprocess.run(["glslangValidator", *files], text=True, capture_output=True)
    if done.returncode:
        found.update(re.findall(r"^ERROR: .*", done.stdout, re.M) or [done.stdout + done.stderr])
    return found, len(files) // len(PREAMBLES)


def main() -> int:
    failed, count = False, 0
    paths = sorted(path for path in Path(sys.argv[1]).glob("*/*") if path.suffix in (".vert", ".frag"))
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor() as pool:
        for path, (found, tried) in zip(paths, pool.map(faults, paths, itertools.repeat(Path(scratch)))):
            count += tried
            failed |= bool(found)
            for fault in sorted(found):
                print(f"{path}: {fault}")
    for_games = "".join((Path(sys.argv[1]) / "water" / name).read_text() for name in ("model.glsl", "drawing_fields.glsl", "curl.glsl", "drawing.glsl"))
    for preamble, stage in itertools.product(PREAMBLES, ("vert", "frag")):
        failed |= subprocess.run(["glslangValidator", "--stdin", "-S", stage], input=f"{preamble}{for_games}void main() {{}}", text=True).returncode != 0
    print(f"checked {count} shader variants")
    return int(failed or count == 0)


if __name__ == "__main__":
    sys.exit(main())
