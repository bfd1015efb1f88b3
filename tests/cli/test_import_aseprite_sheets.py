"""Aseprite's JSON, for each way in which Export Sprite Sheet can choose and name its frames."""

import itertools
import json

from sprite_files import ImportTest, box, packer_frame
from support import solid

APART = [("idle", 1, 2), ("run", 3, 5), ("run 2", 7, 10)]
NESTED = [("all", 0, 4), ("draw", 0, 2), ("hold", 1, 2)]
DEFAULT = "{title}{in_brackets}{after_hash} {frame}.aseprite"


def export(tags, pattern, split=None, empty=(), layers=("",), titles=("hero",), version="1.3.15"):
    """A document's frame N lasts 100 + N ms, has a box N px wide and the user data `at N`.
    `split` lists the tags that are exported one by one."""
    length = max(last for _, _, last in tags) + 1
    entries = []
    for title, own, layer in itertools.product(titles, split or [None], layers):
        numbers = range(own[1], own[2] + 1) if own else range(length)
        for position, number in enumerate(numbers):
            inner = own or min((tag for tag in tags if tag[1] <= number <= tag[2]),
                               key=lambda tag: tag[2] - tag[1], default=None)
            in_tag = number - inner[1] if inner else position
            name = pattern.format(
                title=title, layer=layer, tag=inner[0] if inner else "", frame=position,
                frame1=position + 1, tagframe=in_tag, tagframe1=in_tag + 1,
                in_brackets=layer and f" ({layer})", after_hash=f" #{own[0]}" if own else "")
            if number not in empty:
                entries.append({"filename": name, **packer_frame(0, 0, 1, 1),
                                "duration": 100 + number})
    cels = [{"frame": number, "data": f"at {number}"} for number in range(length)]
    return {"frames": entries, "meta": {
        "app": "https://www.aseprite.org/", "version": version, "image": "page.png",
        "frameTags": [{"name": name, "from": first, "to": last}
                      for _ in titles for name, first, last in tags],
        "layers": [{"name": name or "art", "cels": cels} for name in layers],
        "slices": [{"name": "hit", "keys": [{"frame": number, "bounds": box(0, 0, number + 1, 1)}
                                            for number in range(length)]}]}}


class Sheets(ImportTest):
    def setUp(self):
        super().setUp()
        self.write("page.png", solid(1, 1))

    def assert_clips(self, sheet, tags, empty=(), layers=("",)):
        atlas = self.pack(self.write("s.json", sheet).name, "--no-clips")
        expected = {"/".join(filter(None, ("s", layer, name))):
                    [number for number in range(first, last + 1) if number not in empty]
                    for layer in layers for name, first, last in tags}
        self.assertEqual({name: [ms - 100 for ms in atlas.durations(name)] for name in atlas.clips},
                         expected)
        for name, numbers in expected.items():
            self.assertEqual([atlas.frames[frame]["boxes"]["hit"][2] - 1
                              for frame in atlas.clip_frames(name)], numbers)
            self.assertLessEqual({(f"at {number}", at) for at, number in enumerate(numbers)},
                                 set(self.markers(atlas, name)))

    def test_whole_and_split_sheets_under_usual_patterns(self):
        patterns = (DEFAULT, "{tag}_{tagframe}", "{title}-{tag}-{tagframe1:03}", "{tag}:{frame}",
                    "{frame}", "{title}_{frame1}.png", "{tagframe}.{tag}")
        for tags, pattern, is_split, empty in itertools.product(
                (APART, NESTED), patterns, (False, True), ((), (4,), (1, 8))):
            if tags is NESTED and (empty == (4,) or empty and not is_split):
                continue
            with self.subTest(tags=tags, pattern=pattern, is_split=is_split, empty=empty):
                self.assert_clips(export(tags, pattern, is_split and tags, empty), tags, empty)

    def test_numbered_frames_may_be_in_any_order(self):
        for pattern, split in ((DEFAULT, None), (DEFAULT, APART), ("{tag}_{tagframe}", APART),
                               ("{title}_{frame1}", None)):
            sheet = export(APART, pattern, split)
            sheet["frames"].reverse()
            self.assert_clips(sheet, APART)

    def test_split_layers(self):
        layers = ("Layer 1", "arm")
        for pattern, split in itertools.product(
                (DEFAULT, "{layer}/{tag}/{tagframe}", "{frame} {layer}"), (None, APART)):
            with self.subTest(pattern=pattern, split=split):
                self.assert_clips(export(APART, pattern, split, (4,), layers), APART, (4,), layers)

    def test_one_tag_is_known_by_its_name_or_its_length(self):
        for pattern, tag in itertools.product((DEFAULT, "{title} {frame}.ase", "{tag}"), APART):
            with self.subTest(pattern=pattern, tag=tag):
                self.assert_clips(export(APART, pattern, [tag]), [tag])

    def test_empty_frames_at_the_end(self):
        self.assert_clips(export(APART, DEFAULT, empty=(9, 10)), APART, (9, 10))

    def test_a_title_that_is_also_a_tag_and_numbers_that_start_again(self):
        self.assert_clips(export(APART, "run_{frame}"), APART)
        sheet = export([("go", 0, 3), ("stop", 4, 4)], "{frame}")
        for entry, name in zip(sheet["frames"], ("go_l_0", "go_l_1", "go_r_0", "go_r_1", "stop")):
            entry["filename"] = name
        self.assert_clips(sheet, [("go", 0, 3), ("stop", 4, 4)])

    def test_old_versions_left_skipped_frames_out_of_the_tags(self):
        sheet = export(APART, DEFAULT, empty=(0, 4), version="1.2.25-x64")
        for tag, (first, last) in zip(sheet["meta"]["frameTags"], ((0, 1), (2, 3), (5, 8))):
            tag.update({"from": first, "to": last})
        self.assert_clips(sheet, APART, (0, 4))

    def test_user_data_may_have_raw_line_breaks_but_a_recipe_may_not(self):
        sheet = export([("go", 0, 1)], DEFAULT)
        sheet["meta"]["frameTags"][0]["data"] = 'a "b"\n\tc\\'
        text = json.dumps(sheet, indent=1).replace("\\n\\t", "\n\t")
        self.assertIn(('a "b"\n\tc\\', 0), self.markers(self.take("s.json", text), "s/go"))
        line = text[:text.index('"hit"')].count("\n") + 1
        self.assert_faults(self.faults("s.json", text.replace('"hit"', "7")), (f"s.json {line}",))
        self.assert_faults(self.faults("r.json", '{"inputs": ["a\nb"]}'), ("J101", "quotes"))

    def test_a_sheet_that_fits_two_readings_is_refused(self):
        twins = [("idle", 0, 1), ("run", 2, 3)]
        for sheet in (export(twins, "{title} {frame}.ase", twins[1:]),
                      export(NESTED, "{tag}_{tagframe}", empty=(1,)),
                      export(twins[:1], "{tag}_{tagframe}", empty=(0,)),
                      export(APART, "{tag}", APART[1:2], empty=(4,)),
                      export(APART, "{tag}", APART, empty=(4,)),
                      export(APART, "{title}", empty=(4,))):
            self.assert_faults([fault for fault in self.faults("s.json", sheet)
                                if fault["severity"] == "error"], ("I129", "s.json", "frameTags"))

    def test_joined_documents_never_get_each_others_tags_or_boxes(self):
        for pattern in (DEFAULT, "{title}_{frame}"):
            sheet = export([("go", 0, 1)], pattern, titles=("a", "b"))
            atlas = self.take_warned("s.json", sheet, ("I125", "[0]"), ("I125", "[1]"),
                                     ("I121", "slices"))
            self.assertEqual(list(atlas.clips), ["s/a", "s/b"])
            self.assertNotIn("boxes", json.dumps(atlas.frames))
