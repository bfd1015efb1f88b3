"""tisconv creature: each action at the file and cycle that the IESDP gives."""

import configparser

import numpy as np

from mos_bam_files import Bam
from support import on_canvas, solid
from tisconv_support import TisconvTest

COMPASS = "s ssw sw wsw w wnw nw nnw n nne ne ene e ese se sse".split()
CODES = "WK SC SD GH DE TW SL GU A1 A2 A3 A4 A5 SP CA".split()


def east_files(files, first, count):
    """From the first cycle of each action, to the ranges of a file and of its eastern file."""
    return {suffix + side: {code: (start, steps) for code, start in starts.items()}
            for suffix, starts in files.items()
            for side, steps in (("", range(first)), ("E", range(first, count)))}


def whole_files(files, count):
    return {suffix: {code: (start, range(count)) for code, start in starts.items()}
            for suffix, starts in files.items()}


# Each type's sixteenths of a turn per cycle, and its files, from the IESDP's creature INI page.
OLD_G1 = dict(WK=0, SC=8, SD=16, GH=24, DE=32, TW=40)
TYPES = {
    "monster": (1, whole_files({
        "G1": dict(SC=9), "G11": dict(WK=0), "G12": dict(SD=18), "G13": dict(GH=27),
        "G14": dict(GH=27, DE=36, TW=45), "G15": dict(TW=45), "G2": dict(A1=0), "G21": dict(A2=9),
        "G22": dict(A3=18), "G23": dict(A4=27), "G24": dict(A4=27, A5=36), "G25": dict(SP=45),
        "G26": dict(CA=54)}, 9)),
    "monster_unsplit": (1, whole_files({
        "G1": dict(WK=0, SC=9, SD=18, GH=27, DE=36, TW=45, SL=54, GU=63),
        "G2": dict(A1=0, A2=9, A3=18, A4=27, A5=36, SP=45, CA=54)}, 9)),
    "monster_old": (2, east_files({"G1": OLD_G1, "G2": dict(A1=0, A3=8, CA=16)}, 5, 8)),
    "monster_icewind": (2, east_files({code: {code: 0} for code in CODES if code != "A5"}, 5, 8)),
    "monster_large": (2, east_files({"G1": dict(SD=0, SC=8, WK=16), "G2": dict(A1=0, A2=8),
                                     "G3": dict(A3=0, GH=8, DE=16, TW=24)}, 5, 8)),
    "monster_large16": (1, east_files({
        "G1": dict(WK=0), "G2": dict(SD=0, SC=16, GH=32, DE=48, TW=64),
        "G3": dict(A1=0, A2=16, A3=32)}, 10, 16)),
    "ambient": (2, east_files({"G1": OLD_G1}, 5, 8)),
    "ambient_static": (2, east_files({"G1": dict(SC=0, SD=8, GH=16, DE=24, TW=32)}, 4, 8)),
    "town_static": (1, whole_files({"": dict(SC=0, SD=16, GH=32, DE=48, TW=64)}, 16)),
    "flying": (1, whole_files({"": dict(SD=0, WK=9)}, 9)),
}
EASTERN = ("n", "ne", "e", "se", "s")


class CreatureTest(TisconvTest):
    def write_atlas(self, clips, directions=EASTERN, length=2, duration=1000 / 15):
        """Each frame is a numbered colour left of a white pixel, with a margin around them."""
        self.keys = [(clip, facing, i) for clip in clips for facing in directions
                     for i in range(length)]
        page = solid(2, len(self.keys), (255, 255, 255, 255))
        page[:, 0, :3] = [(n % 16 * 16, n // 16 * 16, 99) for n in range(len(self.keys))]
        self.write("a-0.png", page)
        self.write("a.atlas.json", {
            "format": "libasset.atlas", "version": 1,
            "pages": [{"image": "a-0.png", "width": 2, "height": len(page)}],
            "frames": {f"f{n}": {"page": 0, "rect": [0, n, 2, 1], "offset": [1, 2], "size": [8, 4]}
                       for n in range(len(page))},
            "clips": {clip: {"anchor": [4, 3], "directions": {
                facing: [{"frame": f"f{self.keys.index((clip, facing, i))}",
                          "durationMs": round(duration, 3)} for i in range(length)]
                for facing in directions}} for clip in clips}})

    def shown(self, bam, cycle):
        """The clip, direction and number of each frame, and whether it is mirrored."""
        entries = []
        for number in bam.cycles[cycle]:
            x, y = bam.centers[number]
            row = on_canvas(bam.pictures[number], 4 - x, 3 - y, 8, 4)[2]
            mirrored = row[1, 3] == 0
            colour, white = (row[::-1] if mirrored else row)[1:3]
            self.assert_pixels(white, 255)
            entries.append((*self.keys[colour[0] // 16 + int(colour[1])], mirrored))
        return entries


class Creatures(CreatureTest):
    def make(self, *flags, status=0):
        return self.faults("creature", "a.atlas.json", "-o", "out/MBUG", *flags, status=status)

    def bam(self, suffix):
        return Bam(self.folder / f"out/MBUG{suffix}.BAM")

    def test_each_type_has_its_cycles_where_the_iesdp_says(self):
        self.write_atlas(CODES, COMPASS, length=1)
        for name, (step, files) in TYPES.items():
            with self.subTest(name):
                self.assertLessEqual({fault["code"] for fault in self.make("--type", name)},
                                     {"T192"})
                self.assertCountEqual(self.snapshot("out"),
                                      ["MBUG.INI", *(f"MBUG{suffix}.BAM" for suffix in files)])
                for suffix, actions in files.items():
                    bam = self.bam(suffix)
                    self.assert_pixels(bam.palette, self.bam(min(files)).palette)
                    for code, (start, turns) in actions.items():
                        self.assertEqual([self.shown(bam, start + i) for i in turns],
                                         [[(code, COMPASS[i * step], 0, False)] for i in turns])
                ini = configparser.ConfigParser()
                ini.read(self.folder / "out/MBUG.INI")
                self.assertEqual(ini[name.removesuffix("_unsplit")]["resref"], "MBUG")

    def test_five_eastern_directions_are_mirrored_about_the_anchor(self):
        self.write_atlas(["walk"])
        self.make("--type", "ambient", "--compress")
        west, east = self.bam("G1"), self.bam("G1E")
        self.assertEqual([self.shown(west if i < 5 else east, i)[0][1::2] for i in range(8)],
                         [("s", False), ("se", True), ("e", True), ("ne", True), ("n", False),
                          ("ne", False), ("e", False), ("se", False)])
        self.assertEqual(self.shown(west, 16), [("walk", "s", 0, False)])
        self.assertEqual((west.signature, west.pictures[0].shape), ("BAMCV1", (1, 2, 4)))
        self.assertFalse(np.any([east.pictures[number] for number in east.cycles[0]]))

    def test_missing_and_unused_clips_are_named(self):
        self.write_atlas(["bug/Idle", "bug/die", "bug/bite", "bug/dance"], duration=2000 / 15)
        self.assert_faults(self.make("--type", "monster_unsplit", "--clip", "attack1=bite"),
                           ("T190", 'walk from "bug/Idle"', 'attack2 from "bug/bite"'),
                           ("T192", '"bug/dance"'))
        for cycle, frames in ((36, [0, 0, 1, 1]), (45, [1, 1]), (63, [1, 1, 0, 0])):
            self.assertEqual(self.shown(self.bam("G1"), cycle),
                             [("bug/die", "s", i, False) for i in frames])

    def test_separators_in_a_clips_name_do_not_matter(self):
        self.write_atlas(["idle", "Attack_1", "attack-2", "getup"])
        report = self.tisconv("creature", "a.atlas.json", "-o", "MBUG", "--type", "monster_unsplit")
        self.assertEqual([report["clips"][action] for action in ("attack1", "attack2", "get_up")],
                         ["Attack_1", "attack-2", "getup"])

    def test_what_would_look_wrong_is_named(self):
        self.write_atlas(["stand", "walk"], ["e", "s"], length=9, duration=20)
        self.assert_faults(self.make("--type", "flying"),
                           *[("T193", "sw, nw, n"), ("T148", "9 frames in 180 ms")] * 2)

    def test_bad_input_is_named_and_nothing_is_written(self):
        self.write_atlas(["a/walk", "b/walk"])
        self.assert_faults(self.make(status=1), ("T191", '"a/walk" and "b/walk"'))
        self.assert_faults(self.make("--clip", "walk=a/wlk", status=1), ("T190", 'mean "a/walk"'))
        self.assert_faults(self.make("--clip", "run=a/walk", status=2), ("--clip", "run"))
        self.assert_faults(self.faults("creature", "a.atlas.json", "-o", "out/BEETLE"),
                           ("T121", "5 ASCII letters"))
        self.write_atlas(["dance"])
        self.assert_faults(self.make(status=1), ("T190", "stand, ready or walk"))
        self.assertEqual(self.snapshot("out"), {})


class SingleBam(CreatureTest):
    def convert_atlas(self, *flags, status=0):
        return self.faults("convert", "a.atlas.json", "-o", "a.bam", *flags, status=status)

    def test_a_numbered_clip_starts_at_its_cycle_with_the_western_directions(self):
        self.write_atlas(["cycle_9", "other"], length=1)
        self.assert_faults(self.convert_atlas())
        bam = Bam(self.folder / "a.bam")
        self.assertEqual((bam.cycles[:9], len(bam.cycles), len(bam.pictures)), ([[]] * 9, 19, 10))
        self.assertEqual([self.shown(bam, cycle)[0] for cycle in range(9, 15)], [
            ("cycle_9", "s", 0, False), ("cycle_9", "se", 0, True), ("cycle_9", "e", 0, True),
            ("cycle_9", "ne", 0, True), ("cycle_9", "n", 0, False), ("other", "s", 0, False)])
        self.write_atlas(["cycle_9", "cycle_13"])
        self.assert_faults(self.convert_atlas(status=1), ("T149", '"cycle_13"'))

    def test_dropped_durations_are_named(self):
        self.write_atlas(["glow"])
        self.assert_faults(self.convert_atlas())
        self.write_atlas(["glow"], duration=200)
        self.assert_faults(self.convert_atlas(), ("T148", '"glow"', "--fps 15"))
        self.assert_faults(self.convert_atlas("--fps", 15))
