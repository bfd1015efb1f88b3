"""Spine's runtime reads libGDX's atlas format, and so judges that export."""

import json
import subprocess
from pathlib import Path

from project_files import button
from support import ToolTest, load_rgba, noise, on_canvas, visible


class Spine(ToolTest):
    def regions(self):
        done = subprocess.run(["node", Path(__file__).with_name("spine.mjs"), "out/a.atlas"],
                              cwd=self.folder, stdout=subprocess.PIPE, check=True)
        # Where libGDX has -1 for no index, Spine may have 0. No index here is 0.
        return {(each["name"], each["index"] or -1): each for each in json.loads(done.stdout)}

    def picture(self, region):
        page = load_rgba(self.folder / "out" / region["page"]["name"])
        self.assertEqual(region["page"]["size"], [page.shape[1], page.shape[0]])
        x, y, width, height = (region[key] for key in ("x", "y", "width", "height"))
        top = region["originalHeight"] - height - region["offsetY"]
        return visible(on_canvas(page[y:y + height, x:x + width], region["offsetX"], top,
                                 region["originalWidth"], region["originalHeight"]))

    def test_both_styles_give_each_picture_with_its_index_split_pad_and_texture(self):
        pictures = {("run", n): on_canvas(noise(9, 8, n), n, 2, 20, 15) for n in (3, 4, 10)}
        for (name, index), pixels in pictures.items():
            self.write(f"art/{name}_{index:02}.png", pixels)
        pictures["ui/ok", -1] = button()[1:-1, 1:-1]
        self.write("art/ui/ok.9.png", button())
        for style in ("libgdx", "libgdx-legacy"):
            with self.subTest(style):
                atlas = self.pack("art", "--export", style, "--max-size", 20, "--indexes", "only",
                                  "--texture-filter", "MipMapLinearLinear", "--texture-wrap", "y")
                self.assertGreater(len(atlas.pages), 1)
                regions = self.regions()
                self.assertCountEqual(regions, pictures)
                for key, pixels in pictures.items():
                    self.assert_pixels(self.picture(regions[key]), pixels)
                patch = regions["ui/ok", -1]
                self.assertEqual((patch["fields"]["split"], patch["fields"]["pad"]),
                                 ([3, 4, 2, 4], [1, 2, 1, 3]))
                self.assertEqual((patch["page"]["filter"], patch["page"]["wrap"]),
                                 (["MipMapLinearLinear", "Linear"], ["ClampToEdge", "Repeat"]))

    def test_the_new_style_has_durations_anchors_and_pma(self):
        self.write_sprites("go_1", "go_2")
        self.pack("art", "--export", "libgdx", "--fps", 20, "--anchor", "1,3",
                  "--alpha", "premultiply")
        step = self.regions()["go", 2]
        self.assertEqual((step["fields"], step["page"]["pma"]),
                         ({"anchor": [1, 3], "duration": [50], "loop": [1]}, True))
