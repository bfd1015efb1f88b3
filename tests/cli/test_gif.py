"""assetview's GIFs, played by Pillow and held against the art that was packed."""

import unittest

import numpy as np
from PIL import Image, ImageSequence

from support import ToolTest, noise, on_canvas, solid, visible


def few_colors(width, height, count, seed):
    return noise(count, 1, seed)[0][np.random.RandomState(seed).randint(0, count, (height, width))]


ART = [on_canvas(noise(4, 3 + number, number), 2 * number, 1, 8, 8) for number in range(3)]


class GifTest(ToolTest):
    def draw(self, frames, *flags, status=0, **clip):
        names = [str(number) for number in range(len(frames))]
        for name, pixels in zip(names, frames):
            self.write(f"art/{name}.png", pixels)
        clip = {"frames": names, "durationMs": 100, **clip}
        self.pack(self.write("a.pack.json", {"inputs": ["art"], "clips": {"c": clip}}),
                  "--no-clips")
        return self.run_tool("assetview", "clip", "out/a.atlas.json", "c", "-o", "c.gif", *flags,
                             status=status)

    def played(self, read):
        with Image.open(self.folder / "c.gif") as gif:
            return [read(frame) for frame in ImageSequence.Iterator(gif)]

    def pictures(self):
        return self.played(lambda frame: visible(np.array(frame.convert("RGBA"))))

    def delays_ms(self):
        return self.played(lambda frame: frame.info["duration"])

    def test_a_moving_sprite_leaves_no_trail(self):
        frames = [solid(8, 8), *ART, ART[2], solid(8, 8, (0, 0, 0, 0)), solid(8, 8, (0, 0, 0, 255))]
        self.draw(frames)
        self.assert_pixels(self.pictures(), frames)

    def test_palettes_of_every_size_come_back_exactly(self):
        # So many pixels fill the table of LZW codes several times over.
        frames = [few_colors(200, 150, count, count) for count in (1, 2, 3, 4, 15, 16, 100, 255)]
        self.draw(frames)
        self.assert_pixels(self.pictures(), frames)

    def test_a_frame_holds_only_what_changed(self):
        ground = few_colors(40, 30, 200, 1)
        patched = ground.copy()
        patched[5:12, 20:30] = noise(10, 7, 2)
        self.draw([ground, patched])
        self.assertEqual(self.played(lambda frame: frame.dispose_extent),
                         [(0, 0, 40, 30), (20, 5, 30, 12)])
        self.assert_pixels(self.pictures(), [ground, patched])

    def test_many_colors_are_reduced_as_well_as_pillow_does(self):
        ramp = solid(64, 64)
        ramp[..., 1], ramp[..., 2] = np.mgrid[0:256:4, 0:256:4]
        self.draw([ramp])
        peer = np.array(Image.fromarray(ramp[..., :3]).quantize(255).convert("RGBA"))
        ours, theirs = (np.mean((got.astype(int) - ramp) ** 2) for got in (*self.pictures(), peer))
        self.assertLessEqual(ours, theirs)

    def test_alpha_is_cut_at_128(self):
        self.draw([np.hstack([solid(1, 1, (255, 0, 0, alpha)) for alpha in (127, 128)])])
        self.assert_pixels(self.pictures(), [[[(0, 0, 0, 0), (255, 0, 0, 255)]]])

    def test_rounded_delays_add_up_to_the_clip(self):
        self.draw(ART * 2, durationMs=33.333)
        self.assertEqual(self.delays_ms(), [30, 40, 30, 30, 40, 30])

    def test_a_frame_too_short_for_players_gives_its_time_to_the_next(self):
        self.draw(ART, durationMs=[50, 10, 40])
        self.assertEqual(self.delays_ms(), [50, 50])
        self.assert_pixels(self.pictures(), [ART[0], ART[2]])
        self.draw(ART, durationMs=1)
        self.assertEqual(self.delays_ms(), [20])

    def test_a_delay_beyond_the_field_is_shared_out(self):
        self.draw(ART[:2], durationMs=[1_000_000, 50])
        self.assertEqual(self.delays_ms(), [500_000, 500_000, 50])
        self.assert_pixels(self.pictures(), [ART[0], ART[0], ART[1]])

    def test_the_loop_count_is_of_the_plays_after_the_first(self):
        for flags, clip, loop in [([], {}, 0), ([], {"mode": "once"}, None), ([], {"repeat": 4}, 3),
                                  (["--loop"], {"mode": "once"}, 0)]:
            with self.subTest(flags=flags, clip=clip):
                self.draw(ART, *flags, **clip)
                self.assertEqual(self.played(lambda frame: frame.info.get("loop"))[0], loop)

    def test_a_side_beyond_the_format_is_refused(self):
        done = self.draw([solid(1024, 1)], "--zoom", 64, status=1)
        self.assert_mentions(done.stderr, "c.gif", "65536", "65535")
        self.assertFalse((self.folder / "c.gif").exists())


if __name__ == "__main__":
    unittest.main()
