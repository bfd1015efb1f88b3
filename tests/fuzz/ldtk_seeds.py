"""LDtk projects that use each part of its format."""

from ldtk_files import entity, field, layer, layer_definition, level, project, rect, tile, tileset

GROUND = layer_definition(10, "Ground", "Tiles", tilePivotX=0.5, parallaxFactorX=0.5)
WALLS = layer_definition(11, "Walls", "IntGrid", intGridValuesGroups=[
    {"uid": 1, "identifier": "g"}], intGridValues=[{"value": 1, "identifier": "a", "groupUid": 1}])
THINGS = layer_definition(12, "Things", "Entities")
DEFINITIONS = {
    "layers": [GROUND, WALLS, THINGS],
    "tilesets": [tileset(1, "T", "page.png", (8, 6), 4, customData=[{"tileId": 0, "data": "d"}],
                         enumTags=[{"enumValueId": "Ice", "tileIds": [0]}])],
    "entities": [{"uid": 50, "tileRenderMode": "NineSlice", "nineSliceBorders": [1, 1, 1, 1]},
                 {"uid": 51, "tileRenderMode": "Cover", "renderMode": "Ellipse",
                  "tileOpacity": 0.5}]}
FIELDS = [field("p", "Array<Point>", [{"cx": 1, "cy": 0}, None]), field("f", "FilePath", "a"),
          field("r", "EntityRef", {"entityIid": "iid-E", "levelIid": "iid-A"}),
          field("t", "Tile", rect(0, 0, 2, 2))]
FULL = level("A", layer(GROUND, [tile(0, 0, 0), tile(0, 0, 4, f=3), tile(1, 2, 0, a=0.5)],
                        offset=(1, 0)), layer(WALLS, [tile(4, 0, 0)], [[0, 1]]),
             layer(THINGS, entities=[entity("E", 4, 4, (7, 5), (0.5, 1), rect(0, 0, 4, 4), FIELDS),
                                     entity("F", 0, 0, (2, 4), shown=rect(0, 0, 4, 4), defUid=51)]),
             size=(8, 4), bgRelPath="page.png", bgPos="Cover",
             **{"__bgPos": {"topLeftPx": [0, 0], "scale": [2, 2], "cropRect": [1, 1, 4, 2]}})
REPEATED = level("B", at=(8, 0), bgRelPath="page.png", bgPos="Repeat", bgPivotX=0.5)
OLD_WALLS = {key: value for key,
             value in layer(WALLS, values=[[0, 0]]).items() if key != "intGridCsv"}
LDTK_SEEDS = {"free": project(FULL, REPEATED, **DEFINITIONS), "worlds": (
    project(worlds=[{"identifier": "W", "iid": "w", "worldLayout": "LinearVertical",
                     "levels": [{**REPEATED, "layerInstances": None, "externalRelPath": "part1"}]}],
            **DEFINITIONS), level("B", {**OLD_WALLS, "intGrid": [{"coordId": 1, "v": 0}]}))}
