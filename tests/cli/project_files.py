"""Writes other packers' files, and reads libGDX's atlas."""

import re
from xml.sax.saxutils import escape

import numpy as np

from support import noise


class FileName(str):
    pass


def tps_value(value):
    """A dict is a structure, a list an array, and a tuple a point or rectangle."""
    if isinstance(value, dict):
        members = "".join(f"<key>{escape(key)}</key>\n{tps_value(each)}\n"
                          for key, each in value.items())
        return f"<struct>\n{members}</struct>"
    if isinstance(value, list):
        return f"<array>{''.join(map(tps_value, value))}</array>"
    if isinstance(value, bool):
        return "<true/>" if value else "<false/>"
    if isinstance(value, tuple):
        return f"<rect>{','.join(map(str, value))}</rect>"
    tag = {FileName: "filename", str: "string", int: "int", float: "double"}[type(value)]
    return f"<{tag}>{escape(str(value))}</{tag}>"


def tps(data="game/ui.json", files=("art",), sprites=None, **settings):
    return '<?xml version="1.0" encoding="UTF-8"?>\n<data version="1.0">\n' + tps_value({
        "texturePackerVersion": "7.0.0", "dataFormat": "json", "shapePadding": 0,
        "borderPadding": 0, "dataFileNames": {"data": {"name": FileName(data)}},
        "globalSpriteSettings": {"trimMode": "Trim", **(sprites or {})},
        "fileList": [FileName(file) for file in files], **settings}) + "\n</data>\n"


def nine_patch(picture, top=None, left=None, bottom=None, right=None):
    """Each guide is the range of the picture's pixels that it marks."""
    framed = np.pad(picture, ((1, 1), (1, 1), (0, 0)))
    for guide, border in ((top, framed[0]), (left, framed[:, 0]), (bottom, framed[-1]),
                          (right, framed[:, -1])):
        if guide:
            border[guide[0] + 1:guide[1] + 1] = (0, 0, 0, 255)
    return framed


def button():
    """12 x 10 px, with the split 3, 4, 2, 4 and the pad 1, 2, 1, 3."""
    return nine_patch(noise(12, 10, 1), (3, 8), (2, 6), (1, 10), (1, 7))


def gdx_regions(path):
    """By name and index: each region's fields as text, with its page's name and fields."""
    regions = {}
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        page, *listed = [
            {"name": name, **dict(line.strip().split(": ") for line in lines)}
            for name, *lines in map(str.splitlines, re.split(r"(?m)\n(?=[^:\n]+$)", block))]
        for region in listed:
            regions[region["name"], int(region.get("index", -1))] = {**region, "page": page}
    return regions
