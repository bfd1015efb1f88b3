"""The CMake steps, under Ninja and Make, and `--watch`."""

import json
import queue
import re
import shutil
import subprocess
import threading
import time

from support import BIN, ROOT, Atlas, ToolTest, noise

PROJECT = """
cmake_minimum_required(VERSION 3.22)
project(game NONE)
include("{root}/cmake/AssetSteps.cmake")
asset_add_atlas(sprites INPUTS art OUTPUT data/sprites FLAGS --no-clips)
asset_add_atlas(icons INPUTS "odd name.png" OUTPUT data/icons)
asset_add_map(hills INPUT maps/hills.csv OUTPUT data/hills)
asset_add_tileset(area INPUT area/GLADE.TIS OUTPUT data/GLADE.TIS FLAGS --to pvrz)
"""


class Steps(ToolTest):
    def cmake(self, *arguments, status=0):
        done = subprocess.run(["cmake", *arguments], cwd=self.folder, capture_output=True,
                              encoding="utf-8")
        self.assertEqual(done.returncode != 0, status != 0, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def assert_builds(self, *steps):
        """Exactly these run, and then none."""
        for wanted in (steps, ()):
            ran = re.findall(r"(?m)\] \w+ \w+: (\w+)$", self.cmake("--build", "the build"))
            self.assertCountEqual(ran, wanted)
        time.sleep(0.02)  # File times move in ticks.

    def configure(self, *flags, status=0):
        self.write_sprites("a", "b")
        self.write("odd name.png", noise(3, 3, 1))
        self.write("maps/hills.csv", "0,1\n2,3\n")
        shutil.copytree(ROOT / "fixtures/area", self.folder / "area", dirs_exist_ok=True)
        self.write("CMakeLists.txt", PROJECT.format(root=ROOT.as_posix()))
        return self.cmake("-S", ".", "-B", "the build", *flags, status=status)

    def check_generator(self, generator):
        self.configure("-G", generator, f"-DASSET_TOOLS_DIR={BIN}")
        data = self.folder / "the build/data"
        self.assert_builds("sprites", "icons", "hills", "area")

        self.write("art/deep/c.png", noise(4, 4, 2))
        self.assert_builds("sprites")
        (self.folder / "art/a.png").unlink()
        self.assert_builds("sprites")
        self.assertEqual(list(Atlas(data / "sprites.atlas.json").frames), ["b", "deep/c"])
        (self.folder / "odd name.png").touch()
        self.assert_builds("icons")
        self.write("maps/hills.csv", "0,1\n2,4\n")
        self.assert_builds("hills")

        before = self.snapshot("the build/data")
        for name, step in (("icons-0.png", "icons"), ("sprites.atlas.json", "sprites"),
                           ("hills.depth.json", "hills"), ("GADE00.PVRZ", "area")):
            (data / name).unlink()
            self.assert_builds(step)
        self.assertEqual(self.snapshot("the build/data"), before)

        self.write("art/b.png", b"half a file")
        for _ in range(2):
            self.assertIn("b.png", self.cmake("--build", "the build", status=1))
        self.write_sprites("b")
        self.assert_builds("sprites")

    def test_ninja_reruns_exactly_the_step_that_is_stale(self):
        self.check_generator("Ninja")

    def test_make_reruns_exactly_the_step_that_is_stale(self):
        self.check_generator("Unix Makefiles")

    def test_a_cross_build_takes_the_tools_of_the_host_and_says_when_there_are_none(self):
        cross = ("-G", "Ninja", "-DCMAKE_SYSTEM_NAME=Windows", "-DCMAKE_FIND_ROOT_PATH=/nowhere",
                 "-DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY")
        self.assertIn("ASSET_TOOLS_DIR", self.configure(*cross, "-DASSET_TOOLS_DIR=art", status=1))
        self.configure(*cross, f"-DASSET_TOOLS_DIR={BIN}")
        self.assert_builds("sprites", "icons", "hills", "area")


class Watching(ToolTest):
    def watch(self):
        """Starts packing `art`. Returns a function that waits for a report with these values."""
        tool = subprocess.Popen(
            [BIN / "atlaspack", "pack", "art", "-o", "out/a", "--watch", "--json"],
            cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.addCleanup(tool.stdout.close)
        self.addCleanup(tool.wait)
        self.addCleanup(tool.kill)
        reports = queue.Queue()
        threading.Thread(target=lambda: [reports.put(json.loads(line)) for line in tool.stdout],
                         daemon=True).start()

        def wait_for(**wanted):
            while not wanted.items() <= reports.get(timeout=30).items():
                pass

        return wait_for

    def test_it_sees_an_edit_among_many_files_and_behind_a_link(self):
        sprite = self.write("outside/one.png", noise(2, 2, 1))
        for i in range(500):
            self.write(f"art/{i % 7}/s{i}x.png", sprite.read_bytes())
        (self.folder / "art/linked.png").symlink_to(sprite)
        wait_for = self.watch()
        wait_for(ok=True, distinct=1)
        self.write("art/2/s499x.png", noise(2, 2, 2))
        wait_for(ok=True, distinct=2)
        self.write("outside/one.png", noise(2, 2, 3))  # No folder of the inputs reports this.
        wait_for(ok=True, distinct=3)

    def test_it_repacks_on_change_and_survives_a_half_saved_file(self):
        self.write_sprites("a")
        wait_for = self.watch()
        wait_for(ok=True, frames=1)
        before = self.snapshot("out")
        whole = self.write("whole.png", noise(8, 8, 1)).read_bytes()
        self.write("art/b.png", whole[:50])
        wait_for(ok=False)
        self.assertEqual(self.snapshot("out"), before)
        self.write("art/b.png", whole)
        wait_for(ok=True, frames=2)
        self.assert_pixels(Atlas(self.folder / "out/a.atlas.json").restore("b"), noise(8, 8, 1))
