"""Aseprite's own files."""

import numpy as np

from sprite_files import (BACKGROUND, FLIP_DIAGONAL, FLIP_X, FLIP_Y, FORWARD, GROUP, PINGPONG,
                          PINGPONG_REVERSE, REFERENCE, REVERSE, TILEMAP, VISIBLE, ImportTest,
                          aseprite, cel, chunk, layer, linked_cel, palette, slice_chunk, tags,
                          tilemap_cel, tileset, user_data)
from support import load_rgba, noise, on_canvas, outside_data, solid, visible

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def dot(color):
    return solid(1, 1, color)


def strip(count, *first_chunks, **options):
    """A document of one layer, with other pixels in each frame."""
    frames = [[cel(0, noise(4, 4, number))] for number in range(count)]
    frames[0] = [layer("art"), *first_chunks, *frames[0]]
    return aseprite((4, 4), *frames, **options)


def luminosity(color):
    return color @ np.array([0.3, 0.59, 0.11])[:, None]


def with_luminosity(color, wanted):
    color = color + wanted - luminosity(color)
    low, high = color.min(-1, keepdims=True), color.max(-1, keepdims=True)
    color = np.where(low < 0, wanted + (color - wanted) * wanted / (wanted - low), color)
    return np.where(high > 1, wanted + (color - wanted) * (1 - wanted) / (high - wanted), color)


def with_saturation(color, model):
    low = color.min(-1, keepdims=True)
    return (color - low) * np.ptp(model, -1, keepdims=True) / np.ptp(color, -1, keepdims=True)


def hard_light(b, s):
    return np.where(s <= 0.5, 2 * b * s, 1 - 2 * (1 - b) * (1 - s))


def soft_light(b, s):
    d = np.where(b <= 0.25, ((16 * b - 12) * b + 4) * b, np.sqrt(b))
    return np.where(s <= 0.5, b - (1 - 2 * s) * b * (1 - b), b + (2 * s - 1) * (d - b))


# The W3C's formulas, and the usual ones for the last three, by Aseprite's number.
BLEND_MODES = [
    lambda b, s: s, lambda b, s: b * s, lambda b, s: b + s - b * s, lambda b, s: hard_light(s, b),
    np.minimum, np.maximum, lambda b, s: b / (1 - s), lambda b, s: 1 - (1 - b) / s, hard_light,
    soft_light, lambda b, s: abs(b - s), lambda b, s: b + s - 2 * b * s,
    lambda b, s: with_luminosity(with_saturation(s, b), luminosity(b)),
    lambda b, s: with_luminosity(with_saturation(b, s), luminosity(b)),
    lambda b, s: with_luminosity(s, luminosity(b)), lambda b, s: with_luminosity(b, luminosity(s)),
    np.add, np.subtract, np.divide]


class Pixels(ImportTest):
    def picture(self, size, chunks, *flags, **options):
        return self.take("d.aseprite", aseprite(size, chunks, **options), "--no-trim",
                         *flags).restore("d")

    def test_a_cel_is_clipped_to_the_canvas(self):
        art = noise(6, 6, 1)
        for raw in (False, True):
            self.assert_pixels(self.picture((5, 5), [layer("a"), cel(0, art, raw, x=-2, y=3)]),
                               on_canvas(art[:2, 2:], 0, 3, 5, 5))

    def test_grey(self):
        self.assert_pixels(self.picture((2, 1), [layer("a"), cel(0, [[(9, 255), (70, 30)]])],
                                        depth=16), [[(9, 9, 9, 255), (70, 70, 70, 30)]])

    def test_the_clear_index_shows_only_on_a_background(self):
        colors = palette([RED, GREEN, (0, 0, 255, 128)])
        for flags, second in ((VISIBLE, CLEAR), (VISIBLE | BACKGROUND, GREEN)):
            chunks = [colors, layer("a", flags), cel(0, [[0, 1, 2]])]
            self.assert_pixels(self.picture((3, 1), chunks, depth=8, clear_index=1),
                               [[RED, second, (0, 0, 255, 128)]])

    def test_old_palettes(self):
        for kind, full in ((0x0004, 255), (0x0011, 63)):
            colors = chunk(kind, bytes([1, 0, 1, 1, 0, full, 0]))
            self.assert_pixels(self.picture((1, 1), [colors, layer("a"), cel(0, [[1]])], depth=8),
                               dot(GREEN))

    def test_a_linked_cel_has_its_own_place_and_its_frames_palette(self):
        atlas = self.take("d.ase", aseprite(
            (2, 1), [palette([CLEAR, RED]), layer("a"), cel(0, [[1]])],
            [palette([BLUE], first=1), linked_cel(0, 0, x=1)], depth=8))
        self.assert_pixels(atlas.restore("d/0"), [[RED, CLEAR]])
        self.assert_pixels(atlas.restore("d/1"), [[CLEAR, BLUE]])

    def test_every_blend_mode_is_within_rounding_of_its_formula(self):
        below, above = (noise(16, 16, seed).clip(1, 254) | np.uint8([0, 0, 0, 255])
                        for seed in (1, 2))
        for mode in range(len(BLEND_MODES)):
            self.write(f"art/m{mode}.ase", aseprite((16, 16), [
                layer("a"), layer("b", blend=mode), cel(0, below), cel(1, above)]))
        atlas = self.pack("art", "--strict")
        for mode, formula in enumerate(BLEND_MODES):
            exact = formula(below[..., :3] / 255, above[..., :3] / 255).clip(0, 1) * 255
            self.assertLessEqual(abs(atlas.restore(f"m{mode}")[..., :3] - exact).max(), 1.01, mode)

    def test_opacities_multiply_where_the_header_vouches_for_them(self):
        chunks = [layer("a", opacity=128), cel(0, dot(RED), opacity=128)]
        self.assert_pixels(self.picture((1, 1), chunks), dot((255, 0, 0, 64)))
        self.assert_pixels(self.picture((1, 1), chunks, flags=0), dot((255, 0, 0, 128)))

    def test_a_z_index_wins_a_tie(self):
        for z, top in ((0, BLUE), (1, BLUE), (2, RED)):
            self.assert_pixels(self.picture((1, 1), [
                layer("a"), layer("b"), layer("c"),
                cel(0, dot(RED), z=z), cel(1, dot(GREEN)), cel(2, dot(BLUE))]), dot(top))

    def test_nothing_goes_behind_the_background(self):
        for below, above in ((0, -1), (5, 0)):
            self.assert_pixels(self.picture((1, 1), [
                layer("a", VISIBLE | BACKGROUND), layer("b"), cel(0, dot(BLUE), z=below),
                cel(1, dot(RED), z=above)]), dot(RED))

    def test_a_z_index_counts_only_siblings_where_groups_are_composed(self):
        chunks = [layer("a"), layer("g", kind=GROUP), layer("x", level=1), layer("y", level=1),
                  layer("b"), cel(0, dot(RED), z=2), cel(3, dot(GREEN)), cel(4, dot(BLUE))]
        self.assert_pixels(self.picture((1, 1), chunks), dot(BLUE))
        self.assert_pixels(self.picture((1, 1), chunks, flags=3), dot(RED))

    def test_a_group_has_an_opacity_only_where_groups_are_composed(self):
        chunks = [layer("g", kind=GROUP, opacity=100), layer("a", level=1), layer("b", level=1),
                  cel(1, solid(2, 1, RED)), cel(2, dot(BLUE), x=1)]
        self.assert_pixels(self.picture((2, 1), chunks), [[RED, BLUE]])
        self.assert_pixels(self.picture((2, 1), chunks, flags=3),
                           [[(255, 0, 0, 100), (0, 0, 255, 100)]])

    def test_tiles_are_flipped(self):
        tile = noise(3, 3, 1)
        values = [[1, 1 | FLIP_X, 1 | FLIP_Y], [1 | FLIP_DIAGONAL, 1 | FLIP_DIAGONAL | FLIP_X, 0]]
        expected = np.vstack([np.hstack([tile, tile[:, ::-1], tile[::-1]]),
                              np.hstack([tile.swapaxes(0, 1), np.rot90(tile, -1), tile * 0])])
        self.assert_pixels(self.picture((10, 6), [
            tileset([tile * 0, tile]), layer("map", kind=TILEMAP), tilemap_cel(0, values, x=1)]),
            on_canvas(expected, 1, 0, 10, 6))

    def test_a_still_is_cut_by_a_grid_and_keyed_as_an_image_is(self):
        sheet = np.hstack([solid(2, 2, GREEN), solid(2, 2, RED)])
        atlas = self.take("d.ase", aseprite((4, 2), [layer("a"), cel(0, sheet)]), "--grid", "2x2",
                          "--color-key")
        self.assert_pixels(atlas.restore("d/0"), solid(2, 2, CLEAR))
        self.assert_pixels(atlas.restore("d/1"), solid(2, 2, RED))

    def test_real_files_equal_their_exports(self):
        folder = outside_data("sprites/aseprite/asefile")
        atlas = self.pack(folder, "--exclude", "*.png", "--max-size", 8192, "--effort", "fast")
        # An older Aseprite, with another rule for equal channels, drew the two that are left out.
        exports = [path for path in folder.glob("*.png")
                   if not path.stem.startswith(("blend_hue", "blend_saturation"))]
        self.assertGreater(len(exports), 20)
        for path in exports:
            stem, _, number = path.stem.rpartition("_0")
            name = path.stem if not stem else f"{stem}/{int(number) - 1}"
            if name not in atlas.frames:
                name = stem or f"{name}/0"
            self.assert_pixels(atlas.restore(name), visible(load_rgba(path)))


class Layers(ImportTest):
    NAMES = ["body", "gear", "sword", "shield", "notes", "sketch", "off", "inner"]
    DOCUMENT = aseprite((8, 1), [
        layer("body"), layer("gear", kind=GROUP), layer("sword", level=1),
        layer("shield", 0, level=1), layer("notes", 0), layer("sketch", VISIBLE | REFERENCE),
        layer("off", 0, GROUP), layer("inner", level=1), tags(("idle", 0, 1)),
        *(cel(index, dot(RED), x=index) for index in (0, 2, 3, 4, 5, 7))], [])

    def drawn(self, atlas, frame):
        return [self.NAMES[x] for x in np.flatnonzero(atlas.restore(frame)[0, :, 3])]

    def test_which_are_drawn(self):
        for flags, expected in (
                ([], ["body", "sword"]), (["--layers", "gear"], ["sword"]),
                (["--layers", "gear/*"], ["sword", "shield"]),
                (["--layers", "notes", "--layers", "off"], ["notes", "inner"]),
                (["--exclude-layers", "gear"], ["body"]),
                (["--layers", "s*", "--exclude-layers", "sword"], ["shield"])):
            self.assertEqual(self.drawn(self.take("d.ase", self.DOCUMENT, *flags), "d/0"), expected)

    def test_each_split_layer_has_its_own_clips(self):
        atlas = self.take("d.ase", self.DOCUMENT, "--split-layers")
        self.assertEqual(list(atlas.clips), ["d/body/idle", "d/gear/sword/idle"])
        self.assertEqual(atlas.clip_frames("d/body/idle"), ["d/body/0", "d/body/1"])
        self.assertEqual(self.drawn(atlas, "d/gear/sword/0"), ["sword"])

    def test_a_misspelt_layer_is_named(self):
        self.assert_faults(self.faults("d.ase", self.DOCUMENT, "--layers", "bodi"),
                           ("error I126", "d.ase", '"bodi"', 'did you mean "body"?'))

    def test_a_split_layer_loses_its_blend_mode_with_a_warning(self):
        self.take_warned("d.ase", aseprite((1, 1), [layer("shade", blend=1), cel(0, dot(RED))]),
                         ("warning I121", '"shade"', "blend mode"), flags=["--split-layers"])


class Timeline(ImportTest):
    def test_an_empty_frame_keeps_its_time(self):
        atlas = self.take("d.ase", aseprite(
            (4, 4), [layer("a"), tags(("blink", 0, 2)), cel(0, noise(4, 4, 1))], [],
            [cel(0, noise(4, 4, 2))], durations=[50, 300, 70]))
        self.assertEqual(atlas.clip_frames("d/blink"), ["d/0", "d/1", "d/2"])
        self.assertEqual(atlas.durations("d/blink"), [50, 300, 70])
        self.assert_pixels(atlas.restore("d/1"), solid(4, 4, CLEAR))

    def test_tags_that_overlap_share_a_frame(self):
        atlas = self.take("d.ase", strip(3, tags(("closed", 0, 1), ("broken", 1, 2))))
        self.assertEqual({name: atlas.clip_frames(name) for name in atlas.clips},
                         {"d/closed": ["d/0", "d/1"], "d/broken": ["d/1", "d/2"]})

    def test_without_tags_all_frames_are_one_clip(self):
        atlas = self.take("d.ase", strip(2, durations=[0, 40]))
        self.assertEqual(atlas.durations("d"), [100, 40])

    def test_directions_and_repeats(self):
        expected = {(FORWARD, 0): ("loop", False, 0), (FORWARD, 1): ("once", False, 0),
                    (REVERSE, 3): ("loop", True, 3), (PINGPONG, 0): ("pingpong", False, 0),
                    (PINGPONG, 1): ("pingpong", False, 1),
                    (PINGPONG_REVERSE, 3): ("pingpong", True, 3)}
        atlas = self.take("d.ase", strip(3, tags(*((str(how), 0, 2, *how) for how in expected))))
        self.assertEqual({how: self.playback(atlas, f"d/{how}") for how in expected}, expected)

    def test_user_data_become_markers(self):
        atlas = self.take("d.ase", aseprite(
            (1, 1), [layer("a"), layer("events", 0), tags(("a", 0, 2), ("b", 1, 2, REVERSE)),
                     user_data(), user_data("start"), cel(0, dot(RED))],
            [cel(0, dot(BLUE)), user_data("step")], [cel(1, dot(RED)), user_data("hit")]))
        self.assertEqual(self.markers(atlas, "d/a"), [("step", 1), ("hit", 2)])
        self.assertEqual(self.markers(atlas, "d/b"), [("step", 0), ("start", 1), ("hit", 1)])

    def test_slices_are_boxes_and_a_pivot_is_the_anchor(self):
        atlas = self.take("d.ase", strip(
            4, slice_chunk("hit", {1: (1, 1, 2, 3), 3: (0, 0, 0, 0)}),
            slice_chunk("feet", {0: (1, 2, 2, 2)}, pivot=(1, 2))))
        self.assertEqual([frame["boxes"].get("hit") for frame in atlas.frames.values()],
                         [None, [1, 1, 2, 3], [1, 1, 2, 3], None])
        self.assertEqual(atlas.frames["d/2"]["anchor"], [2, 4])
        self.assertEqual(atlas.frames["d/2"]["points"], {"feet": [2, 4]})

    def test_a_nine_patch_is_the_frame_or_a_frame_of_its_own(self):
        art = noise(12, 8, 1)
        atlas = self.take("ui.ase", aseprite((12, 8), [
            layer("a"), cel(0, art), slice_chunk("all", {0: (0, 0, 12, 8)}, (1, 2, 8, 2)),
            slice_chunk("button", {0: (5, 1, 6, 5)}, (2, 1, 3, 2))]))
        self.assertEqual({name: frame["nineSlice"] for name, frame in atlas.frames.items()},
                         {"ui": [1, 2, 3, 4], "ui/button": [2, 1, 1, 2]})
        self.assert_pixels(atlas.restore("ui/button"), art[1:6, 5:11])

    def test_split_slices_are_the_sprites_with_their_pivots_and_borders(self):
        art = noise(12, 8, 1)
        self.write("plain.ase", aseprite((12, 8), [layer("a"), cel(0, art)]))
        atlas = self.take("ui.ase", aseprite((12, 8), [
            layer("a"), cel(0, art), slice_chunk("key", {0: (-1, 0, 4, 3)}, pivot=(1, 2)),
            slice_chunk("button", {0: (5, 1, 6, 5)}, (2, 1, 3, 2))]), "plain.ase", "--split-slices")
        self.assertEqual(list(atlas.frames), ["plain", "ui/button", "ui/key"])
        self.assert_pixels(atlas.restore("ui/key"), on_canvas(art[:3, :3], 1, 0, 4, 3))
        self.assertEqual((atlas.frames["ui/key"]["anchor"], atlas.frames["ui/button"]["nineSlice"]),
                         ([1, 2], [2, 1, 1, 2]))

    def test_a_split_slice_follows_its_keys_and_has_the_tags(self):
        atlas = self.take("d.ase", strip(
            3, tags(("go", 0, 2)),
            slice_chunk("head", {0: (0, 0, 2, 2), 1: (0,) * 4, 2: (1, 2, 3, 2)}),
            durations=[10, 20, 30]), "--split-slices")
        self.assertEqual((atlas.clip_frames("d/head/go"), atlas.durations("d/head/go")),
                         (["d/head/0", "d/blank", "d/head/2"], [10, 20, 30]))
        self.assert_pixels(atlas.restore("d/head/2"), noise(4, 4, 2)[2:, 1:])

    def test_thirty_large_frames_take_several_pages_and_make_one_clip(self):
        frames = [[cel(0, solid(786, 935, (number, 0, 0, 255)))] for number in range(30)]
        frames[0].insert(0, layer("a"))
        atlas = self.take_warned("d.ase", aseprite((786, 935), *frames), ("warning A123", '"d"'),
                                 flags=["--effort", "fast"])
        self.assertLessEqual(np.max(atlas.page_sizes()), 4096)
        self.assertEqual({atlas.frames[name]["page"] for name in atlas.clip_frames("d")}, {0, 1})
        self.assertEqual([atlas.restore(name)[9, 9, 0] for name in atlas.clip_frames("d")],
                         list(range(30)))


class Faults(ImportTest):
    def test_what_cannot_come_along_is_named(self):
        atlas = self.take_warned(
            "d.ase", strip(2, user_data("note"), chunk(0x7777, b"?"),
                           tags(("a", 0, 0), ("a", 1, 1), ("far", 5, 6)), aspect=(2, 1)),
            ("I121", "pixel ratio of 2:1"), ("I121", 'user data of the layer "art"'),
            ("I121", "0x7777"), ("I124", '"a~2"'), ("I125", '"far"', "5 to 6"))
        self.assertEqual(list(atlas.clips), ["d/a", "d/a~2"])

    def test_damage_is_refused_with_its_place(self):
        too_few_pixels = cel(0, dot(RED)).replace(b"\1\0\1\0x", b"\xff\x7f\xff\x7fx")
        for chunks, cause in (
                ([layer("a", blend=40)], "blend mode 40"), ([cel(3, dot(RED))], "layer 3"),
                ([layer("a"), linked_cel(0, 5)], "frame 5"), ([layer("a", level=2)], "group"),
                ([layer("a"), too_few_pixels], "32767 x 32767"),
                ([tileset([dot(RED)], embedded=False), layer("a", kind=TILEMAP),
                  tilemap_cel(0, [[1]])], "not in this file")):
            faults = self.faults("d.ase", aseprite((4, 4), chunks))
            self.assert_faults(faults, ("error I120", "d.ase", cause))
            self.assertGreater(faults[0]["offset"], 128)
        self.assert_faults(self.faults("d.ase", strip(2)[:-1]), ("error I101", "d.ase"))
        self.assert_faults(self.faults("d.ase", aseprite((65535, 65535), [])), ("error F105",))


class Recipes(ImportTest):
    def setUp(self):
        super().setUp()
        self.write("hero.ase", strip(
            4, tags(("walk_n", 0, 1), ("walk_s", 2, 3), ("Tag 3", 1, 2, PINGPONG)),
            slice_chunk("hit", {0: (1, 1, 2, 2)}, pivot=(1, 1)), durations=[10, 20, 30, 40]))

    def pack_input(self, top=None, flags=(), **keys):
        return self.pack_recipe({"inputs": [{"path": "hero.ase", **keys}], **(top or {})}, *flags)

    def test_directions_are_joined(self):
        walk = self.pack_input().clips["hero/walk"]["directions"]
        self.assertEqual({side: [step["frame"] for step in steps] for side, steps in walk.items()},
                         {"n": ["hero/0", "hero/1"], "s": ["hero/2", "hero/3"]})

    def test_names_and_prefixes(self):
        for keys, before in (({"name": "you", "prefix": "p/"}, "p/you/"), ({"name": "."}, "")):
            atlas = self.pack_input({"require": {"clips": [before + "walk"]}}, **keys)
            self.assertEqual(atlas.clip_frames(before + "Tag 3"), [before + "1", before + "2"])

    def test_frames_are_renamed_and_dropped_with_their_clips(self):
        atlas = self.pack_input(names=[None, "b", "c"])
        self.assertEqual((list(atlas.frames), list(atlas.clips)), (["b", "c"], ["hero/Tag 3"]))
        self.assertEqual(atlas.clip_frames("hero/Tag 3"), ["b", "c"])

    def test_clips_are_refined_and_renamed(self):
        atlas = self.pack_input(clips={"walk": {"mode": "once"}, "wave": {"frames": "Tag 3"},
                                       "back": {"frames": "Tag 3", "reverse": True, "fps": 20},
                                       "own": {"frames": "3-2"}})
        self.assertEqual(list(atlas.clips), ["back", "own", "walk", "wave"])
        self.assertEqual(list(atlas.clips["walk"]["directions"]), ["n", "s"])
        self.assertEqual([self.playback(atlas, name)[:2] for name in ("walk", "wave", "back")],
                         [("once", False), ("pingpong", False), ("pingpong", True)])
        self.assertEqual([atlas.durations(name) for name in ("wave", "back", "own")],
                         [[20, 30], [50, 50], [40, 30]])

    def test_the_top_level_uses_whole_names(self):
        atlas = self.pack_input({"clips": {"hero/walk": {"repeat": 2},
                                           "wave": {"frames": "hero/Tag 3"}}})
        self.assertEqual(list(atlas.clips), ["hero/walk", "wave"])
        self.assertEqual(atlas.clips["hero/walk"]["repeat"], 2)

    def test_a_misspelt_tag_is_an_error(self):
        recipe = {"inputs": [{"path": "hero.ase", "clips": {"wolk": {"mode": "once"}}}]}
        self.assert_faults(self.faults("a.pack.json", recipe), ("A114", 'mean "hero/walk"?'))

    def test_geometry_is_scaled(self):
        atlas = self.pack_input(flags=["--scale", 2, "--filter", "nearest"])
        frame = atlas.frames["hero/1"]
        self.assertEqual((frame["anchor"], frame["boxes"]), ([4, 4], {"hit": [2, 2, 4, 4]}))
        self.assert_pixels(atlas.restore("hero/1"), noise(4, 4, 1).repeat(2, 0).repeat(2, 1))

    def test_two_files_of_one_name_are_an_error(self):
        self.write("other/hero.ase", strip(2))
        faults = self.diagnostics("pack", "hero.ase", "other/hero.ase", "-o", "out/a")
        self.assert_faults(faults, ("A121", '"hero/0"'), ("A121", '"hero/1"'))
