"""A kill, Ctrl-C, a full disk or a second run, at each call that changes the disk."""

import contextlib
import ctypes
import itertools
import os
import shutil
import signal
import subprocess
import sys
import unittest

from mos_bam_files import Mos
from support import BIN, RECORD, ROOT, ToolTest, noise

SHIM = BIN.parent / "tests/libfault_shim.so"
FULL_DISK, ONE_REFUSAL = 0, -1
BYSTANDERS = {"a-9.png": b"mine", "notes.txt": b"mine", ".asset-1-1.tmp": b"mine"}
# Every call is met in the release build. A sanitizer's tools take ten times as long to start.
STRIDE = int(os.environ.get("ASSET_FAULT_STRIDE", 1))


def without_the_right_to_write_anywhere():
    drop_from_bounding_set, dac_override = 24, 1
    if os.geteuid() == 0 and ctypes.CDLL(None).prctl(drop_from_bounding_set, dac_override) != 0:
        os._exit(77)


@unittest.skipUnless(SHIM.exists(), "the library that injects faults is built on Linux only")
class Faults:
    """A subclass gives three commands that write different results to one output in `out`."""

    old = new = third = check = ""

    def setUp(self):
        super().setUp()
        self.write_inputs()
        self.results = {}
        for line in (self.old, self.new, self.third):
            self.restore({})
            self.run_tool(*line.split())
            self.results[line] = self.snapshot("out", RECORD)

    def restore(self, files):
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        for name, content in {**files, **BYSTANDERS}.items():
            self.write(f"out/{name}", content)

    def start(self, line, fault=None):
        tool, *arguments = line.split()
        injected = {"LD_PRELOAD": str(SHIM), "ASSET_FAULT": "%d %d" % fault} if fault else {}
        return subprocess.Popen([BIN / tool, *arguments, "-j", "1", "-q"], cwd=self.folder,
                                env={**os.environ, **injected}, stdout=subprocess.DEVNULL,
                                stderr=subprocess.PIPE, text=True)

    def runs_with(self, fault):
        """Turns the old result into the new, with the fault at each call in turn."""
        for count, call in enumerate(itertools.count(1, STRIDE)):
            self.restore(self.results[self.old])
            with self.start(self.new, (call, fault)) as run:
                if "fault injected" not in run.stderr.readline():
                    self.assertEqual(run.wait(), 0)
                    break
                yield run
        self.assertGreater(call, 8)
        print(f"{count} faults", end=" ", file=sys.stderr)

    def overtake(self, stopped, line):
        """Runs `line` until it ends or waits, and then both to their ends."""
        os.waitid(os.P_PID, stopped.pid, os.WSTOPPED)
        with self.start(line) as second:
            with contextlib.suppress(subprocess.TimeoutExpired):
                second.wait(0.03 * STRIDE)
            stopped.send_signal(signal.SIGCONT)
            return [(run.stderr.read(), run.wait()) for run in (stopped, second)]

    def assert_whole_or_refused(self):
        files = self.snapshot("out", RECORD)
        if not any(self.results[line].items() <= files.items() for line in (self.old, self.new)):
            self.run_tool(*self.check.split(), status=1)

    def assert_the_next_run_clears_up(self):
        self.run_tool(*self.third.split())
        self.assertEqual(self.snapshot("out", RECORD), self.results[self.third])

    def test_a_kill(self):
        for run in self.runs_with(signal.SIGKILL):
            self.assertEqual(run.wait(), -signal.SIGKILL)
            self.assert_whole_or_refused()
            self.assert_the_next_run_clears_up()

    def test_ctrl_c_leaves_one_whole_result_and_nothing_else(self):
        for run in self.runs_with(signal.SIGINT):
            self.assertEqual(run.wait(), -signal.SIGINT)
            self.assertIn(self.snapshot("out", RECORD),
                          (self.results[self.old], self.results[self.new]))

    def test_a_full_disk(self):
        for run in self.runs_with(FULL_DISK):
            said = run.stderr.read()
            if run.wait() == 0:
                self.assertEqual(self.snapshot("out", RECORD), self.results[self.new])
                continue
            self.assertEqual(run.returncode, 3)
            self.assert_mentions(said, "out/", "error S102", "No space left on device")
            if "cannot write it" in said:
                self.assertEqual(self.snapshot("out", RECORD), self.results[self.old])
            self.assert_whole_or_refused()
            self.assert_the_next_run_clears_up()

    def test_one_refused_call_leaves_one_whole_result_and_nothing_else(self):
        for run in self.runs_with(ONE_REFUSAL):
            self.assertIn(run.wait(), (0, 3))
            self.assertEqual(self.snapshot("out", RECORD),
                             self.results[self.old if run.returncode else self.new])

    def test_two_runs_at_once(self):
        rivals = itertools.cycle((self.third, self.new, self.old))
        for first, line in zip(self.runs_with(signal.SIGSTOP), rivals):
            winners = []
            for (said, status), its_line in zip(self.overtake(first, line), (self.new, line)):
                if status == 0:
                    winners.append(self.results[its_line])
                else:
                    self.assertNotEqual(line, self.new, said)
                    self.assertIn("error S104", said)
            self.assertIn(self.snapshot("out", RECORD), winners)

    def test_a_read_only_folder_matters_only_to_a_change(self):
        self.restore(self.results[self.old])
        (self.folder / "out").chmod(0o555)
        self.addCleanup((self.folder / "out").chmod, 0o755)
        if subprocess.run("true", preexec_fn=without_the_right_to_write_anywhere).returncode:
            self.skipTest("root cannot give up its right to write anywhere")
        self.run_tool(*self.old.split(), preexec_fn=without_the_right_to_write_anywhere)
        done = self.run_tool(*self.new.split(), status=3,
                             preexec_fn=without_the_right_to_write_anywhere)
        self.assert_mentions(done.stderr, "out/", "error S102", "Permission denied")
        self.assertEqual(self.snapshot("out", RECORD), self.results[self.old])


class AtlasFaults(Faults, ToolTest):
    old = "atlaspack pack art -o out/a --max-size 10x4 --export css"
    new = "atlaspack pack art -o out/a --max-size 4 --export phaser"
    third = "atlaspack pack art -o out/a"
    check = "atlaspack check out/a.atlas.json"

    def write_inputs(self):
        self.write_sprites("a", "b", "c")

    def killed_among_its_renames(self):
        for run in self.runs_with(signal.SIGKILL):
            run.wait()
            if self.snapshot("out").get("a-0.png") == self.results[self.new]["a-0.png"]:
                return
        self.fail("no page was replaced")

    @unittest.skipUnless(STRIDE == 1, "it needs one call in particular")
    def test_a_file_that_was_edited_since_a_kill_is_left_alone(self):
        self.killed_among_its_renames()
        edits = {"a.css": b"edited", "a-0.png": b"edited"}
        for name, content in edits.items():
            self.write(f"out/{name}", content)
        self.run_tool("atlaspack", "pack", "missing", "-o", "out/a", status=1)
        old = self.results[self.old]
        self.assertEqual(self.snapshot("out", RECORD),
                         {**old, **edits, **{f"{name}.bak": old[name] for name in edits}})

    def test_a_journal_cannot_remove_what_is_outside_its_folder(self):
        about = (self.folder / "art/a.png").stat()
        stamp = f"{about.st_size}@{about.st_mtime_ns}"
        before = self.snapshot("art")
        self.write("out/.asset-9-9.tmp", "")
        journal = self.write("out/.asset.journal", "".join("\0".join(note) + "\0" for note in (
            ("T", "../art/x", "a.png", ""), ("R", "../art/x", "b.png", ""),
            ("M", "../art/a.png", ".asset-9-8.tmp", stamp), ("M", "x", ".asset-9-9.tmp", ""),
            ("P", "", "", ""))))
        self.run_tool(*self.third.split())
        self.assertEqual(self.snapshot("art"), before)
        self.assertFalse(journal.exists())


class MapFaults(Faults, ToolTest):
    old = "isobake bake in/landscape.tmx -o out/a"
    new = "isobake bake in/landscape.tmx -o out/a --binary --chunk 4 --padding 4"
    third = "isobake bake in/landscape.tmx -o out/a --chunk 8"
    check = "isobake check out/a.map.json"

    def write_inputs(self):
        shutil.copytree(ROOT / "fixtures/landscape", self.folder / "in")

    def test_maps_that_share_an_atlas_may_bake_at_once(self):
        runs = []
        for number in range(6):
            self.write(f"tile{number}.png", noise(8, 4, number))
            self.write(f"m{number}.tmj", {
                "type": "map", "orientation": "isometric", "width": 1, "height": 1, "tilewidth": 8,
                "tileheight": 4,
                "layers": [{"type": "tilelayer", "name": "a", "width": 1, "height": 1,
                            "data": [1]}],
                "tilesets": [{"firstgid": 1, "name": f"t{number}", "tilewidth": 8, "tileheight": 4,
                              "image": f"tile{number}.png", "tilecount": 1, "columns": 1}]})
        for number in range(6):
            runs.append(self.start(f"isobake bake m{number}.tmj -o maps/m{number} --atlas all/t"))
        for run in runs:
            self.assertEqual((run.communicate()[1], run.returncode), ("", 0))
        for number in range(6):
            self.run_tool("isobake", "check", f"maps/m{number}.map.json")


class PagedFaults(Faults):
    old = "tisconv convert two.png -o out/XX.TIS --target ee --page-size 128"
    new = "tisconv convert three.png -o out/XX.TIS --target ee --page-size 128"
    third = "tisconv convert one.png -o out/XX.TIS --target ee --page-size 128"
    check = "tisconv check out/XX.TIS"

    def write_inputs(self):
        for count, name in enumerate(("one", "two", "three"), 1):
            self.write(f"{name}.png", noise(64 * count, 64, count))


class TilesetFaults(PagedFaults, ToolTest):
    def test_two_tilesets_whose_pages_have_one_name_never_take_each_others(self):
        self.results[self.old] = {}
        other = "tisconv convert one.png -o out/XY.TIS --target ee --page-size 128"
        self.restore({})
        self.run_tool(*other.split())
        alone = (self.results[self.new], self.snapshot("out", RECORD))
        for first in self.runs_with(signal.SIGSTOP):
            self.overtake(first, other)
            self.assertIn(self.snapshot("out", RECORD), alone)


class InPlaceFaults(Faults, ToolTest):
    """Only the retry is tried here, since a second clean run would swap again."""

    old = new = third = "tisconv convert in -o out --liquids keep"
    test_a_kill = test_a_full_disk = test_two_runs_at_once = None
    test_ctrl_c_leaves_one_whole_result_and_nothing_else = None
    test_one_refused_call_leaves_one_whole_result_and_nothing_else = None
    test_a_read_only_folder_matters_only_to_a_change = None

    def write_inputs(self):
        shutil.copytree(ROOT / "fixtures/area", self.folder / "in", copy_function=shutil.copyfile)
        for kind in ("TIS", "WED"):
            shutil.copyfile(self.folder / f"in/GLADE.{kind}", self.folder / f"in/OTHER.{kind}")

    def assert_a_retry_gives_what_one_run_gives(self, line):
        self.new = line
        self.restore(self.results[self.old])
        self.run_tool(*line.split())
        expected = self.snapshot("out", RECORD)
        self.assertNotEqual(expected, self.results[self.old])
        for fault in (signal.SIGKILL, signal.SIGINT):
            for run in self.runs_with(fault):
                if run.wait() != 0:
                    self.run_tool(*line.split())
                self.assertEqual(self.snapshot("out", RECORD), expected)

    def test_a_folder_whose_liquids_are_swapped(self):
        self.assert_a_retry_gives_what_one_run_gives(
            "tisconv convert out -o out --liquids swap --quality fast --force")

    def test_one_tileset_whose_liquids_are_swapped(self):
        self.assert_a_retry_gives_what_one_run_gives(
            "tisconv convert out/GLADE.TIS -o out/GLADE.TIS --liquids swap --to pvrz --force "
            "--quality fast")

    def test_a_rename(self):
        self.assert_a_retry_gives_what_one_run_gives("tisconv rename out/GLADE.TIS NEW")

    def test_the_new_files_are_flushed_before_an_original_goes(self):
        for line, is_flushed in (("tisconv convert out -o out --liquids swap --force", True),
                                 ("tisconv convert out -o copy --liquids swap", False)):
            calls = self.run_tool(*line.split(), "-q", env={
                **os.environ, "LD_PRELOAD": str(SHIM), "ASSET_TRACE": "1"}).stderr.split()
            self.assertEqual(calls[0] == "fsync", is_flushed)
            self.assertEqual("fsync" in calls[calls.index("rename"):calls.index("unlink")],
                             is_flushed)


class RenameFaults(PagedFaults, ToolTest):
    old = "tisconv rename in/TWO.TIS XX -o out --force"
    new = "tisconv rename in/THREE.TIS XX -o out --force"
    third = "tisconv rename in/ONE.TIS XX -o out --force"

    def write_inputs(self):
        super().write_inputs()
        for name in ("one", "two", "three"):
            self.run_tool("tisconv", "convert", f"{name}.png", "-o", f"in/{name.upper()}.TIS",
                          "--page-size", 128)


class MosFaults(PagedFaults, ToolTest):
    old = "tisconv convert three.png -o out/XX.MOS --target ee --page-size 64"
    new = "tisconv convert two.png -o out/XX.MOS --target ee --page-size 64"
    third = "tisconv convert one.png -o out/XX.MOS --target ee --page-size 64"
    check = "tisconv check out/XX.MOS"

    def test_two_files_that_are_written_at_once_get_pages_of_their_own(self):
        self.results[self.old] = {}
        other = "tisconv convert one.png -o out/YY.MOS --target ee"
        self.run_tool(*other.split())
        self.run_tool(*self.new.split())
        expected = {name: Mos(self.folder / f"out/{name}.MOS").picture for name in ("XX", "YY")}
        for first in self.runs_with(signal.SIGSTOP):
            self.assertEqual([status for _, status in self.overtake(first, other)], [0, 0])
            for name, picture in expected.items():
                self.assert_pixels(Mos(self.folder / f"out/{name}.MOS").picture, picture)
