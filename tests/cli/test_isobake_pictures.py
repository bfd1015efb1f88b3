"""Our picture of a Tiled map is that of Tiled's own rasteriser, from XML and from JSON."""

import json
import os
import shutil
import subprocess
import unittest

import numpy as np

from isobake_support import MapTest, element, tile_layer, tiled_map
from support import load_rgba, noise, on_canvas, outside_data, solid

MARK = (1, 254, 3, 255)


def premultiplied(pixels):
    return np.dstack([pixels[..., :3] * (pixels[..., 3:] / 255), pixels[..., 3]])


@unittest.skipUnless(shutil.which("tmxrasterizer"), "Tiled is not installed")
class JudgedByTiled(MapTest):
    def setUp(self):
        super().setUp()
        self.random = np.random.RandomState(7)

    def tiled(self, *command):
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True,
                       env={**os.environ, "QT_QPA_PLATFORM": "offscreen", "HOME": str(self.folder)})

    def art(self):
        """Tiles 1 to 12: flat and tall, wide and narrow, with offsets, margins and a colour key."""
        keyed = noise(45, 40, 3)
        keyed[::3] = (255, 0, 255, 255)
        self.write("keyed.png", keyed)
        # Mirrored on a half pixel, Tiled drops one edge of a picture and repeats the other.
        self.write("odd.png", on_canvas(noise(19, 35, 4), 1, 1, 21, 37))
        self.write("low.png", noise(50, 9, 5))
        self.write("set/loose.tsx", element(
            "tileset", element("tile", element("image", source="../odd.png"), id=0),
            element("tile", element("image", source="../low.png"), id=1),
            name="loose", tilewidth=50, tileheight=37, columns=0))
        return (self.tileset("flat", [noise(32, 16, seed) for seed in range(3)]) + self.tileset(
            "tall", [on_canvas(noise(40, 44 - 15 * i, i), 2, 15 * i, 48, 44)
                     for i in range(3)], element("tileoffset", x=-7, y=5), firstgid=4) +
                element("tileset", element("image", source="keyed.png", trans="ff00ff"), firstgid=7,
                        name="keyed", tilewidth=18, tileheight=16, margin=2, spacing=3) +
                element("tileset", firstgid=11, source="set/loose.tsx"))

    def ids(self, rows=5, columns=6):
        ids = self.random.randint(1, 13,
                                  (rows, columns)) | self.random.randint(0, 16,
                                                                         (rows, columns)) << 28
        return ids * (self.random.rand(rows, columns) < .8)

    def assert_like_tiled(self, text, through_json=False):
        """A mark on top of all tells how the two pictures lie to each other."""
        self.write("mark.png", solid(1, 1, MARK))
        mark = element("imagelayer", element("image", source="mark.png"), name="mark")
        self.write("m.tmx", text.replace("</map>", mark + "</map>"))
        if "template" in text:  # Which the rasteriser does not read.
            self.tiled("tiled", "--export-map", "--detach-templates", "tmx", "m.tmx", "plain.tmx")
        self.tiled("tmxrasterizer", "--no-smoothing",
                   "plain.tmx" if "template" in text else "m.tmx", "tiled.png")
        expected = load_rgba(self.folder / "tiled.png")
        self.bake("m.tmx", "--strict", "--chunk", 4)
        picture = self.view()
        padded = np.pad(picture, ((600, 600), (600, 600), (0, 0)))
        (shift,) = np.argwhere((padded == MARK).all(2)) - np.argwhere((expected == MARK).all(2))
        window = padded[shift[0]:, shift[1]:][:expected.shape[0], :expected.shape[1]]
        np.testing.assert_allclose(premultiplied(window), premultiplied(expected), atol=3)
        if through_json:
            self.tiled("tiled", "--export-map", "json", "m.tmx", "m.tmj")
            self.bake("m.tmj", "--strict")
            self.assert_pixels(self.view(), picture)


class LikeTiled(JudgedByTiled):
    def test_hexagons_on_both_axes_with_mirrors_and_half_turns(self):
        for axis, index, side in (("x", "odd", 10), ("x", "even", 0), ("y", "odd", 6),
                                  ("y", "even", 16)):
            ids = self.ids()
            ids = ids & ~(3 << 28) | (ids >> 28 & 1) * 3 << 28
            things = element("objectgroup", element("object", gid=4, x=30, y=50))
            with self.subTest(axis=axis, index=index):
                self.assert_like_tiled(
                    tiled_map(6, 5, self.art(), tile_layer("a", ids), things,
                              orientation="hexagonal", staggeraxis=axis, staggerindex=index,
                              hexsidelength=side))

    def test_every_layout_with_every_flip(self):
        layouts = [{}, {"tilewidth": 30, "tileheight": 18}]
        layouts += [{"orientation": "orthogonal", "renderorder": order}
                    for order in ("right-down", "left-down", "right-up", "left-up")]
        layouts += [{"orientation": "staggered", "staggeraxis": axis, "staggerindex": index}
                    for axis in "xy" for index in ("odd", "even")]
        for layout in layouts:
            with self.subTest(**layout):
                self.assert_like_tiled(tiled_map(6, 5, self.art(), tile_layer("a", self.ids()),
                                                 tile_layer("b", self.ids()), **layout))

    def test_infinite_maps_with_negative_chunks(self):
        for orientation in ("isometric", "staggered", "orthogonal"):
            chunks = (element("chunk", ",".join(map(str,
                                                    self.ids(16, 16).flat)), x=x, y=y, width=16,
                              height=16) for x, y in ((-16, -16), (0, -16), (-16, 0), (0, 0)))
            layer = element("layer", element("data", *chunks, encoding="csv"), name="a", width=9,
                            height=4)
            with self.subTest(orientation):
                self.assert_like_tiled(
                    tiled_map(9, 4, self.art(), layer, infinite=1, staggeraxis="y",
                              staggerindex="odd", orientation=orientation),
                    through_json=orientation == "isometric")

    def test_groups_offsets_opacity_tint_visibility_and_images(self):
        art = self.art()
        inner = element(
            "group", tile_layer("b", self.ids(), offsetx=3.6, tintcolor="#80ff40"),
            element("imagelayer", element("image", source="keyed.png", trans="ff00ff"), name="i",
                    offsetx=20, offsety=9), name="inner", offsety=-6, opacity=.8)
        self.assert_like_tiled(
            tiled_map(
                6, 5, art,
                element("imagelayer", element("image", source="odd.png"), name="sky", repeatx=1,
                        offsetx=5, offsety=4, parallaxx=.5),
                tile_layer("a", self.ids(), tintcolor="345678"),  # Without `#`, it is no colour.
                element("group", inner, name="outer", offsetx=-11, opacity=.7),
                element("group", tile_layer("c", self.ids()), name="hidden", visible=0)),
            through_json=True)

    def test_tile_objects_with_templates_in_both_orders(self):
        self.write(
            "set/thing.tx",
            element("template", element("tileset", firstgid=1, source="loose.tsx"),
                    element("object", gid=1 | 1 << 31, width=21, height=37)))
        for orientation, order, alignment in (("isometric", "topdown", "unspecified"),
                                              ("orthogonal", "index", "center"),
                                              ("staggered", "topdown", "topright")):
            places = self.random.randint(0, 40, (24, 2)) * 2  # On whole pixels in every layout.
            objects = [element("object", id=i + 1, x=x, y=y, visible=int(i != 3),
                               gid=i % 12 + 1 | i % 4 << 30) for i, (x, y) in enumerate(places)]
            objects += [
                element("object", id=30, template="set/thing.tx", x=48, y=90),
                element("object", id=31, gid=4, x=64, y=96, width=96, height=88),
                element("object", id=32, gid=2, x=16, y=96, width=32, height=16, rotation=90)]
            art = self.art().replace('name="tall"', f'name="tall" objectalignment="{alignment}"')
            with self.subTest(orientation):
                self.assert_like_tiled(
                    tiled_map(6, 7, art, element("objectgroup", *objects, name="o",
                                                 draworder=order), orientation=orientation,
                              staggeraxis="y", staggerindex="odd"), through_json=True)

    def test_objects_on_half_pixels_take_the_row_that_tiled_gives_them(self):
        places = self.random.randint(0, 600, (90, 2))
        objects = [element("object", gid=1, x=x, y=y) for x, y in places]
        self.assert_like_tiled(tiled_map(6, 6, self.art(), element("objectgroup", *objects),
                                         tilewidth=220, tileheight=110))


class RealMaps(MapTest):
    def test_the_examples_of_tiled(self):
        pictures = sorted(outside_data("tiled").rglob("*.expected.png"))
        self.assertTrue(pictures)
        for picture in pictures:
            with self.subTest(picture.name):
                self.bake(picture.with_suffix("").with_suffix(".tmx"))
                page = json.loads((self.folder / "out/m.map.json").read_text())["page"]
                np.testing.assert_allclose(premultiplied(self.view(crop=page)),
                                           premultiplied(load_rgba(picture)), atol=3)
