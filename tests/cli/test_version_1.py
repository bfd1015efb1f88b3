"""The files of version 1 open whole. They never change: a new version gets a folder of its own."""

import hashlib
import json

import numpy as np
from infinity_files import Tis
from support import ROOT, Atlas, ToolTest, load_rgba, validate, visible

V1 = ROOT / "fixtures/v1"


def meaning(atlas):
    """All that does not depend on where the frames lie, but for the pixels."""
    placing = {"page", "rect", "offset", "rotated", "flipX", "flipY"}
    return (atlas.clips, atlas.manifest["fonts"],
            {name: {key: frame[key] for key in frame.keys() - placing}
             for name, frame in atlas.frames.items()})


class Version1(ToolTest):
    def report(self, *line):
        return json.loads(self.run_tool(*line, "--strict", "--json").stdout)

    def test_the_files_are_those_that_were_frozen(self):
        digest = hashlib.sha256()
        for name, content in sorted(self.snapshot(V1).items()):
            digest.update(f"{name} {len(content)} ".encode() + content)
        self.assertEqual(digest.hexdigest(),
                         "840e4fff0a0a718b21ef0e36c4f9694c213fb5b5853929fee28e6d15311ef9bc")

    def test_the_schemas_accept_the_baked_files(self):
        for name in ("flag.atlas", "sheet.atlas", "yard.map", "yard.depth", "painted/tileset",
                     "frames/bam"):
            validate(json.loads((V1 / f"{name}.json").read_bytes()),
                     name.replace("/", ".").split(".")[-1])

    def test_the_recipe_still_gives_its_atlas(self):
        now, frozen = self.pack(V1 / "flag.pack.json", "--strict"), Atlas(V1 / "flag.atlas.json")
        self.assertEqual(meaning(now), meaning(frozen))
        for name in frozen.frames:
            # FreeType rounds outlines to 1/64 pixel, which is 4 levels of a glyph's coverage.
            np.testing.assert_allclose(visible(now.restore(name)).astype(int),
                                       visible(frozen.restore(name)),
                                       atol=4 * name.startswith("letters/"))

    def test_the_atlas_holds_its_art_and_proves_the_machine(self):
        self.assertTrue(self.report("atlaspack", "check", V1 / "flag.atlas.json", "--machine",
                                    V1 / "flag.machine.json")["machine"]["proved"])
        self.report("atlaspack", "unpack", V1 / "flag.atlas.json", "-o", ".")
        sheet = load_rgba(V1 / "art/flag.png")
        for cell, name in enumerate(("red", "green", "blue", "back", "down")):
            self.assert_pixels(visible(load_rgba(self.folder / f"{name}.png")),
                               sheet[1:17, 1 + 13 * cell:][:, :12])

    def test_the_grid_sheet_and_the_maps_are_sound(self):
        for tool, name in (("atlaspack", "sheet.atlas.json"), ("isobake", "yard.map.json"),
                           ("isobake", "hill.depth.bin")):
            self.assertTrue(self.report(tool, "check", V1 / name)["ok"])

    def test_the_scene_draws_its_picture(self):
        self.report("assetview", "scene", V1 / "yard.scene.json", "--time", "500ms", "-o", "y.png")
        np.testing.assert_allclose(load_rgba(self.folder / "y.png").astype(int),
                                   load_rgba(V1 / "yard.png"), atol=4)

    def test_the_scene_of_an_area_shows_its_door_closed(self):
        self.report("assetview", "scene", V1 / "pond.scene.json", "-o", "p.png")
        np.testing.assert_allclose(load_rgba(self.folder / "p.png")[48, [32, 96]].astype(int),
                                   [(120, 80, 30, 255), (60, 160, 60, 255)], atol=4)

    def test_the_exported_tileset_comes_back(self):
        self.report("tisconv", "import", V1 / "painted", "-o", "POND.TIS", "--to", "palette")
        tiles = np.array(Tis(self.folder / "POND.TIS").tiles)
        self.assert_pixels(tiles[:, 35, 35], [(200, 60, 60, 255), (60, 160, 60, 255),
                                              (120, 80, 30, 255), (0, 0, 0, 0)])

    def test_the_exported_animation_comes_back(self):
        self.report("tisconv", "import", V1 / "frames", "-o", "F.BAM")
        self.assertEqual((self.folder / "F.BAM").read_bytes(),
                         (V1 / "frames/original.bam").read_bytes())
