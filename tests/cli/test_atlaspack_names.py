"""Which numbered names make a clip, and the Unicode form of names."""

import unicodedata

from support import ToolTest


def decomposed(text):
    return unicodedata.normalize("NFD", text)


class GuessedClips(ToolTest):
    def warnings(self, *inputs):
        return self.diagnostics("pack", *inputs, "-o", "out/a", status=0)

    def test_sizes_are_no_animation_unless_a_recipe_names_them(self):
        self.write_sprites("icon_16", "icon_32", "icon_256", "up_n_16", "up_n_24", "up_s_16",
                           "up_s_24", "run_0", "run_8", "run_16", "hop_0008", "hop_0016", "fly_10",
                           "fly_20")
        for side in (20, 29):
            self.write_sprites(f"app{side}", width=side, height=side)
        self.assertEqual(list(self.pack("art", "--strict").clips), ["fly", "hop", "run"])
        atlas = self.pack_recipe({"inputs": ["art"], "require": {"clips": ["app"]},
                                  "clips": {"icon": {"fps": 5}, "u*": {"fps": 2}}})
        self.assertEqual(list(atlas.clips), ["app", "fly", "hop", "icon", "run"])

    def test_a_frame_that_misses_its_clip_by_case_is_named(self):
        self.write_sprites("шаг_1", "шаг_2", "Шаг_3", "a/A_1", "a/A_2", "a/a_1", "a/a_2")
        self.assert_faults(self.warnings("art"), ("A129", "art/Шаг_3.png", '"шаг_1"', "case"))
        self.assertEqual(self.warnings("art", "--no-clips"), [])

    def test_a_number_that_is_used_twice_is_named_unless_a_recipe_lists_the_frames(self):
        self.write_sprites("walk_1", "walk_01", "walk_2")
        self.assert_faults(self.warnings("art"), ("A129", '"walk_01" and "walk_1"', "number 1"))
        self.pack_recipe({"inputs": ["art"], "clips": {"walk": {"frames": "walk_?"}}}, "--strict")


class Accents(ToolTest):
    def test_names_are_composed_and_a_recipe_may_use_either_form(self):
        self.write_sprites(decomposed("épée_0"), "épée_1", decomposed("à/x"))
        for form in (str, decomposed):
            atlas = self.pack_recipe({
                "inputs": [{"path": "art", "exclude": form("à"),
                            "clips": {form("dégainé"): {"frames": form("épée_*")}}}],
                "frames": {form("épée_0"): {"anchor": [1, 2]}},
                "clips": {form("épée"): {"fps": 5}, form("dé*"): {"fps": 4}},
                "require": {"frames": [form("épée_1")], "clips": [form("épée")]}}, "--strict")
            self.assertEqual(list(atlas.frames), ["épée_0", "épée_1"])
            self.assertEqual({name: atlas.durations(name) for name in atlas.clips},
                             {"dégainé": [250, 250], "épée": [200, 200]})

    def test_two_forms_of_one_name_are_an_error(self):
        self.write_sprites("é", decomposed("é"))
        self.assert_faults(self.diagnostics("pack", "art", "-o", "out/a"), ("A121", '"é"'))
