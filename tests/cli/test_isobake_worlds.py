"""LDtk's and Tiled's worlds: the index, the shared atlas, and the commands that read them."""

import hashlib
import json

from isobake_support import MapTest, composed, properties, tile_layer, tiled_map
from ldtk_files import layer, layer_definition, level, project, tile, tileset
from support import ROOT, load_rgba, solid, validate

GROUND = layer_definition(10, "Ground", "Tiles")
RED, BLUE = solid(4, 4), solid(4, 4, (0, 0, 255, 255))
FROZEN = ROOT / "fixtures/v2/world"


def room(name, x, y, u=0, size=(4, 4), **more):
    return level(name, layer(GROUND, [tile(0, 0, u)]), size=size, at=(x, y), **more)


class WorldTest(MapTest):
    def write_project(self, *levels, **more):
        self.write("sheet.png", composed((8, 4), (RED, 0, 0), (BLUE, 4, 0)))
        return self.write("p.ldtk", project(
            *levels, layers=[GROUND], tilesets=[tileset(1, "T", "sheet.png", (8, 4), 4)], **more))

    def places(self, world=0):
        return {each["name"]: each["bounds"]
                for each in self.baked("world")["worlds"][world]["maps"]}

    def picture(self, *flags, index="out/m.world.json"):
        self.run_tool("assetview", "map", index, "-o", "view.png", *flags)
        return load_rgba(self.folder / "view.png")


class Ldtk(WorldTest):
    def test_every_level_is_baked_with_one_atlas(self):
        self.bake(self.write_project(room("A", -4, 0), room("B", 0, 2, 4), room("C", 8, 0)))
        self.assertCountEqual(self.snapshot("out"), [
            "m.world.json", "m.atlas.json", "m-0.png",
            *(f"m.{name}.{kind}.json" for name in "ABC" for kind in ("map", "depth"))])
        self.assert_pixels(self.picture(), composed((16, 6), (RED, 0, 0), (BLUE, 4, 2),
                                                    (RED, 12, 0)))
        self.assert_mentions(self.run_tool("isobake", "check", "out/m.world.json").stdout, "3 maps")
        self.assert_mentions(self.run_tool("isobake", "info", "out/m.world.json").stdout,
                             'map "B": 4 x 4 px at (0, 2); w "A"')

    def test_neighbours_have_the_sides_of_ldtks_schema(self):
        sides = {"n": (1, -4), "ne": (4, -4), "e": (4, 3), "se": (4, 4), "s": (-3, 4),
                 "sw": (-4, 4), "w": (-4, 0), "nw": (-4, -4), "overlapping": (3, 3)}
        self.bake(self.write_project(
            room("Middle", 0, 0), *(room(name, *at) for name, at in sides.items()),
            room("above", 1, 1, worldDepth=1), room("below", 0, 0, worldDepth=-1),
            room("Apart", 5, 0), room("TooHigh", 0, 0, worldDepth=2),
            room("BesideAbove", 4, 0, worldDepth=1)))
        maps = self.baked("world")["worlds"][0]["maps"]
        found = [(maps[each["map"]]["name"], each["side"]) for each in maps[0]["neighbors"]]
        self.assertEqual(found, [(side, side) for side in (*sides, "above", "below")])

    def test_a_linear_layout_puts_the_levels_edge_to_edge(self):
        for layout, second in (("LinearHorizontal", [8, 0, 4, 4]),
                               ("LinearVertical", [0, 12, 4, 4])):
            self.bake(self.write_project(room("A", -1, -1, size=(8, 12)), room("B", -1, -1),
                                         worldLayout=layout))
            self.assertEqual(self.places(), {"A": [0, 0, 8, 12], "B": second})

    def test_greater_depths_are_drawn_above(self):
        self.bake(self.write_project(room("Up", 0, 0, 4, worldDepth=1), room("Down", 0, 0)))
        self.assert_pixels(self.picture(), BLUE)
        self.assert_pixels(self.picture("--depth", 0), RED)

    def test_several_worlds_may_have_levels_of_one_name(self):
        self.write_project(worldLayout=None, worlds=[
            {"identifier": name, "iid": name, "worldLayout": "Free", "levels": [room("A", 0, 0, u)]}
            for name, u in (("Day", 0), ("Night", 4))])
        self.bake("p.ldtk")
        self.assert_pixels(self.picture(), RED)
        self.assert_pixels(self.picture("--world", "Night"), BLUE)
        self.assert_faults(self.bake_faults("p.ldtk", "--level", "A", status=2),
                           ("U101", "Night/A"))
        self.bake("p.ldtk", "--level", "Night/A", output="one/m")
        self.assert_pixels(self.view(baked="one/m"), BLUE)

    def test_no_name_leaves_the_folder_or_replaces_another(self):
        self.bake(self.write_project(*(room(name, 0, 0) for name in ("/../../x", "a:b", "A_B"))))
        self.assertEqual([each["file"] for each in self.baked("world")["worlds"][0]["maps"]],
                         ["m._.._.._x.map.json", "m.a_b.map.json", "m.A_B-2.map.json"])

    def test_the_files_of_a_deleted_level_go_also_without_the_record(self):
        self.bake(self.write_project(room("A", 0, 0), room("B", 4, 0, 4)))
        (self.folder / "out/.asset-outputs").unlink()
        self.bake(self.write_project(room("A", 0, 0)), "--strict")
        self.assertCountEqual(self.snapshot("out"), ["m.world.json", "m.atlas.json", "m-0.png",
                                                     "m.A.map.json", "m.A.depth.json"])

    def test_a_world_may_add_to_a_shared_atlas(self):
        self.bake(self.write_project(room("A", 0, 0)), "--level", "A", "--atlas", "tiles",
                  output="one/m")
        self.write_project(room("A", 0, 0), room("B", 4, 0))
        self.write("sheet.png", composed((8, 4), (BLUE, 0, 0)))
        self.bake("p.ldtk", "--atlas", "tiles")
        self.assert_pixels(self.picture(), solid(8, 4, (0, 0, 255, 255)))
        self.assert_pixels(self.view(baked="one/m"), RED)

    def test_check_names_a_map_that_is_missing_or_changed(self):
        self.bake(self.write_project(room("A", 0, 0), room("B", 4, 0)))
        (self.folder / "out/m.A.map.json").unlink()
        self.write("out/m.B.map.json", json.dumps(self.baked("map", "out/m.B")) + " ")
        self.assert_faults(self.faults("check", "out/m.world.json"), ("F101", "m.A.map"),
                           ("F108", "m.B.map"))

    def test_an_atlas_from_another_bake_is_refused(self):
        self.bake(self.write_project(room("A", 0, 0), room("B", 4, 0)))
        atlas = self.folder / "out/m.atlas.json"
        atlas.write_bytes(atlas.read_bytes() + b" ")
        self.assert_faults(self.faults("check", "out/m.world.json"), ("F108", "m.atlas.json"))
        self.assert_faults(self.faults("map", "out/m.world.json", "-o", "v.png", tool="assetview"),
                           ("F108", "m.atlas.json"))

    def test_the_frozen_world_opens(self):
        files = sorted(self.snapshot(FROZEN).items())
        self.assertEqual(hashlib.sha256(b"".join(content for _, content in files)).hexdigest(),
                         "07b47184f66cea8e6d8b7ee6a944ce3ab8f2ffd052e6ac4c6725aad91d63e2ee")
        validate(json.loads((FROZEN / "keep.world.json").read_bytes()), "world")
        self.run_tool("isobake", "check", FROZEN / "keep.world.json")
        self.assert_pixels(self.picture(index=FROZEN / "keep.world.json"),
                           composed((8, 6), (RED, 0, 0), (BLUE, 4, 2)))


class Tiled(WorldTest):
    def write_map(self, name, picture, **attributes):
        """Every map's tileset is named `t`."""
        folder, slash, _ = name.rpartition("/")
        sheet = self.tileset("t", [picture]).replace(
            "t.png", f"{'../' if slash else ''}{picture[0, 0, 0]}.png")
        self.write(f"{picture[0, 0, 0]}.png", picture)
        attributes = {"orientation": "orthogonal", "tilewidth": 4, "tileheight": 4, **attributes}
        self.write(name,
                   tiled_map(1, 1, properties(n=1), sheet, tile_layer("g", [[1]]), **attributes))

    def test_maps_keep_their_places_and_their_own_pictures(self):
        self.write_map("a.tmx", RED)
        self.write_map("sub/a.tmx", BLUE, orientation="isometric")
        self.write("w.world",
                   {"type": "any text", "properties": [{"name": "seed", "type": "int", "value": 7}],
                    "maps": [{"fileName": "a.tmx", "x": -4, "y": 0},
                             {"fileName": "sub/a.tmx", "x": 0, "y": 2, "width": 9, "height": 9}]})
        for flags in ((), ("--origin=3,-5",)):
            self.bake("w.world", *flags)
            self.assertEqual(self.places(), {"a": [-4, 0, 4, 4], "a-2": [0, 2, 4, 4]})
            self.assert_pixels(self.picture(), composed((8, 6), (RED, 0, 0), (BLUE, 4, 2)))
        self.assertEqual(self.baked("world")["worlds"][0]["properties"], {"seed": 7})

    def test_a_pattern_places_the_maps_beside_the_world(self):
        for name in ("ow-p01-n-2.tmx", "ow-p10-n0.tmx", "ow-p10-n0.tmx.bak", "other.tmx"):
            self.write_map(name, RED)
        for pattern in (r"ow-p0*(\d+)-n(-?\d+)", r"(?i)^OW-p(?<x>\d+)-n(?P<y>-?\d+)\.tmx$"):
            self.write("w.world", {"patterns": [{"regexp": pattern, "multiplierX": 4,
                                                 "multiplierY": 8, "offsetX": -4}]})
            self.bake("w.world", "--strict")
            self.assertEqual(self.places(),
                             {"ow-p01-n-2": [0, -16, 4, 4], "ow-p10-n0": [36, 0, 4, 4]})

    def test_a_bad_pattern_is_named(self):
        self.write_map("a" * 40 + ".tmx", RED)
        for pattern, cause in (("(", "no regular expression"), (r"(\d+)", "1 group"),
                               ("((a*)*)b", "too many steps"), ("(a{5000})(b)", "99 times"),
                               (r"(\d)_(\d)", "matches no map")):
            self.write("w.world", {"type": "world", "patterns": [{"regexp": pattern}]})
            self.assert_faults(self.bake_faults("w.world", "--strict"), ("B140", cause))

    def test_every_missing_map_is_reported(self):
        self.write("w.world",
                   {"type": "world", "maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx"}]})
        self.assert_faults(self.bake_faults("w.world"), ("F101", "a.tmx"), ("F101", "b.tmx"))
