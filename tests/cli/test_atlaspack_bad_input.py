"""Each fault gets one diagnostic with the values seen and a remedy, and no output changes."""

import os

from support import ToolTest, noise, solid


class BadInput(ToolTest):
    def faults_of(self, recipe):
        return self.diagnostics("pack", self.write("a.pack.json", recipe).name, "-o", "out/a")

    def test_curly_quotes_are_named(self):
        for text in ('{\n"inputs": “art”}', '{\n"inputs”: "art"}', '{\n"inputs": ["art”,\n"b"]}'):
            self.assert_faults(self.faults_of(text), ("J101", "a.pack.json 2", "curly quotes"))

    def test_one_run_reports_every_fault_and_keeps_the_previous_outputs(self):
        self.write_sprites("walk_0", "twin")
        self.pack("art")
        before = self.snapshot("out")
        self.write("art/cut.png", self.write("art/cut.png", noise(16, 16, 1)).read_bytes()[:200])
        self.write("art/foreign.png", b"\0\0\0\x1cftypavif")
        self.write("art/huge.png", solid(70, 9))
        self.write("art/twin.tga", solid(2, 2))
        self.write("run.png", noise(256, 32, 1))
        faults = self.faults_of("""{
            "maxSize": 64, "paddding": 1,
            "inputs": ["art",
                       {"path": "run.png", "grid": {"frameWidth": 32, "columns": 9}}],
            "clips": {"walk": {"frames": ["walk_0", "walk_7", "cut", "run/3"]}}}""")
        self.assert_faults(
            faults,
            ("J104", "a.pack.json 2", '"paddding"', 'did you mean "padding"?'),
            ("I101", "art/cut.png", "200 bytes", "export it again"),
            ("F104", "art/foreign.png", "AVIF", "convert it"),
            ("A104", "a.pack.json 4",
             "9 columns of 32 px need 288 px, but run.png is 256 px wide (8 fit)", "correct"),
            ("A122", "art/huge.png", "70 x 9", "64 x 64", "--max-size"),
            ("A121", "art/twin.png", "art/twin.tga", "rename one"),
            ("A113", "a.pack.json 5", "clips.walk.frames[1]", '"walk_7"', 'mean "walk_0"?'))
        self.assertEqual(self.snapshot("out"), before)

    def test_a_diagnostic_is_one_line_of_place_code_cause_and_remedy(self):
        self.write_sprites("a")
        self.write("a.pack.json", '{"inputs": ["art"],\n "rotat": true}')
        done = self.run_tool("atlaspack", "pack", "a.pack.json", "-o", "out/a", status=1)
        self.assertEqual((done.stdout, done.stderr), (
            "", 'a.pack.json:2: error J104: rotat: unknown key "rotat"; did you mean "rotate"?\n'))
        self.assertFalse((self.folder / "out").exists())

    def test_files_that_are_no_images_are_named_for_what_they_are(self):
        self.write("art/empty.png", b"")
        self.write("art/lfs.png", "version https://git-lfs.github.com/spec/v1\noid sha256:0\n")
        self.write("art/page.png", "<!DOCTYPE html><p>404")
        self.write("art/text.png", "hello there")
        damaged = bytearray(self.write("art/bits.png", noise(16, 16, 1)).read_bytes())
        damaged[100] ^= 0xFF
        self.write("art/bits.png", bytes(damaged))
        self.assert_faults(self.diagnostics("pack", "art", "gone.png", "-o", "a"),
                           ("F102", "empty.png"), ("F103", "lfs.png", "git lfs pull"),
                           ("F104", "page.png", "web page"), ("F104", "text.png", "hello"),
                           ("I102", "bits.png"), ("F101", "gone.png"))

    def test_nothing_to_pack(self):
        self.write("art/notes.txt", "")
        self.assert_faults(self.diagnostics("pack", "art", "-o", "a"), ("A120", "art"))
        self.assert_faults(self.faults_of({}), ("A120", "a.pack.json"))

    def test_json_that_is_no_recipe(self):
        self.assert_faults(self.faults_of('{\n"inputs": ["a" "b"]}'), ("J101", "a.pack.json 2"))
        self.assert_faults(self.faults_of('{"pot": true, "pot": false}'), ("J105", '"pot"'))
        self.assert_faults(self.faults_of({"format": "libasset.map"}), ("F104", "libasset.pack"))
        self.assert_faults(self.faults_of("[" * 257), ("F105", "256"))

    def test_every_fault_of_a_recipes_clips_and_frames(self):
        self.write_sprites("walk_0", "walk_1", "s")
        self.assert_faults(
            self.faults_of({
                "inputs": [{"path": "art", "exclude": "s.png", "nineSlice": [0, 0, 0, 0]},
                           {"path": "art/s.png", "grid": "2x2", "clips": {"c": {"frames": "2-4"}}}],
                "frames": {"walk_0": {"nineSlice": [3, 0, 2, 0]}, "x*": {}},
                "clips": {"walk": {"durationMs": [1, 2, 3], "markers": [{"name": "m", "frame": 2}]},
                          "wlak": {}, "c": {"frames": "s/0"}, "none": {"frames": []},
                          "both": {"frames": "s/0", "fps": 1, "durationMs": 1},
                          "up": {"directions": {"north": "s/0"}}},
                "require": {"frames": ["walk_1", "walk_2"], "clips": ["walk", "jump"]}}),
            ("A113", "no frame 4", "4 frames"), ("A116", "5 x 0", "4 x 4"), ("A113", '"x*"'),
            ("A115", "2 frames", "3 durations"), ("A115", '"m"', "0 to 1"),
            ("A114", 'mean "walk"?'), ("A121", 'clip "c"'), ("A115", "clips.none"),
            ("A115", "durationMs and fps"), ("J104", '"north"'), ("A126", '"walk_2"'),
            ("A126", '"jump"'))

    def test_every_fault_of_a_recipes_inputs(self):
        self.write_sprites("s")
        sheet = {"path": "art/s.png"}
        self.assert_faults(
            self.faults_of({"inputs": [
                "art/*.png", {}, {**sheet, "names": ["a"]}, {**sheet, "grid": {"columns": 3}},
                {**sheet, "grid": "4x4", "names": ["a", "b"]},
                {**sheet, "grid": {"rows": 2, "frames": 3}}]}),
            ("F101", "inputs[0]", "not a glob"), ("J102", '"path"'), ("J102", "add a grid"),
            ("A104", "does not divide into 3"), ("A104", "2 names", "1 cell"),
            ("A104", "3 frames", "2 cells"))

    def test_a_wrong_grid_does_not_make_its_frames_faults_too(self):
        self.write_sprites("s")
        for grid in ("0x4", [2, 2], {"columns": 0}):
            self.assert_faults(
                self.faults_of({"inputs": [{"path": "art/s.png", "grid": grid, "names": ["a", "b"],
                                            "clips": {"c": {"frames": "0-1"}}}],
                                "require": {"frames": ["b"]}}),
                ("J103", "inputs[0].grid"))

    def test_a_recipes_own_faults_are_not_the_command_lines(self):
        self.write_sprites("a")
        self.assert_faults(self.faults_of({"inputs": ["art"], "pot": True, "align": 3}), ("A124",))
        self.write("a.pack.json", {"inputs": ["art"], "output": "out/"})
        self.assert_faults(self.diagnostics("pack", "a.pack.json"), ("J103", "output", '"out/"'))

    def test_a_link_loop_is_passed_over_and_a_name_must_be_utf8(self):
        self.write_sprites("sub/a")
        (self.folder / "art/sub/up").symlink_to("..")
        self.write(os.fsdecode(b"art/caf\xe9.png"), solid(1, 1))
        self.assert_faults(self.diagnostics("pack", "art", "-o", "a"),
                           ("warning F110", "art/sub/up"), ("error F111",))
