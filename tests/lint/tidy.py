"""Runs clang-tidy on the sources named on standard input. Usage: tidy.py BUILD JOBS

A source that passed is not checked again until it, one of our headers that it includes, its flags or the checks change."""
import hashlib
import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

BUILD = Path(sys.argv[1]).resolve()
FOLDER = BUILD / "lint"
SEARCHED = [Path("src"), Path("src/sim/include"), Path("tests/unit")]
# At its usual depth the analyser alone takes a quarter of CI's time.
DEPTH = [f"--extra-arg={word}" for word in ("-Xclang", "-analyzer-config", "-Xclang", "max-nodes=15000")]
# The page's files and the bindings' are checked as the viewer's are, though they are not in this build.
PAGE = re.compile(r"src/app/web/|src/bindings/|.*_in_browser\.c")
PAGE_FLAGS = ["--", "-std=c11", "-Isrc", "-Isrc/sim/include", "-D_POSIX_C_SOURCE=200809L", "-DCGLM_USE_ANONYMOUS_STRUCT=1", f"-isystem{BUILD}/godot"]
LEFT_OUT = re.compile(r".*\.h(pp)?$|.*/windows/|tests/ports/")
# Godot's header is there once ./dev package godot has run.
WAITING = () if (BUILD / "godot/gdextension_interface.h").exists() else ("src/bindings/godot/",)


@cache
def includes(path: Path) -> list[Path]:
    names = re.findall(r'^#include ["<](.+)[">]', path.read_text(), re.M)
    return [(folder / name).resolve() for name in names for folder in (path.parent, *SEARCHED) if (folder / name).is_file()]


def fingerprint(source: Path, context: str) -> str:
    found = [source.resolve()]
    for path in found:
        found += [header for header in includes(path) if header not in found]
    return hashlib.sha256(context.encode() + b"".join(path.read_bytes() for path in found)).hexdigest()


def passes(source: Path, context: str) -> bool:
    stamp = FOLDER / "passed" / fingerprint(source, context)
    if stamp.exists():
        return True
    flags = PAGE_FLAGS if PAGE.match(str(source)) else ["-p", str(FOLDER)]
    done = subprocess.run(["clang-tidy", "--quiet", *DEPTH, source, *flags], capture_output=True, text=True)
    if done.returncode == 0:
        stamp.touch()
    else:
        print(done.stdout, done.stderr, flush=True)
    return done.returncode == 0


def main() -> int:
    (FOLDER / "passed").mkdir(parents=True, exist_ok=True)
    # Clang doesn't know some of GCC's options, and its analyser learns from assertions.
    database = re.sub(r" -(fsched[a-z-]+|Wno-format-truncation|DNDEBUG)", "", (BUILD / "compile_commands.json").read_text())
    (FOLDER / "compile_commands.json").write_text(database)
    commands = {Path(entry["file"]): entry["command"] for entry in json.loads(database)}
    checks = subprocess.check_output(["clang-tidy", "--version"], text=True) + Path(".clang-tidy").read_text() + Path(__file__).read_text()
    sources = [Path(name) for name in sys.stdin.read().split() if not LEFT_OUT.match(name) and not name.startswith(WAITING)]
    with ThreadPoolExecutor(int(sys.argv[2])) as pool:
        results = list(pool.map(lambda source: passes(source, checks + commands.get(source.resolve(), "")), sources))
    return int(not results or not all(results))


if __name__ == "__main__":
    sys.exit(main())
