"""--companions: normal and other maps on pages of the same layout."""

import json

import numpy as np

from support import ROOT, Atlas, ToolTest, load_rgba, noise, on_canvas, solid, validate, visible

FLAT = (128, 128, 255, 255)
BOTH = ("--companions", "normal=_n,emissive=_e")


def normals_of(heights):
    """The normal map of a height field, computed as an artist's tool does."""
    dy, dx = np.gradient(heights.astype(float))
    vectors = np.dstack([-dx, dy, np.ones_like(dx)])
    vectors /= np.linalg.norm(vectors, axis=2, keepdims=True)
    return np.dstack([np.floor(vectors * 127.5 + 128), np.full(dx.shape, 255)]).astype(np.uint8)


class Companions(ToolTest):
    def view(self, atlas, name):
        """The atlas with a companion in place of its pages."""
        other = Atlas(atlas.path)
        other.pages = [load_rgba(atlas.path.parent / page["companions"][name]["image"])
                       for page in atlas.manifest["pages"]]
        self.assertEqual([page.shape for page in other.pages], [page.shape for page in atlas.pages])
        return other

    def test_every_map_lies_where_its_sprite_does(self):
        random = np.random.RandomState(5)
        art = {}
        for i in range(30):
            width, height = random.randint(3, 40, 2) if i else (60, 5)  # It only fits turned.
            art[f"s{i}x"] = {suffix: noise(width, height, 3 * i + k)
                             for k, suffix in enumerate(("", "_n", "_e")) if k != 1 or i % 2}
            for suffix, pixels in art[f"s{i}x"].items():
                self.write(f"art/s{i}x{suffix}.png", pixels)
        atlas = self.pack("art", *BOTH, "--rotate", "--max-size", "48x64", "--extrude", 1,
                          "--strict", "--alpha", "premultiply")
        self.assertEqual((set(atlas.frames), atlas.manifest["version"]), (set(art), 2))
        self.assertGreater(len(atlas.pages), 1)
        normal, emissive = self.view(atlas, "normal"), self.view(atlas, "emissive")
        for name, maps in art.items():
            flat = solid(*maps[""].shape[1::-1], FLAT)
            self.assert_pixels(normal.restore(name), maps.get("_n", flat))
            self.assert_pixels(emissive.restore(name), maps["_e"])
        turned = {name for name, frame in atlas.frames.items() if frame.get("rotated")}
        self.assertTrue(turned)
        self.assertEqual([name for name in turned if "_n" in art[name]], [])

    def test_trimming_follows_the_sprite_and_its_glow_but_not_its_normals(self):
        self.write("art/a.png", on_canvas(noise(4, 4, 1), 8, 8, 20, 20))
        self.write("art/a_n.png", noise(20, 20, 2))
        glow = solid(20, 20, (0, 0, 0, 255))
        glow[6:10, 7:15] = (200, 90, 0, 128)
        self.write("art/a_e.png", glow)
        atlas = self.pack("art", *BOTH, "--alpha", "premultiply")
        frame = atlas.frames["a"]
        self.assertEqual((frame["offset"], frame["rect"][2:]), ([7, 6], [8, 6]))
        self.assert_pixels(self.view(atlas, "emissive").restore("a")[6:12, 7:15], glow[6:12, 7:15])
        self.assert_pixels(self.view(atlas, "normal").restore("a")[6:12, 7:15],
                           noise(20, 20, 2)[6:12, 7:15])
        self.assert_pixels(atlas.restore("a"), load_rgba(self.folder / "art/a.png"))

    def test_sprites_merge_only_if_their_maps_do_and_come_back_whole(self):
        color, heights = noise(9, 7, 1), np.random.RandomState(2).randint(0, 3, (7, 9))
        art = {"right": (color, normals_of(heights)),
               "same": (color, normals_of(heights)),
               "left": (color[:, ::-1], normals_of(heights[:, ::-1])),
               "under": (color[::-1], normals_of(heights[::-1])),
               "dented": (color, normals_of(-heights)),
               "unlit": (color[:, ::-1], normals_of(heights)[:, ::-1])}
        for name, (pixels, normals) in art.items():
            self.write(f"art/{name}.png", np.ascontiguousarray(pixels))
            self.write(f"art/{name}_n.png", np.ascontiguousarray(normals))
        atlas = self.pack("art", "--companions", "normal=_n", "--mirror")
        self.assertEqual(len({atlas.place(name) for name in ("right", "same", "left", "under")}), 1)
        self.assertEqual(len({atlas.place(name) for name in ("right", "dented", "unlit")}), 3)

        self.run_tool("atlaspack", "unpack", "out/a.atlas.json", "-o", "frames")
        again = self.view(self.pack("out/a.atlas.json", output="again/a"), "normal")
        for name, (_, normals) in art.items():
            for got in (load_rgba(self.folder / f"frames/{name}_normal.png"),
                        again.restore(f"a/{name}")):
                np.testing.assert_allclose(got.astype(int), normals, atol=1)

    def test_a_named_sheet_finds_its_map_beside_it_at_every_scale(self):
        sheet = noise(8, 4, 1)
        sheet[0, 0] = FLAT
        self.write("hero.png", noise(8, 4, 2))
        self.write("hero_normal.png", sheet)
        for inputs in (["hero.png"], ["hero.png", "hero_normal.png"]):
            atlas = self.pack(*inputs, "--grid", "4x4", "--companions", "normal", "--scale", "1,2",
                              "--filter", "nearest", "--color-key", "8080ff", "--strict")
            self.assertEqual(set(atlas.frames), {"hero/0", "hero/1"})
            self.assert_pixels(self.view(atlas, "normal").restore("hero/0"), sheet[:, :4])
            double = self.view(Atlas(self.folder / "out/a@2x.atlas.json"), "normal")
            self.assert_pixels(double.restore("hero/1"), sheet[:, 4:].repeat(2, 0).repeat(2, 1))

    def test_normals_continue_under_transparent_texels_and_a_glow_does_not(self):
        shape = on_canvas(solid(2, 2, (200, 30, 240, 255)), 1, 1, 4, 4)
        for suffix in ("", "_n", "_e"):
            self.write(f"art/a{suffix}.png", shape)
        atlas = self.pack("art", *BOTH, "--no-trim", "--alpha", "bleed")
        self.assertEqual(self.view(atlas, "normal").restore("a")[0, 1].tolist(), [200, 30, 240, 0])
        self.assert_pixels(self.view(atlas, "emissive").restore("a"), visible(shape))

    def test_a_name_with_a_combining_accent_finds_its_map(self):
        art = self.write_sprites("cafe\u0301", "cafe\u0301_n")
        atlas = self.pack("art", "--companions", "normal=_n")
        self.assert_pixels(self.view(atlas, "normal").restore("caf\u00e9"), art["cafe\u0301_n"])

    def test_pages_that_differ_in_their_libgdx_filter_keep_their_maps(self):
        art = self.write_sprites("a", "a_n", "soft/b", "soft/b_e")
        self.write("art/pack.json", "{}")
        self.write("art/soft/pack.json", "{filterMin: Linear}")
        atlas = self.pack("art", *BOTH)
        self.assertEqual(len(atlas.pages), 2)
        normal, emissive = self.view(atlas, "normal"), self.view(atlas, "emissive")
        self.assert_pixels(normal.restore("a"), art["a_n"])
        self.assert_pixels(normal.restore("soft/b"), solid(4, 4, FLAT))
        self.assert_pixels(emissive.restore("soft/b"), art["soft/b_e"])
        self.assertFalse(emissive.restore("a").any())

    def test_misfits_are_named(self):
        self.write_sprites("a", "walk_n")
        self.write("art/a_n.png", noise(5, 4, 1))
        self.assert_faults(self.diagnostics("pack", "art", *BOTH, "-o", "out/a"),
                           ("A128", "error", "a_n.png", "5 x 4", "4 x 4"),
                           ("A128", "warning", "walk_n.png", "packed as a sprite"),
                           ("A128", "warning", "no sprite has a map named \"emissive\""))
        for wrong in ("Normal=_n", "normal=", "a=_n,b=_n", "normal=../n"):
            self.run_tool("atlaspack", "pack", "art", "--companions", wrong, "-o", "a", status=2)

    def test_each_format_has_them_and_check_and_cleaning_know_them(self):
        self.write_sprites("a", "a_n")
        flags = ("pack", "art", "-o", "out/a", "--format", "bc7,png")
        self.run_tool("atlaspack", *flags, "--companions", "normal=_n")
        manifest = json.loads((self.folder / "out/a.atlas.json").read_text())
        validate(manifest, "atlas")
        files = manifest["pages"][0]["companions"]["normal"]["files"]
        self.assertEqual([file["image"] for file in files],
                         ["a-0.normal.bc7.ktx2", "a-0.normal.png"])
        blocks = (self.folder / "out/a-0.normal.bc7.ktx2").read_bytes()
        self.assertEqual(int.from_bytes(blocks[12:16], "little"), 145)  # BC7_UNORM, not sRGB
        self.write("out/a-0.normal.bc7.ktx2", blocks[:-1] + bytes([blocks[-1] ^ 1]))
        self.assert_faults(self.diagnostics("check", "out/a.atlas.json"), ("a-0.normal.bc7.ktx2",))
        self.write("out/a-0.normal.bc7.ktx2", blocks)
        self.run_tool("atlaspack", *flags)
        self.assertEqual([name for name in self.snapshot("out") if "normal" in name], [])

    def test_exports_use_the_maps_that_their_engine_has(self):
        self.write_sprites("a", "a_n", "a_e")
        self.assert_faults(
            self.diagnostics("pack", "art", *BOTH, "-o", "out/a", "--export", "phaser,godot",
                             status=0),
            ("phaser", "emissive map"), ("godot", "emissive map"))
        (texture,) = json.loads((self.folder / "out/a.phaser.json").read_text())["textures"]
        self.assertEqual(texture["normalMap"], "a-0.normal.png")
        self.assert_mentions((self.folder / "out/a-0.tres").read_text(), "CanvasTexture",
                             "normal_texture", "a-0.normal.png")
        self.assert_mentions((self.folder / "out/a.sprites/a.tres").read_text(), "../a-0.tres")

    def test_the_frozen_atlas_opens_whole(self):
        manifest = ROOT / "fixtures/v2/lit/lit.atlas.json"
        self.run_tool("atlaspack", "unpack", manifest, "-o", "frames")
        self.assertIn("lit-0.normal.png", self.run_tool("atlaspack", "info", manifest).stdout)
        heights = np.add.outer(np.arange(4), np.arange(6) ** 2) % 3
        self.assert_pixels(load_rgba(self.folder / "frames/east_normal.png"), normals_of(heights))
        np.testing.assert_allclose(load_rgba(self.folder / "frames/west_normal.png").astype(int),
                                   normals_of(heights[:, ::-1]), atol=1)
