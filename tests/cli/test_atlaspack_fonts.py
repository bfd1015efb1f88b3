"""Baked fonts, held against FreeType through Pillow."""

import unittest

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from support import FONT, ToolTest

UNITS = 2048


@unittest.skipUnless(FONT.exists(), "DejaVu Sans is not installed")
class Fonts(ToolTest):
    def test_metrics_kerning_and_shapes_are_the_fonts_own(self):
        atlas = self.pack(FONT, "--font-size", 32, "--characters", "AVgTo Ж")
        font = atlas.manifest["fonts"]["DejaVuSans"]
        glyphs = {chr(glyph["code"]): glyph for glyph in font["glyphs"]}
        self.assertEqual("".join(glyphs), " ?ATVgoЖ")
        self.assertEqual(atlas.clips, {})
        self.assertEqual((font["ascent"], font["descent"]),
                         ImageFont.truetype(str(FONT), 32).getmetrics())

        # At one pixel a unit, hinting changes nothing.
        exact = ImageFont.truetype(str(FONT), UNITS)
        shifts = {chr(row["left"]) + chr(right): shift for row in font["kerning"]
                  for right, shift in zip(row["right"], row["shifts"])}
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
            {name: (font["size"], "".join(chr(glyph["code"]) for glyph in font["glyphs"]))
             for name, font in atlas.manifest["fonts"].items()},
            {"body": (32, " ?Gerßü"), "digits": (40, " 012?")})
        self.assertIn("button", atlas.frames)
        self.run_tool("atlaspack", "check", "out/a.atlas.json")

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
