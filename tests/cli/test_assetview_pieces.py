"""assetview on cut frames: it draws what it draws of whole ones."""

import json
import math

import numpy as np

from support import HERO_RECIPE, ROOT, load_rgba, noise
from test_assetview import ATLAS, ViewTest

OUTLINE = (32, 190, 160, 255)
MARGIN = 8


class PiecesTest(ViewTest):
    def cut_frames(self, stem="out/a"):
        frames = json.loads((self.folder / f"{stem}.atlas.json").read_text())["frames"]
        cut = {name: frame["pieces"] for name, frame in frames.items() if "pieces" in frame}
        self.assertTrue(cut)
        return cut

    def test_a_clip_with_its_guides_is_that_of_whole_frames(self):
        pictures = []
        for layout in "tight", "pieces":
            self.pack(HERO_RECIPE, "--layout", layout)
            pictures.append(self.picture("clip", ATLAS, "melee", "--anchors", "--zoom", 2))
        self.cut_frames()
        self.assert_pixels(*pictures)

    def test_a_map_is_that_of_whole_tiles(self):
        pictures = []
        for layout in "tight", "pieces":
            self.run_tool("isobake", "bake", ROOT / "fixtures/landscape/landscape.tmx",
                          "--layout", layout, "-o", layout)
            pictures.append(self.picture("map", f"{layout}.map.json"))
        self.cut_frames("pieces")
        self.assert_pixels(*pictures)

    def test_each_piece_is_outlined_and_counts_in_the_loss_of_its_frame(self):
        cross = noise(64, 64, 1)
        cross[..., 3] = 255
        cross[:24, :24] = cross[:24, 40:] = cross[40:, :24] = cross[40:, 40:] = 0
        self.write("art/cross.png", cross)
        self.pack("art", "--layout", "pieces", "--format", "png,bc1", "--effort", "fast")
        (pieces,) = self.cut_frames().values()
        outlined = (self.picture("atlas", ATLAS) == OUTLINE).all(axis=2)
        for x, y, width, height in (piece["rect"] for piece in pieces):
            left, top = x + MARGIN, y + MARGIN
            self.assertTrue(outlined[top - 1:top + 1, left:left + width].any(axis=0).all())
            self.assertTrue(outlined[top:top + height, left - 1:left + 1].any(axis=1).all())

        report = json.loads(self.run_tool("assetview", "atlas", ATLAS, "--loss", "bc1", "--json",
                                          "-o", "loss.png").stdout)
        self.run_tool("atlaspack", "pack", "art", "--layout", "pieces", "--format", "bc1",
                      "--effort", "fast", "-o", "lossy")
        self.run_tool("atlaspack", "unpack", "lossy.atlas.json", "-o", "back")
        error = (load_rgba(self.folder / "back/cross.png") - cross.astype(float))[cross[..., 3] > 0]
        self.assertAlmostEqual(report["worst"][0]["psnr"],
                               10 * math.log10(255 ** 2 / np.mean(error ** 2)), delta=0.3)
