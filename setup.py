"""Builds the Python package: libtarn as a plain shared library, which ctypes loads, so one wheel serves every Python 3."""
import platform
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from wheel.bdist_wheel import bdist_wheel

FLAGS = ["-std=c11", "-O3", "-g0", "-DNDEBUG", "-D_POSIX_C_SOURCE=200809L", "-fvisibility=hidden", "-fno-wrapv", "-ffp-contract=off", "-fno-math-errno"]
X86_FLAGS = {"avx2.c": ["-mavx2", "-mfma", "-mf16c"], "avx512.c": ["-mavx512f", "-mavx512bw"]} if platform.machine() == "x86_64" else {}


class BuildLibrary(build_ext):
    def get_ext_filename(self, name: str) -> str:
        return str(Path(*name.split("."))) + ".so"

    def build_extension(self, extension: Extension) -> None:
        def compiled(source: str) -> str:
            flags = FLAGS + X86_FLAGS.get(Path(source).name, [])
            return str(self.compiler.compile([source], self.build_temp, include_dirs=["src/sim/include"], extra_postargs=flags)[0])

        with ThreadPoolExecutor() as pool:
            objects = list(pool.map(compiled, extension.sources))
        library = Path(self.get_ext_fullpath(extension.name))
        self.compiler.link_shared_object(objects, str(library), libraries=["m", "pthread"])
        subprocess.run([sys.executable, "-B", "src/bindings/generate/generate.py", "python", library.with_name("_api.py")], check=True)


class Wheel(bdist_wheel):
    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


if sys.platform == "win32":
    raise SystemExit("Tarn's Python package builds on Linux and other POSIX systems; on Windows, use WSL")
setup(version=re.findall(r"project\(tarn VERSION (\S+)", Path("CMakeLists.txt").read_text())[0],
      ext_modules=[Extension("tarn.libtarn", [*sorted(map(str, Path("src/sim").rglob("*.c"))), "src/bindings/python/workers.c"])],
      cmdclass={"build_ext": BuildLibrary, "bdist_wheel": Wheel},
      options={"build": {"build_base": "build/setuptools"}})
