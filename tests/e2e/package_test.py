"""Tarn as it is delivered: installed, packaged, and built into other projects."""
import os
import re
import shutil
import subprocess
import tarfile
import tempfile
import unittest
from functools import partial
from pathlib import Path

import numpy as np

from desktop import WindowCase
from harness import ENVIRONMENT, ROOT, SANITIZED, grid_noise, pixels, soak

BUILD = os.environ["TARN_BUILD"]
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]


@unittest.skipIf(SANITIZED, "what is delivered has no sanitizers")
class Package(WindowCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.prefix = Path(folder.name)
        subprocess.run(["cmake", "--install", BUILD, "--prefix", cls.prefix], check=True, capture_output=True)
        cls.lib = next(cls.prefix.rglob("libtarn.a")).parent
        cls.headers = sorted(cls.prefix.glob("include/tarn/*.h"))

    def call(self, *command, **env):
        done = subprocess.run([*map(str, command)], cwd=self.folder, env={**ENVIRONMENT, **env}, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout[-2000:] + done.stderr[-2000:])
        return done.stdout

    def build(self, source, *options):
        self.call("cmake", "-S", source, "-B", "made", "-G", "Ninja", *options)
        self.call("cmake", "--build", "made")

    def compile(self, source, *options):
        flags = self.call("pkg-config", "--cflags", "--libs", "tarn", PKG_CONFIG_PATH=str(self.lib / "pkgconfig")).split()
        self.call("cc", "-std=c11", source, *flags, f"-Wl,-rpath,{self.lib}", *options, "-o", "program")

    def assert_box_floats(self, program):
        self.assertAlmostEqual(float(re.findall(r"([\d.]+)% under", self.call(program))[-1]), 40, delta=1)

    def test_the_examples_build_with_cmake_and_do_what_they_say(self):
        self.build(self.prefix / "share/doc/tarn/examples", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.assert_box_floats("made/floating_box")
        self.assertGreater(len(set(self.call("made/terminal", 12).splitlines()[-22:])), 8)
        sea = np.array(re.findall(r"([-+\d.]+) m", self.call("made/open_sea")), float)
        self.assertTrue(2 < sea[0] < 3 and 0.3 < np.ptp(sea[1:]) / sea[0] < 2, sea)
        np.testing.assert_allclose(np.array(re.findall(r"([\d.]+) m", self.call("made/dam_break")), float), [4, 2 / 3 * np.sqrt(9.81 * 9)], rtol=0.02)
        headings, gains = np.array(re.findall(r"heading +([-+\d]+).* ([-\d]+) m to windward", self.call("made/yacht")), float).T
        self.assertTrue(gains[-1] > 150 and headings.max() > 40 and headings.min() < -40, (headings, gains))
        self.assertLess(len((ROOT / "examples/yacht.c").read_text().splitlines()), 150)
        voyage = np.array(re.findall(r"z +([-+\d]+) m, depth +([\d.]+) m, wave ([-+\d.]+) m", self.call("made/up_the_river")), float)
        self.assertTrue(voyage[0, 1] > 9 and voyage[-1, 0] > 135 and voyage[:, 1].min() > 0.5, voyage)
        self.assertLess(voyage[voyage[:, 0] > 100, 2].std(), 0.3 * voyage[voyage[:, 0] < -80, 2].std())
        self.assertLess(len((ROOT / "examples/up_the_river.c").read_text().splitlines()), 80)
        crates = self.call("made/ode_crates")
        drafts = np.array(re.findall(r"draft ([\d.]+) m", crates), float)
        np.testing.assert_allclose(drafts, [0.4 * 0.08, 0.4 * 0.4, 0.4 * 0.75], rtol=0.02)
        self.assertGreater(float(re.search(r"wader at x = ([\d.]+)", crates)[1]), 3)
        rings = pixels(self.folder / "rings.pgm", "L") - 127.5
        self.assertTrue(rings.std() > 10 and grid_noise(rings) < 0.05, grid_noise(rings))
        wake = abs(pixels(self.folder / self.write("wake.pgm", self.call("made/wake")), "L") - 128) > 6
        self.assertGreater(np.ptp(wake[110].nonzero()[0]), 2 * np.ptp(wake[45].nonzero()[0]))
        self.assertLess(len((ROOT / "examples/opengl_world.c").read_text().splitlines()), 250)
        self.recording = self.folder / "none"
        for name, *arguments in ("opengl_mesh", "150"), ("opengl_world", self.prefix / "include/tarn/tarn_water.glsl", "20"):
            self.program = subprocess.Popen([self.folder / "made" / name, *arguments], env={**ENVIRONMENT, "DISPLAY": self.display}, stderr=subprocess.PIPE, text=True)
            self.until(lambda: len(np.unique(self.screen()[..., 2])) > 120 - 40 * (name == "opengl_mesh"))
            self.assertEqual((self.program.communicate(timeout=60)[1], self.program.returncode), ("", 0))

    def test_pkg_config_links_the_shared_library_and_the_static_one(self):
        for options in [], ["-static"]:
            self.compile(ROOT / "examples/floating_box.c", *options)
            self.assert_box_floats("./program")
            self.assertEqual("libtarn.so.0" in self.call("objdump", "-p", "program"), not options)

    @soak
    def test_fetchcontent_builds_the_library_with_no_other_package_to_be_found(self):
        for name in "CMakeLists.txt", "cmake", "src", "shaders":
            (shutil.copy if "." in name else partial(shutil.copytree, ignore=shutil.ignore_patterns("node_modules")))(ROOT / name, self.folder / self.write("tarn/.keep", "").replace(".keep", name))
        for line in "init -q -b main", "add .", "-c user.name=test -c user.email=test@example.invalid commit -qm copy":
            self.call("git", "-C", "tarn", *line.split())
        self.write("game/CMakeLists.txt", f"""cmake_minimum_required(VERSION 3.25)
            project(game C)
            include(FetchContent)
            FetchContent_Declare(tarn GIT_REPOSITORY file://{self.folder}/tarn GIT_TAG main)
            FetchContent_MakeAvailable(tarn)
            add_executable(game "{ROOT}/examples/floating_box.c")
            target_link_libraries(game tarn::tarn)""")
        self.build("game", "-DCMAKE_C_FLAGS=-O1", *(f"-DCMAKE_FIND_ROOT_PATH_MODE_{kind}=ONLY" for kind in ("PACKAGE", "LIBRARY", "INCLUDE")), "-DCMAKE_FIND_ROOT_PATH=/nowhere")
        self.assert_box_floats("made/game")
        self.assertNotIn("CMAKE_CXX_COMPILER:", (self.folder / "made/CMakeCache.txt").read_text())

    def test_the_library_alone_configures_at_the_top_level_and_as_a_subdirectory(self):
        self.write("game/CMakeLists.txt", f'cmake_minimum_required(VERSION 3.25)\nproject(game C)\nadd_subdirectory("{ROOT}" tarn)')
        for source, made in (ROOT, "top"), ("game", "sub"):
            self.call("cmake", "-S", source, "-B", made, "-G", "Ninja", "-DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY", "-DCMAKE_FIND_ROOT_PATH=/nowhere")
            plan = self.call("ninja", "-C", made, "-t", "commands")
            self.assertTrue("libtarn.a" in plan and "main.c" not in plan)

    def test_each_header_stands_alone_in_c_and_in_cpp(self):
        for compiler in ["cc", "-std=c11", "-xc"], ["c++", "-std=c++11", "-xc++"]:
            self.call(*compiler, *STRICT, "-fsyntax-only", *self.headers)

    def functions(self):
        """Each public function's result, name and parameters, and the paragraph that it is in."""
        return [(*found, paragraph) for header in self.headers for paragraph in header.read_text().split("\n\n")
                for found in re.findall(r"^TARN_API (.+?)(tarn_\w+)\(([^;]*)\);", paragraph, re.M)]

    def test_it_exports_just_the_documented_functions_and_has_no_mutable_globals(self):
        self.assertEqual([name for _, name, _, paragraph in self.functions() if "/*" not in paragraph], [])
        exported = self.call("nm", "-D", "--defined-only", "-j", self.lib / "libtarn.so").split()
        self.assertEqual(sorted(exported), sorted(name for _, name, _, _ in self.functions()))
        self.assertEqual([name for name in self.call("nm", "-g", "--defined-only", "-j", self.lib / "libtarn.a").split() if not name.startswith("tarn_")], [])
        sections = re.findall(r"^(\.t?(?:data|bss)\S*) +(\d+)", self.call("size", "-A", self.lib / "libtarn.a"), re.M)
        self.assertEqual({size for name, size in sections if not name.startswith(".data.rel.ro")}, {"0"})

    def test_it_calls_nothing_in_libm_whose_last_bit_varies_by_platform(self):
        called = self.call("nm", "-u", "-j", self.lib / "libtarn.a").split()
        self.assertIn("memcpy", called)
        self.assertEqual([name for name in called if re.fullmatch(r"(a?(sin|cos|tan)h?|sincos|atan2|exp\w*|log\w*|pow|hypot|cbrt)f?", name)], [])

    def test_every_function_survives_zeros_and_those_that_can_say_so_refuse_them(self):
        def zero(parameter):
            kind = re.sub(r"\w+$", "", parameter.strip())
            return "0" if re.search(r"[*[]", parameter) else f"({kind}){{0}}"
        calls = []
        for result, name, parameters, _ in self.functions():
            call = f"{name}({'' if parameters == 'void' else ', '.join(map(zero, parameters.split(',')))})"
            calls.append(f'if ({call} != TARN_ERROR_ARGUMENT) puts("{name}");' if result == "tarn_result " else f"{call};")
        self.assertGreater(len(calls), 90)
        self.compile(self.write("zeros.c", "#include <stdio.h>\n#include <tarn/tarn.h>\nint main(void) {\n" + "\n".join(calls) + "}"))
        self.assertEqual(self.call("./program"), "")

    def test_the_installed_program_runs_from_another_folder_with_its_manual_and_completion(self):
        program = self.prefix / "bin/tarn"
        self.open(program=program)
        self.do("key space", "set behaviour foam")
        self.quit()
        self.call("desktop-file-validate", self.prefix / "share/applications/tarn.desktop")
        manual = self.call("groff", "-man", "-Tascii", "-P-cbou", "-rLL=300n", self.prefix / "share/man/man1/tarn.1")
        for option in re.findall(r"--[a-z]+", self.tarn("--help").stdout):
            self.assertIn(option, manual)
        script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _tarn "$1" "${*: -1}" "${*: -2:1}"; echo "${COMPREPLY[@]}"'
        for line, wanted in [("ex", "export"), ("render p", "picture pool"), ("--at", "--atlas"), ("pool --set de", "depth="),
                             ("--preset do", "doppler double-slit downpour"), ("--set edges = a", "absorb"), ("--set behaviour =", "water foam")]:
            self.assertEqual(self.call("bash", "-c", script, self.prefix / "share/bash-completion/completions/tarn", program, *line.split()).strip(), wanted)

    def test_the_deb_installs_and_runs_and_the_tarball_too(self):
        self.call("cpack", "--config", f"{BUILD}/CPackConfig.cmake", "-B", self.folder)
        deb = next(self.folder.glob("tarn_*.deb"))
        for package in "libglfw3", "libpng16", "libgl1", "libegl1", "libassimp":
            self.assertIn(package, self.call("dpkg-deb", "-f", deb, "Depends"))
        # Into a root of its own, which is told of this machine's packages so that dependencies count.
        self.write("root/var/lib/dpkg/status", Path("/var/lib/dpkg/status").read_bytes())
        self.write("root/var/lib/dpkg/info/format", "1\n")
        (self.folder / self.write("bin/ldconfig", "#!/bin/sh\n")).chmod(0o755)  # this machine's cache stays as it is
        self.call("dpkg", f"--root={self.folder}/root", "--log=log", "--force-not-root,bad-path,script-chrootless", "--no-triggers", "-i", deb,
                  PATH=f"{self.folder}/bin:{os.environ['PATH']}")
        with tarfile.open(next(self.folder.glob("tarn-*.tar.gz"))) as archive:
            archive.extractall(self.folder / "unpacked")
        for program in self.folder / "root/usr/bin/tarn", next(self.folder.glob("unpacked/*/bin/tarn")):
            self.call(program, "render", "--steps", 5, "--size", "64x36", "-o", "a.png")
            np.testing.assert_array_equal(pixels(self.folder / "a.png"), self.render(5, size="64x36"))
