"""Custom data of Tiled: the project's classes, inheritance, lists, files, and the version."""

import hashlib
import json

import numpy as np

from isobake_support import MapTest, element, properties, tile_layer, tiled_map
from support import ROOT, load_rgba, noise, solid, validate

FROZEN = ROOT / "fixtures/v2/hive"


def member(name, kind, value, **more):
    return {"name": name, "type": kind, "value": value, **more}


def project(*classes, folders=(".",)):
    """Each class is a name, its uses, and its members."""
    return {"folders": folders, "propertyTypes": [
        {"type": "class", "name": name, "useAs": uses.split(), "members": members}
        for name, uses, *members in classes]}


def one_property(*children, **attributes):
    return element("properties", element("property", *children, **attributes))


def objects_of(baked):
    return [each for layer in baked["layers"] for chunk in layer.get("chunks", [])
            for each in chunk.get("objects", [])]


class DataTest(MapTest):
    def bake_map(self, *children, source="m.tmx", **attributes):
        self.bake(self.write(source, tiled_map(1, 1, *children, **attributes)), "--strict")
        return self.baked("map")

    def chest(self, source="m.tmx"):
        layer = element("objectgroup", element("object", type="Chest"))
        return objects_of(self.bake_map(layer, source=source))[0].get("properties")


class Classes(DataTest):
    def test_an_object_overrides_its_template_its_tile_and_its_class_in_that_order(self):
        self.write("g.tiled-project", project(
            ("Lamp", "object tile", *(member(name, "string", "class") for name in "abcd"))))
        tile = element("tile", properties(b="tile", c="tile", d="tile"), id=0, type="Lamp")
        self.write("t.tsx", self.tileset("t", [noise(32, 16, 1)], tile))
        tileset = element("tileset", firstgid=1, source="t.tsx")
        self.write("l.tx", element("template", tileset,
                                   element("object", properties(c="form", d="form"), gid=1)))
        baked = self.bake_map(tileset, element(
            "objectgroup", element("object", properties(d="own"), template="l.tx")))
        self.assertEqual(objects_of(baked)[0]["properties"],
                         {"a": "class", "b": "tile", "c": "form", "d": "own"})
        self.assertEqual(baked["tiles"][0]["properties"],
                         {"a": "class", "b": "tile", "c": "tile", "d": "tile"})
        self.assertEqual(baked["version"], 1)

    def test_a_class_applies_only_to_what_it_is_for_and_may_give_a_height(self):
        self.write("g.tiled-project", project(("Deck", "layer", member("height", "int", 3))))
        baked = self.bake_map(self.tileset("t", [noise(32, 16, 1)]),
                              tile_layer("a", [[1]], class_="Deck"), class_="Deck")
        self.assertNotIn("properties", baked)
        self.assertEqual(self.grid(), [[3]])

    def test_the_project_is_found_above_the_map_or_beside_it_but_not_beyond_the_repository(self):
        def chests(gold, **more):
            return project(("Chest", "object", member("gold", "int", gold)), **more)

        self.write("far.tiled-project", chests(1))
        self.assertEqual(self.chest("game/maps/m.tmx"), {"gold": 1})
        self.write("game/.git", "")
        self.write("game/other/g.tiled-project", chests(2))
        self.assertIsNone(self.chest("game/maps/m.tmx"))
        self.write("game/editor/g.tiled-project", chests(3, folders=["../maps"]))
        self.assertEqual(self.chest("game/maps/m.tmx"), {"gold": 3})
        self.write("game/a.tiled-project", chests(4, folders=["art"]))
        self.write("game/b.tiled-project", chests(5))
        self.assertEqual(self.chest("game/maps/m.tmx"), {"gold": 5})
        self.bake("game/maps/m.tmx", "--depfile", "m.d")
        self.assertIn("b.tiled-project", (self.folder / "m.d").read_text())
        self.write("game/c.tiled-project", chests(6))
        self.assert_faults(self.bake_faults("game/maps/m.tmx", status=0),
                           ("B138", "b.tiled-project", "c.tiled-project"))

    def test_a_broken_project_stops_only_a_map_with_a_class(self):
        self.write("g.tiled-project", '{"folders": [],\n"propertyTypes": 3}')
        self.bake_map(element("objectgroup", element("object")))
        self.write("m.tmx", tiled_map(1, 1, class_="Cave"))
        self.assert_faults(self.bake_faults("m.tmx"), ("g.tiled-project", "propertyTypes"))

    def test_a_class_that_contains_itself_is_refused(self):
        self.write("g.tiled-project", project(("Loop", "map property", *(
            member(name, "class", {}, propertyType="Loop") for name in "ab"))))
        self.write("m.tmx", tiled_map(1, 1, class_="Loop"))
        self.assert_faults(self.bake_faults("m.tmx"), ("F105", "g.tiled-project", "32 deep"))


class Values(DataTest):
    def test_lists_of_scalars_keep_version_1_and_nested_ones_take_version_2(self):
        seven = element("item", type="int", value=7)
        for items, expected, version in (
                ((), [], 1), ((seven,), [7], 1),
                ((element("item", seven, type="list"), element("item", type="list")), [[7], []], 2),
                ((element("item", properties(n=1), type="class", propertytype="Drop"), seven),
                 [{"$class": "Drop", "n": 1}, 7], 2)):
            baked = self.bake_map(one_property(*items, name="a", type="list"))
            self.assertEqual((baked["properties"], baked["version"]), ({"a": expected}, version))
            report = json.loads(self.run_tool("isobake", "info", "out/m.map.json", "--json").stdout)
            self.assertEqual(report["properties"], {"a": expected})

    def test_files_are_named_from_the_map_wherever_they_were_stated(self):
        self.write("g.tiled-project", project(
            ("Sound", "property", member("clip", "file", "sounds/a.wav"), member("b", "file", ""))))
        self.write("forms/door.tj", {"type": "template", "object": {"properties": [
            member("script", "file", "door.lua"), member("page", "file", "https://example.com/a"),
            member("open", "class", {"b": "b.wav"}, propertytype="Sound")]}})
        baked = self.bake_map(
            element("objectgroup", element("object", template="../forms/door.tj")),
            source="maps/m.tmx")
        self.assertEqual(objects_of(baked)[0]["properties"], {
            "script": "../forms/door.lua", "page": "https://example.com/a",
            "open.clip": "../sounds/a.wav", "open.b": "../forms/b.wav"})
        self.assertEqual(baked["sourceFolder"], "../maps")

    def test_data_of_tilesets_terrains_groups_and_texts_is_kept(self):
        terrains = element("wangsets", element(
            "wangset", element("wangcolor", properties(wet=True), name="mud"),
            element("wangcolor", name="plain"), name="soil", type="corner"))
        shapes = element("objectgroup", properties(bounce=.5), element("object"))
        text = element("text", "Hi", fontfamily="Serif", pixelsize=9, bold=1, halign="right")
        baked = self.bake_map(
            self.tileset("t", [noise(32, 16, 1)], properties(biome="bog"), terrains,
                         element("tile", shapes, id=0, probability=.25)),
            element("group", tile_layer("a", [[1]]), tile_layer("height", [[0]], properties(n=1)),
                    name="g", class_="Room"), element("objectgroup", element("object", text)))
        self.assertEqual(baked["tilesets"], [{
            "name": "t", "properties": {"biome": "bog"}, "children": [
                {"name": "soil", "children": [{"name": "mud", "properties": {"wet": True}}]}]}])
        self.assertEqual(baked["groups"], [{"name": "g", "class": "Room"},
                                           {"name": "g/height", "properties": {"n": 1}}])
        (tile,) = baked["tiles"]
        self.assertEqual((tile["probability"], tile["shapes"][0]["properties"]),
                         (.25, {"bounce": .5}))
        self.assertEqual(objects_of(baked)[0]["textStyle"],
                         {"fontfamily": "Serif", "pixelsize": 9, "bold": True, "halign": "right"})
        self.assertEqual(baked["version"], 1)


class Version2(MapTest):
    def test_info_and_query_speak_of_a_hexagonal_map_as_its_editor_does(self):
        self.bake(FROZEN / "source/hive.tmx", "--origin=5,-3")
        done = self.run_tool("isobake", "info", "out/m.map.json")
        self.assert_mentions(done.stdout + done.stderr, "hexagonal", "blend mode multiply")
        done = self.run_tool("isobake", "query", "out/m.map.json", 2, 1, "--editor-cell", "--json")
        found = json.loads(done.stdout)
        self.assertEqual((found["cell"], found["contents"][0]["tile"]), ([7, -4], 2))
        self.run_tool("isobake", "query", "out/m.depth.json", 2, 1, "--editor-cell", status=2)

    def test_blend_modes_take_version_2_and_those_that_are_not_drawn_are_named(self):
        below, above = (200, 100, 50, 255), (128, 64, 255, 255)
        art = self.tileset("t", [solid(32, 16, below), solid(32, 16, above)])
        a, b = np.array(below[:3]) / 255, np.array(above[:3]) / 255
        for mode, expected in (("add", np.minimum(a + b, 1)), ("multiply", a * b),
                               ("screen", a + b - a * b), ("exclusion", a + b - 2 * a * b),
                               ("overlay", b)):
            self.write("m.tmx", tiled_map(2, 1, art, tile_layer("a", [[1, 0]]), tile_layer(
                "b", [[2, 2]], mode=mode), orientation="orthogonal"))
            faults = self.faults("bake", "m.tmx", "-o", "out/m", status=0)
            self.assert_faults(faults, *[("B139", "overlay")] * (mode == "overlay"))
            baked = self.baked("map")
            self.assertEqual((baked["version"], baked["layers"][1]["blend"]), (2, mode))
            np.testing.assert_allclose(self.view()[0, [0, 32]], [[*255 * expected, 255], above],
                                       atol=1.5)

    def test_the_frozen_maps_draw_their_pictures(self):
        files = sorted(self.snapshot(FROZEN).items())
        self.assertEqual(hashlib.sha256(b"".join(content for _, content in files)).hexdigest(),
                         "1fa95fe7951b7dafe68bb5e4559a6799bc7bbc0a4d2f280c5e19837bda53014e")
        for name in ("hive", "slope"):
            document = json.loads((FROZEN / f"{name}.map.json").read_bytes())
            validate(document, "map")
            self.assertEqual(document["version"], 2)
            np.testing.assert_allclose(self.view(baked=FROZEN / name).astype(int),
                                       load_rgba(FROZEN / f"{name}.png"), atol=4)
