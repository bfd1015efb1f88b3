"""One atlas that several maps bake into, and that atlaspack may pack too."""

import unittest

import numpy as np

from isobake_support import TiledTest, element, tile_layer
from support import FONT, RECORD, Atlas, noise, on_canvas, solid


class Baking(TiledTest):
    def test_maps_share_an_atlas_even_when_their_tilesets_share_a_name(self):
        for name, seed, ids in (("a", 0, [1, 2]), ("b", 0, [2, 3]), ("c", 9, [1, 2])):
            self.write_map(self.art(seed=seed), tile_layer("a", [ids, [0, 0]]))
            self.bake("m.tmx", output=f"own/{name}")
            self.bake("m.tmx", "--atlas", "out/art/tiles", output=f"out/{name}")
        self.assertEqual(len(Atlas(self.folder / "out/art/tiles.atlas.json").frames), 5)
        for name in "abc":
            self.assert_pixels(self.view(baked=f"out/{name}"), self.view(baked=f"own/{name}"))
        again = self.run_tool("isobake", "bake", "m.tmx", "--atlas", "out/art/tiles", "-o", "out/c")
        self.assertIn("unchanged", again.stdout)

    def test_an_atlas_whose_files_a_bake_cannot_write_again_is_refused(self):
        self.write_sprites("hero")
        self.write_map(self.art(), tile_layer("a", [[1, 2], [0, 0]]))
        for number, flags in enumerate((("phaser", "--data-file", "game.json"),
                                        ("phaser", "--page-file", "game.png"),
                                        ("libgdx", "--texture-filter", "Linear,Linear"),
                                        ("libgdx-legacy",))):
            self.pack("art", "--export", *flags, output=f"{number}/all")
            before = self.snapshot(str(number))
            done = self.run_tool("isobake", "bake", "m.tmx", "--atlas", f"{number}/all",
                                 "-o", "out/m", status=1)
            self.assert_mentions(done.stderr, "all.atlas.json", "name another atlas")
            self.assertEqual(self.snapshot(str(number)), before)
        self.pack("art", "--export", "libgdx", output="plain/all")
        self.bake("m.tmx", "--atlas", "plain/all")
        self.assertIn("t/1", (self.folder / "plain/all.atlas").read_text())

    def test_a_bake_keeps_the_scale_and_the_premultiplication_of_a_pack(self):
        self.write("art/glass.png", solid(4, 4, (200, 100, 0, 128)))
        packed = self.pack("art", "--scale", 2, "--alpha", "premultiply")
        self.bake(self.write_map(self.art(), tile_layer("a", [[1, 0], [0, 0]])), "--atlas", "out/a")
        atlas = Atlas(self.folder / "out/a.atlas.json")
        self.assertEqual((atlas.manifest["scale"], atlas.manifest["premultiplied"]), (2, True))
        self.assert_pixels(atlas.restore("glass"), packed.restore("glass"))
        self.assert_pixels(atlas.restore("t/0"), noise(32, 16, 0))

    def test_a_later_bake_keeps_the_extrusion(self):
        for tile, extrude in ((1, 3), (2, 0)):
            self.bake(self.write_map(self.art(), tile_layer("a", [[tile, 0], [0, 0]])),
                      "--atlas", "out/a", "--extrude", extrude)
        self.assertGreaterEqual(min(Atlas(self.folder / "out/a.atlas.json").place("t/0")[1:3]), 3)

    def test_an_atlas_goes_from_any_layout_to_any_other(self):
        self.write_sprites("hero")
        tile = noise(64, 64, 1)
        tile[:24, :24] = tile[40:, 40:] = tile[:, 60:] = 0
        self.write_map(self.tileset("t", [tile]), tile_layer("a", [[1, 0], [0, 0]]))
        self.bake("m.tmx", "--atlas", "out/a", "--layout", "grid")
        picture = self.view()
        for layout in ("pieces", "tight", "grid", "tight", "pieces", "grid"):
            frame = self.pack("art", "--layout", layout).frames["t/0"]
            self.assert_pixels(self.view(), picture)
        self.assertEqual(frame["rect"][2:], [64, 64])

    def test_all_tiles_stay_once_a_map_shares_its_own_atlas(self):
        self.write_sprites("hero")
        self.bake(self.write_map(self.art(), tile_layer("a", [[1, 2], [0, 0]])))
        picture = self.view()
        self.bake("m.tmx", "--atlas", "out/m")
        self.pack("art", output="out/m")
        self.assert_pixels(self.view(), picture)

    def test_a_packed_tileset_follows_its_source_even_where_a_map_animates_it(self):
        steps = (element("frame", tileid=tile, duration=50) for tile in (1, 2))
        art = self.art(element("tile", element("animation", *steps), id=1))
        self.pack("t.png", "--grid", "32x16")
        self.bake(self.write_map(art, tile_layer("a", [[1, 2], [0, 0]])), "--atlas", "out/a")
        self.art(seed=20)
        atlas = self.pack("t.png", "--grid", "32x16")
        self.assert_pixels([atlas.restore(name) for name in atlas.clip_frames("t/1")],
                           [noise(32, 16, 21), noise(32, 16, 22)])

    def test_the_map_and_the_atlas_may_spell_their_folder_differently(self):
        self.write_sprites("hero")
        self.pack("art")
        for tile, output in enumerate((self.folder / "out/m", "art/../out/n"), 1):
            self.bake(self.write_map(self.art(), tile_layer("a", [[tile, 0], [0, 0]])),
                      "--atlas", "out/a", output=output)
        self.assert_mentions((self.folder / "out" / RECORD).read_text(), *self.snapshot("out"))


class PackingAgain(TiledTest):
    def setUp(self):
        super().setUp()
        self.write_sprites("hero", "old", "walk_0", "walk_1")
        self.pack("art")
        steps = (element("frame", tileid=tile, duration=ms) for tile, ms in ((3, 40), (2, 70)))
        art = self.art(element("tile", element("animation", *steps), id=2))
        self.bake(self.write_map(art, tile_layer("a", [[1, 2], [3, 0]])), "--atlas", "out/a")
        self.picture = self.view()

    def refusal(self, *flags):
        before = self.snapshot("out")
        faults = self.diagnostics("pack", "art", "-o", "out/a", *flags)
        self.assertEqual(self.snapshot("out"), before)
        return faults

    def test_the_tiles_stay_while_the_sprites_follow_their_files(self):
        (self.folder / "art/old.png").unlink()
        self.write("art/hero.png", noise(5, 7, 1))
        atlas = self.pack("art", "--strict")
        self.assertEqual(list(atlas.frames),
                         ["hero", "t/0", "t/1", "t/2", "t/3", "walk_0", "walk_1"])
        self.assert_pixels(atlas.restore("hero"), noise(5, 7, 1))
        self.assertEqual(atlas.clip_frames("walk"), ["walk_0", "walk_1"])
        self.assertEqual((atlas.clip_frames("t/2"), atlas.durations("t/2")),
                         (["t/3", "t/2"], [40, 70]))
        self.assert_pixels(self.view(), self.picture)

        before = self.snapshot("out")
        self.bake("m.tmx", "--atlas", "out/a")
        self.pack("art")
        self.assertEqual(self.snapshot("out"), before)

    def test_the_tiles_stay_extruded(self):
        atlas = self.pack("art")
        page, x, y, width, height = atlas.place("t/0")
        self.assert_pixels(atlas.pages[page][y - 1:y + height + 1, x - 1:x + width + 1],
                           np.pad(noise(32, 16, 0), ((1, 1), (1, 1), (0, 0)), "edge"))

    def test_no_setting_for_the_sprites_changes_a_tile(self):
        self.write("art/hero_n.png", noise(4, 4, 2))
        for flags in (("--scale", "2"), ("--anchor", "center", "--prefix", "p/"), ("--force",),
                      ("--max-size", "16"), ("--rotate", "--mirror"), ("--alpha", "premultiply"),
                      ("--layout", "grid"), ("--layout", "pieces"), ("--keep-layout",),
                      ("--export", "cpp,libgdx"), ("--companions", "normal"), ()):
            with self.subTest(flags):
                atlas = self.pack("art", *flags)
                self.assertNotIn("anchor", atlas.frames["t/1"])
                self.assert_pixels(atlas.restore("t/1"), noise(32, 16, 1))
                self.assert_pixels(self.view(), self.picture)

    def test_pages_grow_only_if_a_tile_needs_it(self):
        self.assertEqual(max(self.pack("art", "--max-size", "34x18").page_sizes()), (34, 18))
        self.pack("art", "--max-size", 32, "--scale", "1,0.25", "--align", 8)
        self.assert_pixels(self.view(), self.picture)

    def test_a_missing_page_of_sprites_costs_no_tile(self):
        self.write("art/hero.png", noise(32, 16, 7))
        page = self.pack("art", "--max-size", "34x18").frames["hero"]["page"]
        (self.folder / f"out/a-{page}.png").unlink()
        self.pack("art", "--strict")
        self.assert_pixels(self.view(), self.picture)

    def test_each_size_has_the_tiles(self):
        first = self.pack("art", "--scale", "2,1")
        second = Atlas(self.folder / "out/a@1x.atlas.json")
        self.assertEqual([each.frames["t/0"]["size"] for each in (first, second)],
                         [[32, 16], [16, 8]])
        self.assertEqual((list(second.frames), list(second.clips)),
                         (list(first.frames), list(first.clips)))

    @unittest.skipUnless(FONT.exists(), "needs DejaVu Sans")
    def test_a_font_keeps_its_glyphs_among_the_tiles(self):
        self.write("zed.ttf", FONT.read_bytes())
        self.assertEqual(self.pack("art", "zed.ttf").manifest["fonts"],
                         self.pack("art", "zed.ttf", output="alone/a").manifest["fonts"])

    def test_the_tiles_of_every_bake_stay(self):
        self.pack("art")
        self.bake(self.write_map(self.art(seed=9), tile_layer("a", [[1, 0], [0, 0]])),
                  "--atlas", "out/a", output="out/other")
        other = self.view(baked="out/other")
        self.pack("art")
        self.assert_pixels(self.view(), self.picture)
        self.assert_pixels(self.view(baked="out/other"), other)

    def test_a_sprite_takes_the_name_of_a_tile_only_with_its_picture(self):
        self.write("art/t/0.png", on_canvas(noise(3, 3, 5), 0, 0, 32, 16))
        self.assert_faults(self.refusal(), ("A131", "art/t/0.png", '"t/0"', "a.atlas.json"))
        self.write("art/t/0.png", noise(32, 16, 0))
        self.pack("art")
        (self.folder / "art/t/0.png").unlink()
        self.pack("art")
        self.assert_pixels(self.view(), self.picture)

    def test_a_clip_does_not_take_the_name_of_an_animated_tile(self):
        self.write_sprites("t/2_0", "t/2_1")
        self.assert_faults(self.refusal(), ("A131", "art/t/2_0.png", 'clip "t/2"'))

    def test_lossy_pages_alone_are_refused(self):
        self.assert_faults(self.refusal("--format", "png8"), ("A131", "add png"))

    def test_tiles_whose_page_is_gone_are_reported(self):
        (self.folder / "out/a-0.png").unlink()
        self.assert_faults(self.diagnostics("pack", "art", "-o", "out/a", status=0),
                           ("A131", "warning", "a-0.png", "bake its maps again"))
        self.bake("m.tmx", "--atlas", "out/a")
        self.assert_pixels(self.view(), self.picture)
