"""What a Tiled map gives beyond its picture, and what is wrong with a bad one."""

import base64
import gzip
import json
import struct
import zlib

import numpy as np

import sprite_files as ase
from image_files import encoded
from isobake_support import FLIP_X, TiledTest, element, properties, tile_layer, tiled_map
from support import Atlas, noise, solid


def raw_zstd(data):
    """One frame of one stored block."""
    return struct.pack("<IBB", 0xFD2FB528, 0x20, len(data)) + struct.pack(
        "<I",
        len(data) << 3 | 1)[:3] + data


class Content(TiledTest):
    def test_every_encoding_gives_the_same_files(self):
        ids = [1, 0, 3 | FLIP_X, 4]
        packed = struct.pack("<4I", *ids)
        self.bake(self.write_map(self.art(), tile_layer("a", [ids[:2], ids[2:]])))
        expected = self.snapshot("out")
        forms = [element("data", *(element("tile", **({"gid": i} if i else {})) for i in ids))]
        forms += [
            element("data",
                    base64.b64encode(data).decode(), encoding="base64", compression=name)
            for name, data in (("", packed), ("zlib", zlib.compress(packed)),
                               ("gzip", gzip.compress(packed)), ("zstd", raw_zstd(packed)))]
        for data in forms:
            self.bake(self.write_map(self.art(), element("layer", data, name="a")))
            self.assertEqual(self.snapshot("out"), expected, data)

    def test_names_survive_a_declared_encoding(self):
        for encoding, name in (("utf-8-sig", "Höhe €"), ("utf-16", "Höhe €"), ("utf-32", "Höhe €"),
                               ("ISO-8859-1", "Höhe"), ("windows-1252", "Höhe")):
            text = tiled_map(2, 2, self.art(), tile_layer(name + " &amp;", [[1, 2], [3, 4]]))
            head = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>\r\n'
            self.bake(self.write("m.tmx", (head + text).encode(encoding)))
            self.assertEqual(self.baked("map")["actorLayer"], name + " &")

    def test_text_that_is_not_utf8_is_refused_at_its_line(self):
        text = tiled_map(2, 2, self.art(), tile_layer("Höhle", [[1, 2], [3, 4]]))
        for content in (b"\n<!-- caf\xe9 -->" + text.encode(),
                        b'<?xml version="1.0" encoding="windows-1251"?>\n<map a="\xe3\xe5"/>',
                        b'<?xml version="1.0" encoding="windows-1252"?>\n<map a="\x80"/>'):
            self.write("m.tmx", content)
            self.assert_faults(self.bake_faults("m.tmx"), ("error F120", "m.tmx 2", "as UTF-8"))

    def test_a_tileset_may_be_any_picture(self):
        pixels = noise(64, 16, 1)
        hidden = [ase.layer("hidden", flags=0), ase.cel(1, noise(9, 9, 2))]
        files = {"png": pixels, "webp": encoded(pixels, "WEBP", lossless=True),
                 "ase": ase.aseprite((64, 16), [ase.layer("a"), ase.cel(0, pixels), *hidden], [])}
        for kind, content in files.items():
            self.write(f"t.{kind}", content)
            self.bake(self.write_map(
                element("tileset", element("image", source=f"t.{kind}"), name="t", firstgid=1,
                        tilewidth=32, tileheight=16), tile_layer("a", [[1, 2], [2, 1]])))
            self.assert_pixels(Atlas(self.folder / "out/m.atlas.json").restore("t/1"),
                               pixels[:, 32:])

    def test_lines_are_counted_in_latin_1(self):
        self.write("m.tmx", b'<?xml version="1.0" encoding="latin1"?>\n<map a="%s">\n<a =>%s'
                   % (b"\xe9" * 50, b"\n" * 50))
        self.assert_faults(self.bake_faults("m.tmx"), ("error B110", "m.tmx 3"))

    def test_a_height_is_the_sum_of_tile_layer_and_height_layer(self):
        self.bake(self.write_map(
            self.art(element("tile", properties(height=10), id=1)),
            tile_layer("a", [[1, 2], [0, 2]], properties(height=-100)),
            tile_layer("height", [[4, 0], [2, 3]]), tile_layer("b", [[0, 0], [2, 0]])))
        self.assertEqual(self.grid(0), [[-97, -90], [-99, -88]])
        self.assertEqual(self.grid(1), [[3, 0], [11, 2]])
        self.assertEqual(list(Atlas(self.folder / "out/m.atlas.json").frames), ["t/0", "t/1"])

    def test_layers_of_one_depth_layer_share_the_table_of_the_lowest(self):
        together = properties(depthLayer=1)
        self.bake(self.write_map(
            self.art(), element("objectgroup", name="o"),
            tile_layer("low", [[1, 1], [1, 1]], properties(depthLayer=1, height=2)),
            element("group", together, tile_layer("high", [[0, 1], [0, 0]], properties(height=5))),
            tile_layer("top", [[1, 0], [0, 0]])), "--chunk", 2)
        layers = self.baked("map")["layers"]
        self.assertEqual([layer["depthLayer"] for layer in layers], [0, 1, 1, 3])
        self.assertEqual([table["layer"] for table in self.baked("depth")["layers"]], [1, 3])
        self.assertEqual(self.grid(1), [[2, 2], [2, 2]])
        self.assertEqual(layers[2]["chunks"][0]["offsets"], [0, 3, 0, 0])

    def test_an_orthogonal_table_goes_by_rows(self):
        self.bake(
            self.write_map(self.art(), tile_layer("a", [[1, 1], [1, 1]]), orientation="orthogonal"))
        self.assertEqual(self.baked("depth")["orientation"], "orthogonal")
        self.assertEqual(set(self.heights().values()), {0})

    def test_actors_go_in_the_highest_layer_with_tall_tiles(self):
        layers = [tile_layer(name, [[i, 0], [0, 0]]) for name, i in (("a", 5), ("b", 5), ("c", 1))]
        tall = self.tileset("tall", [solid(32, 17)], firstgid=5)
        for children, flags, expected in ((layers, (), "b"), (layers[2:], (), "c"),
                                          (layers, ("--actor-layer", "a"), "a")):
            self.bake(self.write_map(self.art(), tall, *children), *flags)
            self.assertEqual(self.baked("map")["actorLayer"], expected)
        self.assert_faults(self.bake_faults("m.tmx", "--actor-layer", "roof", status=2),
                           ("U101", "roof", "a, b, c"))

    def test_properties_classes_and_shapes_are_kept(self):
        stats = element("property", properties(hp=3), name="stats", type="class")
        shapes = element("objectgroup", element("object", x=1, y=2, width=3, height=4))
        self.write(
            "door.tx",
            element(
                "template",
                element("object", properties(locked=True, key="red"), "<ellipse/>", type="door",
                        width=16, height=32)))
        self.bake(
            self.write_map(
                properties(music="a.ogg"),
                self.art(element("tile", properties(cost=1.5), shapes, id=0, type="mud")),
                tile_layer("a", [[0, 1], [0, 0]], element("properties", stats), class_="floor"),
                element(
                    "objectgroup",
                    element("object", properties(key="blue"), id=7, template="door.tx", x=16, y=8),
                    name="o"), class_="cave"))
        baked = self.baked("map")
        self.assertEqual((baked["class"], baked["properties"]), ("cave", {"music": "a.ogg"}))
        self.assertEqual(baked["layers"][0]["properties"], {"stats.hp": 3})
        self.assertEqual(baked["tiles"][0]["shapes"][0]["points"], [[0, 0], [3, 0], [3, 4], [0, 4]])
        (door,) = baked["layers"][1]["chunks"][0]["objects"]
        self.assertEqual((door["shape"], door["position"], door["size"]),
                         ("ellipse", [1, .5], [1, 2]))
        found = json.loads(
            self.run_tool("isobake", "query", "out/m.map.json", 1, 0, "--json").stdout)
        self.assertEqual(found["contents"],
                         [{"layer": "a", "tile": 1, "class": "mud", "properties": {"cost": 1.5}}, {
                             "layer": "o", "object": 7, "class": "door", "properties": {
                                 "key": "blue", "locked": True}}])

    def test_an_object_is_not_centred_like_a_tile_that_is_fitted_to_the_grid(self):
        art = self.tileset("t", [solid(8, 2)], tilerendersize="grid",
                           fillmode="preserve-aspect-fit")
        things = element("objectgroup", element("object", gid=1, x=4, y=12, width=16, height=4))
        self.bake(self.write_map(art, things, orientation="orthogonal"))
        drawn = np.argwhere(self.view(crop=(0, 0, 32, 16))[..., 3])
        self.assertEqual((drawn.min(0).tolist(), drawn.max(0).tolist()), ([8, 4], [11, 19]))

    def test_json_of_old_and_new_versions(self):
        self.write("sheet.png", noise(64, 32, 1))
        self.write(
            "new.tsj", {
                "type":
                "tileset", "name":
                "new", "tilerendersize":
                "grid", "tiles": [{
                    "id":
                    9, "image":
                    "sheet.png", "x":
                    8, "y":
                    4, "width":
                    16, "height":
                    8, "properties": [{
                        "name": "loot", "type": "class", "value": {"gold": 2, "rare": False}}]}]})
        old = {
            "firstgid": 1, "name": "old", "image": "sheet.png", "tilewidth": 32, "tileheight": 16,
            "tileproperties": {"1": {"height": "6"}}, "tiles":
            {"1": {"animation": [{"tileid": 2, "duration": 40}, {"tileid": 0, "duration": 9}]}}}
        self.bake(self.write("m.json", {
            "orientation": "isometric", "width": 2, "height": 1, "tilewidth": 32, "tileheight": 16,
            "tilesets": [old, {"firstgid": 5, "source": "new.tsj"}],
            "layers": [{"type": "tilelayer", "name": "a", "data": [2, 14]}]}))
        self.assertEqual(self.grid(), [[6, 0]])
        atlas = Atlas(self.folder / "out/m.atlas.json")
        self.assertEqual((atlas.clip_frames("old/1"), atlas.durations("old/1")),
                         (["old/2", "old/0"], [40, 9]))
        self.assert_pixels(atlas.restore("new/9"), noise(64, 32, 1)[4:12, 8:24])
        tile = self.baked("map")["tiles"][1]
        self.assertEqual((tile["size"], tile["properties"]),
                         ([32, 16], {"loot.gold": 2, "loot.rare": False}))


class Outputs(TiledTest):
    def test_the_atlas_has_the_used_tiles_extruded_or_all(self):
        self.bake(self.write_map(self.art(), tile_layer("a", [[2, 0], [0, 0]])))
        atlas = Atlas(self.folder / "out/m.atlas.json")
        self.assertEqual((list(atlas.frames), atlas.page_sizes()), (["t/1"], [(34, 18)]))
        self.bake("m.tmx", "--all-tiles")
        self.assertEqual(len(Atlas(self.folder / "out/m.atlas.json").frames), 4)

    def test_the_depfile_names_every_tileset_and_image(self):
        self.write("set/t.tsx", self.art().replace("t.png", "..\\T.PNG"))
        self.bake(self.write_map(element("tileset", firstgid=1, source="set/t.tsx"),
                                 tile_layer("a", [[1, 0], [0, 0]])), "--depfile", "m.d")
        self.assert_mentions((self.folder / "m.d").read_text(), "out/m.map.json:", "m.tmx",
                             "set/t.tsx", "t.png")

    def test_a_map_refuses_the_parts_of_another_bake(self):
        self.bake(self.write_map(self.art(), tile_layer("a", [[1, 0], [0, 0]])), "--binary")
        self.run_tool("isobake", "check", "out/m.map.json")
        before = self.snapshot("out")
        self.bake(
            self.write_map(self.art(), tile_layer("a", [[2, 0], [0, 0]], properties(height=1))))
        self.assertNotIn("m.depth.bin", self.snapshot("out"))
        self.write("out/m.atlas.json", before["m.atlas.json"])
        self.assert_faults(self.faults("check", "out/m.map.json"), ("F108", "m.atlas.json"))
        self.write("out/m.depth.json", before["m.depth.bin"])
        self.assert_faults(self.faults("check", "out/m.map.json"), ("F108", "m.depth.json"))


class BadInput(TiledTest):
    def test_one_run_names_every_fault(self):
        short = element("layer", element("data", "1,1,1", encoding="csv"), name="short")
        broken = element("layer", element("data", "AAAA", encoding="base64", compression="zlib"),
                         name="b")
        self.write_map(
            self.art(), element("tileset", firstgid=10, source="gone.tsx"),
            self.art(name="lost", firstgid=20), self.art(name="last", firstgid=30),
            tile_layer("a", [[10, 20], [34, 34]], properties(depthLayer="top")), short, broken,
            element("objectgroup", element("object", template="none.tx"),
                    element("object", properties(footprint="big"), gid=1)))
        (self.folder / "lost.png").unlink()
        self.assert_faults(
            self.bake_faults("m.tmx"), ("F101", "m.tmx", "gone.tsx"), ("F101", "lost.png"),
            ("B131", "cell (0, 1)", "34"), ("B132", "short", "3 tiles", "need 4"), ("B133", "zlib"),
            ("F101", "none.tx"), ("B135", "top"), ("B135", "big"))

    def test_a_missing_tileset_that_nothing_uses_only_warns(self):
        self.write_map(self.art(), element("tileset", firstgid=10, source="gone.tsx"),
                       tile_layer("a", [[1, 0], [0, 0]]))
        self.assert_faults(self.bake_faults("m.tmx", status=0), ("warning", "F101", "gone.tsx"))

    def test_a_property_in_the_wrong_case_is_warned_of(self):
        layer = tile_layer("a", [[1]], properties(Height=2, depthlayer=1))
        self.assert_faults(
            self.bake_faults(self.write("m.tmx", tiled_map(1, 1, self.art(), layer)), status=0),
            ("B135", '"Height"', '"height"'), ("B135", '"depthlayer"', '"depthLayer"'))

    def test_json_may_start_with_a_comment_and_no_layer_of_it_is_dropped_unsaid(self):
        source = self.write("m.tmj", """// Level one
            {"type": "map", "orientation": "isometric", "width": 1, "height": 1, "tilewidth": 8,
             "tileheight": 4, "layers": [{"type": "TileLayer"}]}""")
        self.assert_faults(self.bake_faults(source), ("J103", "layers[0].type", "tilelayer"))

    def test_what_cannot_be_baked_is_refused_by_name(self):
        long = base64.b64encode(zlib.compress(bytes(4000))).decode()
        for text, *expected in ((tiled_map(2, 2, orientation="triangular"), "B130",
                                 "triangular"), ("<map>\n\n<layer></map>", "B110", " 3 "),
                                ("<map>" + "<group>" * 300 + "</group>" * 300 + "</map>", "F105",
                                 "256"), (tiled_map(2, 2,
                                                    tilewidth="wide"), "B111", "tilewidth", "wide"),
                                (tiled_map(90000, 90000), "D154"), (self.art(), "F104", "tileset"),
                                ('{"frames": {}}', "F104", "Tiled map"), (tiled_map(
                                    2, 2,
                                    element(
                                        "layer",
                                        element("data", long, encoding="base64",
                                                compression="zlib"))), "B132", "more than 4"),
                                (tiled_map(2, 2,
                                           self.art(element("tile", properties(height=2000), id=0)),
                                           tile_layer("a", [[0, 1], [0, 0]],
                                                      properties(height=48))), "D156", "(1, 0)")):
            with self.subTest(expected[0]):
                self.assert_faults(self.bake_faults(self.write("m.tmx", text)),
                                   (*expected, "m.tmx"))
