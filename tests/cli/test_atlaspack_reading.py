"""`unpack`, `check` and `info`, on a manifest that the packer did not write."""

import json
import zlib

import jsonschema
import numpy as np
from PIL import Image

from support import ToolTest, load_rgba, noise, on_canvas, solid, validate

PAGE = noise(16, 8, 1)


def sound_manifest():
    return {
        "format": "libasset.atlas", "version": 1,
        "pages": [{"image": "a-0.png", "width": 16, "height": 8,
                   "crc32": zlib.crc32(PAGE.tobytes())}],
        "frames": {
            "a": {"page": 0, "rect": [0, 0, 4, 6], "offset": [1, 2], "size": [8, 8]},
            "ui/b": {"page": 0, "rect": [4, 0, 3, 5], "offset": [0, 0], "size": [5, 3],
                     "rotated": True, "flipX": True},
            "c": {"page": 0, "rect": [0, 0, 4, 6], "offset": [0, 0], "size": [4, 6],
                  "flipY": True}},
        "clips": {"walk": {"mode": "once", "markers": [{"name": "step", "frame": 1}],
                           "frames": [{"frame": "a", "durationMs": 100},
                                      {"frame": "c", "durationMs": 50}]}}}


class AtlasTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("a-0.png", PAGE)
        self.write("a.atlas.json", sound_manifest())

    def edit(self, changes):
        """Writes the sound manifest with other values at dotted paths. None removes a key."""
        manifest = sound_manifest()
        for path, value in changes.items():
            *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
            parent = manifest
            for step in steps:
                parent = parent[step]
            parent[last] = value
            if value is None:
                del parent[last]
        self.write("a.atlas.json", manifest)
        return manifest

    def check(self, *flags, status=1):
        return self.diagnostics("check", "a.atlas.json", *flags, status=status)


class Check(AtlasTest):
    def test_shared_and_touching_rects_and_unknown_keys_are_sound(self):
        validate(self.edit({"note": 1, "frames.a.note": 2}), "atlas")
        self.assertEqual(self.check("--require", "walk, a", "--require", "ui/b", status=0), [])

    def test_an_atlas_with_a_fault_is_not_called_sound(self):
        done = self.run_tool("atlaspack", "check", "a.atlas.json", "--require", "run", status=1)
        self.assertEqual(done.stdout, "")

    def test_what_only_check_can_see(self):
        layout = {"frameWidth": 4, "frameHeight": 6, "columns": 4, "rows": 1, "frameSpacing": 0,
                  "sheetBorder": 0}
        grid = {"pages.0.layout": layout, "frames.ui/b": None, "frames.a.cell": 0}
        for changes, *expected in (
                ({"frames.a.rect": [13, 0, 4, 6]}, "A110", "[13, 0, 4, 6]", "16 x 8"),
                ({"frames.a.offset": [5, 2]}, "A110", "canvas of 8 x 8"),
                ({"frames.a.page": 1}, "A110", "page 1", "1 page"),
                ({"frames.ui/b.rect": [3, 3, 3, 5]}, "A125", "ui/b", "[0, 0, 4, 6]"),
                ({"frames.a.nineSlice": [5, 0, 4, 0]}, "A116"),
                ({"frames.a.cell": 0}, "A111", "no layout"),
                ({**grid, "frames.c.cell": 1}, "A111", "cell 1 is [4, 0, 4, 6]"),
                ({**grid, "frames.c.cell": 4}, "A103", "cell 4"),
                ({**grid, "frames.c.cell": 0, "pages.0.layout": {**layout, "rows": 2}}, "A104"),
                ({"pages.0.width": 17}, "A112", "16 x 8", "17 x 8"),
                ({"pages.0.crc32": 7}, "F108", "states 7"),
                ({"pages.0.image": "gone.png"}, "F101", "gone.png"),
                ({"pages.0.image": "../a-0.png"}, "F107"),
                ({"clips.walk.frames.1.frame": "d"}, "A113", "clips.walk.frames[1]", '"d"'),
                ({"clips.walk.markers.0.frame": 2}, "A115", '"step"')):
            with self.subTest(changes):
                validate(self.edit(changes), "atlas")
                self.assert_faults(self.check(), expected)

    def test_what_the_schema_refuses_too(self):
        for changes, code in (({"version": 4}, "F106"), ({"format": "libasset.map"}, "F104"),
                              ({"frames.a.size": None}, "J102"), ({"frames.a.rect": [0]}, "J103"),
                              ({"frames.a.rotated": 1}, "J103"), ({"pages.0.height": 0}, "J103"),
                              ({"clips.walk.mode": "bounce"}, "J103"),
                              ({"clips.walk.frames": []}, "A115"),
                              ({"clips.walk.frames.0.durationMs": 0}, "J103")):
            with self.subTest(changes):
                self.assertRaises(jsonschema.ValidationError, validate, self.edit(changes), "atlas")
                self.assert_faults(self.check(), (code,))

    def test_a_check_that_fails_does_not_call_the_atlas_sound(self):
        self.write_sprites("a")
        atlas = self.pack("art")
        done = self.run_tool("atlaspack", "check", atlas.path, "--require", "b", status=1)
        self.assertEqual(done.stdout, "")

    def test_one_run_reports_every_fault(self):
        self.edit({"pages.0.crc32": 7, "frames.ui/b.rect": [3, 3, 3, 5], "frames.c.page": 2})
        self.assert_faults(self.check("--require", "wakl"), ("F108",), ("A125",), ("A110",),
                           ("A126", 'did you mean "walk"?'))

    def test_the_checksum_is_of_the_pixels_not_of_the_file(self):
        Image.fromarray(PAGE[..., :3]).save(self.folder / "a-0.png", compress_level=0)
        self.check(status=0)
        self.write("a-0.png", noise(16, 8, 2))
        self.assert_faults(self.check(), ("F108", "a-0.png"))
        self.check("--no-verify", status=0)

    def test_a_depfile_lists_the_pages_and_needs_a_stamp(self):
        self.assert_faults(self.check("--depfile", "d", status=2), ("U101", "--stamp"))
        self.check("--depfile", "d", "--stamp", "s", status=0)
        self.assertEqual((self.folder / "d").read_text().replace("\\", "").split()[:3],
                         ["s:", "a-0.png", "a.atlas.json"])


class Unpack(AtlasTest):
    def test_frames_come_back_on_their_canvases(self):
        self.run_tool("atlaspack", "unpack", "a.atlas.json", "-o", "out")
        expected = {"a.png": on_canvas(PAGE[:6, :4], 1, 2, 8, 8), "c.png": PAGE[:6, :4][::-1],
                    "ui/b.png": np.rot90(PAGE[:5, 4:7])[:, ::-1]}
        self.assertCountEqual(self.snapshot("out"), expected)
        for name, pixels in expected.items():
            self.assert_pixels(load_rgba(self.folder / "out" / name), pixels)

    def test_premultiplied_pages_give_straight_alpha(self):
        self.write("a-0.png", solid(16, 8, (51, 17, 0, 51)))
        self.edit({"premultiplied": True})
        line = ("unpack", "a.atlas.json", "-o", "out")
        self.assert_faults(self.diagnostics(*line), ("F108",))
        self.diagnostics(*line, "--no-verify", status=0)
        self.assert_pixels(load_rgba(self.folder / "out/c.png"), solid(4, 6, (255, 85, 0, 51)))

    def test_a_name_cannot_lead_out_of_the_folder_or_onto_a_page(self):
        frame = sound_manifest()["frames"]["a"]
        outside = str(self.folder / "x")
        for name, folder, code in (("../x", "out", "F107"), (outside, "out", "F107"),
                                   ("./a", "out", "A121"), ("a-0", ".", "F109")):
            self.edit({"frames": {"a": frame, name: frame}, "clips": None})
            before = self.snapshot(".")
            self.assert_faults(self.diagnostics("unpack", "a.atlas.json", "-o", folder), (code,))
            self.assertEqual(self.snapshot("."), before)

    def test_a_frame_whose_file_would_be_a_folder_writes_nothing(self):
        frame = sound_manifest()["frames"]["a"]
        self.edit({"frames": {"a": frame, "a.png/b": frame}, "clips": None})
        self.assert_faults(self.diagnostics("unpack", "a.atlas.json", "-o", "out", "-j", 1),
                           ("F112", "a.png"))
        self.assertEqual(self.snapshot("out"), {})


class Info(AtlasTest):
    def test_as_json_without_the_pages(self):
        (self.folder / "a-0.png").unlink()
        done = self.run_tool("atlaspack", "info", "a.atlas.json", "--frames", "--json")
        self.assertEqual(json.loads(done.stdout), {
            "ok": True, "frames": 3, "premultiplied": False, "scale": 1, "diagnostics": [],
            "pages": [{"image": "a-0.png", "width": 16, "height": 8, "frames": 3}],
            "clips": [{"name": "walk", "mode": "once", "frames": 2, "durationMs": 150,
                       "directions": []}],
            "frameNames": ["a", "c", "ui/b"]})

    def test_as_text(self):
        text = self.run_tool("atlaspack", "info", "a.atlas.json").stdout
        self.assert_mentions(text, "a-0.png", "16 x 8", "once, 2 frames, 150 ms, step at 1")
        self.assertNotIn("ui/b", text)
        self.assertIn("ui/b", self.run_tool("atlaspack", "info", "a.atlas.json", "--frames").stdout)

    def test_every_command_refuses_a_cut_manifest(self):
        self.write("a.atlas.json", json.dumps(sound_manifest())[:200])
        for line in (("info",), ("check",), ("unpack", "-o", "out")):
            self.assert_faults(self.diagnostics(*line, "a.atlas.json"), ("J101", "a.atlas.json"))
