"""Builds LDtk projects, with the keys of its JSON schema 1.5.3 that describe a level."""


def tileset(uid, name, image, size, grid, **more):
    return {"uid": uid, "identifier": name, "relPath": image, "pxWid": size[0], "pxHei": size[1],
            "tileGridSize": grid, "spacing": 0, "padding": 0, "embedAtlas": None, **more}


def layer_definition(uid, name, kind, grid=4, **more):
    return {"uid": uid, "identifier": name, "type": kind, "gridSize": grid, "intGridValues": [],
            "parallaxFactorX": 0, "parallaxFactorY": 0, "parallaxScaling": True, **more}


def tile(x, y, u, v=0, f=0, a=1):
    return {"px": [x, y], "src": [u, v], "f": f, "a": a}


def layer(definition, tiles=(), values=(), entities=(), offset=(0, 0), sheet=1, **more):
    is_painted = definition["type"] == "Tiles"
    return {"__identifier": definition["identifier"], "__type": definition["type"],
            "__gridSize": definition["gridSize"], "__opacity": 1,
            "__cWid": len(values[0]) if values else 0, "__cHei": len(values),
            "__pxTotalOffsetX": offset[0], "__pxTotalOffsetY": offset[1],
            "__tilesetDefUid": sheet if tiles else None, "layerDefUid": definition["uid"],
            "visible": True, "intGridCsv": [value for row in values for value in row],
            "gridTiles": list(tiles) if is_painted else [],
            "autoLayerTiles": [] if is_painted else list(tiles),
            "entityInstances": list(entities), **more}


def field(name, kind, value):
    return {"__identifier": name, "__type": kind, "__value": value}


def rect(x, y, w, h, sheet=1):
    return {"tilesetUid": sheet, "x": x, "y": y, "w": w, "h": h}


def entity(name, x, y, size=(4, 4), pivot=(0, 0), shown=None, fields=(), **more):
    return {"__identifier": name, "__pivot": list(pivot), "__tags": [], "__tile": shown,
            "iid": f"iid-{name}", "defUid": 50, "width": size[0], "height": size[1], "px": [x, y],
            "fieldInstances": list(fields), **more}


def level(name, *layers, size=(16, 8), at=(0, 0), **more):
    """The layers go from the bottom up; LDtk lists the top one first."""
    return {"identifier": name, "iid": f"iid-{name}", "worldX": at[0], "worldY": at[1],
            "worldDepth": 0, "pxWid": size[0], "pxHei": size[1], "__bgColor": "#102030",
            "bgRelPath": None, "bgPos": None, "__bgPos": None, "externalRelPath": None,
            "fieldInstances": [], "layerInstances": list(reversed(layers)), **more}


def project(*levels, layers=(), tilesets=(), entities=(), **more):
    return {"jsonVersion": "1.5.3", "worldLayout": "Free", "defaultGridSize": 4,
            "externalLevels": False, "worlds": [], "levels": list(levels),
            "defs": {"layers": list(layers), "tilesets": list(tilesets),
                     "entities": list(entities)}, **more}
