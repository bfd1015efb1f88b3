"""What only Tiled 1.12 can judge. scripts/test-tiled runs this."""

import json

import numpy as np

from isobake_support import element, properties, tile_layer, tiled_map
from support import noise
from test_isobake_classes import member, objects_of, one_property, project
from test_isobake_pictures import JudgedByTiled


class Pictures(JudgedByTiled):
    def test_oblique_maps_in_every_order(self):
        things = element("objectgroup", element("object", gid=4, x=64, y=48, opacity=.5))
        for x, y, order in ((8, 0, "right-down"), (0, -5, "left-up"), (-20, 6, "right-up"),
                            (40, 30, "left-down")):
            with self.subTest(x=x, y=y):
                self.assert_like_tiled(
                    tiled_map(6, 5, self.art(), tile_layer("a", self.ids()), things, skewx=x,
                              skewy=y, orientation="oblique", renderorder=order), through_json=True)

    def test_hexagons_of_odd_sizes(self):
        for axis in "xy":
            for index, width, height, side in (("odd", 33, 17, 7), ("even", 31, 18, 5),
                                               ("even", 32, 19, 8), ("odd", 32, 16, 40)):
                with self.subTest(axis=axis, width=width, height=height, side=side):
                    self.assert_like_tiled(tiled_map(
                        6, 5, self.art(), tile_layer("a", self.ids() & ~(3 << 28)),
                        element("objectgroup", element("object", gid=4, x=30, y=50)),
                        orientation="hexagonal", staggeraxis=axis, staggerindex=index,
                        tilewidth=width, tileheight=height, hexsidelength=side), through_json=True)

    def test_blend_modes_of_tiles_objects_and_images(self):
        for mode in ("add", "multiply", "screen", "exclusion"):
            soft = noise(32, 16, 2)
            soft[..., 3] = np.arange(32) * 8
            art = self.tileset("t", [noise(32, 16, 1), soft])
            self.write("soft.png", soft)
            with self.subTest(mode):
                self.assert_like_tiled(tiled_map(
                    3, 2, art, tile_layer("a", [[1, 1, 1], [1, 1, 0]]),
                    tile_layer("b", [[2, 0, 0], [0, 0, 1]], mode=mode),
                    element("objectgroup", element("object", gid=2, x=32, y=16), mode=mode),
                    element("imagelayer", element("image", source="soft.png"), offsetx=0,
                            offsety=16, mode=mode),
                    orientation="orthogonal"), through_json=True)

    def test_tiles_and_objects_at_the_size_of_the_grid(self):
        for fill in ("stretch", "preserve-aspect-fit"):
            art = self.tileset("t", [noise(16, 4, 1)], element("tileoffset", x=2, y=-1),
                               tilerendersize="grid", fillmode=fill)
            things = element("objectgroup", element("object", gid=1, x=32, y=30),
                             element("object", gid=1, x=50, y=40, width=32, height=24))
            with self.subTest(fill):
                self.assert_like_tiled(tiled_map(3, 3, art, tile_layer("a", np.eye(3)), things,
                                                 orientation="orthogonal"))


class Properties(JudgedByTiled):
    def test_they_equal_those_that_tiled_resolves(self):
        self.write("g.tiled-project", project(
            ("Drop", "property", member("count", "int", 1), member("icon", "file", "a.png")),
            ("Chest", "object tile map layer", member("locked", "bool", True),
             member("best", "class", {"count": 5}, propertyType="Drop"),
             member("loot", "list", [{"type": "int", "value": 4}]))))
        drop = {"type": "class", "propertytype": "Drop"}
        art = self.tileset("t", [noise(32, 16, 1)],
                           element("tile", properties(locked=False, n=2.5), id=0, type="Chest"))
        # The item states all its members, since 1.12.1 does not resolve those in a list.
        things = element(
            "objectgroup", element("object", id=1, gid=1), element("object", id=2, type="Chest"),
            element("object", one_property(properties(icon="b.png"), name="best", **drop), id=3,
                    gid=1),
            element("object", one_property(
                element("item", properties(count=9, icon="c"), **drop),
                element("item", type="list"), name="loot", type="list"), id=4, type="Chest"),
            class_="Chest")
        self.write("m.tmx", tiled_map(1, 1, art, things, class_="Chest"))

        def values_in(source):
            self.bake(source, "--strict")
            baked = self.baked("map")
            return [each["properties"] for each in (baked, baked["layers"][0], *objects_of(baked))]

        export = ("tiled", "--project", "g.tiled-project", "--export-map")
        self.tiled(*export, "json", "m.tmx", "m.tmj")
        self.tiled(*export, "--resolve-types-and-properties", "tmx", "m.tmx", "resolved.tmx")
        ours = values_in("m.tmx")
        self.assertEqual(values_in("m.tmj"), ours)
        (self.folder / "g.tiled-project").unlink()
        self.assertEqual(values_in("resolved.tmx"), ours)
        self.assertIn('"count": 9', json.dumps(ours))
