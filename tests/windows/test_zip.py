"""The zip for Windows, unpacked into an awkward folder and run under Wine."""

import contextlib
import json
import os
import pty
import re
import shutil
import subprocess
import tempfile
import time
import zipfile
from pathlib import Path

import numpy as np
from support import ROOT, Atlas, ToolTest, load_rgba, noise

MEDDLE = ROOT / "build-windows/build/tests/meddle.exe"
DRIVES = Path(os.environ["WINEPREFIX"]) / "dosdevices"
TOOLS = ("atlaspack", "isobake", "tisconv", "assetview")

EVERYTHING = (ROOT / "tests/same_bytes.txt").read_text(encoding="utf-8").splitlines()[1:]


def setUpModule():
    global UNPACKED, scratch
    scratch = tempfile.TemporaryDirectory(prefix="Мои программы 道具 ")
    archive, = (ROOT / "build-windows").glob("libasset-*.zip")
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(scratch.name)
    UNPACKED = Path(scratch.name) / archive.stem


def tearDownModule():
    scratch.cleanup()


def under_wine(tool, *arguments):
    return ["wine", UNPACKED / f"bin/{tool}.exe", *map(str, arguments)]


class WindowsTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.folder /= "моя игра 遊 🎮"
        self.folder.mkdir()

    def wine(self, tool, *arguments, status=0):
        """The bytes of the standard output, and the text of the standard error."""
        done = subprocess.run(under_wine(tool, *arguments), cwd=self.folder, capture_output=True,
                              timeout=300, check=False)
        self.assertEqual(done.returncode, status, done.stderr.decode())
        return done.stdout, done.stderr.decode()

    def wine_pack(self, *arguments):
        self.wine("atlaspack", "pack", *arguments, "-o", "out/a")
        return Atlas(self.folder / "out/a.atlas.json")

    def mount(self, name):
        link = DRIVES / name
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(self.folder)
        self.addCleanup(link.unlink)

    @contextlib.contextmanager
    def meddling(self, *arguments):
        with subprocess.Popen(["wine", MEDDLE, *arguments], cwd=self.folder, text=True,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as meddler:
            self.assertEqual(meddler.stdout.readline().strip(), "ready")
            yield meddler


class Package(WindowsTest):
    def test_the_tools_need_only_what_comes_with_windows(self):
        of_windows = {"advapi32", "gdi32", "imm32", "kernel32", "msvcrt", "ole32", "oleaut32",
                      "setupapi", "shell32", "user32", "version", "winmm"}
        for tool in TOOLS:
            listing = subprocess.check_output(
                ["x86_64-w64-mingw32-objdump", "-p", UNPACKED / f"bin/{tool}.exe"], text=True)
            needed = set(re.findall(r"dll name: (\S+)\.dll", listing.lower()))
            self.assertIn("kernel32", needed)
            self.assertLessEqual(needed, of_windows)

    def test_every_output_and_report_equals_that_of_linux(self):
        shutil.copytree(ROOT / "fixtures", self.folder / "in")

        def run_everything(run):
            shutil.rmtree(self.folder / "out", ignore_errors=True)
            (self.folder / "out").mkdir()
            for machine in self.folder.glob("in/*/*.machine.json"):
                shutil.copy(machine, self.folder / "out")
            reports = [run(*line.split(), "--json") for line in EVERYTHING]
            return reports, self.snapshot("out")

        reports, files = run_everything(lambda *line: self.run_tool(*line).stdout.encode())
        got_reports, got_files = run_everything(lambda *line: self.wine(*line)[0])
        self.assertEqual(sorted(got_files), sorted(files))
        self.assertEqual([name for name in files if got_files[name] != files[name]], [])
        self.assertEqual(got_reports, reports)

    def test_a_game_links_the_runtime_from_the_zip_alone(self):
        self.write("game/CMakeLists.txt", f"""
            cmake_minimum_required(VERSION 3.22)
            project(game C CXX)
            find_package(asset REQUIRED COMPONENTS runtime raster infinity gl tools)
            add_executable(game "{ROOT}/examples/play_clip.cpp")
            target_link_libraries(game PRIVATE asset::raster asset::infinity asset::gl)""")
        for line in (["-G", "Ninja", "-S", "game", "-B", "b", f"-DCMAKE_PREFIX_PATH={UNPACKED}",
                      "--toolchain", ROOT / "cmake/mingw-w64.cmake"], ["--build", "b"]):
            subprocess.run(["cmake", *line], cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
        self.wine_pack(ROOT / "fixtures/hero/hero.pack.json")
        said = subprocess.check_output(["wine", "b/game.exe", "out/a.atlas.json", "walk", "w.ppm"],
                                       cwd=self.folder, text=True)
        self.assertEqual(said, "20 ms: step\n400 ms: step\n800 ms: step\nwrote w.ppm\n")

    def test_the_window_opens_with_either_backend(self):
        self.wine_pack(ROOT / "fixtures/hero/hero.pack.json")
        for backend in ("software", "opengl"):
            with subprocess.Popen(under_wine("assetview", "play", "out/a.atlas.json", "--backend",
                                             backend, "--screenshots", backend, "--json"),
                                  cwd=self.folder, stdout=subprocess.PIPE) as run:
                self.addCleanup(run.kill)
                subprocess.run("xdotool search --sync --onlyvisible --name atlas.json windowfocus"
                               " sleep 1".split(), check=True, timeout=120)
                subprocess.run("xdotool key F12 sleep 1 key Escape".split(), check=True)
                self.assertEqual(json.loads(run.communicate(timeout=60)[0])["backend"], backend)
            picture, = self.folder.glob(f"{backend}/*.png")
            self.assertGreater(len(np.unique(load_rgba(picture))), 10)


class Paths(WindowsTest):
    def test_drives_backslashes_and_network_paths(self):
        self.write_sprites("лес/a", "b")
        self.write("recipes/a.pack.json", {"inputs": ["..\\art"]})
        self.pack("art", output="expected/a")
        self.mount("g:")
        self.mount("unc/studio/share")
        for top in ("G:\\", "g:/", "\\\\studio\\share\\", "\\\\?\\G:\\", ".\\"):
            for source in ("art\\", "recipes\\a.pack.json"):
                with self.subTest(top + source):
                    self.wine("atlaspack", "pack", top + source, "-o", top + "out\\deep\\a")
                    self.wine("atlaspack", "check", top + "out\\deep\\a.atlas.json")
                    self.assertEqual(self.snapshot("out/deep"), self.snapshot("expected"))
                    shutil.rmtree(self.folder / "out")

    def test_a_map_on_a_network_drive_finds_its_parts(self):
        shutil.copytree(ROOT / "fixtures/landscape", self.folder / "in")
        self.mount("unc/studio/share")
        self.wine("isobake", "bake", r"\\studio\share\in\landscape.tmx", "-o", r"\\studio\share\l")
        self.wine("isobake", "check", r"\\studio\share\l.map.json")

    def test_a_depfile_keeps_a_drives_colon(self):
        self.write_sprites("a b")
        self.mount("g:")
        self.wine("atlaspack", "pack", r"G:\art", "-o", r"G:\a", "--depfile", "a.d")
        self.assertEqual((self.folder / "a.d").read_bytes().split(b"\nG:")[0],
                         b"G:/a.atlas.json: \\\n  G:/art \\\n  G:/art/a\\ b.png")

    def test_paths_of_over_260_characters(self):
        deep = "/".join(["a folder with a long name"] * 20)
        self.write(f"{deep}/art/x.png", noise(4, 4, 1))
        self.wine("atlaspack", "pack", f"{deep}/art", "-o", f"{deep}/out/a")
        self.assertEqual(list(Atlas(self.folder / deep / "out/a.atlas.json").frames), ["x"])

    def test_wildcards_in_any_case_and_folder(self):
        self.write_sprites("a1", "A2", "b[1]", ".hidden", "one/ё", "two/Ж")
        for pattern, frames in ((r"art\a?.PNG", {"a1", "A2"}), (r"art\*[1].png", {"b[1]"}),
                                (r"art\*.png", {"a1", "A2", "b[1]"}), (r"a*\*\Ё*", {"ё"})):
            self.assertEqual(set(self.wine_pack(pattern).frames), frames)
        self.assertEqual(set(self.wine_pack("art", "--exclude", "a*").frames),
                         {"A2", "b[1]", "one/ё", "two/Ж"})
        self.assert_mentions(self.wine("atlaspack", "pack", "*.gif", "-o", "b", status=1)[1],
                             "*.gif: error F101")
        self.assert_mentions(self.wine("isobake", "bake", r"art\a?.png", "-o", "b", status=2)[1],
                             "matches 2 files")

    def test_names_that_windows_cannot_hold(self):
        sprites = self.write_sprites("CON", "aux/nul.x", "what?", "plain")
        self.pack("art")
        _, said = self.wine("atlaspack", "unpack", "out/a.atlas.json", "-o", "files")
        self.assertEqual(set(self.snapshot("files")),
                         {"_CON.png", "_aux/_nul.x.png", "what_.png", "plain.png"})
        self.assertEqual(said.count("warning F112"), 3)
        for output in ("new/NUL", "new/hero:walk"):
            self.assertIn("error F112",
                          self.wine("atlaspack", "pack", "files", "-o", output, status=1)[1])
        self.assertEqual(self.snapshot("new"), {})
        (self.folder / "art/what?.png").unlink()
        self.assert_pixels(self.wine_pack("art").restore("CON"), sprites["CON"])

    def test_frames_that_differ_only_in_case_are_not_lost(self):
        self.write_sprites("Ж", "ж")
        self.pack("art")
        _, said = self.wine("atlaspack", "unpack", "out/a.atlas.json", "-o", "files", status=1)
        self.assertIn("would be written to the file of", said)
        self.assertFalse((self.folder / "files").exists())


class Outputs(WindowsTest):
    def pack_then_change(self):
        self.write_sprites("a")
        self.wine_pack("art")
        self.write_sprites("b")
        return self.snapshot("out")

    def test_a_file_that_is_held_open_leaves_the_whole_result_as_it_was(self):
        before = self.pack_then_change()
        with self.meddling("hold", "out/a.atlas.json"):
            _, said = self.wine("atlaspack", "pack", "art", "-o", "out/a", status=3)
        self.assert_mentions(said, "out/a.atlas.json: error S102", "another program has it open")
        self.assertEqual(self.snapshot("out"), before)

    def test_a_file_that_is_let_go_soon_is_waited_for(self):
        self.pack_then_change()
        with self.meddling("hold", "out/a-0.png") as meddler, subprocess.Popen(
                under_wine("atlaspack", "pack", "art", "-o", "out/a", "-q"),
                cwd=self.folder) as run:
            self.wait_for_temporary_files(2)
            meddler.communicate("\n")
            self.assertEqual(run.wait(), 0)
        self.assertEqual(len(Atlas(self.folder / "out/a.atlas.json").frames), 2)

    def test_a_file_whose_reader_allows_it_is_replaced(self):
        before = self.pack_then_change()
        with self.meddling("hold", "out/a-0.png", "deletable"):
            self.assertEqual(len(self.wine_pack("art").frames), 2)
        self.assertEqual(set(self.snapshot("out")), set(before))

    def test_a_read_only_file_is_named(self):
        before = self.pack_then_change()
        (self.folder / "out/a.atlas.json").chmod(0o444)
        self.assertIn("it is read-only",
                      self.wine("atlaspack", "pack", "art", "-o", "out/a", status=3)[1])
        self.assertEqual(self.snapshot("out"), before)

    def wait_for_temporary_files(self, count):
        deadline = time.monotonic() + 120
        while len(list(self.folder.glob("out/.asset-*.tmp"))) < count:
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.002)

    def long_job(self):
        self.write("big.png", noise(4096, 2048, 1))
        return ["tisconv", "convert", "big.png", "-o", "out/BIG.TIS", "--target", "ee",
                "--page-size", "512", "--quality", "best", "-j", "1"]

    def test_ctrl_c_leaves_nothing(self):
        tool, *line = self.long_job()
        shutil.copy(UNPACKED / f"bin/{tool}.exe", self.folder)
        with self.meddling("interrupt", " ".join([tool, *line])) as meddler:
            self.wait_for_temporary_files(1)
            self.assertEqual(meddler.communicate("\n")[0].strip(), "c000013a")
        self.assertEqual(self.snapshot("out"), {})

    def test_the_next_run_clears_what_a_killed_one_left(self):
        with subprocess.Popen(under_wine(*self.long_job()), cwd=self.folder) as run:
            self.wait_for_temporary_files(2)
            run.kill()
        self.write("small.png", noise(64, 64, 1))
        self.wine("tisconv", "convert", "small.png", "-o", "out/BIG.TIS", "--target", "ee")
        self.assertEqual(set(self.snapshot("out")), {"BIG.TIS", "BG00.PVRZ"})

    def test_a_console_gets_a_progress_bar_and_the_letters_of_names(self):
        line = [word.replace("out/", "вывод/") for word in self.long_job()]
        ours, theirs = pty.openpty()
        with subprocess.Popen(["setsid", "--ctty", "--wait", *under_wine(*line)], cwd=self.folder,
                              stdin=theirs, stdout=theirs, stderr=theirs):
            os.close(theirs)
            shown = b""
            with contextlib.suppress(OSError), open(ours, "rb", buffering=0) as terminal:
                while part := terminal.read(4096):
                    shown += part
        self.assertRegex(shown.decode(), r"(?s)\[#+.*%.*вывод/BIG\.TIS")
