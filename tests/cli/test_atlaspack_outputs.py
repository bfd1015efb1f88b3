"""What all tools do alike: exit codes, reports, build files, and safe, repeatable outputs."""

import json
import os
import random
import resource
import shutil
import subprocess
import unittest

from support import ToolTest, noise, solid

LONG_AGO = 1_000_000_000


class CommandLine(ToolTest):
    def test_help_has_examples_and_the_version_is_one_line(self):
        for command in ((), ("pack",), ("unpack",), ("check",), ("info",)):
            self.assertIn("Examples:\n  atlaspack ",
                          self.run_tool("atlaspack", *command, "--help").stdout)
        self.assertRegex(self.run_tool("atlaspack", "--version").stdout,
                         r"\Aatlaspack \d+\.\d+\.\d+\n\Z")

    def test_a_wrong_command_line_exits_with_2_and_writes_nothing(self):
        self.write_sprites("a")
        for line, *parts in (
                ("pak art", 'did you mean "pack"?'), ("pack -o out/a", "INPUT"),
                ("pack art", "add -o"), ("pack art -o out/", "DIR/NAME"),
                ("pack art -o out/a --paddin 1", 'did you mean "--padding"?'),
                ("pack art -o out/a --padding -1", "--padding", "0 to 1024", '"-1"'),
                ("pack art -o out/a --alpha bled", 'did you mean "bleed"?'),
                ("pack art -o out/a --max-size 64x", '"64x"'),
                ("pack art -o out/a --grid 32", "32x32"), ("pack art -o out/a --scale nan", "nan"),
                ("pack art -o out/a --anchor 1", "16,32"), ("pack art -o out/a -j x", "--jobs"),
                ("pack art -o out/a --color-key pink", "ff00ff"),
                ("pack --color-key art -o out/a", '--color-key took "art"'),
                ("pack art -o out/a --pot --align 3", "alignment 3"),
                ("pack art -o out/a --max-size 8 --border 4", "no room"),
                ("pack art -o out/a --remake-missing", "--depfile and --stamp"),
                ("pack art -o out/a --stamp ", "--stamp is empty"),
                ("unpack a.atlas.json -o ", "--output is empty"), ("unpack a", "--output"),
                ("info a b", "too many")):
            with self.subTest(line):
                self.assert_faults(self.diagnostics(*line.split(" "), status=2), ("U101", *parts))
        self.run_tool("atlaspack", status=2)
        self.assertEqual(os.listdir(self.folder), ["art"])

    def test_the_summary_is_one_line_and_json_replaces_it(self):
        for name in "ab":
            self.write(f"art/{name}.png", solid(4, 3))
        done = self.run_tool("atlaspack", "pack", "art", "-o", "out/a", "--json")
        self.assertEqual(json.loads(done.stdout), {
            "ok": True, "manifest": "out/a.atlas.json", "frames": 2, "distinct": 1, "clips": 0,
            "pages": [{"image": "a-0.png", "width": 4, "height": 3}], "area": 12, "areaBound": 30,
            "bytes": len(self.snapshot("out")["a-0.png"]), "changed": 2,
            "outputs": ["out/a-0.png", "out/a.atlas.json"], "diagnostics": []})
        done = self.run_tool("atlaspack", "pack", "art", "-o", "out/a")
        self.assertRegex(done.stdout, r"\Aout/a.atlas.json: 2 frames .*, unchanged\n\Z")
        self.assertEqual(done.stderr, "")

    def test_quiet_verbose_and_strict(self):
        self.write_sprites("a", width=5)
        self.write("art/notes.txt", "")
        line = ("atlaspack", "pack", "art", "--grid", "4x4", "-o", "out/a")
        self.assertIn("error A105", self.run_tool(*line, "--strict", "-q", status=1).stderr)
        self.assertFalse((self.folder / "out").exists())
        quiet, normal, verbose = (self.run_tool(*line, *flag) for flag in (["-q"], [], ["-v"]))
        self.assertEqual(quiet.stdout + quiet.stderr, "")
        self.assertIn("warning A105", normal.stderr)
        self.assertNotIn("notes.txt", normal.stderr)
        self.assertIn("passed over art/notes.txt", verbose.stderr)


class Outputs(ToolTest):
    def age(self, *paths):
        for path in paths:
            os.utime(path, (LONG_AGO, LONG_AGO))

    def test_a_refusal_of_the_system_exits_with_3(self):
        self.write_sprites("a")
        self.write("file", "")
        self.assert_faults(self.diagnostics("pack", "art", "-o", "file/a", status=3),
                           ("S102", "file"))

    def test_a_write_that_fails_midway_leaves_the_previous_outputs_alone(self):
        self.write_sprites("a")
        self.pack("art")
        before = self.snapshot("out")
        self.write_sprites(*(f"b{i}" for i in range(100)), width=1, height=1)
        # ThreadSanitizer maps a scratch file if it can make one, and the limit would cut that.
        no_scratch = {**os.environ, "TMPDIR": str(self.folder / "absent")}
        done = self.run_tool(
            "atlaspack", "pack", "art", "-o", "out/a", status=3, env=no_scratch,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)))
        self.assertIn("out/a.atlas.json: error S102", done.stderr)
        self.assertEqual(self.snapshot("out"), before)

    def test_only_files_whose_bytes_change_are_touched(self):
        self.write_sprites("a_0", "a_1")
        self.pack("art")
        out = self.folder / "out"
        self.age(*out.iterdir())
        for flags, touched in (((), []), (("--fps", 5), ["a.atlas.json", ".asset-outputs"])):
            self.pack("art", *flags)
            self.assertCountEqual([f.name for f in out.iterdir() if f.stat().st_mtime != LONG_AGO],
                                  touched)

    def test_only_pages_that_the_previous_manifest_named_are_stale(self):
        self.write_sprites("a", "b", "c")
        self.assertEqual(len(self.pack("art", "--max-size", 4).pages), 3)
        self.write("out/a-7.png", solid(1, 1))
        self.pack("art")
        self.assertEqual(set(self.snapshot("out")), {"a.atlas.json", "a-0.png", "a-7.png"})

    def test_a_data_file_outside_the_folder_that_is_left_behind_is_named(self):
        self.write_sprites("a")
        pack = ("pack", "art", "-o", "out/a", "--export", "json-hash")
        for scales, faults in (("1,0.5", ()), ("1,0.5", ()), ("1", [("X121", "a@0.5x.json")])):
            self.assert_faults(self.diagnostics(*pack, "--data-file", "../{name}.json",
                                                "--scale", scales, status=0), *faults)
        self.assert_faults(self.diagnostics(*pack, status=0), ("X121", "../a.json"))
        self.assertTrue((self.folder / "a.json").exists())

    def test_an_input_is_replaced_only_by_force(self):
        self.write_sprites("a-0", "b")
        before = self.snapshot("art")
        self.assert_faults(self.diagnostics("pack", "art", "-o", "art/../art/a"),
                           ("F109", "a-0.png", "--force"))
        self.assertEqual(self.snapshot("art"), before)
        self.assertEqual(list(self.pack("art", "--force", output="art/a").frames), ["a-0", "b"])

    def test_pages_inside_an_input_folder_are_not_inputs(self):
        self.write_sprites("x")
        for output in ("art/a", "art/a", "art/sub/b", "art/a"):
            self.assertEqual(list(self.pack("art", output=output).frames), ["x"])
        self.assertEqual(list(self.pack("art", "--exclude", "*.json").frames), ["x"])

    def test_the_depfile_lists_files_and_folders_for_the_manifest_or_the_stamp(self):
        self.write_sprites("a b", "ui/c (1)")
        self.write("a.pack.json", {"inputs": ["art"]})
        for flags, target in (((), "out/a.atlas.json"), (("--stamp", "s/a"), "s/a")):
            self.pack("a.pack.json", "--depfile", "d/a.d", *flags)
            rule = (self.folder / "d/a.d").read_text().replace(" \\\n ", "").splitlines()[0]
            self.assertEqual(rule, target + r": a.pack.json art art/a\ b.png art/ui"
                                            r" art/ui/c\ (1).png")

    def test_the_depfile_never_replaces_an_output(self):
        self.write_sprites("a")
        for name in ("a.atlas.json", "./a-0.png"):
            self.assert_faults(self.diagnostics("pack", "art", "-o", "a", "--depfile", name,
                                                status=2), ("U101", "--depfile"))
            self.run_tool("atlaspack", "check", "a.atlas.json")

    @unittest.skipIf(os.name == "nt", "links need a privilege")
    def test_no_stale_file_is_removed_through_a_link(self):
        self.write_sprites("a")
        manifest = self.pack("art").manifest
        (self.folder / "out/a.sprites").symlink_to("../art")
        self.write("out/a.atlas.json", {**manifest, "exports": [{"file": "a.sprites/b.txt"}]})
        self.write("art/b.txt", "mine")
        self.pack("art")
        self.assertCountEqual(self.snapshot("art"), ["a.png", "b.txt"])

    def test_the_stamp_is_touched_by_every_success_and_no_failure(self):
        self.write_sprites("a")
        stamp = self.folder / "a.stamp"
        self.pack("art", "--stamp", stamp)
        self.age(stamp)
        self.diagnostics("pack", "art", "gone.png", "-o", "out/a", "--stamp", stamp)
        self.assertEqual(stamp.stat().st_mtime, LONG_AGO)
        self.pack("art", "--stamp", stamp)
        self.assertGreater(stamp.stat().st_mtime, LONG_AGO)

    @unittest.skipUnless(shutil.which("make"), "make is not installed")
    def test_make_sees_changed_added_and_removed_art(self):
        self.write("Makefile", "a.stamp:\n\ttrue\n-include a.d\n")

        def make_wants_to_run():
            return subprocess.run(["make", "-q"], cwd=self.folder, env={"PATH": os.environ["PATH"]},
                                  check=False).returncode

        self.write_sprites("a b", "c#$:d")
        for change in (lambda: self.write("art/c#$:d.png", solid(1, 1)),
                       lambda: self.write_sprites("new"), (self.folder / "art/a b.png").unlink):
            self.pack("art", "--depfile", "a.d", "--stamp", "a.stamp")
            self.age(*self.folder.rglob("*"))
            self.assertEqual(make_wants_to_run(), 0)
            change()
            self.assertEqual(make_wants_to_run(), 1)


class SameBytes(ToolTest):
    def test_whatever_the_threads(self):
        sizes = random.Random(1)
        for i in range(60):
            self.write(f"art/c{i % 9}_{i}.png",
                       noise(sizes.randint(20, 150), sizes.randint(20, 150), i) & 0xC3)
        for flags in ((), ("--max-size", 512, "--rotate", "--scale", 0.7, "--alpha", "bleed")):
            for threads in (1, 8):
                self.run_tool("atlaspack", "pack", "art", "-j", threads, "-o", f"j{threads}/a",
                              *flags)
            self.assertEqual(self.snapshot("j1"), self.snapshot("j8"))

    def test_whatever_the_order_of_creation_or_listing_and_the_working_folder(self):
        names = [f"s{i}.png" for i in range(20)]
        shuffled = random.Random(1).sample(names, len(names))
        for folder, order in (("one", names), ("two", shuffled)):
            for name in order:
                self.write(f"{folder}/{name}", noise(8, 8, names.index(name) % 15))
        self.pack("one", output="expected/a")
        for inputs, cwd in ((["two"], "."), (shuffled, "two"), (["."], "one"),
                            ([self.folder / "two"], "one")):
            self.run_tool("atlaspack", "pack", *inputs, "-o", self.folder / "got/a",
                          cwd=self.folder / cwd)
            self.assertEqual(self.snapshot("got"), self.snapshot("expected"))
            shutil.rmtree(self.folder / "got")
