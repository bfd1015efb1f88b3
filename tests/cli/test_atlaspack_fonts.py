"""Baked fonts, compared with Pillow's drawing and the shaping of `hb-shape`."""

import json
import shutil
import struct
import subprocess
import unittest
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from font_files import TRIANGLE, font, font_tables
from support import FONT, ToolTest

UNITS = 2048


def shifts_of(baked):
    return {chr(row["left"]) + chr(right): shift for row in baked.get("kerning", [])
            for right, shift in zip(row["right"], row["shifts"])}


class Kerning(ToolTest):
    CHARACTERS = "AFLPTVWYacefiortvwyÄé174.,-/()“"

    def assert_as_harfbuzz(self, name):
        paths = sorted(Path("/usr/share/fonts").rglob(name))
        if not paths or not shutil.which("hb-shape"):
            self.skipTest(f"{name} or hb-shape is not installed")
        pairs = [left + right for left in self.CHARACTERS for right in self.CHARACTERS]
        text = self.write("pairs.txt", "\n".join(pairs))

        def widths(kern):
            lines = subprocess.check_output([
                "hb-shape", paths[0], "--text-file", text, "--output-format=json", "--language=und",
                "--font-size=32000", f"--features={kern}kern,-liga,-clig,-calt"]).splitlines()
            return [sum(glyph["ax"] for glyph in json.loads(line)) / 1000 for line in lines]

        atlas = self.pack(paths[0], "--font-size", 32, "--characters", self.CHARACTERS)
        shifts = shifts_of(*atlas.manifest["fonts"].values())
        self.assertGreater(len(shifts), 50)
        for pair, kerned, plain in zip(pairs, widths("+"), widths("-"), strict=True):
            self.assertAlmostEqual(shifts.get(pair, 0), kerned - plain, delta=0.01, msg=pair)

    def test_inter(self):
        self.assert_as_harfbuzz("Inter-Regular.?tf")

    def test_carlito(self):
        self.assert_as_harfbuzz("Carlito-Regular.ttf")

    def test_montserrat(self):
        self.assert_as_harfbuzz("Montserrat-Regular.?tf")

    def test_the_old_kern_table(self):
        atlas = self.pack(self.write("f.ttf", font(font_tables())), "--font-size", 50)
        self.assertEqual(shifts_of(atlas.manifest["fonts"]["f"]), {"AB": -6})


class Glyphs(ToolTest):
    def coverage(self, tables, character):
        atlas = self.pack(self.write("f.ttf", font(tables)), "--font-size", 100, "--characters",
                          character, "--strict")
        return atlas.restore(f"f/{ord(character):04X}")[..., 3] / 255

    def test_a_scaled_part_of_a_composite_glyph(self):
        halved = struct.pack(">5h2H3h", -1, 0, 0, 300, 350, 3 | 8, 1, 0, 0, 1 << 13)
        drawn = self.coverage(font_tables([TRIANGLE, halved]), "B")
        self.assertEqual(drawn.shape, (35, 30))
        self.assertAlmostEqual(drawn.sum(), 35 * 30 / 2, delta=2)

    def test_a_symbol_font_answers_to_both_its_codes(self):
        cmap = struct.pack(">4HI", 0, 1, 3, 0, 12) + struct.pack(
            ">16H", 4, 32, 0, 4, 4, 1, 0, 0xF041, 0xFFFF, 0, 0xF041, 0xFFFF, 0x0FC0, 1, 0, 0)
        for character in "A\uF041":
            drawn = self.coverage({**font_tables(), "cmap": cmap}, character)
            self.assertAlmostEqual(drawn.sum(), 70 * 60 / 2, delta=4)


@unittest.skipUnless(FONT.exists(), "DejaVu Sans is not installed")
class Fonts(ToolTest):
    def test_metrics_kerning_and_shapes_are_the_fonts_own(self):
        atlas = self.pack(FONT, "--font-size", 32, "--characters", "AVgTo Ж")
        baked = atlas.manifest["fonts"]["DejaVuSans"]
        glyphs = {chr(glyph["code"]): glyph for glyph in baked["glyphs"]}
        self.assertEqual("".join(glyphs), " ?ATVgoЖ")
        self.assertEqual(atlas.clips, {})
        self.assertEqual((baked["ascent"], baked["descent"]),
                         ImageFont.truetype(str(FONT), 32).getmetrics())

        # At one pixel a unit, hinting changes nothing.
        exact = ImageFont.truetype(str(FONT), UNITS)
        shifts = shifts_of(baked)
        for pair in ("AV", "To", "og"):
            kerned = exact.getlength(pair) - sum(map(exact.getlength, pair))
            self.assertAlmostEqual(shifts.get(pair, 0), kerned / 64, delta=0.02)
        self.assertLess(shifts["AV"], -1)
        for character, glyph in glyphs.items():
            self.assertAlmostEqual(glyph["advance"], exact.getlength(character) / 64, delta=0.02)
            if character == " ":
                continue
            drawn = atlas.restore(glyph["frame"])[..., 3].astype(int)
            large = Image.new("L", (drawn.shape[1] * 64, drawn.shape[0] * 64))
            pen = [64 * length for length in atlas.frames[glyph["frame"]]["anchor"]]
            ImageDraw.Draw(large).text(pen, character, 255, exact, anchor="ls")
            self.assertLess(np.abs(drawn - np.array(large.reduce(64))).mean(), 4, character)

    def test_a_recipe_bakes_two_sizes_beside_sprites_and_takes_characters_from_texts(self):
        self.write_sprites("button")
        self.write("de.txt", "Grüße\r\n".encode("utf-16"))
        atlas = self.pack_recipe({"scale": 2, "inputs": [
            "art", {"path": str(FONT), "name": "body", "charactersFrom": "de.txt"},
            {"path": str(FONT), "name": "digits", "fontSize": 20, "characters": "U+0030..U+0032"}]})
        self.assertEqual(
            {name: (baked["size"], "".join(chr(glyph["code"]) for glyph in baked["glyphs"]))
             for name, baked in atlas.manifest["fonts"].items()},
            {"body": (32, " ?Gerßü"), "digits": (40, " 012?")})
        self.assertIn("button", atlas.frames)
        self.run_tool("atlaspack", "check", "out/a.atlas.json")

    def test_a_text_in_a_code_page_is_refused(self):
        self.write("de.txt", "Hallo\nGrüße".encode("cp1252"))
        self.write("a.pack.json", {"inputs": [{"path": str(FONT), "charactersFrom": "de.txt"}]})
        self.assert_faults(self.diagnostics("pack", "a.pack.json", "-o", "out/a"),
                           ("F120", "de.txt 2"))

    def test_a_named_character_that_is_missing_warns_and_a_range_does_not(self):
        self.assert_faults(self.diagnostics("pack", FONT, "--characters", "a日 U+4E00..U+4E10", "-o",
                                            "out/a", status=0), ("I111", "1 character", "U+65E5"))
        self.assert_faults(self.diagnostics("pack", FONT, "--characters", "U+0050..U+0040", "-o",
                                            "out/a", status=2), ("--characters", "range"))

    def test_a_cut_or_damaged_font_is_refused(self):
        whole = FONT.read_bytes()
        flipped = bytearray(whole)
        flipped[len(whole) // 2] ^= 1
        for content in (whole[:40], whole[:1000], whole[:-5000], bytes(flipped)):
            self.write("f.ttf", content)
            self.assert_faults(self.diagnostics("pack", "f.ttf", "-o", "out/a"), ("I110", "f.ttf"))
        self.assertIn("f", self.pack("f.ttf", "--force").manifest["fonts"])
