"""BAM files: reading their oddities, painting their frames, and making them from pictures."""

import json

import numpy as np

from infinity_files import KEY, exact_noise, pvrz
from mos_bam_files import Bam, Frame, bam_v1, bam_v2, compressed
from support import load_rgba, noise, on_canvas, solid, validate
from tisconv_support import TisconvTest, psnr

# Entries 1 and 2, and 3 and 4, look alike, so only their indices tell them apart.
PALETTE = [KEY, (0, 0, 0), (0, 0, 0), (200, 10, 10), (200, 10, 10), (9, 9, 250, 100)]
INDICES = np.array([[0, 0, 0, 1], [1, 1, 2, 3], [4, 5, 0, 0]])
CYCLES = [[1, 0, 1], [], [2, 0xFFFF], []]
SPRITE = bam_v1([Frame(INDICES, (-3, 40)), Frame(INDICES.T, (2, 2), raw=True),
                 Frame(np.zeros((0, 7), int), (1, 1))], CYCLES, PALETTE)


class BamTest(TisconvTest):
    def made(self, source, output, *flags, command="convert"):
        self.assert_faults(self.faults(command, source, "-o", output, *flags, status=0))
        return Bam(self.folder / output)

    def exported(self, data, *faults):
        """The frames' pictures."""
        self.write("a.bam", data)
        self.assert_faults(self.faults("export", "a.bam", "-o", "frames", "--force", status=0),
                           *faults)
        self.manifest = json.loads((self.folder / "frames/bam.json").read_bytes())
        validate(self.manifest, "bam")
        return [load_rgba(self.folder / "frames" / frame["file"])
                for frame in self.manifest["frames"] if "file" in frame]


class Reading(BamTest):
    def test_short_palette_alpha_mixed_coding_centres_and_empty_things(self):
        colors = np.array([(0, 0, 0, 0), *((*color, 255)[:4] for color in PALETTE[1:])])
        for data in (SPRITE, compressed(SPRITE)):
            self.assert_tiles(self.exported(data), [colors[INDICES], colors[INDICES.T]])
            self.assertEqual([frame["center"] for frame in self.manifest["frames"]],
                             [[-3, 40], [2, 2], [1, 1]])
            self.assertEqual(self.manifest["cycles"], [[1, 0, 1], [], [2, None], []])
        self.assertLessEqual({"kind": "bam", "format": "BAMC", "frames": 3, "cycles": 4,
                              "emptyCycles": 2}.items(), self.tisconv("info", "a.bam").items())

    def test_the_first_key_is_transparent_or_else_index_0(self):
        frame = Frame(np.array([[0, 1, 2]]))
        for palette, alphas in (([(5, 5, 5), KEY, KEY], [255, 0, 255]),
                                ([(5, 5, 5), (6, 6, 6), (7, 7, 7)], [0, 255, 255])):
            self.assert_pixels(self.exported(bam_v1([frame], [], palette, 2))[0][0, :, 3], alphas)

    def test_a_run_past_the_end_is_clipped_and_missing_data_is_transparent(self):
        frames = [Frame(np.zeros((1, 3)), data=b"\3\0\x40"), Frame(np.zeros((1, 3)), data=b"\3\3")]
        data = bam_v1(frames, [[0, 1]], PALETTE)
        first, second = self.exported(data, ("warning T140", "a.bam", "frame 1"))
        self.assert_pixels([first[0, :, 3], second[0, :, 3]], [[255, 0, 0], [255, 255, 0]])
        self.write("a.bam", data[:-2])
        self.assert_faults(self.faults("check", "a.bam"), ("error T101", "frame 1"))

    def test_a_file_with_no_frames(self):
        self.assertEqual(self.exported(bam_v1([], [], PALETTE)), [])
        self.assertEqual(self.made("frames", "b.bam", command="import").cycles, [])

    def test_one_command_exports_a_folder_and_a_bad_file_stops_no_other(self):
        self.write("mod/a.bam", SPRITE)
        self.write("mod/bad.bam", compressed(SPRITE)[:-9])
        self.write("mod/c.BAM", compressed(SPRITE))
        self.write("mod/deep/d.bam", bam_v2([(4, 4, 0, 0, 0, 1)], [], [(1000, 0, 0, 4, 4, 0, 0)]))
        self.write("mod/pages/mos1000.pvrz", pvrz(exact_noise(64, 64, 0)))
        report = self.tisconv("export", "mod", "-o", "o", status=1)
        self.assert_faults(report["diagnostics"], ("T101", "bad.bam"))
        self.assertLessEqual({"a/frame-001.png", "c/frame-001.png", "deep/d/frame-000.png"},
                             set(self.snapshot("o")))
        report = self.tisconv("convert", "mod", "-o", "p", "--to", "png", status=1)
        self.assertCountEqual(self.snapshot("p"), ["a.bam.png", "c.BAM.png", "deep/d.bam.png"])
        self.assertEqual(self.tisconv("check", "mod", status=1)["defective"], 1)


class Painting(BamTest):
    def test_a_v1_that_is_not_repainted_keeps_all(self):
        self.exported(compressed(SPRITE))
        before, after = Bam(self.folder / "a.bam"), self.made("frames", "b.bam", command="import")
        for field in ("signature", "centers", "cycles", "palette", "indices"):
            np.testing.assert_equal(getattr(after, field), getattr(before, field), field)
        self.made("a.bam", "c.bam", "--to", "palette")
        self.assertEqual((self.folder / "c.bam").read_bytes(), SPRITE)
        self.assertEqual(self.made("a.bam", "d.bam", "--target", "ee").signature, "BAMCV1")

    def test_paint_changes_only_its_own_pixels(self):
        picture = self.exported(SPRITE)[0]
        picture[0, :3] = (1, 2, 3, 255), (0, 0, 0, 128), (0, 255, 0, 255)
        self.write("frames/frame-000.png", picture)
        bam = self.made("frames", "b.bam", command="import")
        self.assert_pixels(bam.indices[0][1:], INDICES[1:])
        self.assert_pixels(bam.indices[1], INDICES.T)
        self.assert_pixels(bam.pictures[0][0, [0, 2]], [(1, 2, 3, 255), (0, 254, 0, 255)])
        self.assertEqual(bam.indices[0][0, 1], 1)
        self.assert_faults(self.faults("export", "a.bam", "-o", "frames", status=0),
                           ("F114", "frame-000.png.bak"))

    def test_paint_on_a_full_palette_takes_the_nearest_colour(self):
        palette = [KEY, *((i, i, 0) for i in range(1, 256))]
        pictures = self.exported(bam_v1([Frame(np.arange(256).reshape(16, 16))] * 2, [], palette))
        pictures[0][0, 0] = (90, 90, 3, 255)
        self.write("frames/frame-000.png", pictures[0])
        self.assertEqual(self.made("frames", "b.bam", command="import").indices[0][0, 0], 90)

    def test_a_v2_of_two_frames_on_one_page_goes_out_and_in(self):
        page = exact_noise(64, 64, 3)
        self.write("MOS1000.PVRZ", pvrz(page))
        data = bam_v2([(12, 8, 3, -4, 0, 1), (8, 16, 0, 9, 1, 1)], [(2, 0), (0, 0), (1, 1)],
                      [(1000, 0, 0, 12, 8, 0, 0), (1000, 20, 8, 8, 12, 0, 4)])
        self.assert_tiles(self.exported(data),
                          [page[:8, :12], on_canvas(page[8:20, 20:28], 0, 4, 8, 16)])
        bam = self.made("frames", "b.bam", command="import")
        self.assertEqual((bam.signature, list(bam.pages)), ("BAM V2", [1001]))
        self.assertEqual(bam.played(), Bam(self.folder / "a.bam").played())

    def test_a_v2_repeats_frames_for_a_cycle_that_is_no_run(self):
        cycles = [[1, 0, 1], [], [0, 1]]
        frames = [Frame(np.ones((4, 4), int), (1, 2)), Frame(np.ones((8, 4), int))]
        self.write("a.bam", bam_v1(frames, cycles, PALETTE))
        bam = self.made("a.bam", "b.bam", "--to", "pvrz")
        self.assertEqual(bam.played(), Bam(self.folder / "a.bam").played())
        self.assertEqual(len(bam.blocks), 2)

    def test_a_typed_manifest_has_every_fault_named(self):
        self.write("f/a.png", solid(2, 2))
        self.write("f/bam.json", '// Mine\n{"frames": [{"file": "a.png"},], "cycles": [[0, 0]]}')
        self.assertEqual(self.made("f", "a.bam", command="import").cycles, [[0, 0]])
        self.write("f/bam.json", {"frames": [{"file": "../a.png", "centre": [1, 1]}, {"file": "b"}],
                                  "cycles": [[2]]})
        self.assert_faults(self.faults("import", "f", "-o", "b.bam"), ("F107", "../a.png"),
                           ("J104", "center"), ("F101", "f/b"), ("J103", "2 frames"))
        self.write("f/bam.json", {"frames": [], "cycles": [[]] * 256})
        self.assert_faults(self.faults("import", "f", "-o", "b.bam"), ("T141", "256 cycles"))


class FromPictures(BamTest):
    def test_index_0_is_the_key_and_no_opaque_pixel_is_key_or_shadow(self):
        picture = exact_noise(16, 16, 0)
        picture[0] = (0, 0, 0, 255)
        self.write("a.png", picture)
        bam = self.made("a.png", "a.bam")
        self.assert_pixels(bam.palette[:2, :3], [KEY, (0, 0, 0)])
        self.assertEqual((bam.run_index, bam.indices[0].min(), bam.cycles), (0, 2, [[0]]))
        self.assert_pixels(bam.pictures[0], picture)

    def test_many_colours_and_a_green_near_the_key_keep_their_holes(self):
        picture = noise(40, 40, 1)
        picture[:9], picture[30:, :7] = (0, 250, 0, 255), 0
        self.write("a.png", picture)
        bam = self.made("a.png", "a.bam")
        self.assert_pixels(bam.palette[0, :3], KEY)
        self.assert_pixels(bam.pictures[0][..., 3], picture[..., 3])
        self.assertGreater(psnr(bam.pictures[0], picture), 26)

    def test_a_frame_larger_than_a_page_comes_back_whole(self):
        picture = np.tile(exact_noise(192, 124, 2), (10, 8, 1))
        self.write("a.png", picture)
        bam = self.made("a.png", "a.bam", "--to", "pvrz", "--quality", "fast")
        self.assertEqual(picture.shape[:2], (1240, 1536))
        self.assertFalse([side for page in bam.pages.values() for side in page.shape
                          if side & side - 1])
        self.assertGreater(psnr(bam.pictures[0], picture), 40)
        self.assert_faults(self.faults("convert", "a.bam", "-o", "b.bam", "--target", "classic",
                                       "--quality", "fast", status=0), ("T125", "256 px"))


class FromAtlas(BamTest):
    def write_atlas(self, clips, pictures=None, anchors=()):
        """Its frames are f0, f1 ..., each of 4 x 4 px unless given."""
        pictures = pictures or [exact_noise(4, 4, seed) for seed in range(11)]
        page, frames = np.zeros((8, 8 * len(pictures), 4), np.uint8), {}
        for i, picture in enumerate(pictures):
            height, width, _ = picture.shape
            page[:height, 8 * i:8 * i + width] = picture
            frames[f"f{i}"] = {"page": 0, "rect": [8 * i, 0, width, height], "offset": [0, 0],
                               "size": [width, height]}
        for name, anchor in dict(anchors).items():
            frames[name]["anchor"] = anchor
        self.write("a-0.png", page)
        self.write("a.atlas.json", {
            "format": "libasset.atlas", "version": 1, "frames": frames, "clips": clips,
            "pages": [{"image": "a-0.png", "width": page.shape[1], "height": 8}]})
        return pictures

    @staticmethod
    def track(*numbers, duration=66):
        return [{"frame": f"f{number}", "durationMs": duration} for number in numbers]

    def test_clips_are_cycles_in_natural_order_and_clockwise_from_south(self):
        track = self.track
        pictures = self.write_atlas({
            "act10": {"mode": "pingpong", "frames": track(0, 1, 2, 3)},
            "act9": {"reverse": True, "frames": track(4, 10)},
            "walk": {"directions": {"n": track(5), "e": track(6), "s": track(7), "w": track(8)}}})
        for flags in ([], ["--compress"], ["--to", "pvrz"]):
            bam = self.made("a.atlas.json", "a.bam", *flags)
            cycles = [[10, 4], [0, 1, 2, 3, 2, 1], [7], [8], [5], [6], [9]]
            self.assertEqual(bam.played(), [[((2, 4), (4, 4, 4), pictures[i].tobytes())
                                             for i in cycle] for cycle in cycles])

    def test_anchors_are_centres_and_times_are_repeats_on_request(self):
        self.write_atlas({"a": {"anchor": [1, -2], "frames": self.track(0, 1, duration=200)},
                          "b": {"anchor": [2.6, 3], "frames": self.track(0, duration=10)}},
                         [solid(4, 4), solid(3, 2)], {"f1": [7, 7]})
        bam = self.made("a.atlas.json", "a.bam", "--fps", 15)
        self.assertEqual(bam.centers, [(1, -2), (7, 7), (3, 3)])
        self.assertEqual(bam.cycles, [[0, 0, 0, 1, 1, 1], [2]])

    def test_repeats_stop_at_what_cycles_hold(self):
        def faults_of(durations):
            self.write_atlas({f"c{i}": {"frames": self.track(0, duration=duration)}
                              for i, duration in enumerate(durations)})
            return self.faults("convert", "a.atlas.json", "-o", "b.bam", "--fps", 1000)

        self.write_atlas({"a": {"frames": self.track(0, duration=65_535)}}, [solid(4, 4)])
        self.assertEqual(self.made("a.atlas.json", "a.bam", "--fps", 1000).cycles, [[0] * 65_535])
        self.assert_faults(faults_of([65_536]),
                           ("T141", '"c0" makes its cycle longer than 65535 entries'))
        self.assert_faults(faults_of([62_500] * 15 + [62_501]),
                           ("T141", '"c15" makes all cycles together longer than 1000000'))

    def test_no_bam_is_written_that_could_not_be_read(self):
        def write(entries):
            durations = [62_000] * 16 + [entries - 16 * 62_000]
            self.write_atlas({f"c{i}": {"frames": self.track(0, duration=duration)}
                              for i, duration in enumerate(durations)}, [solid(4, 4)])

        most = 10**6 - 1 - 17  # The frame and the cycles count too.
        write(most)
        self.made("a.atlas.json", "a.bam", "--fps", 1000)
        self.faults("convert", "a.bam", "-o", "again.bam", status=0)
        write(most + 1)
        self.assert_faults(self.faults("convert", "a.atlas.json", "-o", "b.bam", "--fps", 1000),
                           ("F105", "limit of 1000000 entries"))

    def test_the_repeats_of_a_v2_count_toward_its_pixels(self):
        self.write("a-0.png", solid(128, 128))
        self.write("a.atlas.json", {
            "format": "libasset.atlas", "version": 1,
            "pages": [{"image": "a-0.png", "width": 128, "height": 128}],
            "frames": {"f0": {"page": 0, "rect": [0, 0, 128, 128], "offset": [0, 0],
                              "size": [128, 128]}},
            "clips": {"a": {"frames": self.track(0, duration=2**28 // 128**2)}}})
        self.assert_faults(
            self.faults("convert", "a.atlas.json", "-o", "out/a.bam", "--fps", 1000, "--to=pvrz"),
            ("F105", str(2**28)))
        self.assertEqual(self.snapshot("out"), {})

    def test_numbered_clips_and_the_original_give_back_indices_and_empty_cycles(self):
        first, second = self.exported(SPRITE)
        self.write_atlas({"a/cycle_0": {"frames": self.track(0, 1, 0)},
                          "a/cycle_2": {"frames": self.track(1)}}, [second, first])
        bam = self.made("a.atlas.json", "b.bam", "--palette-from", "a.bam")
        self.assertEqual(bam.cycles, [[0, 1, 0], [], [1], []])
        self.assert_tiles(bam.indices, [INDICES.T, INDICES])
