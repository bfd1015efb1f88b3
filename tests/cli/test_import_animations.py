"""GIF, APNG, WebP, Flare and BAM."""

import io
import struct

import numpy as np
from PIL import Image, ImageSequence

from image_files import BLUE, CLEAR, GREEN, RED, animation, gif, gif_frame
from sprite_files import ImportTest
from support import noise, on_canvas, solid, visible


class Gif(ImportTest):
    def test_noise_that_fills_the_code_table_comes_back(self):
        random = np.random.RandomState(1)
        frames = [Image.fromarray(random.randint(0, count, (150, 130), np.uint8), "P")
                  for count in (256, 2, 7)]
        for frame in frames:
            frame.putpalette(random.bytes(768))
        content = animation("GIF", frames, duration=[20, 70, 1000], loop=0)
        atlas = self.take("a.gif", content)
        self.assertEqual((atlas.durations("a"), self.playback(atlas, "a")),
                         ([20, 70, 1000], ("loop", False, 0)))
        for number, frame in enumerate(ImageSequence.Iterator(Image.open(io.BytesIO(content)))):
            self.assert_pixels(atlas.restore(f"a/{number}"), np.array(frame.convert("RGBA")))

    def test_disposals(self):
        atlas = self.take("a.gif", gif((3, 1), gif_frame(0, [[0, 0]], 1), gif_frame(1, [[1, 1]], 3),
                                       gif_frame(0, [[2]], 2), gif_frame(1, [[3, 2, 2]], 1)))
        self.assert_pixels([atlas.restore(name)[0] for name in atlas.clip_frames("a")],
                           [[RED, RED, CLEAR], [RED, GREEN, GREEN], [BLUE, RED, CLEAR],
                            [CLEAR, RED, BLUE]])

    def test_interlacing_and_unstated_times(self):
        stored = [[0], [1], [2], [2], [0], [1], [0], [1]]
        atlas = self.take("a.gif", gif((1, 8), gif_frame(0, stored, 1, 0, interlaced=True),
                                       gif_frame(0, [[2]], 1, 1)), "--fps", 25)
        self.assert_pixels(atlas.restore("a/0")[:, 0],
                           [RED, RED, BLUE, GREEN, GREEN, RED, BLUE, GREEN])
        self.assertEqual((atlas.durations("a"), atlas.clips["a"]["mode"]), ([40, 40], "once"))

    def test_a_count_of_loops_is_of_the_repeats(self):
        content = animation("GIF", [solid(2, 2), solid(2, 2, BLUE)], loop=2)
        self.assertEqual(self.playback(self.take("a.gif", content), "a"), ("loop", False, 3))

    def test_a_cut_file_is_refused_or_warned_of(self):
        content = gif((1, 1), gif_frame(0, [[0]], 1), gif_frame(0, [[1]], 1))
        self.assert_faults(self.faults("a.gif", content[:-3]), ("error I101", "a.gif"))
        self.take_warned("a.gif", content[:-1], ("warning I101", "2 frames"))

    def test_a_recipe_names_its_one_clip_and_a_grid_does_not_cut_it(self):
        content = gif((1, 1), gif_frame(0, [[0]], 1), gif_frame(0, [[1]], 1))
        self.take_warned("a.gif", content, ("warning A124", "grid"), flags=["--grid", "1x1"])
        atlas = self.pack_recipe({"inputs": [{"path": "a.gif", "clips": {"spin": {"repeat": 2}}}]})
        self.assertEqual((list(atlas.clips), atlas.durations("spin")), (["spin"], [50, 50]))


class Apng(ImportTest):
    def test_patches_and_disposals(self):
        frames = [on_canvas(noise(4, 3, seed) // np.uint8([1, 1, 1, 2]), 2 * seed, seed, 12, 8)
                  for seed in range(4)]
        for disposal in (0, 1, 2):
            atlas = self.take("a.png", animation("PNG", frames, disposal=[0, disposal] * 2,
                                                 duration=[10, 20, 30, 45], loop=3))
            self.assert_pixels([atlas.restore(name) for name in atlas.clip_frames("a")],
                               visible(np.array(frames)))
        self.assertEqual((atlas.durations("a"), self.playback(atlas, "a")),
                         ([10, 20, 30, 45], ("loop", False, 3)))

    def test_blending_and_a_default_image_that_is_no_frame(self):
        below, above = solid(2, 2, (200, 0, 0, 128)), solid(2, 2, (0, 100, 0, 128))
        atlas = self.take("a.png", animation("PNG", [solid(2, 2, BLUE), below, above], blend=1,
                                             default_image=True))
        self.assertEqual(list(atlas.frames), ["a/0", "a/1"])
        self.assert_pixels(atlas.restore("a/0"), below)
        self.assert_pixels(atlas.restore("a/1"),
                           np.array(Image.alpha_composite(*map(Image.fromarray, (below, above)))))

    def test_a_damaged_frame_is_refused(self):
        content = bytearray(animation("PNG", [noise(4, 4, 1), noise(4, 4, 2)]))
        content[-20] ^= 1
        self.assert_faults(self.faults("a.png", bytes(content)), ("error I102", "fdAT"))


class Webp(ImportTest):
    def test_frames_times_and_loops(self):
        frames = [on_canvas(noise(4, 3, seed), 2 * seed, seed, 12, 8) for seed in range(3)]
        atlas = self.take("a.webp", animation("WEBP", frames, lossless=True, duration=[20, 35, 900],
                                              loop=3))
        self.assert_pixels([atlas.restore(name) for name in atlas.clip_frames("a")], frames)
        self.assertEqual((atlas.durations("a"), self.playback(atlas, "a")),
                         ([20, 35, 900], ("loop", False, 3)))


class Flare(ImportTest):
    SHEET = noise(16, 16, 1)
    HEAD = "image=images/sheet.png\n"

    def setUp(self):
        super().setUp()
        self.write("mods/core/settings.txt", "")
        self.write("mods/core/images/sheet.png", self.SHEET)

    def take_text(self, text):
        return self.take("mods/core/animations/a.txt", self.HEAD + text)

    def test_eight_directions_face_by_the_screens_compass(self):
        atlas = self.take_text("[run]\nframes=2\nduration=1s\ntype=looped\n" + "".join(
            f"frame={i},{side},{2 * side},{3 * i},2,3,-1,{side}\n"
            for i in range(2) for side in range(8)))
        tracks = atlas.clips["a/run"]["directions"]
        for side, facing in enumerate("w nw n ne e se s sw".split()):
            step = tracks[facing][1]
            self.assertEqual((step["durationMs"], atlas.frames[step["frame"]]["anchor"]),
                             (500, [-1, side]))
            self.assert_pixels(atlas.restore(step["frame"]), self.SHEET[3:6, 2 * side:2 * side + 2])

    def test_a_grid_with_keys_that_carry_over(self):
        atlas = self.take_text("render_size=4,16\nrender_offset=2,9\n"
                               "[sway]\nframes=3\nduration=100ms\ntype=back_forth\n"
                               "[hit]\nposition=1\ntype=play_once\nactive_frame=0\n")
        self.assertEqual(atlas.clip_frames("a/sway"), [f"a/sway/{i}" for i in (0, 1, 2, 2, 1, 0)])
        self.assertAlmostEqual(sum(atlas.durations("a/sway")), 200)
        self.assertEqual((atlas.clips["a/hit"]["mode"], self.markers(atlas, "a/hit")),
                         ("once", [("active", 1)]))
        self.assert_pixels(atlas.restore("a/hit/2"), self.SHEET[:, 12:])
        self.assertEqual(atlas.frames["a/hit/2"]["anchor"], [2, 9])

    def test_variants_and_frames_that_draw_nothing(self):
        atlas = self.take_text("[fx]\nframes=2\nduration=80\ntype=looped\nframe=0,0,0,0,2,2,0,0\n"
                               "frame=0,W,0,0,0,0,0,0\nframe=1,W,2,2,2,2,0,0\n")
        self.assertEqual({name: atlas.clip_frames(name) for name in atlas.clips},
                         {"a/fx/0": ["a/fx/0/0", "a/blank"], "a/fx/1": ["a/blank", "a/fx/1/1"]})
        self.assertEqual(atlas.durations("a/fx/0"), [40, 40])

    def test_a_tint_over_a_file_of_another_mod(self):
        self.take_text("[fx]\nframes=1\nduration=1s\ntype=looped\nframe=0,0,0,0,16,16,0,0\n")
        self.write("mods/more/settings.txt", "requires=core\n")
        atlas = self.take("mods/more/animations/b.txt",
                          "color_mod=255,0,51\nalpha_mod=100\nINCLUDE animations/a.txt\n")
        self.assert_pixels(atlas.restore("b/fx/0"), np.rint(self.SHEET * [1, 0, 0.2, 100 / 255]))

    def test_faults_name_their_lines(self):
        self.assert_faults(
            self.faults("mods/core/animations/a.txt", self.HEAD + "blend_mode=add\n[a]\nframes=1\n"
                        "type=loped\n[b]\nframe=0,0,15,0,2,2,0,0\n[c]\nframe=0,0,1\n"),
            ("warning I121", "a.txt 2", '"add"'), ("error", "a.txt 5", '"loped"'),
            ("error I123", "a.txt 7"), ("error", "a.txt 9", '"0,0,1"'))
        self.assert_faults(self.faults("mods/core/animations/a.txt", "image=gone.png\n[a]\n"),
                           ("error F101", "a.txt 1", '"gone.png"'))


class Bam(ImportTest):
    def test_cycles_are_clips_and_centres_are_anchors(self):
        colors = bytes([0, 255, 0, 0, 0, 0, 0, 0, 0, 0, 255, 0, 255, 0, 0, 0]).ljust(1024, b"\0")
        lookup = struct.pack("<4H", 1, 0, 0xFFFF, 1)
        cycles = struct.pack("<6H", 3, 0, 0, 0, 1, 3)
        palette_at = 24 + 2 * 12 + len(cycles)
        pixels_at = (palette_at + len(colors) + len(lookup)) | 1 << 31
        atlas = self.take("a.bam", b"".join([
            struct.pack("<8sHBB3I", b"BAM V1  ", 2, 3, 0, 24, palette_at, palette_at + len(colors)),
            struct.pack("<2H2hI", 2, 1, 1, -4, pixels_at),
            struct.pack("<2H2hI", 1, 2, 0, 2, pixels_at + 2), cycles, colors, lookup, b"\2\0\3\2"]))
        self.assertEqual({name: atlas.clip_frames(name) for name in atlas.clips},
                         {"a/cycle_0": ["a/1", "a/0", "a/blank"], "a/cycle_2": ["a/1"]})
        self.assertEqual(atlas.durations("a/cycle_2"), [66.667])
        self.assertEqual([atlas.frames[f"a/{i}"]["anchor"] for i in (0, 1)], [[1, -4], [0, 2]])
        self.assert_pixels(atlas.restore("a/0"), [[RED, CLEAR]])
        self.assert_pixels(atlas.restore("a/1"), [[BLUE], [RED]])
