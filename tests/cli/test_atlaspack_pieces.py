"""--layout pieces: sprites are cut into rectangles that they share."""

import json
import unittest

import numpy as np

from isobake_support import MapTest, tile_layer, tiled_map
from support import (FONT, ROOT, Atlas, ToolTest, load_rgba, noise, on_canvas, solid, validate,
                     visible)

PIECES = ("--layout", "pieces")
FROZEN = ROOT / "fixtures/v3/pieces"


def cross(side, seed):
    pixels = noise(side, side, seed)
    arm = np.abs(np.arange(side) - side // 2) < side // 8
    return pixels * (arm[:, None] | arm[None, :])[..., None]


def blobs(random, width, height):
    pixels = random.randint(1, 256, (height, width, 4)).astype(np.uint8)
    y, x = np.mgrid[:height, :width]
    inside = np.zeros((height, width), bool)
    for _ in range(random.randint(1, 7)):
        across, down = random.randint(1, 2 + width // 3), random.randint(1, 2 + height // 3)
        inside |= ((x - random.randint(width)) / across) ** 2 + (
            (y - random.randint(height)) / down) ** 2 <= 1
    return pixels * inside[..., None]


def random_art(seed, families=8):
    """Families of frames, in which each is the one before with a change, and often moved."""
    random, art = np.random.RandomState(seed), {}
    for family in range(families):
        width, height = random.randint(1, 150, 2)
        pixels = blobs(random, width, height)
        for number in range(random.randint(1, 6)):
            art[f"f{family}x_{number}"] = on_canvas(
                pixels, *random.randint(0, 3, 2), width + 2, height + 2)
            x, y, pixels = random.randint(width), random.randint(height), pixels.copy()
            pixels[y:y + 20, x:x + 20] = blobs(random, width, height)[y:y + 20, x:x + 20]
    return art


def quads_of(frame):
    return frame.get("pieces", [frame])


def area_of(atlas):
    return sum(width * height for width, height in atlas.page_sizes())


class Pieces(ToolTest):
    def write_art(self, art):
        for name, pixels in art.items():
            self.write(f"art/{name}.png", np.ascontiguousarray(pixels))
        return art

    def assert_rings(self, atlas, name, sprite, pages=None, see=visible):
        """Each piece and its ring are the sprite's texels, and no texel is drawn twice."""
        sprite = np.pad(sprite, ((1, 1), (1, 1), (0, 0)))
        covered = np.zeros(sprite.shape[:2], int)
        for piece in atlas.frames[name].get("pieces", []):
            (x, y, width, height), (left, top) = piece["rect"], piece["offset"]
            page = (pages or atlas.pages)[piece["page"]]
            self.assert_pixels(see(page[y - 1:y + height + 1, x - 1:x + width + 1]),
                               see(sprite[top:top + height + 2, left:left + width + 2]))
            covered[top:top + height, left:left + width] += 1
        self.assertLessEqual(covered.max(), 1)

    def test_random_sprites_come_back_with_their_rings(self):
        for seed, flags in enumerate([
                (), ("--rotate", "--max-size", 256), ("--padding", 0, "--quads", 30),
                ("--padding", 5, "--border", 3, "--align", 4, "--effort", "fast"),
                ("--alpha", "bleed", "--pot", "--effort", "best", "--max-size", 512)]):
            with self.subTest(flags=flags):
                self.setUp()
                art = self.write_art(random_art(seed, 3 if "best" in flags else 8))
                atlas = self.pack("art", *PIECES, *flags)
                self.assertEqual(atlas.manifest["version"], 3)
                for name, pixels in art.items():
                    self.assert_pixels(visible(atlas.restore(name)), pixels)
                    self.assert_rings(atlas, name, pixels)
                self.run_tool("atlaspack", "check", "out/a.atlas.json")

    def test_quads_is_a_budget_that_buys_area(self):
        self.write_art(random_art(7))
        areas = []
        for quads in (1, 2, 4, 12):
            atlas = self.pack_recipe({"inputs": ["art"], "layout": "pieces", "quads": quads})
            mean = np.mean([len(quads_of(frame)) for frame in atlas.frames.values()])
            self.assertLessEqual(mean, quads)
            self.assertGreater(mean, quads / 2)
            self.assertEqual(atlas.manifest["version"], 1 if quads == 1 else 3)
            areas.append(area_of(atlas))
        self.assertEqual(areas, sorted(set(areas), reverse=True))

    def test_sprites_of_one_shape_use_a_budget_that_is_too_small_for_all(self):
        self.write_art({f"s{i}x": cross(64, i) for i in range(10)})
        atlas = self.pack("art", *PIECES, "--quads", 2)
        self.assertIn(sum(len(quads_of(frame)) for frame in atlas.frames.values()), (19, 20))

    def test_texels_that_frames_repeat_are_stored_once_wherever_they_lie(self):
        body = noise(100, 100, 1)
        self.write_art({f"walk_{i}": np.vstack([noise(100, 5 + i, 2 + i), body]) for i in range(8)})
        self.assertLess(area_of(self.pack("art", *PIECES)), 2.5 * 100 * 100)

    def test_the_summary_gives_the_savings(self):
        self.write_art({"a": cross(64, 1)})
        report = json.loads(self.run_tool("atlaspack", "pack", "art", *PIECES, "-o", "out/a",
                                          "--json").stdout)
        drawn, area = 2 * 15 * 64 - 15 * 15, area_of(Atlas(self.folder / "out/a.atlas.json"))
        self.assertEqual(report["pieces"], {
            "cutFrames": 1, "quads": 3, "area": area, "wholeArea": 64 * 64,
            "drawnArea": drawn, "wholeDrawnArea": 64 * 64})
        done = self.run_tool("atlaspack", "pack", "art", *PIECES, "-o", "out/a")
        self.assert_mentions(done.stdout + done.stderr, "3.0 quads a frame", "59% less overdraw")
        done = self.run_tool("atlaspack", "info", "out/a.atlas.json", "--frames")
        self.assert_mentions(done.stdout + done.stderr, "1 frame cut into 3 pieces", "  at ")

    def test_what_gains_nothing_or_is_drawn_as_a_rectangle_stays_whole(self):
        self.write_art({"cut": cross(64, 1), "full": noise(50, 50, 2), "panel": cross(64, 3),
                        "left": cross(64, 4), "right": cross(64, 4)[:, ::-1],
                        "blank": solid(9, 9, (0, 0, 0, 0))})
        self.write("kept.png", on_canvas(cross(64, 5), 2, 2, 70, 70))
        atlas = self.pack_recipe({
            "inputs": ["art", {"path": "kept.png", "trim": False}], "layout": "pieces",
            "mirror": True, "frames": {"panel": {"nineSlice": [4, 4, 4, 4]}}})
        self.assertEqual([name for name, frame in atlas.frames.items() if "pieces" in frame],
                         ["cut"])
        self.assertEqual(atlas.place("left"), atlas.place("right"))
        self.assertEqual(atlas.frames["kept"]["rect"][2:], [70, 70])

    def test_a_pack_in_which_nothing_is_cut_is_the_tight_one(self):
        self.write_art({"sky": noise(256, 256, 1)})
        for flags in (["--pot"], ["--align", 8, "--alpha", "premultiply"]):
            tight, uncut = self.pack("art", *flags), self.pack("art", *flags, *PIECES)
            self.assertEqual(uncut.page_sizes(), [(256, 256)])
            self.assertEqual(uncut.manifest, tight.manifest)

    def test_tiles_without_padding_still_fill_their_page(self):
        self.write_sprites(*(f"t{i}x" for i in range(16)), width=16, height=16)
        atlas = self.pack("art", *PIECES, "--padding", 0, "--pot", "--square")
        self.assertEqual(atlas.page_sizes(), [(64, 64)])

    def test_tiles_without_padding_get_no_rings_beside_a_cut_sprite(self):
        self.write_sprites(*(f"t{i}x" for i in range(12)), width=32, height=32)
        self.write_art({"cut": cross(64, 1)})
        atlas = self.pack("art", *PIECES, "--padding", 0)
        self.assertIn("pieces", atlas.frames["cut"])
        self.assertLess(area_of(atlas), 12 * 34 * 34 + 2 * 17 * 66 - 15 * 17)

    @unittest.skipUnless(FONT.exists(), "needs DejaVu Sans")
    def test_glyphs_stay_whole(self):
        atlas = self.pack(FONT, "--font-size", 120, "--characters", "LTJ", *PIECES)
        self.assertEqual(atlas.manifest["version"], 1)

    def test_sprites_as_large_as_the_page_fit(self):
        art = self.write_art({"full": noise(64, 48, 1), "turned": noise(47, 63, 2),
                              "cut": cross(64, 3)[8:56], "twin": cross(64, 3)[8:56, 2:60]})
        atlas = self.pack("art", *PIECES, "--max-size", "64x48", "--rotate")
        self.assertIn("pieces", atlas.frames["cut"])
        for name, pixels in art.items():
            self.assert_pixels(atlas.restore(name), pixels)
        self.run_tool("atlaspack", "check", "out/a.atlas.json")

    def test_a_frame_has_no_more_pieces_than_a_reader_takes(self):
        dots = np.zeros((800, 800, 4), np.uint8)
        dots[::20, ::20] = noise(40, 40, 1)
        self.write_art({"dots": dots, **{f"s{i}x": noise(2, 2, i) for i in range(30)}})
        atlas = self.pack("art", *PIECES, "--quads", 64)
        self.assertIn(len(atlas.frames["dots"]["pieces"]), range(30, 257))
        self.assert_pixels(atlas.restore("dots"), dots)

    def test_the_pieces_of_a_frame_share_a_page(self):
        self.write_art({f"s{i}x": cross(64, i) for i in range(30)})
        atlas = self.pack("art", *PIECES, "--max-size", 128)
        self.assertGreater(len(atlas.pages), 3)
        for frame in atlas.frames.values():
            self.assertEqual(len({piece["page"] for piece in frame["pieces"]}), 1)

    def test_extrusion_is_in_the_rings_at_the_edge(self):
        art = self.write_art({"a": cross(64, 1)})
        atlas = self.pack("art", *PIECES, "--extrude", 1)
        extruded = np.pad(art["a"], ((1, 1), (1, 1), (0, 0)), "edge")
        for piece in atlas.frames["a"]["pieces"]:
            (x, y, width, height), (left, top) = piece["rect"], piece["offset"]
            self.assert_pixels(atlas.pages[0][y - 1:y + height + 1, x - 1:x + width + 1],
                               extruded[top:top + height + 2, left:left + width + 2])

    def test_each_scale_and_alpha_mode_has_the_texels_of_the_whole_frames(self):
        art = self.write_art(random_art(3, 4))
        for alpha in ("premultiply", "bleed", "keep"):
            for layout in ("tight", "pieces"):
                self.pack("art", "--layout", layout, "--alpha", alpha, "--scale", "1,0.5",
                          output=f"{alpha}/{layout}")
            for size in ("", "@0.5x"):
                whole, cut = (Atlas(self.folder / f"{alpha}/{layout}{size}.atlas.json")
                              for layout in ("tight", "pieces"))
                self.assertEqual(cut.manifest["version"], 3)
                for name in art:
                    self.assert_pixels(visible(cut.restore(name)), visible(whole.restore(name)))
                    self.assert_rings(cut, name, whole.restore(name))

    def test_blocks_decode_as_those_of_the_whole_frames(self):
        art = self.write_art(random_art(4, 3))
        for format in ("bc7", "bc3", "astc5x5"):
            for layout in ("tight", "pieces"):
                self.run_tool("atlaspack", "pack", "art", "--layout", layout, "--format", format,
                              "--effort", "fast", "-o", f"{format}/{layout}")
                self.run_tool("atlaspack", "unpack", f"{format}/{layout}.atlas.json",
                              "-o", f"{format}/{layout}")
            self.run_tool("atlaspack", "check", f"{format}/pieces.atlas.json")
            for name, pixels in art.items():
                whole, cut = (load_rgba(self.folder / f"{format}/{layout}/{name}.png")
                              for layout in ("tight", "pieces"))
                self.assert_pixels(cut[pixels[..., 3] > 0], whole[pixels[..., 3] > 0])

    def test_a_piece_may_need_all_the_blocks_of_its_sprite(self):
        pixels = on_canvas(solid(11, 11), 0, 0, 14, 14)
        pixels[13, 13] = pixels[0, 0]
        self.write_art({"a": pixels})
        atlas = self.pack("art", *PIECES, "--format", "png,bc7")
        self.assertEqual(len(atlas.frames["a"]["pieces"]), 2)
        self.assert_pixels(visible(atlas.restore("a")), pixels)

    def test_pages_have_one_palette_if_a_frame_lies_on_several(self):
        body = noise(60, 50, 1)
        art = self.write_art({f"s{i}x": np.vstack([noise(60, 40, 2 + i), body]) for i in range(6)})
        atlas = self.pack("art", *PIECES, "--max-size", "64x100", "--format", "png8")
        self.assertIn(2, [len({piece["page"] for piece in quads_of(frame)})
                          for frame in atlas.frames.values()])
        for name, pixels in art.items():
            self.assert_rings(atlas, name, atlas.restore(name))
            self.assertLess(np.abs(atlas.restore(name).astype(int) - pixels).mean(), 12)
        self.run_tool("atlaspack", "check", "out/a.atlas.json")

    def test_pieces_are_shared_only_if_their_companions_are_and_cover_the_glow(self):
        color, glow = cross(64, 1), solid(64, 64, (0, 0, 0, 255))
        glow[2:6, 2:6] = (200, 90, 0, 255)
        art = {"a": color, "a_n": noise(64, 64, 2), "a_e": glow,
               "b": color, "b_n": noise(64, 64, 3), "b_e": glow}
        self.write_art(art)
        self.pack("art", *PIECES, "--quads", 8, "--companions", "normal=_n,emissive=_e")
        again = self.pack("out/a.atlas.json", *PIECES, "--quads", 8, output="again/a")
        self.assertIn("pieces", again.frames["a/b"])
        self.run_tool("atlaspack", "unpack", "again/a.atlas.json", "-o", "back")
        for name in "ab":
            shown = color[..., 3] > 0
            self.assert_pixels(load_rgba(self.folder / f"back/a/{name}_normal.png")[shown],
                               art[f"{name}_n"][shown])
            self.assert_pixels(load_rgba(self.folder / f"back/a/{name}_emissive.png")[2:6, 2:6],
                               glow[2:6, 2:6])

    def test_a_cut_atlas_unpacks_and_repacks_as_its_sources_even_across_pages(self):
        body = noise(60, 50, 1)
        art = self.write_art({f"s{i}x": np.vstack([noise(60, 40, 2 + i), body]) for i in range(6)})
        atlas = self.pack("art", *PIECES, "--max-size", "64x100")
        self.assertIn(2, [len({piece["page"] for piece in quads_of(frame)})
                          for frame in atlas.frames.values()])
        self.run_tool("atlaspack", "check", "out/a.atlas.json")
        self.run_tool("atlaspack", "unpack", "out/a.atlas.json", "-o", "back")
        for name, pixels in art.items():
            self.assert_pixels(load_rgba(self.folder / f"back/{name}.png"), pixels)
        self.pack("out/a.atlas.json", output="again/a")
        self.pack("art", "--prefix", "a/", output="direct/a")
        self.assertEqual(self.snapshot("again"), self.snapshot("direct"))

    def test_a_bam_is_the_same_from_pieces(self):
        self.write_art({f"run_{i}": cross(64, i) // 128 * 255 for i in range(3)})
        for layout in ("tight", "pieces"):
            self.pack("art", "--layout", layout, "--export", "bam,cpp", output=f"{layout}/a")
            self.run_tool("tisconv", "convert", f"{layout}/a.atlas.json", "-o", f"{layout}/B.BAM")
        for name in ("a.bam", "B.BAM"):
            self.assertEqual(self.snapshot("pieces")[name], self.snapshot("tight")[name])

    def test_the_bytes_do_not_depend_on_threads(self):
        self.write_art(random_art(9, 12))
        for threads in (1, 5):
            self.pack("art", *PIECES, "-j", threads, output=f"{threads}/a")
        self.assertEqual(self.snapshot("1"), self.snapshot("5"))

    def test_what_would_show_seams_or_cannot_hold_pieces_is_refused(self):
        self.write_art({"a": cross(64, 1)})
        for flags, cause in [(("--mipmaps", 1), "mipmaps"), (("--format", "jpg"), "jpg"),
                             (("--format", "webp", "--quality", 80), "lossy webp"),
                             (("--format", "png8", "--dither"), "dithering"),
                             (("--keep-layout",), "keep a layout"),
                             (("--export", "pixi,cpp,godot"), "pixi and godot cannot draw")]:
            done = self.run_tool("atlaspack", "pack", "art", *PIECES, *flags, "-o", "out/a",
                                 status=2)
            self.assert_mentions(done.stderr, cause)
        self.assertFalse((self.folder / "out").exists())
        self.assert_faults(self.diagnostics("pack", "art", "--quads", 3, "-o", "out/a", status=0),
                           ("X101", "--quads"))

    def test_a_tight_pack_that_keeps_its_layout_can_replace_a_cut_one(self):
        art = self.write_art({"a": cross(64, 1), "b": cross(64, 2), "c": noise(9, 9, 3)})
        self.pack("art", *PIECES)
        atlas = self.pack("art", "--keep-layout")
        for name, pixels in art.items():
            self.assert_pixels(atlas.restore(name), pixels)

    def test_check_finds_a_wrong_ring(self):
        self.write_art({"a": cross(64, 1)})
        atlas = self.pack("art", *PIECES, "--format", "png8")
        self.run_tool("atlaspack", "check", "out/a.atlas.json")
        tip = min(atlas.frames["a"]["pieces"], key=lambda piece: np.prod(piece["rect"][2:]))
        x, y, width, height = tip["rect"]
        inner = atlas.pages[0][y:y + height, x:x + width].copy()
        for keeps_alpha in (True, False):
            page = atlas.pages[0].copy()
            ringed = page[y - 1:y + height + 1, x - 1:x + width + 1]
            ringed[(ringed[..., 3] > 0) == keeps_alpha] = (1, 2, 3, 255)
            page[y:y + height, x:x + width] = inner
            self.write("out/a-0.png", page)
            self.assert_faults(self.diagnostics("check", "out/a.atlas.json", "--no-verify"),
                               ("A132", "differs"))

    def test_check_refuses_pieces_on_a_page_with_mipmaps(self):
        self.write_art({"a": cross(64, 1)})
        manifest = self.pack("art", *PIECES).manifest
        manifest["pages"][0]["mipmaps"] = 1
        self.write("out/a.atlas.json", manifest)
        self.assert_faults(self.diagnostics("check", "out/a.atlas.json"), ("A132", "mipmaps"))

    def test_the_frozen_atlas_of_version_3_opens(self):
        recipe = json.loads((FROZEN / "walker.pack.json").read_text(encoding="utf-8"))
        validate(recipe, "pack")
        frozen = Atlas(FROZEN / "walker.atlas.json")
        self.assertEqual(frozen.manifest["version"], 3)
        self.run_tool("atlaspack", "check", frozen.path)
        self.run_tool("atlaspack", "unpack", frozen.path, "-o", "back")
        repacked = self.pack(FROZEN / "walker.pack.json")
        self.assertEqual(set(repacked.frames), set(frozen.frames))
        for name in frozen.frames:
            source = load_rgba(FROZEN / f"art/{name}.png")
            self.assert_pixels(load_rgba(self.folder / f"back/{name}.png"), source)
            self.assert_pixels(repacked.restore(name), source)


class CutMaps(MapTest):
    def write_map(self, name, seeds):
        tiles = self.tileset(name, [cross(64, seed) for seed in seeds])
        return self.write(f"{name}.tmx", tiled_map(2, 1, tiles, tile_layer("ground", [[1, 2]])))

    def test_a_cut_map_looks_as_the_whole_one(self):
        source = self.write_map("trees", (1, 2))
        self.bake(source, output="whole/m")
        done = self.run_tool("isobake", "bake", source, *PIECES, "-o", "out/m")
        self.assert_mentions(done.stdout + done.stderr, "2 frames cut", "less overdraw")
        self.assert_pixels(self.view(), self.view(baked="whole/m"))

    def test_a_shared_atlas_gains_pieces_and_keeps_them(self):
        def cut_frames():
            frames = Atlas(self.folder / "out/tiles.atlas.json").frames
            return sum("pieces" in frame for frame in frames.values())

        first, shared = self.write_map("trees", (1, 2)), ("--atlas", "out/tiles")
        self.bake(first, *shared)
        whole = self.view()
        self.bake(first, *shared, *PIECES)
        self.assertEqual(cut_frames(), 2)
        self.bake(self.write_map("posts", (3, 4)), *shared, output="out/n")
        self.assertEqual(cut_frames(), 4)
        self.assert_pixels(self.view(), whole)
        self.assert_faults(self.bake_faults(first, *shared, "--mipmaps", 1),
                           ("A124", "tiles.atlas.json", "mipmaps"))
