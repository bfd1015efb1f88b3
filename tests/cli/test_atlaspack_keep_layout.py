"""--keep-layout moves nothing that it need not, and breaks no rule for it."""

import random
import shutil

from support import Atlas, noise, visible
from test_atlaspack_properties import SEEDS, LayoutTest, random_settings, random_sprites


def places(atlas):
    return {name: atlas.place(name) for name in atlas.frames}


class KeepLayout(LayoutTest):
    def write_all(self, sprites):
        shutil.rmtree(self.folder / "art", ignore_errors=True)
        for name, pixels in sprites.items():
            self.write(f"art/{name}.png", pixels)

    def assert_sound(self, atlas, sprites, settings):
        self.assertCountEqual(atlas.frames, sprites)
        for name, pixels in sprites.items():
            self.assert_pixels(visible(atlas.restore(name)), visible(pixels))
            self.assertTrue(settings["rotate"] or "rotated" not in atlas.frames[name])
        self.check_layout(atlas, settings, may_be_empty=True)

    def test_random_edits_move_no_other_sprite_and_new_settings_are_obeyed(self):
        for seed in range(SEEDS // 2):
            pick, sprites = random.Random(seed), random_sprites(seed)
            settings = {**random_settings(seed), "layout": "tight", "effort": "fast"}
            recipe = {"inputs": ["art"], "keepLayout": True}
            with self.subTest(seed=seed, **settings):
                shutil.rmtree(self.folder / "out", ignore_errors=True)
                self.write_all(sprites)
                before = places(self.pack_recipe({**recipe, **settings}))
                edited = pick.sample(sorted(sprites), len(sprites) // 3)
                for number, name in enumerate(edited):
                    if number % 2:
                        del sprites[name]
                    else:
                        sprites[name] = noise(pick.randint(1, 24), pick.randint(1, 24), number)
                for number in range(pick.randint(1, 12)):
                    sprites[f"{pick.choice('abz')}_{100 + number}"] = noise(
                        pick.randint(1, 30), pick.randint(1, 30), 100 + number)
                self.write_all(sprites)
                atlas = self.pack("a.pack.json")
                self.assert_sound(atlas, sprites, settings)
                for name in set(before) - set(edited):
                    self.assertEqual(atlas.place(name), before[name], name)
                self.assertIn("unchanged", self.run_tool("atlaspack", "pack", "a.pack.json", "-o",
                                                         "out/a").stdout)
                others = {**random_settings(seed + 1), "layout": "tight", "effort": "fast"}
                self.assert_sound(self.pack_recipe({**recipe, **others}), sprites, others)

    def test_a_new_sprite_takes_a_gap_and_adds_one_line(self):
        self.write_sprites(*"abcdefghi", width=10, height=10)
        first = self.pack("art", "--keep-layout")
        self.assertEqual(first.manifest, self.pack("art", output="plain/a").manifest)
        (self.folder / "art/e.png").unlink()
        self.write_sprites("A", width=9, height=9)
        second = self.pack("art", "--keep-layout")
        self.assertEqual(second.page_sizes(), first.page_sizes())
        self.assertEqual(second.place("A")[:3], first.place("e")[:3])
        self.assertEqual({**second.frames, "A": 0, "e": 0}, {**first.frames, "A": 0, "e": 0})

    def test_of_two_that_were_merged_the_unchanged_one_stays(self):
        for changed, kept in ("ab", "ba"):
            self.write_all({"a": noise(5, 5, 1), "b": noise(5, 5, 1)})
            before = self.pack("art").place(kept)
            self.write(f"art/{changed}.png", noise(5, 5, 2))
            self.assertEqual(self.pack("art", "--keep-layout").place(kept), before)
            self.write(f"art/{changed}.png", noise(5, 5, 1))
            self.assertEqual(self.pack("art", "--keep-layout").place(kept), before)

    def test_a_new_frame_joins_its_clip_and_pages_keep_their_numbers(self):
        self.write_sprites(*(f"{clip}_{n}" for clip in "abc" for n in "012"), width=30, height=30)
        flags = ("art", "--max-size", 64, "--export", "pixi", "--keep-layout", "--strict")
        before = places(self.pack(*flags))
        first, middle, _ = sorted("abc", key=lambda clip: before[f"{clip}_0"])
        self.write_sprites(f"{middle}_3", width=30, height=30)
        for file in self.folder.glob(f"art/{first}_*"):
            file.unlink()
        atlas = self.pack(*flags)
        after = places(atlas)
        self.assertEqual(after.pop(f"{middle}_3")[0], 1)
        self.assertLess(after.items(), before.items())
        self.assertEqual(atlas.page_sizes(), [(1, 1), (62, 62), (62, 62)])

    def test_every_size_keeps_its_layout(self):
        self.write_all(random_sprites(5))
        layouts = []
        for name in ("A", "B"):
            self.write(f"art/{name}.png", noise(31, 17, ord(name)))
            self.pack("art", "--scale", "1,0.75", "--extrude", 1, "--keep-layout")
            layouts.append([places(Atlas(self.folder / f"out/{stem}.atlas.json"))
                            for stem in ("a", "a@0.75x")])
        for before, after in zip(*layouts):
            self.assertLess(before.items(), after.items())

    def test_a_damaged_manifest_is_named_and_a_grid_is_refused(self):
        self.write_sprites("a")
        self.pack("art")
        self.write("out/a.atlas.json", "<<<<<<< HEAD\n")
        command = ("pack", "art", "-o", "out/a", "--keep-layout")
        self.assert_faults(self.diagnostics(*command, status=0), ("X107", "out/a.atlas.json"),
                           ("F114", "a.atlas.json.bak"))
        self.assert_faults(self.diagnostics(*command, "--layout", "grid", status=2),
                           ("U101", "grid"))

    def test_the_previous_atlas_is_no_dependency_of_its_own_step(self):
        self.write_sprites("a")
        self.pack("art")
        self.pack("art", "--keep-layout", "--depfile", "a.d", "--stamp", "a.stamp")
        self.assertNotIn("out/", (self.folder / "a.d").read_text())
