"""Writes small Tiled maps, bakes and draws them, and reads the results without any of our C++."""

import json

import numpy as np
from PIL import Image

from support import ToolTest, load_rgba, noise, validate

FLIP_X, FLIP_Y, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29


def depth_key(x, y, height, layer=0, orthogonal=False):
    q = 16 * y + 8 if orthogonal else 16 * (x + y + 1)
    return (layer + 512) << 22 | (q - 16 * height + (1 << 21))


def element(name, /, *children, **attributes):
    """A trailing underscore lets an attribute have the name of a keyword."""
    stated = "".join(f' {key.rstrip("_")}="{value}"' for key, value in attributes.items())
    return f"<{name}{stated}>{''.join(children)}</{name}>\n"


def properties(**values):
    kinds = {bool: "bool", int: "int", float: "float", str: "string"}
    return element("properties", *(
        f'<property name="{name}" type="{kinds[type(value)]}" '
        f'value="{str(value).lower() if isinstance(value, bool) else value}"/>'
        for name, value in values.items()))


def tile_layer(title, ids, *children, **attributes):
    ids = np.array(ids, np.uint32)
    data = element("data", ",".join(map(str, ids.flat)), encoding="csv")
    return element("layer", *children, data, name=title, width=ids.shape[1], height=ids.shape[0],
                   **attributes)


def tiled_map(width, height, *children, **attributes):
    return element(
        "map", *children, **{
            "version": "1.8", "orientation": "isometric", "width": width, "height": height,
            "tilewidth": 32, "tileheight": 16, **attributes})


class MapTest(ToolTest):
    def tileset(self, title, pictures, *children, firstgid=1, **attributes):
        """An inline tileset of pictures of one size, whose sheet is written as TITLE.png."""
        height, width = pictures[0].shape[:2]
        self.write(f"{title}.png", np.hstack(pictures))
        return element("tileset", element("image", source=f"{title}.png"), *children, name=title,
                       firstgid=firstgid, tilewidth=width, tileheight=height, **attributes)

    def bake(self, source, *flags, output="out/m"):
        self.run_tool("isobake", "bake", source, "-o", output, *flags)

    def baked(self, kind, output="out/m"):
        document = json.loads((self.folder / f"{output}.{kind}.json").read_text(encoding="utf-8"))
        validate(document, kind)
        return document

    def heights(self, layer=0, output="out/m"):
        """By cell, once every key has been held against the formula."""
        document = self.baked("depth", output)
        side, heights = document["chunkTiles"], {}
        (table,) = (each for each in document["layers"] if each["layer"] == layer)
        for chunk in table["chunks"]:
            cells = [(chunk["x"] * side + i % side, chunk["y"] * side + i // side)
                     for i in range(side * side)]
            heights |= zip(cells, chunk["heights"], strict=True)
            self.assertEqual(chunk["keys"], [
                depth_key(*cell, heights[cell], layer, document["orientation"] == "orthogonal")
                for cell in cells])
        return heights

    def grid(self, layer=0, output="out/m"):
        heights = self.heights(layer, output)
        table = self.baked("depth", output)["layers"][0]
        (left, top), (width, height) = table["origin"], table["size"]
        return [[heights[left + x, top + y] for x in range(width)] for y in range(height)]

    def faults(self, *arguments, status=1, tool="isobake"):
        done = self.run_tool(tool, *arguments, "--json", status=status)
        return json.loads(done.stdout)["diagnostics"]

    def bake_faults(self, source, *flags, status=1):
        faults = self.faults("bake", source, "-o", "new/m", *flags, status=status)
        self.assertEqual((self.folder / "new").exists(), status == 0)
        return faults

    def view(self, *flags, baked="out/m", crop=None):
        """The picture, of the map's pixels `crop` if that is given."""
        if crop:
            flags = (*flags, "--crop=" + ",".join(map(str, crop)))
        self.run_tool("assetview", "map", f"{baked}.map.json", "-o", "view.png", *flags)
        return load_rgba(self.folder / "view.png")


class TiledTest(MapTest):
    def art(self, *children, name="t", seed=0, **attributes):
        return self.tileset(name, [noise(32, 16, seed + i) for i in range(4)], *children,
                            **attributes)

    def write_map(self, *children, **attributes):
        return self.write("m.tmx", tiled_map(2, 2, *children, **attributes)).name


def composed(size, *placed):
    """Each (pixels, x, y) over those before it."""
    canvas = Image.new("RGBA", size)
    for pixels, x, y in placed:
        layer = Image.new("RGBA", size)
        layer.paste(Image.fromarray(pixels), (x, y))
        canvas.alpha_composite(layer)
    return np.array(canvas)
