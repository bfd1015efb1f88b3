"""Files that list rectangles on pages: other packers', and our own."""

import numpy as np

from sprite_files import ImportTest, box, packer_frame
from support import HERO_RECIPE, noise, on_canvas

PAGE = noise(16, 12, 1)
OTHER_PAGE = noise(8, 8, 2)
TRIMMED = on_canvas(PAGE[4:7, 3:5], 1, 2, 10, 10)


class PageTest(ImportTest):
    def setUp(self):
        super().setUp()
        self.write("page.png", PAGE)
        self.write("other.png", OTHER_PAGE)


def sheet(frames, image="page.png", **meta):
    return {"frames": frames, "meta": {"image": image, **meta}}


class TexturePacker(PageTest):
    def test_the_hash_and_the_array_restore_the_canvas(self):
        frame = packer_frame(3, 4, 2, 3, (1, 2), (10, 10))
        for frames in ({"a.png": frame}, [{"filename": "a.png", **frame}]):
            self.assert_pixels(self.take("s.json", sheet(frames)).restore("s/a"), TRIMMED)

    def test_a_frame_that_is_not_trimmed_is_its_rectangle(self):
        frame = {**packer_frame(3, 4, 2, 3, (3, 4), (16, 12)), "trimmed": False}
        self.assert_pixels(self.take("s.json", sheet({"a": frame})).restore("s/a"), PAGE[4:7, 3:5])

    def test_a_rotated_frame_was_stored_clockwise(self):
        atlas = self.take("s.json", sheet({"a": packer_frame(1, 2, 6, 4, rotated=True)}))
        self.assert_pixels(atlas.restore("s/a"), np.rot90(PAGE[2:8, 1:5]))

    def test_anchors_and_borders(self):
        frames = self.take("s.json", sheet({
            "a": packer_frame(0, 0, 9, 6, pivot={"x": 0.333333, "y": 1},
                              scale9Borders=box(1, 2, 5, 3)),
            "b": packer_frame(0, 0, 8, 8, pivot={"x": 0, "y": 0}, anchor={"x": 0.5, "y": 0.25},
                              borders={"left": 1, "top": 2, "right": 3, "bottom": 4})})).frames
        self.assertEqual([(each["anchor"], each["nineSlice"]) for each in frames.values()],
                         [([3, 6], [1, 2, 3, 1]), ([4, 2], [1, 2, 3, 4])])

    def test_a_polygon_leaves_out_its_neighbours(self):
        atlas = self.take("s.json", sheet({"a": packer_frame(
            2, 2, 4, 4, (1, 0), (5, 4), vertices=[[1, 0], [5, 0], [1, 4]], triangles=[[0, 1, 2]])}))
        inside = np.add.outer(range(4), range(4)) <= 3
        self.assert_pixels(atlas.restore("s/a")[:, 1:], PAGE[2:6, 2:6] * inside[..., None])

    def test_an_extension_stays_where_it_is_needed_or_asked_for(self):
        frames = {name: packer_frame(x, 0, 2, 2)
                  for x, name in enumerate(("a.png", "a.jpg", "b.png", "v1.2"))}
        self.assertEqual(list(self.take("s.json", sheet(frames)).frames),
                         ["s/a.jpg", "s/a.png", "s/b", "s/v1.2"])
        self.assertIn("s.json/b.png", self.take("s.json", sheet(frames), "--keep-extension").frames)

    def test_animations_reach_over_related_pages_and_other_clips_are_found_by_name(self):
        self.write("t.json", sheet({"w2.png": packer_frame(0, 0, 8, 8)}, "other.png",
                                   related_multi_packs=["s.json"]))
        first = sheet({f"{name}.png": packer_frame(x, 0, 2, 2)
                       for x, name in enumerate(("w1", "run_1", "run_2"))},
                      related_multi_packs=["t.json"])
        atlas = self.take("s.json", {**first, "animations": {"go": ["w2.png", "w1.png", "w2.png"]}},
                          "--fps", 20)
        self.assertEqual({name: atlas.clip_frames(name) for name in atlas.clips},
                         {"s/go": ["s/w2", "s/w1", "s/w2"], "s/run": ["s/run_1", "s/run_2"]})
        self.assertEqual(atlas.durations("s/go"), [50] * 3)
        self.assert_pixels(atlas.restore("s/w2"), OTHER_PAGE)

    def test_phasers_multiatlas_and_animations(self):
        self.write("s.anims.json", {"anims": [
            {"key": "go", "frameRate": 20, "repeat": 1, "yoyo": True,
             "frames": [{"frame": "a"}, {"frame": "b", "duration": 70}]}]})
        atlas = self.take("s.json", {"textures": [
            {"image": image, "frames": [{"filename": name, **packer_frame(0, 0, 8, 8)}]}
            for name, image in (("a", "page.png"), ("b", "other.png"))]})
        self.assert_pixels(atlas.restore("s/a"), PAGE[:8, :8])
        self.assert_pixels(atlas.restore("s/b"), OTHER_PAGE)
        self.assertEqual((atlas.durations("s/go"), self.playback(atlas, "s/go")),
                         ([50, 70], ("pingpong", False, 4)))

    def test_a_missing_page_gives_way_to_a_namesake(self):
        frames = {"a": packer_frame(0, 0, 8, 8)}
        for name, stated in (("other.json", "gone.png"), ("s.json", "C:\\art\\OTHER.png")):
            atlas = self.take_warned(name, sheet(frames, stated), ("warning I122", "other.png"))
            self.assert_pixels(atlas.restore(name[:-5] + "/a"), OTHER_PAGE)
        self.assert_faults(self.faults("s.json", sheet(frames, "gone.png")),
                           ("error F101", "s.json", "meta.image", '"gone.png"'))

    def test_every_fault_is_reported_at_its_place(self):
        self.assert_faults(self.faults("s.json", {**sheet({
            "a": packer_frame(15, 0, 2, 2), "b": {"frame": {"x": 0, "y": 0, "w": 1}},
            "c": packer_frame(0, 0, 4, 4, (1, 0), (4, 4))}, size={"w": 32, "h": 12}),
            "animations": {"go": ["d"]}}),
            ("error I123", "frames.a", "[15, 0, 2, 2]", "16 x 12"),
            ("error J102", "frames.b", '"h"'),
            ("warning A112", "32 x 12"), ("warning I121", '"c" loses 4 pixels'),
            ("warning I125", "animations.go", '"d"'))

    def test_the_pages_are_dependencies(self):
        self.take("s.json", sheet({"a": packer_frame(0, 0, 8, 8)}), "--depfile", "a.d")
        self.assertIn("page.png", (self.folder / "a.d").read_text())


def exported(names, **meta):
    return sheet({name: packer_frame(4 * i, 0, 4, 4, duration=10 * (i + 1))
                  for i, name in enumerate(names)}, app="https://www.aseprite.org/", **meta)


def tag(name, first, last, **more):
    return {"name": name, "from": first, "to": last, "direction": "forward", **more}


class AsepriteJson(PageTest):
    def test_tags_count_frames_in_the_order_of_the_file(self):
        atlas = self.take("s.json", exported(
            ["z", "b", "a"], frameTags=[tag("go", 1, 2, direction="pingpong_reverse", repeat="3")],
            layers=[{"name": "art", "cels": [{"frame": 2, "data": "step"}]}],
            slices=[{"name": "hit", "keys": [
                {"frame": 1, "bounds": box(1, 1, 2, 2), "pivot": {"x": 1, "y": 2}}]}]))
        self.assertEqual((atlas.clip_frames("s/go"), atlas.durations("s/go")),
                         (["s/b", "s/a"], [20, 30]))
        self.assertEqual(self.playback(atlas, "s/go"), ("pingpong", True, 3))
        self.assertEqual(self.markers(atlas, "s/go"), [("step", 1)])
        self.assertEqual((atlas.frames["s/a"]["boxes"], atlas.frames["s/a"]["anchor"]),
                         ({"hit": [1, 1, 2, 2]}, [2, 3]))
        self.assertNotIn("boxes", atlas.frames["s/z"])

    def test_inner_padding_is_not_part_of_the_picture(self):
        frame = {**packer_frame(0, 0, 2, 3, (1, 2), (10, 10), duration=50),
                 "frame": box(2, 3, 4, 5)}
        self.assert_pixels(self.take("s.json", sheet({"a": frame}, frameTags=[])).restore("s/a"),
                           TRIMMED)

    def test_split_layers_each_get_the_tags(self):
        atlas = self.take("s.json", exported(
            [f"h ({part}) {i}.aseprite" for part in ("body", "arm") for i in (0, 1)],
            frameTags=[tag("go", 0, 1)]))
        self.assertEqual({name: atlas.durations(name) for name in atlas.clips},
                         {"s/body/go": [10, 20], "s/arm/go": [30, 40]})

    def test_split_tags_keep_their_frames(self):
        atlas = self.take("s.json", exported(
            [f"h #{name} {i}.ase" for name in "ab" for i in (0, 1)],
            frameTags=[tag("a", 3, 4), tag("b", 8, 9, direction="reverse")]))
        self.assertEqual((atlas.durations("s/b"), self.playback(atlas, "s/b")),
                         ([30, 40], ("loop", True, 0)))

    def test_skipped_frames_do_not_shift_the_tags(self):
        atlas = self.take_warned("s.json", exported(
            [f"h {i}.aseprite" for i in (0, 2, 3)], frameTags=[tag("a", 0, 1), tag("b", 2, 3)]),
            ("warning I125", '"a"', "frameTags[0]"))
        self.assertEqual(atlas.clip_frames("s/b"), ["s/h 2", "s/h 3"])

    def test_a_key_may_stand_twice(self):
        entry = '"go": {"frame": {"x": %d, "y": 0, "w": 4, "h": 4}, "duration": 5}'
        text = '{"frames": {%s, %s}, "meta": {"frameTags": []}}' % (entry % 0, entry % 4)
        atlas = self.take_warned("page.json", text, ("warning I124", '"go~2"'))
        self.assertEqual(atlas.clip_frames("page"), ["page/go", "page/go~2"])


class Libgdx(PageTest):
    OLD = ("\npage.png\nsize: 16,12\nformat: RGBA8888\nfilter: Nearest,Nearest\nrepeat: none\n"
           "é\n  rotate: false\n  xy: 3, 4\n  size: 2, 3\n  orig: 10, 10\n  offset: 1, 5\n"
           "  index: -1\n")

    def test_both_styles_restore_the_canvas_however_they_are_saved(self):
        new = "page.png\né\nbounds:3,4,2,3\noffsets:1,5,10,10"
        for content in (self.OLD, new, self.OLD.replace("\n", "\r\n").encode("utf-8-sig"),
                        new.encode("utf-16")):
            self.assert_pixels(self.take("s.atlas", content).restore("s/é"), TRIMMED)

    def test_a_code_page_is_not_guessed(self):
        content = "page.png\nгерой\nbounds:3,4,2,3".encode("cp1251")
        self.assert_faults(self.faults("s.atlas", content), ("error F120", "s.atlas 2", "as UTF-8"))

    def test_a_rotated_region_was_stored_anticlockwise(self):
        for angle, turns in (("true", 1), ("90", 1), ("180", 2), ("270", 3)):
            atlas = self.take("s.atlas", f"page.png\na\nbounds:1,2,6,4\nrotate:{angle}\n")
            self.assert_pixels(np.rot90(atlas.restore("s/a"), turns),
                               PAGE[2:8, 1:5] if turns % 2 else PAGE[2:6, 1:7])

    def test_indices_order_a_clip_over_pages(self):
        atlas = self.take("s.atlas", "page.png\ngo\nbounds:0,0,2,2\nindex:10\n\n"
                                     "other.png\ngo\nbounds:0,0,8,8\nindex:2\n")
        self.assertEqual(atlas.clip_frames("s/go"), ["s/go_2", "s/go_10"])
        self.assert_pixels(atlas.restore("s/go_2"), OTHER_PAGE)

    def test_a_nine_patch(self):
        frame = self.take("s.atlas", "page.png\na\nbounds:0,0,12,10\nsplit:1,2,3,4\n"
                                     "pad:2,3,-1,-1\n").frames["s/a"]
        self.assertEqual((frame["nineSlice"], frame["boxes"]),
                         ([1, 3, 2, 4], {"content": [2, 3, 7, 3]}))

    def test_premultiplied_pages(self):
        self.write("page.png", np.uint8([[[51, 0, 17, 51]]]))
        atlas = self.take("s.atlas", "page.png\npma:true\na\nbounds:0,0,1,1\n")
        self.assert_pixels(atlas.restore("s/a"), [[[255, 0, 85, 51]]])

    def test_faults_name_their_lines(self):
        self.assert_faults(
            self.faults("s.atlas", "page.png\na\nbounds:0,0,x,2\nb\nindex:1\n"
                                   "c\nbounds:0,0,1,1\nrotate:45\norigin:1,1\n"),
            ("error I120", "s.atlas 3", '"0,0,x,2"'), ("error I120", "s.atlas 4", '"b"'),
            ("error I120", "s.atlas 8", '"45"'), ("warning I121", "s.atlas 9", '"origin"'))


def starling(*attributes):
    return ('<?xml version="1.0"?>\n<TextureAtlas imagePath="page.png">\n'
            + "".join(f"<SubTexture {each}/>\n" for each in attributes) + "</TextureAtlas>")


class Starling(PageTest):
    def test_trimmed_rotated_and_flipped_frames(self):
        atlas = self.take("s.xml", starling(
            'name="a&amp;b.png" x="3" y="4.0" width="2" height="3" frameX="-1" frameY="-2" '
            'frameWidth="10" frameHeight="10"',
            'name="turned" x="1" y="2" width="4" height="6" rotated="true"',
            'name="flipped" x="0" y="0" width="4" height="2" flipX="true"',
            'name="none" x="0" y="0" width="0" height="0" frameWidth="3" frameHeight="2"'))
        self.assert_pixels(atlas.restore("s/a&b"), TRIMMED)
        self.assert_pixels(atlas.restore("s/turned"), np.rot90(PAGE[2:8, 1:5]))
        self.assert_pixels(atlas.restore("s/flipped"), PAGE[:2, 3::-1])
        self.assert_pixels(atlas.restore("s/none"), np.zeros((2, 3, 4)))

    def test_sparrow_v1_has_short_names_for_the_sides(self):
        atlas = self.take("s.xml", starling('name="a" x="3" y="4" w="2" h="3"'))
        self.assert_pixels(atlas.restore("s/a"), PAGE[4:7, 3:5])

    def test_a_pivot_spreads_over_its_clip(self):
        atlas = self.take("s.xml", starling(
            'name="run0000" width="4" height="4" pivotX="1.5" pivotY="3"',
            'name="run0001" x="4" width="4" height="4"', 'name="sit" width="2" height="2"'))
        self.assertEqual([frame.get("anchor") for frame in atlas.frames.values()],
                         [[1.5, 3], [1.5, 3], None])
        self.assertEqual(atlas.clip_frames("s/run"), ["s/run0000", "s/run0001"])

    def test_faults_name_their_lines(self):
        self.assert_faults(self.faults("s.xml", starling(
            'name="a" width="wide" height="1"', 'name="b" width="17" height="1"')),
            ("error", "s.xml 3", '"wide"'), ("error I123", "s.xml 4"))


class OwnExports(ImportTest):
    def test_each_gives_back_its_frames_and_clips(self):
        art = self.write_sprites("walk_0", "walk_1", "panel", width=8, height=8)
        for name, twin in (("turn_0", "walk_1"), ("turn_1", "walk_0")):
            art[name] = art[twin]
            self.write(f"art/{name}.png", art[name])
        recipe = {"inputs": ["art"], "scale": 2, "filter": "nearest",
                  "frames": {"panel": {"nineSlice": [1, 2, 3, 2]}}}
        for export, file in (("json-hash", "a.hash.json"), ("json-array", "a.array.json"),
                             ("pixi", "a.pixi.json"), ("phaser", "a.phaser.json"),
                             ("libgdx", "a.atlas"), ("libgdx-legacy", "a.atlas")):
            with self.subTest(export):
                packed = self.pack_recipe(recipe, "--export", export)
                back = self.pack(self.write("b.pack.json", {
                    "inputs": [{"path": f"out/{file}", "name": "."}]}), output="back/a")
                self.assertEqual(set(back.clips), {"turn", "walk"})
                for clip in back.clips:
                    self.assert_pixels([back.restore(name) for name in back.clip_frames(clip)],
                                       [packed.restore(f"{clip}_{i}") for i in range(2)])
                self.assertEqual(back.frames["panel"]["nineSlice"], [2, 4, 6, 4])

    def test_equal_frames_of_a_libgdx_export_form_no_further_clip(self):
        for number in range(4):
            self.write(f"art/f{number}.png", noise(4, 4, number % 2))
        self.pack_recipe({"inputs": ["art"], "export": "libgdx", "findClips": False, "clips": {
            "idle": {"frames": ["f0", "f1"]}, "walk": {"frames": ["f2", "f3"]}}})
        back = self.pack("out/a.atlas", output="back/a")
        self.assertEqual({name: back.clip_frames(name) for name in back.clips},
                         {"a/idle": ["a/f0", "a/f1"], "a/walk": ["a/f2", "a/f3"]})


class OwnAtlas(ImportTest):
    def test_repacking_keeps_everything(self):
        plain = self.pack(HERO_RECIPE, output="plain/a")
        self.pack(HERO_RECIPE, "--rotate", "--mirror", "--max-size", 128, output="first/hero")
        self.pack_recipe({"inputs": [{"path": "first/hero.atlas.json", "name": "."}],
                          "machine": str(HERO_RECIPE.with_name("player.machine.json"))})
        self.assertTrue(plain.clips)
        self.assertEqual(self.snapshot("out"), self.snapshot("plain"))

    def test_two_are_merged_under_their_names(self):
        sprites = self.write_sprites("walk_1", "walk_2")
        for name in "ab":
            self.pack("art", output=f"in/{name}")
        atlas = self.pack("in/a.atlas.json", "in/b.atlas.json")
        self.assertEqual(atlas.clip_frames("b/walk"), ["b/walk_1", "b/walk_2"])
        self.assert_pixels(atlas.restore("a/walk_2"), sprites["walk_2"])
        self.assertEqual(atlas.place("a/walk_1"), atlas.place("b/walk_1"))

    def test_it_is_not_overwritten_and_a_changed_page_is_refused(self):
        self.write_sprites("a")
        self.pack("art")
        faults = self.diagnostics("pack", "out/a.atlas.json", "-o", "out/a")
        self.assertEqual({fault["code"] for fault in faults}, {"F109"})
        self.write("out/a-0.png", noise(4, 4, 9))
        self.assert_faults(self.diagnostics("pack", "out/a.atlas.json", "-o", "b"), ("F108",))
