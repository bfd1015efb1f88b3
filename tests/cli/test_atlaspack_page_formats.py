"""--format, --quality, and several sizes of one layout."""

import json
import random
import zlib

import numpy as np
from PIL import Image

from support import (HERO_RECIPE, Atlas, ToolTest, load_rgba, noise, on_canvas, solid, validate,
                     visible)
from test_atlaspack_properties import SEEDS, LayoutTest, random_settings, random_sprites


def soft_ball(side=96):
    y, x = np.mgrid[0:side, 0:side] * 255 // side
    alpha = np.clip(1200 - 10 * np.hypot(x - 128, y - 128), 0, 255)
    return visible(np.dstack([x, y, (x + y) // 2, alpha]).astype(np.uint8))


def psnr(got, wanted):
    """Of the colours as they show, and of alpha."""
    def shown(pixels):
        return np.dstack([pixels[..., :3] * (pixels[..., 3:] / 255), pixels[..., 3]])
    return 10 * np.log10(255 ** 2 / np.mean((shown(got) - shown(wanted)) ** 2))


class Formats(ToolTest):
    def pack_lossy(self, *flags):
        """The bytes of the only page, and the frame `a` as `unpack` gives it."""
        self.run_tool("atlaspack", "pack", "art", "-o", "out/a", *flags)
        manifest = json.loads((self.folder / "out/a.atlas.json").read_text())
        validate(manifest, "atlas")
        (page,) = manifest["pages"]
        data = (self.folder / "out" / page["image"]).read_bytes()
        self.assertEqual(page["crc32"], zlib.crc32(data))
        for command in (["check"], ["info"], ["unpack", "-o", "frames"]):
            self.run_tool("atlaspack", *command, "out/a.atlas.json", "--strict")
        self.run_tool("assetview", "atlas", "out/a.atlas.json", "-o", "view.png")
        frame = load_rgba(self.folder / "frames/a.png")
        x, y, width, height = manifest["frames"]["a"]["rect"]
        theirs = load_rgba(self.folder / "out" / page["image"])[y:y + height, x:x + width]
        np.testing.assert_allclose(on_canvas(theirs, *manifest["frames"]["a"]["offset"],
                                             *frame.shape[1::-1]), frame, atol=3)
        return data, frame

    def test_png8_is_exact_for_few_colours_and_the_runtime_loads_it(self):
        self.write("art/glass.png", np.random.RandomState(1).randint(0, 256, (1, 200, 4), np.uint8))
        for source in (HERO_RECIPE, "art"):
            whole = self.pack(source, output="whole/a")
            self.assert_pixels(self.pack(source, "--format", "png8").pages, whole.pages)
            with Image.open(self.folder / "out/a-0.png") as page:
                self.assertEqual(page.mode, "P")
            self.run_tool("assetview", "atlas", "out/a.atlas.json", "-o", "a.png")

    def test_png8_keeps_what_is_opaque_or_transparent_and_beats_pillows_palette(self):
        ball = soft_ball()
        self.write("art/a.png", ball)
        for quality, colors in ((100, 256), (25, 64), (1, 3)):
            got = self.pack("art", "--format", "png8", "--quality", quality).restore("a")
            self.assertLessEqual(len(np.unique(got.reshape(-1, 4), axis=0)), colors)
            for alpha in (0, 255):
                self.assert_pixels(got[..., 3] == alpha, ball[..., 3] == alpha)
            theirs = np.array(Image.fromarray(ball).quantize(colors).convert("RGBA"))
            self.assertGreater(psnr(got, ball), psnr(theirs, ball))
        page = self.pack("art", "--format", "png8", "--alpha", "premultiply").pages[0]
        self.assertTrue((page[..., :3] <= page[..., 3:]).all())

    def test_png8_says_when_it_drops_hidden_colour(self):
        self.write("art/a.png", np.dstack([noise(96, 96, 1)[..., :3], soft_ball()[..., 3]]))
        self.assert_faults(self.diagnostics("pack", "art", "-o", "out/a", "--format", "png8",
                                            "--alpha", "keep", status=0), ("X101", "--alpha"))

    def test_png8_and_lossy_webp_keep_bled_colour_beside_the_edge(self):
        ball = soft_ball()
        self.write("art/a.png", ball)
        bled = self.pack("art", "--alpha", "bleed").pages[0].astype(int)
        shown = bled[..., 3] > 0
        rim = ~shown & (np.roll(shown, 1, 0) | np.roll(shown, 1, 1))
        rim[0] = rim[:, 0] = False
        for flags, page in (("png8", "a-0.png"), ("webp --quality 90", "a-0.webp")):
            self.run_tool("atlaspack", "pack", "art", "-o", "out/a", "--export", "godot",
                          "--strict", "--format", *flags.split())
            self.assertLess(abs(load_rgba(self.folder / "out" / page) - bled)[rim].max(), 16, flags)

    def test_dithering_keeps_alpha_and_is_closer_to_a_gradient_from_afar(self):
        def from_afar(pixels):
            return pixels.reshape(24, 4, 24, 4, 4).mean((1, 3))

        ball = soft_ball()
        self.write("art/a.png", ball)
        plain, dithered = (self.pack("art", "--format", "png8", "--quality", 25, *flag).restore("a")
                           for flag in ((), ("--dither",)))
        self.assertGreater(psnr(from_afar(dithered), from_afar(ball)),
                           psnr(from_afar(plain), from_afar(ball)) + 2)
        for alpha in (0, 255):
            self.assert_pixels(dithered[..., 3] == alpha, ball[..., 3] == alpha)
        self.assert_pixels(self.pack(HERO_RECIPE, "--format", "png8", "--dither").pages,
                           self.pack(HERO_RECIPE).pages)
        self.assert_faults(self.diagnostics("pack", "art", "-o", "a", "--dither", status=0),
                           ("X101", "--dither"))

    def test_webp_is_lossless_by_default_and_always_keeps_alpha(self):
        ball = soft_ball()
        self.write("art/a.png", ball)
        self.assert_pixels(self.pack_lossy("--format", "webp")[1], ball)
        (large, good), (small, poor) = (self.pack_lossy("--format", "webp", *quality)
                                        for quality in (("--quality", 90), ("--quality", 10)))
        self.assertEqual(large[8:12], b"WEBP")
        self.assertLess(len(small), len(large))
        self.assertGreater(psnr(good, ball), max(35, psnr(poor, ball)))
        self.assert_pixels(poor[..., 3], ball[..., 3])
        self.write("out/a-0.webp", small[:60])
        self.assert_faults(self.diagnostics("check", "out/a.atlas.json"), ("I101", "a-0.webp"))

    def test_jpg_shows_no_gap_through_a_sprite_and_names_lost_alpha(self):
        self.write("art/a.png", solid(13, 13, (0, 0, 90, 255)))
        self.write("art/b.png", solid(5, 5, (0, 0, 90, 255)))
        data, frame = self.pack_lossy("--format", "jpg", "--strict")
        np.testing.assert_allclose(frame, solid(13, 13, (0, 0, 90, 255)), atol=2)
        self.write("out/a-0.jpg", data + b"\0")
        self.assert_faults(self.diagnostics("check", "out/a.atlas.json"), ("a-0.jpg", "crc32"))
        self.write("art/a.png", solid(16, 16, (0, 0, 0, 128)))
        self.assert_faults(self.diagnostics("pack", "art", "-o", "out/a", "--format", "jpg",
                                            status=0), ("X106", "art/a.png", "1 sprite"),
                           ("F114", "a-0.jpg"))
        np.testing.assert_allclose(self.pack_lossy("--format", "jpg")[1][8, 8], (127,) * 3 + (255,),
                                   atol=2)

    def test_quality_is_for_lossy_formats(self):
        self.write_sprites("a")
        self.assert_faults(self.diagnostics("pack", "art", "-o", "a", "--quality", 50, status=0),
                           ("X101", "--quality"))


class Sizes(LayoutTest):
    def test_each_size_has_the_frames_of_its_scale_in_the_same_places(self):
        for seed in range(SEEDS // 3):
            settings = {**random_settings(seed), "layout": "tight", "maxSize": "256x160"}
            scales = random.Random(seed).choice([(1, 0.5), (0.5, 2, 1), (1, 0.25)] + (
                [] if settings["pot"] else [(1, 0.75), (1.5, 1, 0.5)]))
            with self.subTest(seed=seed, scales=scales, **settings):
                for name, pixels in random_sprites(seed).items():
                    self.write(f"{seed}/{name}.png", pixels)
                recipe = {"inputs": [str(seed)], **settings, "scale": ",".join(map(str, scales))}
                sizes = [self.pack_recipe(recipe)]
                sizes += [Atlas(self.folder / f"out/a@{scale}x.atlas.json") for scale in scales[1:]]
                layouts = []
                for scale, atlas in zip(scales, sizes):
                    alone = self.pack("a.pack.json", "--scale", scale, output="alone/a")
                    self.assertEqual(atlas.clips, alone.clips)
                    for name in alone.frames:
                        self.assert_pixels(*(visible(one.restore(name)) for one in (atlas, alone)))
                    self.check_layout(atlas, settings)
                    corners = [(frame["page"], *(np.array(frame["rect"][:2]) - settings["extrude"])
                                / scale) for frame in atlas.frames.values()]
                    layouts.append(np.append(corners, np.array(atlas.page_sizes()) / scale))
                np.testing.assert_allclose(layouts[1:], layouts[:-1])

    def test_sprites_that_only_one_size_makes_alike_are_not_merged(self):
        stripes = solid(4, 4)
        stripes[::2] = (0, 0, 255, 255)
        self.write("art/a.png", stripes)
        self.write("art/b.png", stripes[::-1])
        self.pack("art", "--scale", "0.5,1")
        self.assert_pixels(Atlas(self.folder / "out/a@1x.atlas.json").restore("b"), stripes[::-1])

    def test_a_warning_comes_once_and_scales_that_share_no_layout_are_refused(self):
        self.write("art/a.png", noise(9, 8, 1))
        self.assert_faults(self.diagnostics("pack", "art", "-o", "a", "--grid", "4x4", "--scale",
                                            "1,0.5", status=0), ("A105",))
        for flags, part in (("1,0.01", "ratio"), ("1,0.75 --pot", "powers of two"), ("1,", '""'),
                            ("1,1.0", "once"), ("1,0.5 --layout grid", "grid")):
            self.assert_faults(self.diagnostics("pack", "art", "-o", "a", "--scale", *flags.split(),
                                                status=2), ("U101", part))
        self.assert_faults(self.diagnostics("pack", "art", "-o", "a", "--scale", "1,2",
                                            "--max-size", 16), ("A122", "at most 8 x 8"))
