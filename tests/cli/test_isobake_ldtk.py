"""LDtk's levels: their pictures, and the data that a game reads."""

import json
import random

import numpy as np

from isobake_support import MapTest, composed
from ldtk_files import entity, field, layer, layer_definition, level, project, rect, tile, tileset
from sprite_files import aseprite, cel
from sprite_files import layer as aseprite_layer
from support import noise

GROUND = layer_definition(10, "Ground", "Tiles")
WALLS = layer_definition(11, "Walls", "IntGrid", intGridValues=[
    {"value": 2, "identifier": "rock", "color": "#808080", "groupUid": 1}],
    intGridValuesGroups=[{"uid": 1, "identifier": "solid"}])
THINGS = layer_definition(12, "Things", "Entities")
SHEET = noise(16, 8, 1)
SHEET[..., 3] = 255
SHEET[1::4, 2::4] = 0


def art(u, v=0, f=0, side=4):
    return SHEET[v:v + side, u:u + side][::-1 if f & 2 else 1, ::-1 if f & 1 else 1].copy()


class LdtkTest(MapTest):
    def write_project(self, *levels, **more):
        self.write("sheet.png", SHEET)
        more.setdefault("layers", [GROUND, WALLS, THINGS])
        more.setdefault("tilesets", [tileset(1, "T", "sheet.png", (16, 8), 4)])
        return self.write("p.ldtk", project(*levels, **more))

    def bake_level(self, only, *flags, **more):
        self.bake(self.write_project(only, **more), "--level", only["identifier"], *flags)
        return self.baked("map")

    def assert_shows(self, *placed, size=(16, 8), flags=()):
        got, expected = self.view(*flags, crop=(0, 0, *size)), composed(size, *placed)
        difference = np.abs(got[..., :3] * (got[..., 3:] / 255)
                            - expected[..., :3] * (expected[..., 3:] / 255))
        self.assertLessEqual(max(difference.max(),
                                 np.abs(got[..., 3] / 1 - expected[..., 3]).max()), 3)

    def contents(self, x, y):
        return json.loads(self.run_tool("isobake", "query", "out/m.map.json", x, y,
                                        "--json").stdout)["contents"]

    def objects(self, baked, name):
        (found,) = (each for each in baked["layers"] if each["name"] == name)
        return sorted((each for chunk in found["chunks"] for each in chunk["objects"]),
                      key=lambda each: each["order"])


class Tiles(LdtkTest):
    def test_stacked_flipped_shifted_and_translucent_tiles_keep_their_order(self):
        for seed in range(4):
            pick = random.Random(seed)
            tiles = [tile(4 * pick.randrange(-1, 5) + (pick.random() < 0.05 * seed),
                          4 * pick.randrange(-1, 3) - (pick.random() < 0.05 * seed),
                          4 * pick.randrange(4), 4 * pick.randrange(2), pick.randrange(4),
                          0.5 if pick.random() < 0.03 * seed else 1) for _ in range(60)]
            self.bake_level(level("A", layer(GROUND, tiles, offset=(seed, -seed))))
            self.assert_shows(*((np.uint8(art(*each["src"], each["f"]) * [1, 1, 1, each["a"]]),
                                 each["px"][0] + seed, each["px"][1] - seed) for each in tiles))

    def test_a_level_of_only_shifted_tiles_keeps_their_order(self):
        self.bake_level(level("A", layer(GROUND, [tile(1, 3, 0), tile(2, 1, 4)])))
        self.assert_shows((art(0), 1, 3), (art(4), 2, 1))

    def test_layers_with_other_grids_are_drawn_in_their_order(self):
        coarse, fine = (layer_definition(20 + side, f"L{side}", "AutoLayer", side)
                        for side in (8, 2))
        baked = self.bake_level(level(
            "A", layer(coarse, [tile(8, 0, 0), tile(8, 0, 8, f=1)], sheet=8),
            layer(GROUND, [tile(8, 4, 4)]), layer(fine, [tile(10, 6, 2)], sheet=2),
            layer(GROUND, [tile(0, 0, 0)], visible=False)), layers=[coarse, GROUND, fine, WALLS],
                                tilesets=[tileset(uid, f"T{side}", "sheet.png", (16, 8), side)
                                          for uid, side in ((1, 4), (2, 2), (8, 8))])
        self.assertEqual(baked["tileSize"], [4, 4])
        self.assert_shows((art(0, side=8), 8, 0), (art(8, f=1, side=8), 8, 0), (art(4), 8, 4),
                          (art(2, side=2), 10, 6))

    def test_hiding_a_layer_hides_all_its_parts(self):
        self.bake_level(level("A", layer(GROUND, [tile(0, 0, 0), tile(0, 0, 4), tile(5, 0, 8)]),
                              layer(WALLS, [tile(8, 4, 12)], [[0]])))
        self.assert_shows((art(12), 8, 4), flags=("--hide", "Ground"))
        self.assert_shows(flags=("--hide", "Ground", "--hide", "Walls"))

    def test_a_tile_has_its_id_tags_and_data(self):
        sheets = [tileset(7, "Unused", "gone.png", (8, 4), 4), tileset(
            1, "T", "sheet.png", (16, 8), 3, padding=1,
            spacing=1, enumTags=[{"enumValueId": name, "tileIds": [1]} for name in ("Ice", "Wet")],
            customData=[{"tileId": 1, "data": "a\nb"}])]
        ground = {**GROUND, "gridSize": 3}
        baked = self.bake_level(level("A", layer(ground, [tile(3, 0, 5, 1)])), "--strict",
                                layers=[ground], tilesets=sheets)
        self.assertEqual([(each["id"], each["frame"]) for each in baked["tiles"]], [(4, "T/1")])
        self.assertEqual(self.contents(1, 0)[0]["properties"],
                         {"tags": ["Ice", "Wet"], "data": "a\nb"})

    def test_all_tiles_are_kept_on_request(self):
        baked = self.bake_level(level("A", layer(GROUND)), "--all-tiles")
        self.assertEqual([each["frame"] for each in baked["tiles"]], [f"T/{i}" for i in range(8)])

    def test_a_tileset_may_be_an_aseprite_file(self):
        self.write("s.aseprite", aseprite((16, 8), [aseprite_layer("a"), cel(0, SHEET)]))
        self.bake_level(level("A", layer(GROUND, [tile(4, 4, 8)])),
                        tilesets=[tileset(1, "T", "s.aseprite", (16, 8), 4)])
        self.assert_shows((art(8), 4, 4))

    def test_the_editors_icons_need_no_picture(self):
        baked = self.bake_level(
            level("A", layer(GROUND, [tile(0, 0, 4)]),
                  layer(THINGS, entities=[entity("Key", 8, 4, shown=rect(0, 0, 4, 4))])),
            "--strict", tilesets=[tileset(1, "Icons", None, (16, 8), 4, embedAtlas="LdtkIcons")])
        self.assert_shows()
        self.assertEqual(self.contents(0, 0)[0]["tile"], 2)
        self.assertEqual(self.objects(baked, "Things")[0]["shape"], "rectangle")

    def test_parallax_is_measured_from_the_middle_and_may_scale_the_layer(self):
        far = {**GROUND, "parallaxFactorX": 0.5, "parallaxScaling": False}
        self.bake_level(level("A", layer(far, [tile(8, 0, 0)])), layers=[far])
        # LDtk shifts by the factor times the camera's distance from the middle: 0.5 * (12 - 8).
        self.assert_shows((art(0), 10, 0), size=(24, 8), flags=["--parallax"])
        near = {**GROUND, "parallaxFactorX": -1, "parallaxFactorY": -0.5}
        self.bake_level(level("A", layer(near, [tile(8, 4, 0)])), layers=[near])
        self.assert_shows((art(0), 8, 4))
        # With scaling, a pixel is at 2 * (8, 4) + (-1, -0.5) * (12, 8).
        self.assert_shows((art(0).repeat(2, 0).repeat(2, 1), 4, 4), size=(24, 16),
                          flags=["--parallax"])


class IntGrids(LdtkTest):
    def test_values_are_cell_data_and_on_request_heights(self):
        only = level("A", layer(WALLS, [tile(4, 0, 0)], [[0, 2, 0, 0], [1, 0, 0, 3]]))
        baked = self.bake_level(only)
        self.assertEqual([self.contents(x, y)[0]["value"] for x, y in ((0, 0), (1, 0), (3, 1))],
                         [0, 2, 3])
        self.assertEqual(baked["layers"][0]["properties"],
                         {"gridSize": 4, "values.2.name": "rock", "values.2.color": "#808080",
                          "values.2.group": "solid"})
        self.assertEqual(self.grid(), [[0] * 4] * 2)
        self.bake_level(only, "--height-layer", "Walls")
        self.assertEqual(self.grid(), [[0, 2, 0, 0], [1, 0, 0, 3]])
        self.assert_faults(self.bake_faults("p.ldtk", "--height-layer", "Ground", status=2),
                           ("U101", "Walls"))

    def test_grids_of_two_sizes_share_the_cells_that_divide_both(self):
        wide = layer_definition(20, "Wide", "IntGrid", 6)
        only = level("A", layer(WALLS, values=[[1, 2, 3]]), layer(wide, values=[[4, 5]]),
                     size=(12, 4))
        baked = self.bake_level(only, layers=[WALLS, wide])
        self.assertEqual(baked["tileSize"], [2, 2])
        self.assertEqual([[each["value"] for each in self.contents(x, 1)] for x in range(6)],
                         [[1, 4], [1, 4], [2, 4], [2, 5], [3, 5], [3, 5]])

    def test_a_project_of_version_0_6_has_other_keys(self):
        walls = layer(WALLS, values=[[0, 0]], intGrid=[{"coordId": 1, "v": 0}])
        things = layer(THINGS, entities=[
            {"__identifier": "Hero", "defUid": 50, "px": [8, 8], "fieldInstances": [],
             "__tile": {"tilesetUid": 1, "srcRect": [4, 0, 4, 4]}}])
        del walls["intGridCsv"], things["visible"]
        self.bake_level(level("A", walls, things),
                        entities=[{"uid": 50, "width": 4, "height": 4, "pivotX": 0.5, "pivotY": 1,
                                   "tileRenderMode": "Stretch"}])
        self.assertEqual([self.contents(x, 0)[0]["value"] for x in (0, 1)], [0, 1])
        self.assert_shows((art(4), 6, 4))


class Entities(LdtkTest):
    def test_fields_keep_their_types_and_shapes(self):
        target = {"entityIid": "iid-Gate", "layerIid": "l", "levelIid": "iid-B", "worldIid": "w"}
        fields = [
            field("life", "Int", 3), field("speed", "Float", 0.25), field("on", "Bool", False),
            field("say", "String", "é\n\"x\""), field("unset", "String", None),
            field("loot", "Array<LocalEnum.Item>", ["Key", None]), field("none", "Array<Int>", []),
            field("one", "Array<Int>", [7]), field("path", "Array<Point>", [{"cx": 1, "cy": 0}]),
            field("opens", "EntityRef", target), field("icon", "Tile", rect(4, 0, 4, 4)),
            field("music", "FilePath", "ogg/a.ogg")]
        hero = entity("Hero", 6, 8, (4, 8), (0.5, 1), fields=fields, **{"__tags": ["actor"]})
        first = level("A", layer(THINGS, entities=[hero], offset=(2, 0)),
                      fieldInstances=[field("dark", "Bool", True)])
        self.bake(self.write_project(first, level("B")), "--level", "A")
        baked = self.baked("map")
        (found,) = self.objects(baked, "Things")
        self.assertEqual(found["properties"], {
            "life": 3, "speed": 0.25, "on": False, "say": "é\n\"x\"", "loot": ["Key", None],
            "none": [], "one": [7], "music": "ogg/a.ogg",
            "path": [{"cx": 1, "cy": 0, "x": 2, "y": 0.5}],
            **{f"opens.{key}": value for key, value in {**target, "level": "B"}.items()},
            **{f"icon.{key}": value for key, value in {**rect(4, 0, 4, 4), "tile": 2}.items()},
            "__tags": ["actor"]})
        self.assertEqual((found["class"], found["name"], found["position"], found["points"]),
                         ("Hero", "iid-Hero", [2, 2], [[-0.5, -2], [0.5, -2], [0.5, 0], [-0.5, 0]]))
        self.assertEqual((baked["properties"], baked["background"], baked["sourceFolder"]),
                         ({"dark": True, "__iid": "iid-A"}, [16, 32, 48, 255], ".."))

    def test_each_render_mode_draws_the_tile_as_the_editor_does(self):
        def doubled(pixels):
            return pixels.repeat(2, 0).repeat(2, 1)

        whole = art(4)
        for mode, size, expected in (
                ("Stretch", (8, 4), (whole.repeat(2, 1), 8, 4)),
                ("FitInside", (12, 8), (doubled(whole), 8, 0)),
                ("Cover", (8, 4), (doubled(whole[2:]), 8, 4)),
                ("FullSizeCropped", (8, 2), (whole[2:], 12, 6)),
                ("FullSizeUncropped", (2, 2), (whole, 12, 4)),
                ("Repeat", (7, 5), (np.tile(whole, (2, 2, 1))[:5, :7], 9, 3)),
                ("NineSlice", (7, 5), (whole[[0, 1, 1, 2, 3]][:, [0, 1, 2, 1, 2, 1, 3]], 9, 3))):
            with self.subTest(mode):
                shown = entity("E", 16, 8, size, (1, 1), rect(4, 0, 4, 4))
                self.bake_level(level("A", layer(THINGS, entities=[shown])), entities=[
                    {"uid": 50, "tileRenderMode": mode, "nineSliceBorders": [1, 1, 2, 1]}])
                self.assert_shows(expected)

    def test_actors_go_in_the_entity_layer_even_if_it_is_empty(self):
        shadows = layer_definition(20, "Shadows", "AutoLayer")
        top = layer_definition(21, "Big", "Tiles", 8)
        only = level("A", layer(GROUND, [tile(0, 0, 0)]), layer(shadows, [tile(1, 1, 0)]),
                     layer(THINGS), layer(top, [tile(0, 0, 0)], sheet=8))
        baked = self.bake_level(only, layers=[GROUND, shadows, THINGS, top], tilesets=[
            tileset(uid, f"T{uid}", "sheet.png", (16, 8), side) for uid, side in ((1, 4), (8, 8))])
        self.assertEqual(baked["actorLayer"], "Things")


class Backgrounds(LdtkTest):
    def test_an_image_is_cropped_scaled_and_placed(self):
        self.bake_level(
            level("A", layer(GROUND, [tile(4, 0, 0)]), bgRelPath="sheet.png", bgPos="Cover",
                  **{"__bgPos": {"topLeftPx": [2, 0], "scale": [2, 2], "cropRect": [3, 1, 6, 4]}}))
        self.assert_shows((SHEET[1:5, 3:9].repeat(2, 0).repeat(2, 1), 2, 0), (art(0), 4, 0))

    def test_a_repeated_image_has_a_copy_at_its_pivot_and_ends_with_the_level(self):
        self.bake_level(level("A", size=(300, 11), bgRelPath="sheet.png", bgPos="Repeat",
                              bgPivotX=1, bgPivotY=0))
        self.assert_shows((np.tile(SHEET, (2, 19, 1))[:11, -300:], 0, 0), size=(320, 16))


class Faults(LdtkTest):
    def test_a_level_may_be_in_a_file_of_its_own(self):
        whole = level("A", layer(GROUND, [tile(4, 0, 8)]))
        stub = {**whole, "layerInstances": None, "externalRelPath": "p/A.ldtkl"}
        self.assert_faults(self.bake_faults(self.write_project(stub)), ("F101", "A.ldtkl"))
        self.write("p/A.ldtkl", whole)
        self.bake_level(stub)
        self.assert_shows((art(8), 4, 0))
        self.assert_faults(self.bake_faults("p/A.ldtkl"), ("F104", "--level A"))

    def test_a_missing_image_is_reported_once(self):
        self.write_project(*(level(name, layer(GROUND, [tile(0, 0, 0), tile(4, 0, 4)]))
                             for name in "AB"), tilesets=[tileset(1, "T", "gone.png", (16, 8), 4)])
        self.assert_faults(self.bake_faults("p.ldtk"), ("F101", "gone.png"))

    def test_the_faults_of_all_levels_are_reported(self):
        self.write_project(level("A", layer(WALLS, values=[[1, 2]], **{"__cHei": 2})),
                           level("B", layer(GROUND, [{"px": [0], "src": [0, 0]}] * 3)),
                           level("C", layer(GROUND), size=(1 << 24, 1 << 24)))
        self.assert_faults(self.bake_faults("p.ldtk"), ("B132", "2 x 2"), ("J103", "px"),
                           ("F105", "C"))

    def test_a_wrong_level_gets_the_nearest_name(self):
        self.write_project(level("Cellar"))
        self.assert_faults(self.bake_faults("p.ldtk", "--level", "Celar", status=2),
                           ("U101", "Cellar"))
        self.assert_faults(self.bake_faults(self.write("h.csv", "1"), "--level", "A", status=2),
                           ("U101", "--level"))
