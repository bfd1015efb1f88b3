"""Maps that are mostly empty get a sparse depth file, which is version 2."""

import hashlib
import json

from isobake_support import MapTest, depth_key, element, properties, tiled_map
from support import ROOT, noise, validate

FROZEN = ROOT / "fixtures/v2/islands"


def chunked_layer(name, places, ids, *children):
    chunks = (element("chunk", ",".join(map(str, ids)), x=x, y=y, width=4, height=4)
              for x, y in places)
    return element("layer", *children, element("data", *chunks, encoding="csv"), name=name)


class Sparse(MapTest):
    def write_islands(self, apart, **attributes):
        places = [(-4, -4), (apart, apart)]
        self.write("m.tmx", tiled_map(
            4, 4, self.tileset("t", [noise(32, 16, seed) for seed in range(3)]),
            chunked_layer("ground", places, [1, 2] * 8, properties(height=1)),
            chunked_layer("height", places, [1, 2, 3, 0] * 4), infinite=1, **attributes))

    def query(self, file, x, y):
        return json.loads(self.run_tool("isobake", "query", file, x, y, "--json").stdout)

    def assert_islands(self, file, apart):
        for x, y, height in ((-4, -4, 1), (-2, -1, 3), (apart + 1, apart, 2), (apart // 2, 7, 1)):
            (layer,) = self.query(file, x, y)["layers"]
            self.assertEqual((layer["height"], layer["key"]), (height, depth_key(x, y, height)))
        self.assertIn("heights 1 to 3", self.run_tool("isobake", "info", file).stdout)
        self.run_tool("isobake", "check", file)

    def test_far_chunks_cost_what_they_hold(self):
        self.write_islands(30000)
        for flags in (("--binary",), ()):
            self.bake("m.tmx", *flags)
            self.assertLess(sum(map(len, self.snapshot("out").values())), 30000)
            self.assert_islands("out/m.map.json", 30000)
        self.assertEqual(self.baked("depth")["version"], 2)
        self.assertEqual(len(self.heights()), 2 * 16 * 16)
        self.assertEqual(self.query("out/m.map.json", 30001, 30000)["contents"][0]["tile"], 2)

    def test_a_far_island_looks_like_a_near_one(self):
        pictures = []
        for apart, version in ((100, 1), (4000, 2)):
            self.write_islands(apart)
            self.bake("m.tmx", "--origin=3,3")
            self.assertEqual(self.baked("depth")["version"], version)
            pictures.append(self.view(crop=(-80, (apart + 3) * 16 - 40, 160, 120)))
        self.assertTrue(pictures[0].any())
        self.assert_pixels(*pictures)

    def test_a_staggered_map_keeps_every_tile(self):
        self.write_islands(4000, orientation="staggered")
        self.bake("m.tmx")
        chunks = self.baked("map")["layers"][0]["chunks"]
        self.assertEqual(sum(tile != 0 for chunk in chunks for tile in chunk["tiles"]), 32)
        self.assertEqual(list(self.heights().values()).count(3), 8)

    def test_huge_chunks_around_scattered_cells_are_refused(self):
        places = [(1024 * x, 1024 * y) for x in range(9) for y in range(9)]
        self.write("m.tmx", tiled_map(4, 4, self.tileset("t", [noise(32, 16, 1)]),
                                      chunked_layer("g", places, [1] * 16), infinite=1))
        self.assert_faults(self.bake_faults("m.tmx", "--chunk", 1024), ("81 chunks", "--chunk"))

    def test_the_frozen_files_of_version_2_open(self):
        files = sorted(self.snapshot(FROZEN).items())
        self.assertEqual(hashlib.sha256(b"".join(content for _, content in files)).hexdigest(),
                         "99323048027481d0c6485e0bbe627158f045385e628b5187bde53f819620240c")
        validate(json.loads((FROZEN / "islands.depth.json").read_bytes()), "depth")
        for name in ("islands.depth.json", "islands.depth.bin"):
            self.assert_islands(FROZEN / name, 4000)
