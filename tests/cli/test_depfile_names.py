"""No name of an input breaks a build, hides a change or makes a step run for nothing."""

import os
import shutil
import string
import subprocess
import time
import unittest

from support import BIN, ROOT, Atlas, ToolTest, noise

SIGNS = [*string.punctuation.replace("/", ""), " ", "  ", "\t", "\n", "\r", "\\ ", "\x7f", "é"]
# A hidden file is no input, so no name starts with a dot.
NAMES = sorted({name for sign in SIGNS for name in (f"a{sign}b", f"a{sign}", f"{sign}b")
                if name[0] != "."} | {"a (1)", "a (1) b", "a[1]", "a$(b)", "a${b}", "-lm"})
STEP = f"{BIN}/atlaspack pack art -o out/a --stamp a.stamp --depfile a.d --remake-missing"
CMAKE = f"""
cmake_minimum_required(VERSION 3.22)
project(game NONE)
include("{ROOT.as_posix()}/cmake/AssetSteps.cmake")
asset_add_atlas(a INPUTS art OUTPUT ../out/a)
"""


@unittest.skipIf(os.name == "nt", "Windows allows few of these names")
class DepfileNames(ToolTest):
    def run_here(self, *line):
        done = subprocess.run(line, cwd=self.folder, capture_output=True, errors="replace")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def check(self, *build):
        def assert_runs_once(why):
            for wanted in (True, False):
                self.assertEqual("a.atlas.json:" in self.run_here(*build), wanted, why)
            time.sleep(0.02)  # File times move in ticks.

        self.write_sprites("plain")
        assert_runs_once("at first")
        pixels = self.write("one.png", noise(2, 2, 1)).read_bytes()
        files = [self.write(f"art/{path}.png", pixels)
                 for name in NAMES for path in (f"files/{name}", f"folders/{name}/x")]
        assert_runs_once("added")
        self.assertEqual(len(Atlas(self.folder / "out/a.atlas.json").frames), len(files) + 1)

        for edited in ("files/a'b", "files/a#b", "files/a\nb", "folders/a;b/x", "folders/a (1)/x"):
            self.write(f"art/{edited}.png", pixels)
            assert_runs_once(edited)
        self.write("art/folders/a|b/y.png", pixels)
        assert_runs_once("added to a folder")
        for folder in ("files", "folders"):
            shutil.rmtree(self.folder / "art" / folder)
        assert_runs_once("removed")
        self.assertEqual([link for link in self.folder.rglob("*.links/*") if not link.exists()], [])

    def check_cmake(self, generator):
        self.write("CMakeLists.txt", CMAKE)
        self.run_here("cmake", "-S", ".", "-B", "b", "-G", generator, f"-DASSET_TOOLS_DIR={BIN}")
        self.check("cmake", "--build", "b")

    def test_make(self):
        self.write("Makefile", f"a.stamp:\n\t{STEP}\n-include a.d\n")
        self.check("make")

    def test_ninja(self):
        self.write("build.ninja", f"rule pack\n command = {STEP}\n depfile = a.d\n"
                                  "build a.stamp: pack\n")
        self.check("ninja")

    def test_cmake_with_make(self):
        self.check_cmake("Unix Makefiles")

    def test_cmake_with_ninja(self):
        self.check_cmake("Ninja")

    def test_cmake_in_a_project_whose_own_folder_has_an_apostrophe(self):
        self.folder /= "o'brien"
        self.check_cmake("Ninja")

    def test_the_folder_stands_in_where_no_link_can_be_made(self):
        self.write_sprites("a;b")
        self.write(".a.d.links", "in the way")
        self.pack("art/a;b.png", "--depfile", "a.d")
        self.assertEqual((self.folder / "a.d").read_text(), "out/a.atlas.json: \\\n  art\nart:\n")
