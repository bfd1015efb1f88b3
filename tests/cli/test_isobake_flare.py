"""Flare's maps, from a small game of two mods."""

import json

import numpy as np

from isobake_support import MapTest, composed
from support import Atlas, noise, solid

SHEET = noise(160, 64, 1)
MAP = """# A map
[header]
width=2
height=2
tilewidth=999
tileset=tilesetdefs/t.txt
parallax_layers=maps/parallax/fog.txt
title=The Test

[layer]
type=background
data=
1,1,
0,1

[layer]
type=object
data=
0,2,
2,0

[layer]
type=collision
data=
0,1,
299,0

[event]
location=1,0,1,2
requires_status=a
requires_status=b
mapmod=object,0,0,3;collision,0,0,4
"""
MAP_PATH = "mods/game/maps/deep/m.txt"


class Flare(MapTest):
    def setUp(self):
        super().setUp()
        for name, content in {
                "core/settings.txt": "", "game/settings.txt": "requires=core:1.0\n",
                "core/engine/tileset_config.txt": "tile_size=32,16\n", "core/images/t.png":
                solid(160, 64), "game/images/t.png": SHEET, "core/images/fog.png":
                solid(8, 8, (0, 0, 255, 255)), "core/maps/parallax/fog.txt":
                "[layer]\nimage=images/fog.png\nmap_layer=object\n", "core/tilesetdefs/t.txt":
                "img=images/t.png\r\ntile=1,0,0,32,16,16,8\r\ntile=2,0,0,1,1,0,0",
                "game/tilesetdefs/t.txt":
                "# More\nAPPEND\ntile=2,32,0,60,50,30,40\nINCLUDE more.txt\n", "core/more.txt":
                "tile=3,0,0,8,8,0,0\ntile=4,0,0,8,8,0,0\nanimation=3;8,0,66ms;16,0,1s;",
                "game/maps/deep/m.txt": MAP}.items():
            self.write(f"mods/{name}", content)

    def test_tiles_lie_by_their_anchors_in_the_engines_order(self):
        self.bake(MAP_PATH, "--strict")
        ground, tree = SHEET[:16, :32], SHEET[:50, 32:92]
        centers = [
            (64 + 16 * (x - y), 32 + 8 * (x + y + 1)) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))]
        expected = composed((128, 96), *((ground, x - 16, y - 8) for x, y in centers[:3]),
                            *((tree, x - 30, y - 40) for x, y in (centers[3], centers[1])))
        self.assert_pixels(self.view(crop=(-64, -32, 128, 96)), expected)
        np.testing.assert_array_equal(np.unique(self.view("--parallax")[..., 2]), [255])

    def test_collision_is_data_and_events_keep_their_text_and_tiles(self):
        self.bake(MAP_PATH)
        baked = self.baked("map")
        self.assertEqual((baked["actorLayer"], baked["properties"]["title"]),
                         ("object", "The Test"))
        self.assertEqual([tile["id"] for tile in baked["tiles"] if "tileset" in tile], [1, 2, 3])
        self.assertEqual([table["layer"] for table in self.baked("depth")["layers"]], [0, 1])
        self.assertEqual(Atlas(self.folder / "out/m.atlas.json").durations("t/3"), [66, 1000])
        left, right = (json.loads(
            self.run_tool("isobake", "query", "out/m.map.json", x, 1, "--json").stdout)["contents"]
                       for x in (0, 1))
        self.assertEqual(left[-1]["value"], 299)
        self.assertEqual(right[-1]["properties"]["requires_status"], ["a", "b"])

    def test_faults_are_named_by_line(self):
        for old, new, *expected in (("0,2,\n", "0,2,2\n", "B132", " 19 "), ("0,1\n", "", "B132",
                                                                            "1 row"),
                                    ("defs/t", "defs/u", "F101", "u.txt",
                                     " 6 "), ("[header]", "[other]", "F104", "[header]"),
                                    ("# A map", "INCLUDE maps/deep/m.txt", "B112")):
            self.write(MAP_PATH, MAP.replace(old, new))
            self.assert_faults(self.bake_faults(MAP_PATH), expected)
        self.write(MAP_PATH, MAP.replace("2,0\n", "77,0\n"))
        self.assert_faults(self.bake_faults(MAP_PATH, status=0), ("warning", "B131", "77"))
