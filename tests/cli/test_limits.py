"""Each limit of docs/limits.md, cycles of references, and memory that runs out."""

import json
import os
import re
import resource
import shutil
import struct
import subprocess
import unittest
import zlib

import numpy as np

import infinity_files as ie
import mos_bam_files as mb
import sprite_files as ase
from archive_files import key
from font_files import TRIANGLE, composite, font, font_tables, outline
from image_files import encoded, gif, gif_frame, png, png_chunk, psd
from isobake_support import element, properties, tile_layer, tiled_map
from support import BIN, ToolTest, noise, solid

MIB = 2**20
SANITIZED = bool(re.search(b"__[at]san_init", (BIN / "isobake").read_bytes()))
unsanitized = unittest.skipIf(SANITIZED, "too slow under the sanitizers, or they keep the memory")

FRAME = {"page": 0, "rect": [0, 0, 1, 1], "offset": [0, 0], "size": [1, 1]}
HUGE = 2**31 - 1


def blank_png(width, height):
    """Of one bit a pixel, so that it is small and quick to make."""
    return png(width, height, bytes((1 + (width + 7) // 8) * height), 1, 0)


def manifest(**keys):
    return {"format": "libasset.atlas", "version": 1, "frames": {"a": FRAME},
            "pages": [{"image": "a.png", "width": 4, "height": 4}], **keys}


def patched(data, offset, layout, *values):
    field = struct.pack(layout, *values)
    return data[:offset] + field + data[offset + len(field):]


class CappedTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("a.png", noise(4, 4, 1))

    def run_capped(self, command, cap_mib=512):
        """The exit status, and the diagnostics as text."""
        if SANITIZED:
            option = f"max_allocation_size_mb={cap_mib}"
            cap = {"env": {**os.environ, "ASAN_OPTIONS": option, "TSAN_OPTIONS": option}}
        else:
            cap = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS,
                                                            (cap_mib * MIB,) * 2)}
        tool, *arguments = command.split()
        done = subprocess.run([BIN / tool, *arguments], cwd=self.folder, capture_output=True,
                              encoding="utf-8", timeout=300, **cap)
        self.assertNotIn("Sanitizer", done.stderr)
        return done.returncode, done.stderr

    def refuses(self, command, content, *words, status=1):
        """The word of the command that starts with @ is a file with this content."""
        for word in command.split():
            if word.startswith("@"):
                self.write(word[1:], content)
                words = (word[1:], *words)
        with self.subTest(command=command, words=words):
            got, messages = self.run_capped(command.replace("@", ""))
            self.assertEqual(got, status, messages[:1000])
            self.assert_mentions(messages[:5000], *words)
            self.assertFalse((self.folder / "out").exists())

    def pack_refuses(self, name, content, *words):
        self.refuses(f"atlaspack pack @{name} -o out/a", content, *words)

    def bake_refuses(self, name, content, *words):
        self.refuses(f"isobake bake @{name} -o out/m", content, *words)

    def info_refuses(self, name, content, *words):
        self.refuses(f"tisconv info @{name}", content, *words)

    def manifest_refuses(self, content, *words):
        self.refuses("atlaspack check @b.atlas.json", content, *words)


class Constants(CappedTest):
    def test_image_pixels_and_image_side(self):
        self.pack_refuses("b.png", blank_png(32768, 32769), "F105", str(2**30))
        self.pack_refuses("b.png", blank_png(2**24 + 1, 1), "F105", str(2**24))
        self.manifest_refuses(manifest(pages=[{"image": "a.png", "width": 2**24 + 1, "height": 1}]),
                              "J103", str(2**24))

    def test_geometry_that_the_scale_takes_past_image_side(self):
        far = 2**23 + 1
        for keys in ({"anchor": [far, 0]}, {"points": {"p": [0, -far]}},
                     {"boxes": {"b": [0, 0, far, 1]}}):
            self.write("a.pack.json", {"scale": 2, "inputs": [{"path": "a.png", **keys}]})
            self.refuses("atlaspack pack a.pack.json -o out/a", None, "F105", '"a"', str(2**24))

    def test_a_small_picture_that_claims_a_huge_size(self):
        pixels = noise(4, 4, 1)
        jpeg = encoded(pixels, "JPEG", "RGB")
        for side, code in ((40000, "F105"), (20000, "I101")):
            for name, content in {
                    "png": png(side, side, bytes(9)),
                    "jpg": patched(jpeg, jpeg.index(b"\xff\xc0") + 5, ">2H", side, side),
                    "bmp": patched(encoded(pixels, "BMP", "RGB"), 18, "<2i", side, side),
                    "tga": patched(encoded(pixels, "TGA"), 12, "<2H", side, side),
                    "psd": patched(psd(pixels), 14, ">2I", side, side),
                    "gif": gif((side, side), gif_frame(0, [[0]], 1))}.items():
                self.pack_refuses(f"b.{name}", content, code)

    def test_file_bytes(self):
        with open(self.folder / "sparse.png", "wb") as file:
            file.truncate(2**31)
        self.refuses("atlaspack pack sparse.png -o out/a", None, "sparse.png", "F105", str(HUGE))

    def test_frames_of_a_sheet_a_clip_and_a_tileset(self):
        self.refuses("atlaspack pack @b.png --grid 1x1 -o out/a", blank_png(9901, 101), "F105",
                     "1000001 cells")
        self.write("b.png", blank_png(101, 1))
        self.pack_refuses("a.pack.json", {"inputs": [{"path": "b.png", "grid": "1x1", "clips": {
            "a": {"frames": ["0-100"] * 9901}}}]}, "F105", "1000000 frames")
        self.write("b.png", blank_png(9901, 101))
        self.bake_refuses("a.tmx", tiled_map(1, 1, element(
            "tileset", element("image", source="b.png"), firstgid=1, tilewidth=1, tileheight=1),
            tile_layer("a", [[1]])), "F105", "1000000")
        self.write("b.png", blank_png(1000, 1000))
        self.bake_refuses("a.tmx", tiled_map(1, 1, *(
            element("tileset", element("image", source=image), firstgid=first, tilewidth=1,
                    tileheight=1) for first, image in ((1, "a.png"), (17, "b.png"))),
            tile_layer("a", [[17]])), "F105", "1000000")
        self.info_refuses("A.TIS", ie.tis_header(10**6 + 1, 12, 64) + bytes(12 * (10**6 + 1)),
                          "F105", "1000001 tiles")

    @unsanitized
    def test_frames_of_an_atlas(self):
        frames = ",".join(f'"{i}":0' for i in range(10**6 + 1))
        self.manifest_refuses(json.dumps(manifest(frames={})).replace("{}", f"{{{frames}}}"),
                              "F105", "1000001 frames")

    def test_durations_and_repeats(self):
        def clip(duration_ms=1, **keys):
            return manifest(clips={"a": {"frames": [{"frame": "a", "durationMs": duration_ms}],
                                         **keys}})
        self.manifest_refuses(clip(3_600_000.001), "J103", "durationMs", "3600000")
        self.manifest_refuses(clip(0.0009), "J103", "durationMs", "0.001")
        self.manifest_refuses(clip(repeat=65536), "J103", "repeat", "65535")

    def test_machines(self):
        def names(count):
            return [f"n{i}" for i in range(count)]
        self.write("a.atlas.json", manifest())
        for keys, limit in (({"flags": names(65)}, "64 flags"),
                            ({"tags": dict.fromkeys(names(64), {})}, "63 tags"),
                            ({"states": dict.fromkeys(["a", *names(4096)], {})}, "4096 states"),
                            ({"events": dict.fromkeys(names(4097), [])}, "4096 events"),
                            ({"events": {"e": {"emit": names(4097)}}}, "4096 signals"),
                            ({"never": "(" * 17 + "a" + ")" * 17}, "limit of 16")):
            self.refuses("atlaspack check a.atlas.json --machine @m.machine.json",
                         {"states": {"a": {}}, "rest": "a", **keys}, "F105", limit)

    def test_nesting(self):
        for depth in (257, 100_000):
            self.manifest_refuses("[" * depth + "]" * depth, "F105", "256")
            self.bake_refuses("a.tmx", "<map>" * depth + "</map>" * depth, "F105", "256")
        self.write("d/" * 257 + "a.png", noise(1, 1, 1))
        self.refuses("atlaspack pack d -o out/a", None, "F105", "256")
        for number in range(1, 257):
            self.write(f"{number}.txt", f"INCLUDE {number + 1}.txt" * (number < 256))
        self.refuses("isobake bake " + self.write("0.txt", "INCLUDE 1.txt").name + " -o out/m",
                     None, "256.txt", "F105")
        self.pack_refuses("a.ase", ase.aseprite((1, 1), [
            ase.layer("g", kind=ase.GROUP, level=level) for level in range(257)]), "F105", "256")

    def test_streamed_image_pixels(self):
        for size, words in (((65536, 65600), ("F105", str(2**32))), ((65536, 65536), ("I101",))):
            self.refuses("tisconv convert @A1.png -o out/A1.TIS", png(*size, bytes(9)), *words)

    def test_map_cells(self):
        over = ("F105", str(2**26))
        self.bake_refuses("a.png", blank_png(8192, 8193), *over)
        layer = element("layer", element("data", "eJwDAAAAAAE=", encoding="base64",
                                         compression="zlib"))
        self.bake_refuses("a.tmx", tiled_map(8192, 8193, layer), *over)
        self.bake_refuses("a.txt", "[header]\nwidth=8192\nheight=4097\n[layer]\n[layer]", *over)
        self.bake_refuses("a.tmx", tiled_map(8192, 8192, layer), "B132")
        for height, words in ((8193, over), (8192, ("D160",))):
            self.refuses("isobake check @a.depth.json", {
                "format": "libasset.depth", "version": 1, "orientation": "isometric",
                "chunkTiles": 1, "layers": [
                    {"layer": 0, "origin": [0, 0], "size": [8192, height], "chunks": []}]}, *words)
            body = struct.pack("<9i", 0, 1, HUGE, 1, 0, 0, 0, 8192, height)
            self.refuses("isobake check @a.depth.bin",
                         b"ASSETDEP" + struct.pack("<2I", 1, zlib.crc32(body)) + body, *words)

    @unsanitized
    def test_map_cells_in_a_grid_of_heights(self):
        self.bake_refuses("a.csv", (b"0," * 8191 + b"0\n") * 8193, "F105", str(2**26))

    def test_nothing_is_inflated_past_its_declared_size(self):
        bomb = zlib.compress(bytes(16 * MIB))
        self.info_refuses("A.PVRZ", struct.pack("<I", 100) + bomb, "T101", "100 bytes")
        self.info_refuses("A.BAM", b"BAMCV1  " + struct.pack("<I", 100) + bomb, "T101", "100 bytes")
        self.info_refuses("A.PVRZ", struct.pack("<I", HUGE) + bomb, "T102", str(HUGE))
        self.info_refuses("A.MOS", b"MOSCV1  " + struct.pack("<I", HUGE) + bomb, "T102", str(HUGE))
        self.write("chitin.key", key({"a.bif": {"A.BAM": 0}}))
        self.write("a.bif", b"BIFCV1.0" + struct.pack("<I", HUGE) + bomb)
        self.refuses("tisconv extract chitin.key A.BAM -o out", None, "a.bif", "T102", str(HUGE))


class Imports(CappedTest):
    def test_pixels_decoded_from_one_file(self):
        over = ("F105", str(2**32))
        self.pack_refuses("a.gif", gif((4096, 4096), *[gif_frame(0, [[0]], 1)] * 257), *over)
        controls = [struct.pack(">5I2H2B", i, 1, 1, 0, 0, 1, 1, 0, 0) for i in range(257)]
        still = png(4096, 4096, b"", acTL=struct.pack(">2I", 257, 0))
        self.pack_refuses("b.png", still[:-12] + b"".join(
            png_chunk(b"fcTL", each) for each in controls) + still[-12:], *over)
        self.write("b.png", blank_png(2048, 2048))
        self.pack_refuses("a.json", {"meta": {"image": "b.png"}, "frames": {
            str(i): ase.packer_frame(0, 0, 2048, 2048) for i in range(1025)}}, *over)
        self.pack_refuses("b.atlas.json", manifest(
            pages=[{"image": "b.png", "width": 2048, "height": 2048}],
            frames={str(i): {**FRAME, "rect": [0, 0, 2048, 2048], "size": [2048, 2048]}
                    for i in range(1025)}), *over)
        self.pack_refuses("a.txt", "image=b.png\n[a]\nframes=1025\n" + "".join(
            f"frame={i},0,0,0,2048,2048,0,0\n" for i in range(1025)), *over)

    def test_pixels_of_a_mesh_whose_triangles_overlap(self):
        self.write("b.png", blank_png(2048, 2048))
        frame = ase.packer_frame(0, 0, 2048, 2048, vertices=[[0, 0], [2048, 0], [0, 2048]],
                                 triangles=[[0, 1, 2]] * 1025)
        self.pack_refuses("a.json", {"meta": {"image": "b.png"}, "frames": {"a": frame}},
                          "F105", str(2**32))

    def test_pixels_of_a_font(self):
        tables = font_tables([outline((0, 0, 1), (0, 32000, 1), (32000, 0, 1))] * 2)
        self.refuses("atlaspack pack @f.ttf --font-size 725 -o out/a", font(tables), "F105",
                     str(2**30))
        self.pack_refuses("f.ttf", font({**tables, "head": patched(tables["head"], 18, ">H", 15)}),
                          "I110", "cannot be read")

    def test_text_that_an_aseprite_file_repeats(self):
        text = "a" * 2**15
        self.pack_refuses("a.ase", ase.aseprite((1, 1), [
            ase.layer(text, kind=ase.GROUP), *[ase.layer("", level=1)] * 512]), "F105", str(2**24))
        first = [ase.layer("a"), ase.cel(0, solid(1, 1)), ase.user_data(text)]
        self.pack_refuses("a.ase", ase.aseprite((1, 1), first, *[[ase.linked_cel(0, 0)]] * 512),
                          "F105", str(2**24))
        hidden = ase.slice_chunk(text, {0: (0, 0, 0, 0)})
        self.pack_refuses("a.ase", ase.aseprite((1, 1), [ase.layer("a"), hidden], *[[]] * 15609),
                          "F105", "16000000")

    def test_pixels_of_aseprite_frames_and_cels(self):
        def document(canvas, frames):
            first = [ase.layer("a"), ase.cel(0, np.zeros((2048, 2048), np.uint8))]
            return ase.aseprite(canvas, first, *[[ase.linked_cel(0, 0)]] * (frames - 1), depth=8)
        self.pack_refuses("a.ase", document((2048, 2048), 1025), "F105", str(2**32))
        self.pack_refuses("a.ase", document((1, 1), 4097), "F105", str(2**34))
        claim = patched(ase.cel(0, solid(1, 1)), 22, "<2H", 30000, 30000)
        self.pack_refuses("a.ase", ase.aseprite((30000, 30000), [ase.layer("a"), claim]), "I120")

    @unsanitized
    def test_entries_of_one_files_clips(self):
        tags = ase.tags(*[(str(i), 0, 1999) for i in range(60000)])
        self.pack_refuses("a.ase", ase.aseprite((1, 1), [ase.layer("a"), tags], *[[]] * 1999),
                          "F105", "16000000")
        self.pack_refuses("a.txt", "image=a.png\n" + "".join(
            f"[c{i}]\nframes=65535\ntype=back_forth\nframe=0,0,0,0,1,1,0,0\n" for i in range(9000)),
            "F105", "16000000")

    def test_a_flare_grid_that_leaves_its_sheet_is_one_fault(self):
        self.write("a.txt", "image=a.png\nrender_size=1,1\n[a]\nframes=65535\n")
        status, messages = self.run_capped("atlaspack pack a.txt -o out/a")
        self.assertEqual((status, messages.count("I123")), (1, 1))

    def test_frames_of_an_export(self):
        self.write("a.pack.json", {"inputs": [{"path": "a.png", "grid": "1x1", "clips": {
            "a": {"frames": "0-15", "repeat": 62501}}}]})
        self.refuses("atlaspack pack a.pack.json --export pixi -o out/a", None, "F105", "1000000")

    def test_pages_and_scales(self):
        self.refuses("atlaspack pack @b.png --format webp --max-size 32768 -o out/a",
                     solid(16384, 1), "16383")
        self.refuses("atlaspack pack a.png --scale 33,1 -o out/a", None, "up to 32", status=2)


class MapsAndScenes(CappedTest):
    def test_cells_heights_and_depth_layers(self):
        self.write("a.csv", "0")
        bake = "isobake bake a.csv --chunk 1 -o out/m --origin="
        self.refuses(bake + "32767,0", None, "32766")
        self.refuses(bake + "0,-32768", None, "U101", "-32767", status=2)
        for height in (2048, -2048):
            self.bake_refuses("b.csv", str(height), "2047")
        for layer in (512, -512):
            self.bake_refuses("a.tmx", tiled_map(1, 1, tile_layer(
                "a", [[0]], properties(depthLayer=layer))), "B135", "511")

    def test_numbers_that_groups_add_and_multiply(self):
        for attribute in ({"offsetx": 83_400_000}, {"parallaxy": 630}):
            layers = tile_layer("a", [[0]])
            for _ in range(3):
                layers = element("group", layers, **attribute)
            self.bake_refuses("a.tmx", tiled_map(1, 1, layers), "F105", "250000000")

    def test_tiles_and_footprints(self):
        self.bake_refuses("a.tmx", tiled_map(1, 1, tilewidth=32769), "B111", "32768")
        self.bake_refuses("a.tmx", tiled_map(1, 1, element(
            "tileset", element("image", source="a.png"),
            element("tile", properties(footprint="257x1"), id=0), firstgid=1, tilewidth=4,
            tileheight=4)), "B135", "256")

    def test_scenes(self):
        def glow(count):
            return {"scatter": [0, 0, 9, 9], "count": count, "radius": 1}
        for scene, words in (({"duration": "3600.001s"}, ("J103", "an hour")),
                             ({"glows": glow(10001)}, ("J103", "10000")),
                             ({"glows": {"pixel": [[0, 0]] * 10001, "radius": 1}},
                              ("F105", "10000")),
                             ({"glows": [glow(10000)] * 2000}, ("F105", "1000000 spots"))):
            self.refuses("assetview scene @a.scene.json -o out/a.png", scene, *words)
        self.write("a.scene.json", {"size": [32768, 32769]})
        self.refuses("assetview scene a.scene.json -o out/a.png", None, "F105", str(2**30))


class InfinityEngine(CappedTest):
    def test_tilesets(self):
        self.refuses("tisconv check --strict @A.TIS", ie.pvrz_tis([ie.BLACK], 1024), "T104")
        self.refuses("tisconv check @A.TIS", ie.pvrz_tis([(100, 0, 0)]), "T107")
        self.info_refuses("A.TIS", ie.pvrz_tis([(0, 16385, 0)])[24:], "F104")
        self.info_refuses("A.TIS", ie.tis_header(2**32 - 1, 5120, 64), "T101")

    def test_textures(self):
        self.info_refuses("A.PVRZ", ie.pvrz(ie.pvr(bytes(16), 4, 4, 9)), "T103")
        self.info_refuses("A.PVRZ", ie.pvrz(ie.pvr(b"", 32768, 32769)), "F105")
        self.info_refuses("A.PVRZ", ie.pvrz(ie.pvr(b"", 32768, 32768)), "T101")
        self.info_refuses("A.MOS", mb.mos_v2(32768, 32769, []), "F105")
        small = mb.mos_v1(solid(1, 1))
        self.info_refuses("A.MOS", patched(small, 8, "<4H", 32768, 32768, 512, 512), "T101")

    def test_tables_of_a_wed_and_a_key(self):
        wed = ie.Wed([ie.Overlay("A", 100, [ie.Cell([0] * 1000)] + [ie.Cell([])] * 99)]).to_bytes()
        self.info_refuses("A.WED", wed[:42] + wed[32:42] * 99 + wed[1032:], "T102", "overlap")
        self.info_refuses("A.WED", patched(wed, 8, "<I", 2**32 - 1), "T101")
        self.refuses("tisconv extract @chitin.key", patched(key({}), 12, "<I", 2**32 - 1), "T101")

    def test_blocks_that_overlap(self):
        blocks = [(1, 0, 0, 1024, 1024, 0, 0)] * 2049
        self.info_refuses("A.MOS", mb.mos_v2(1024, 1024, blocks), "F105", str(2**31))
        self.info_refuses("A.BAM", mb.bam_v2([(1024, 1024, 0, 0, 0, 683)] * 3, [], blocks), "F105",
                          str(2**31))

    def test_pixels_that_no_block_gives(self):
        over = ("F105", str(2**24))
        self.info_refuses("A.MOS", mb.mos_v2(4097, 4096, []), *over)
        self.info_refuses("A.MOS", mb.mos_v2(16384, 16384, [(1, 0, 0, 4, 4, 0, 0)]), *over)
        frames = [(4096, 2048, 0, 0, 0, 0)] * 2 + [(1, 1, 0, 0, 0, 0)]
        self.info_refuses("A.BAM", mb.bam_v2(frames, [], []), *over)
        self.pack_refuses("a.bam", mb.bam_v2([(16384, 16384, 0, 0, 0, 0)], [], []), *over)

    def test_bams(self):
        self.info_refuses("A.BAM", mb.bam_v2([(16384, 16385, 0, 0, 0, 0)], [], []), "F105",
                          str(2**28))
        self.info_refuses("A.BAM", mb.bam_v2([], [(62500, 0)] * 16, []), "F105", "1000000")
        small = mb.bam_v1([mb.Frame(np.zeros((1, 1), int))], [], [ie.KEY])
        self.info_refuses("A.BAM", patched(small, 24, "<2H", 16384, 16384), "T102")


class Flags(CappedTest):
    def test_a_value_past_either_end_is_a_wrong_command_line(self):
        self.write("a.atlas.json", manifest())
        self.write("A.TIS", ie.palette_tis([solid(64, 64)]))
        self.write("A.WED", ie.plain_wed("A", 1, 1).to_bytes())
        pack, convert = "atlaspack pack a.png -o out/a", "tisconv convert A.TIS -o out/A.TIS"
        for command, flag, *values in (
                (pack, "--max-size", 0, 32769), (pack, "--padding", -1, 1025),
                (pack, "--border", -1, 1025), (pack, "--extrude", -1, 1025),
                (pack, "--align", 0, 1025), (pack, "--scale", 0.0009, 64.1),
                (pack, "--fps", 0.0009, 1000.1), (pack, "--jobs", -1, 1025),
                (convert, "--page-size", 32, 16384), (convert, "--columns", 0, 65536),
                ("tisconv export A.TIS -o out", "--piece", -1, 65537),
                ("assetview atlas a.atlas.json -o out/a.png", "--zoom", 0, 65),
                ("assetview area A.WED -o out/a.png", "--zoom", 0.015, 64.1)):
            for value in values:
                self.refuses(f"{command} {flag}={value}", None, "U101", flag, status=2)


class Cycles(CappedTest):
    def test_flare_files_that_include_each_other(self):
        self.write("b.txt", "INCLUDE a.txt")
        for command in ("isobake bake a.txt -o out/m", "atlaspack pack a.txt -o out/a"):
            self.write("a.txt", "INCLUDE b.txt")
            self.refuses(command, None, "B112", "b.txt:1", "a.txt")

    def test_a_file_that_names_itself_as_a_part(self):
        self.bake_refuses("a.tmx", tiled_map(1, 1, element("tileset", firstgid=1, source="a.tmx"),
                                             tile_layer("a", [[1]])), "F104")
        self.bake_refuses("a.tmx", tiled_map(1, 1, element(
            "objectgroup", element("object", template="a.tmx"))), "F104")
        self.pack_refuses("a.pack.json", {"inputs": ["a.pack.json"]}, "F104")
        self.pack_refuses("a.xml", '<TextureAtlas imagePath="a.xml"/>', "F104")
        self.refuses("assetview scene @a.scene.json -o out/a.png", {"map": "a.scene.json"}, "F104")

    def test_glyphs_that_are_made_of_each_other(self):
        self.pack_refuses("f.ttf", font(font_tables([composite(2), composite(1)])), "I110",
                          "U+0041")

    def test_a_cel_that_is_linked_to_itself(self):
        self.pack_refuses("a.ase", ase.aseprite((1, 1), [ase.layer("a"), ase.linked_cel(0, 0)]),
                          "I120", "linked")

    def test_states_that_hand_over_to_each_other_at_once(self):
        self.write("a.atlas.json", manifest(clips={"a": {
            "frames": [{"frame": "a", "durationMs": 1}], "markers": [{"name": "m", "frame": 0}]}}))
        self.refuses("atlaspack check a.atlas.json --machine @m.machine.json",
                     {"rest": "a", "states": {"a": {"onMarker": {"m": "a"}}}}, "M107")


@unsanitized
class OutOfMemory(CappedTest):
    def assert_runs_out(self, result):
        status, messages = result
        self.assertEqual(status, 3, messages)
        self.assertIn("S103", messages)
        self.assertEqual(self.snapshot("out"), {})

    def test_in_every_tool_and_on_other_threads(self):
        for name in "bc":
            self.write(f"{name}.png", blank_png(16384, 8192))
        self.write("h.png", blank_png(8192, 8192))
        self.write("MOS0001.PVRZ", ie.pvrz(solid(256, 256)))
        places = range(0, 16384, 256)
        self.write("A.MOS", mb.mos_v2(16384, 16384, [(1, 0, 0, 256, 256, x, y)
                                                     for y in places for x in places]))
        self.write("a.scene.json", {"size": [16384, 16384]})
        for command in ("atlaspack pack b.png c.png --max-size 16384 -o out/a",
                        "isobake bake h.png -o out/m", "tisconv convert A.MOS -o out/A.png",
                        "assetview scene a.scene.json -o out/a.png"):
            for jobs in (1, 2):
                with self.subTest(command=command, jobs=jobs):
                    self.assert_runs_out(self.run_capped(f"{command} -j {jobs}"))

    def test_at_whatever_point_also_within_a_c_library(self):
        """Raises the cap until the job succeeds. Each library takes more than a step at once."""
        self.write("libpng.png", png(2**19, 1, bytes(1 + 2**22), 16))
        self.write("heights.png", png(30000, 16, bytes(60001 * 16), 16, 0))
        self.write("stb.jpg", encoded(solid(1024, 1024), "JPEG", "RGB", progressive=True))
        self.write("pugixml.tmx", tiled_map(1, 1, "<a/>" * 60000))
        self.write("b.png", noise(384, 384, 1))
        self.write("f.ttf", font(font_tables([TRIANGLE])))
        floor = {tool: next(cap for cap in range(4, 512, 2)
                            if self.run_capped(f"{tool} --version", cap)[0] == 0)
                 for tool in ("atlaspack", "isobake")}
        for command in ("atlaspack pack libpng.png", "atlaspack pack stb.jpg",
                        "atlaspack pack b.png --format webp",
                        "atlaspack pack f.ttf --font-size 999",
                        "isobake bake heights.png --binary", "isobake bake pugixml.tmx"):
            with self.subTest(command):
                for cap in range(floor[command.split()[0]] + 2, 512, 2):
                    result = self.run_capped(f"{command} -j 2 -o out/a", cap)
                    if result[0] == 0:
                        break
                    self.assert_runs_out(result)
                self.assertEqual(result[0], 0)
                capped = self.snapshot("out")
                self.run_tool(*command.split(), "-o", "out/a")
                self.assertEqual(self.snapshot("out"), capped)
            shutil.rmtree(self.folder / "out", ignore_errors=True)
