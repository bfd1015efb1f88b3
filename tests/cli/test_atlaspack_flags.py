"""What each flag of `atlaspack pack` does to the pages and the manifest."""

import itertools

import numpy as np

from support import ToolTest, noise, on_canvas, solid, visible

RED = (255, 0, 0, 255)


def gap_between(a, b):
    return max(b[0] - a[0] - a[2], a[0] - b[0] - b[2], b[1] - a[1] - a[3], a[1] - b[1] - b[3])


class Anchors(ToolTest):
    def test_fractions_and_words_follow_the_canvas_of_each_frame(self):
        self.write("art/a.png", on_canvas(solid(2, 2), 1, 1, 10, 20))
        self.write("art/b.png", solid(5, 4))
        for text, a, b in (("center", [5, 10], [2.5, 2]), ("top-right", [10, 0], [5, 0]),
                           ("bottom-left", [0, 20], [0, 4]), ("50%, 25%", [5, 5], [2.5, 1]),
                           ("100%,3", [10, 3], [5, 3]), ("0.5,0.5", [0.5, 0.5], [0.5, 0.5])):
            frames = self.pack("art", "--anchor", text).frames
            self.assertEqual([frames[name]["anchor"] for name in "ab"], [a, b], text)
        self.assert_mentions(self.run_tool("atlaspack", "pack", "art", "-o", "a", "--anchor",
                                           "topleft", status=2).stderr, "50%,100%", '"top-left"')

    def test_a_recipe_takes_them_for_frames_and_clips_in_source_pixels(self):
        self.write_sprites("a", "run_0", "run_1", "hop_0", "hop_1", width=8, height=4)
        recipe = {"inputs": ["art"], "scale": 2, "frames": {"a": {"anchor": "right"}},
                  "clips": {"run": {"anchor": "25%,50%"}, "*": {"anchor": "top"}}}
        atlas = self.pack_recipe(recipe)
        self.assertEqual([atlas.frames["a"]["anchor"], atlas.clips["run"]["anchor"],
                          atlas.clips["hop"]["anchor"]], [[16, 4], [4, 4], [8, 0]])
        self.write_sprites("run_1", width=6)
        self.assert_faults(self.diagnostics("pack", "a.pack.json", "-o", "out/a"),
                           ("anchor", '"run" differ in size'))


class TrimSettings(ToolTest):
    def test_a_threshold_trims_fainter_margins_and_changes_nothing_inside(self):
        pixels = solid(9, 9, (9, 9, 9, 4))
        pixels[2, 3, 3] = pixels[5, 4, 3] = 5
        self.write("a.png", pixels)
        self.assert_pixels(self.pack("a.png", "--trim-threshold", 5).restore("a"),
                           on_canvas(pixels[2:6, 3:5], 3, 2, 9, 9))
        self.assert_pixels(self.pack("a.png", "--trim-threshold", 6).restore("a"), 0 * pixels)
        for more in ({"trim": False}, {"nineSlice": [1, 1, 1, 1]}, {"trimThreshold": 4}):
            atlas = self.pack_recipe({"trimThreshold": 5, "inputs": [{"path": "a.png", **more}]})
            self.assert_pixels(atlas.restore("a"), pixels)

    def test_no_nine_slice_is_cropped(self):
        pixels = on_canvas(noise(6, 6, 1), 2, 2, 10, 10)
        for name in ("art/panel_a", "art/icon", "box", "s"):
            self.write(f"{name}.png", pixels)
        borders = {"nineSlice": [3, 3, 3, 3]}
        atlas = self.pack_recipe({"trimMode": "crop",
                                  "frames": {"panel_*": borders, "s/0": borders},
                                  "inputs": ["art", {"path": "box.png", **borders},
                                             {"path": "s.png", "grid": "10x10"}]})
        self.assertEqual({name: frame["size"] for name, frame in atlas.frames.items()},
                         {"panel_a": [10, 10], "box": [10, 10], "s/0": [10, 10], "icon": [6, 6]})

    def test_a_margin_alone_drops_no_colour_that_is_to_be_kept(self):
        pixels = solid(9, 9, (9, 9, 9, 0))
        pixels[4, 4, 3] = 255
        self.write("a.png", pixels)
        self.assert_pixels(self.pack("a.png", "--alpha", "keep", "--trim-margin", 1).restore("a"),
                           pixels)


class Pages(ToolTest):
    def test_padding_is_the_gap_between_sprites_and_is_2_by_default(self):
        self.write_sprites("a", "b")
        for flags, gap in (((), 2), (("--padding", 0), 0), (("--padding", 5), 5)):
            atlas = self.pack("art", *flags)
            self.assertEqual(gap_between(atlas.frames["a"]["rect"], atlas.frames["b"]["rect"]), gap)
            self.assertEqual(sorted(atlas.page_sizes()[0]), [4, 8 + gap])

    def test_border_is_transparent_on_every_side(self):
        pixels = self.write_sprites("a", width=5)["a"]
        atlas = self.pack("art", "--border", 3)
        self.assert_pixels(atlas.pages[0], on_canvas(pixels, 3, 3, 11, 10))

    def test_extrusion_repeats_the_trimmed_edge_with_its_corners(self):
        self.write("a.png", on_canvas(solid(4, 4), 2, 2, 8, 8))
        atlas = self.pack("a.png", "--extrude", 1)
        self.assert_pixels(atlas.pages[0], solid(6, 6))
        self.assertEqual(atlas.frames["a"],
                         {"page": 0, "rect": [1, 1, 4, 4], "offset": [2, 2], "size": [8, 8]})

    def test_pot_square_and_align_round_the_page_up(self):
        self.write_sprites("a", width=17, height=5)
        for flags, size in ((["--pot"], (32, 8)), (["--square"], (17, 17)),
                            (["--pot", "--square"], (32, 32)), (["--align", 6], (18, 6))):
            self.assertEqual(self.pack("art", *flags).page_sizes(), [size])

    def test_pages_are_added_as_needed(self):
        self.write_sprites("a", "b", "c", width=40, height=40)
        atlas = self.pack("art", "--max-size", 64)
        self.assertEqual([page["image"] for page in atlas.manifest["pages"]],
                         ["a-0.png", "a-1.png", "a-2.png"])
        for size in ("124x40", "124X40"):
            self.assertEqual(self.pack("art", "--max-size", size).page_sizes(), [(124, 40)])

    def test_the_largest_page_is_4096_by_default(self):
        self.write("a.png", solid(4096, 1))
        self.write("b.png", solid(4097, 1))
        self.assert_faults(self.diagnostics("pack", "a.png", "b.png", "-o", "a"),
                           ("A122", "b.png", "4097 x 1", "4096 x 4096"))

    def test_each_clip_lies_on_one_page(self):
        self.write_sprites(*(f"{c}_{i}" for c in "ab" for i in range(4)), width=30, height=30)
        for layout in ("tight", "grid"):
            atlas = self.pack("art", "--max-size", 64, "--layout", layout, "--strict")
            pages = [{atlas.frames[name]["page"] for name in atlas.clip_frames(c)} for c in "ab"]
            self.assertCountEqual(pages, [{0}, {1}])

    def test_a_clip_that_cannot_fit_one_page_gives_a_warning(self):
        self.write_sprites(*(f"run_{i}" for i in range(5)), width=30, height=30)
        self.assert_faults(self.diagnostics("pack", "art", "--max-size", 64, "-o", "a", status=0),
                           ("warning A123", '"run"', "2 pages", "64 x 64"))

    def test_thirty_large_frames_take_several_pages_within_the_limit(self):
        self.write("a.png", np.vstack([solid(786, 935, (i, 0, 0, 255)) for i in range(30)]))
        atlas = self.pack("a.png", "--grid", "786x935", "--effort", "fast")
        self.assertEqual(len(atlas.pages), 2)
        self.assertLessEqual(np.max(atlas.page_sizes()), 4096)
        self.assertEqual([atlas.restore(name)[-1, -1, 0] for name in atlas.clip_frames("a")],
                         list(range(30)))

    def test_more_effort_gives_smaller_files(self):
        ramp = np.indices((64, 64)).prod(axis=0)
        pixels = np.dstack([ramp // 7, ramp // 11, ramp // 13, ramp * 0 + 255]).astype(np.uint8)
        self.write("a.png", pixels)
        sizes = {}
        for effort in ("fast", "normal", "best"):
            self.assert_pixels(self.pack("a.png", "--effort", effort).restore("a"), pixels)
            sizes[effort] = (self.folder / "out/a-0.png").stat().st_size
        self.assertLess(sizes["best"], sizes["fast"])
        self.assertLessEqual(sizes["best"], sizes["normal"])


class Sprites(ToolTest):
    def test_trimming_records_the_offset_from_the_top_left(self):
        self.write("a.png", on_canvas(solid(2, 3), 1, 2, 10, 10))
        self.assertEqual(self.pack("a.png").frames["a"],
                         {"page": 0, "rect": [0, 0, 2, 3], "offset": [1, 2], "size": [10, 10]})
        self.assertEqual(self.pack("a.png", "--no-trim").frames["a"],
                         {"page": 0, "rect": [0, 0, 10, 10], "offset": [0, 0], "size": [10, 10]})

    def test_a_transparent_frame_keeps_one_texel(self):
        self.write("a.png", solid(5, 7, (9, 9, 9, 0)))
        atlas = self.pack("a.png")
        self.assert_pixels(atlas.pages[0], solid(1, 1, 0))
        self.assertEqual(atlas.frames["a"]["size"], [5, 7])

    def test_identical_sprites_share_texels_whatever_their_margins(self):
        self.write("art/a.png", noise(3, 3, 1))
        self.write("art/b.png", on_canvas(noise(3, 3, 1), 2, 1, 8, 8))
        merged, apart = self.pack("art"), self.pack("art", "--no-merge")
        self.assertEqual(merged.place("a"), merged.place("b"))
        self.assertNotEqual(apart.place("a"), apart.place("b"))

    def test_mirror_images_share_texels_only_on_request(self):
        pixels = noise(5, 3, 1)
        sprites = {"a": pixels, "b": pixels[:, ::-1], "c": pixels[::-1], "d": pixels[::-1, ::-1]}
        for name, sprite in sprites.items():
            self.write(f"art/{name}.png", sprite)
        for flags, places in (((), 4), (("--mirror",), 1)):
            atlas = self.pack("art", *flags)
            self.assertEqual(len({atlas.place(name) for name in sprites}), places)
            for name, sprite in sprites.items():
                self.assert_pixels(atlas.restore(name), sprite)

    def test_a_rotated_sprite_is_stored_turned_clockwise(self):
        pixels = self.write_sprites("a", width=6, height=4)["a"]
        self.assert_faults(self.diagnostics("pack", "art", "--max-size", "4x6", "-o", "a"),
                           ("A122",))
        atlas = self.pack("art", "--max-size", "4x6", "--rotate")
        self.assertEqual(atlas.frames["a"], {"page": 0, "rect": [0, 0, 4, 6], "offset": [0, 0],
                                             "size": [6, 4], "rotated": True})
        self.assert_pixels(atlas.pages[0], np.rot90(pixels, -1))

    def test_nearest_scaling_repeats_pixels(self):
        pixels = self.write_sprites("a")["a"]
        atlas = self.pack("art", "--scale", 3, "--filter", "nearest", "--anchor", "1,2.5")
        self.assert_pixels(atlas.restore("a"), pixels.repeat(3, 0).repeat(3, 1))
        self.assertEqual((atlas.manifest["scale"], atlas.frames["a"]["anchor"]), (3, [3, 7.5]))

    def test_halving_is_the_mean_weighted_by_alpha(self):
        pixels = np.random.RandomState(1).randint(1, 256, (8, 8, 4)).astype(np.uint8)
        self.write("a.png", pixels)
        blocks = pixels.astype(float).reshape(4, 2, 4, 2, 4)
        alpha = blocks[..., 3:].sum((1, 3))
        expected = np.dstack([(blocks[..., :3] * blocks[..., 3:]).sum((1, 3)) / alpha, alpha / 4])
        np.testing.assert_allclose(self.pack("a.png", "--scale", 0.5).restore("a"), expected,
                                   atol=0.501)

    def test_enlarging_takes_no_colour_from_transparent_pixels(self):
        pixels = solid(6, 6, (0, 255, 0, 0))
        pixels[2:4, 2:4] = RED
        self.write("a.png", pixels)
        large = self.pack("a.png", "--scale", 2.5, "--alpha", "keep").restore("a")
        self.assertEqual(large.shape, (15, 15, 4))
        self.assertEqual({tuple(p) for p in large[large[..., 3] > 0][:, :3]}, {RED[:3]})
        self.assertGreater(len(np.unique(large[..., 3])), 2)


class Alpha(ToolTest):
    def test_hidden_colour_is_cleared_unless_it_is_to_be_kept(self):
        sprites = {"a": solid(2, 2, (1, 2, 3, 0)), "b": solid(2, 2, (4, 5, 6, 0))}
        for name, pixels in sprites.items():
            pixels[0, 0] = RED
            self.write(f"art/{name}.png", pixels)
        cleared, kept = self.pack("art"), self.pack("art", "--alpha", "keep")
        self.assertEqual(cleared.place("a"), cleared.place("b"))
        for name, pixels in sprites.items():
            self.assert_pixels(cleared.restore(name), visible(pixels))
            self.assert_pixels(kept.restore(name), pixels)

    def test_bleeding_colours_holes_and_half_the_padding(self):
        pixels = solid(3, 3)
        pixels[1, 1] = 0
        self.write("a.png", pixels)
        atlas = self.pack("a.png", "--alpha", "bleed", "--padding", 4, "--border", 3)
        expected = on_canvas(solid(7, 7, (255, 0, 0, 0)), 1, 1, 9, 9)
        expected[3:6, 3:6, 3] = pixels[..., 3]
        self.assert_pixels(atlas.pages[0], expected)

    def test_premultiplying_rounds_to_nearest_and_is_declared(self):
        pixels = np.random.RandomState(1).randint(1, 256, (16, 16, 4)).astype(np.uint8)
        self.write("a.png", pixels)
        self.assertNotIn("premultiplied", self.pack("a.png").manifest)
        atlas = self.pack("a.png", "--alpha", "premultiply")
        self.assertIs(atlas.manifest["premultiplied"], True)
        pixels[..., :3] = np.rint(pixels[..., :3] * (pixels[..., 3:] / 255))
        self.assert_pixels(atlas.restore("a"), pixels)

    def test_the_colour_key_is_exact(self):
        pixels = solid(4, 4, (255, 0, 255, 255))
        pixels[1, 2] = (255, 0, 254, 255)
        self.write("a.png", pixels)
        for value in ((), ("corner",), ("ff00ff",), ("#FF00FF",), ("255,0,255",)):
            self.assert_pixels(self.pack("a.png", "--color-key", *value).restore("a"),
                               on_canvas(pixels[1:2, 2:3], 2, 1, 4, 4))


class Sheets(ToolTest):
    def test_a_grid_is_cut_row_by_row_past_its_spacing_and_border(self):
        sheet = solid(23, 14, 0)
        for row, column in itertools.product(range(2), range(3)):
            sheet += on_canvas(noise(5, 4, row * 3 + column), 2 + column * 6, 2 + row * 5, 23, 14)
        self.write("run.png", sheet)
        atlas = self.pack("run.png", "--grid", "5x4,1,2", "--strict")
        self.assertEqual(atlas.clip_frames("run"), [f"run/{i}" for i in range(6)])
        for i in range(6):
            self.assert_pixels(atlas.restore(f"run/{i}"), noise(5, 4, i))

    def test_only_trailing_blank_cells_are_left_out_of_the_clip(self):
        self.write("run.png", np.hstack([solid(4, 4), solid(4, 4, 0)] * 2))
        atlas = self.pack("run.png", "--grid", "4x4")
        self.assertEqual(len(atlas.frames), 4)
        self.assertEqual(atlas.clip_frames("run"), ["run/0", "run/1", "run/2"])

    def test_art_outside_the_cells_gives_a_warning(self):
        self.write("run.png", noise(10, 4, 1))
        self.assert_faults(self.diagnostics("pack", "run.png", "--grid", "4x4", "-o", "a",
                                            status=0), ("warning A105", "8 x 4", "10 x 4"))

    def test_the_grid_layout_gives_whole_unmerged_cells_on_a_sheet_for_each_size(self):
        for i in (1, 2, 3, 10, 11):
            self.write(f"art/a_{i}.png", on_canvas(solid(2, 2), 1, 1, 6, 4))
        self.write("art/b.png", solid(3, 3))
        atlas = self.pack("art", "--layout", "grid", "--rotate", "--border", 1, "--padding", 3)
        self.assertEqual(len(atlas.pages), 2)
        for cell, name in enumerate(atlas.clip_frames("a")):
            page = atlas.frames[name]["page"]
            layout = atlas.manifest["pages"][page]["layout"]
            row, column = divmod(cell, layout["columns"])
            self.assertEqual((layout["frameSpacing"], layout["sheetBorder"]), (3, 1))
            self.assertEqual(atlas.frames[name],
                             {"page": page, "rect": [1 + column * 9, 1 + row * 7, 6, 4],
                              "offset": [0, 0], "size": [6, 4], "cell": cell})


class Names(ToolTest):
    def test_a_name_is_the_path_below_the_folder(self):
        self.write_sprites("ui/ok", "a.b", 'é "q"', ".hidden", ".git/x")
        self.write("art/LOUD.PNG", solid(1, 1))
        self.write("art/notes.txt", "not art")
        self.write("more/lone.png", solid(1, 1))
        self.assertEqual(list(self.pack("art/", "more/lone.png").frames),
                         ["LOUD", "a.b", "lone", "ui/ok", 'é "q"'])

    def test_prefix_and_extension(self):
        self.write_sprites("run_0", "run_1")
        atlas = self.pack("art", "--prefix", "hero/", "--keep-extension")
        self.assertEqual(atlas.clip_frames("hero/run"), ["hero/run_0.png", "hero/run_1.png"])

    def test_exclusion_globs(self):
        names = {"a", "ab", "old/a", "ui/b", "ui/old/c"}
        self.write_sprites(*names)
        for globs, gone in ((["a.png"], {"a", "old/a"}), (["/a.png"], {"a"}),
                            (["old"], {"old/a", "ui/old/c"}), (["ui/*.png"], {"ui/b"}),
                            (["ui/**/*.png"], {"ui/b", "ui/old/c"}),
                            (["a?.*", "[b-c].png"], {"ab", "ui/b", "ui/old/c"})):
            atlas = self.pack("art", *(f"--exclude={glob}" for glob in globs))
            self.assertEqual(set(atlas.frames), names - gone, globs)

    def test_numbered_files_form_looping_clips_in_numeric_order(self):
        self.write_sprites("walk_2", "walk-10", "walk/03", "lone_1", "9", "10")
        atlas = self.pack("art")
        self.assertEqual({name: atlas.clip_frames(name) for name in atlas.clips},
                         {"walk": ["walk_2", "walk/03", "walk-10"], "art": ["9", "10"]})
        self.assertEqual((atlas.clips["walk"]["mode"], atlas.durations("walk")),
                         ("loop", [100] * 3))

    def test_fps_anchor_and_no_clips(self):
        self.write_sprites("run_0", "run_1", "rock")
        atlas = self.pack("art", "--fps", 12, "--anchor", "-1.5,4")
        self.assertEqual(atlas.durations("run"), [83.333] * 2)
        self.assertEqual([atlas.clips["run"]["anchor"], atlas.frames["rock"]["anchor"]],
                         [[-1.5, 4]] * 2)
        self.assertEqual(self.pack("art", "--no-clips").clips, {})

    def test_clips_named_by_direction_are_joined(self):
        self.write_sprites(*(f"{c}_{i}" for c in ("walk_n", "walk_se", "aim_e") for i in (0, 1)))
        atlas = self.pack("art")
        self.assertEqual(list(atlas.clips), ["aim_e", "walk"])
        self.assertEqual({side: [entry["frame"] for entry in track]
                          for side, track in atlas.clips["walk"]["directions"].items()},
                         {"n": ["walk_n_0", "walk_n_1"], "se": ["walk_se_0", "walk_se_1"]})
