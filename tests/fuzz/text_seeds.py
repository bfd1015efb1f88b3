"""Small files of each text format, with most of its features. A tuple is an input with parts."""

import base64
import gzip
import struct
import zlib

from ldtk_seeds import LDTK_SEEDS
from project_seeds import PROJECT_SEEDS
from sprite_files import box, packer_frame
from support import ROOT

BEETLE = (ROOT / "fixtures/beetle/beetle.machine.json").read_text(encoding="utf-8")
ONCE = {"frames": "0-3", "mode": "once"}

BEETLE_CLIPS = {"inputs": [{"path": "page.png", "grid": "4x6", "clips": {
    "idle": {"frames": "0-1"}, "hurt": ONCE, "die": ONCE, "burrow": ONCE,
    "emerge": {**ONCE, "reverse": True},
    "walk": {"directions": {"n": "0-2", "e": "3-5"}, "markers": [{"name": "step", "frame": 0}]},
    "bite": {**ONCE, "markers": [{"name": "snap", "frame": 1}, {"name": "recover", "frame": 3}]}}}]}

SAVED_WALK = {"version": 1, "clip": "walk", "facing": "n", "facedWest": True, "pass": 1, "step": 1,
              "stepsReported": 2, "frameLeftUs": 500, "speedMillionths": 1500000,
              "carryMillionths": 7, "paused": False}

SMALL_RECIPE = {"rotate": True, "mirror": True, "extrude": 1, "inputs": [
    {"path": "other.png", "nineSlice": [1, 2, 3, 1], "boxes": {"hit": [0, 0, 2, 2]},
     "points": {"hand": [1, 1]}},
    {"path": "f.ttf", "characters": "AB", "fontSize": 8},
    {"path": "page.png", "grid": {"columns": 2}, "anchor": [1, 2], "clips": {
        "go": {"directions": {"n": [0, 1], "se": [1, 0]}, "mode": "pingpong", "repeat": 3,
               "durationMs": [10, 0.5], "markers": [{"name": "step", "frame": 1}]},
        "stay": {"frames": [{"frame": 1, "durationMs": 40}], "reverse": True}}}]}

WIDE_RECIPE = {
    "padding": 1, "border": 1, "align": 2, "pot": True, "square": False, "maxSize": "64x32",
    "alpha": "bleed", "filter": "nearest", "scale": 2, "merge": False, "effort": "fast",
    "inputs": [
        {"path": "art", "exclude": ["*.bak"], "prefix": "x/", "fps": 12, "colorKey": "corner"},
        {"path": "layers.ase", "splitLayers": True, "excludeLayers": "b", "name": "."},
        {"path": "other.png", "names": ["key", None, "gem"], "trim": False, "grid": {
            "frameWidth": 2, "frameHeight": 2, "frameSpacing": 2, "sheetBorder": 1, "frames": 3}}],
    "frames": {"x/*": {"anchor": [0, 3]}}, "clips": {"all": {"frames": ["x/run_*", "key"]}},
    "require": {"frames": ["gem"], "clips": ["all"]}}

TILESET = """<tileset name="t" tilewidth="8" tileheight="6" margin="0" spacing="0" %s>
<tileoffset x="1" y="-1"/>
<image source="page.png" trans="ff00ff"/>
<tile id="0" type="torch"><properties><property name="height" type="int" value="1"/></properties>
<animation><frame tileid="1" duration="90"/><frame tileid="2" duration="90"/></animation></tile>
<tile id="3"><properties><property name="footprint" value="2x1"/></properties>
<objectgroup><object x="1" y="1" width="2" height="2" rotation="30"/></objectgroup></tile>
</tileset>"""

ISOMETRIC = """<map orientation="isometric" width="2" height="2" tilewidth="8" tileheight="4"
backgroundcolor="#102030" parallaxoriginx="3">
%s
<layer name="ground" width="2" height="2"><data encoding="csv">1,2,2147483651,4</data></layer>
<layer name="height" width="2" height="2"><data><tile gid="2"/><tile/><tile/><tile/></data></layer>
<group name="g" offsetx="2" opacity="0.5" tintcolor="#ff8080" parallaxx="0.5">
<properties><property name="depthLayer" type="int" value="1"/></properties>
<objectgroup name="things">
<object id="1" name="start" x="4" y="4"><point/></object>
<object id="2" gid="4" x="6" y="2" width="8" height="6" rotation="10"/>
<object id="3" x="1" y="1"><polygon points="0,0 4,1 2,3"/></object>
<object id="4" x="1" y="1" width="9" height="9"><text>Hi</text></object>
</objectgroup>
</group>
<imagelayer name="sky" repeatx="1" offsety="3"><image source="other.png"/></imagelayer>
</map>""" % (TILESET % 'firstgid="1"')

CELLS = struct.pack("<4I", 1, 2, 0, 1 << 29 | 3)


def encoded(data):
    return base64.b64encode(data).decode()


STAGGERED = f"""<map orientation="staggered" staggeraxis="x" staggerindex="even" infinite="1"
width="2" height="2" tilewidth="8" tileheight="4">
<tileset firstgid="1" source="part1"/>
<layer name="a"><data encoding="base64" compression="zlib">
<chunk x="-2" y="0" width="2" height="2">{encoded(zlib.compress(CELLS))}</chunk>
<chunk x="2" y="2" width="2" height="2">{encoded(gzip.compress(CELLS, mtime=0))}</chunk>
</data></layer>
<objectgroup><object id="1" template="part2" x="1" y="2"/></objectgroup>
</map>""", TILESET % 'tilerendersize="grid" fillmode="preserve-aspect-fit" objectalignment="top"', \
    '<template><tileset firstgid="1" source="part1"/><object gid="2" width="4"/></template>'

HEXAGONAL = """<map orientation="hexagonal" staggeraxis="x" hexsidelength="3" width="2" height="2"
tilewidth="8" tileheight="6">
<properties><property name="a" type="list"><item type="file" value="x"/><item type="class"
propertytype="B"><properties><property name="c" type="list"/></properties></item></property>
</properties>
%s
<layer name="ground" mode="exclusion"><data encoding="csv">1,268435458,536870915,4</data></layer>
</map>""" % (TILESET % 'firstgid="1" class="Set"')

OBLIQUE = """<map orientation="oblique" skewx="3" skewy="-1" width="2" height="1" tilewidth="8"
tileheight="6">
%s
<layer name="ground" mode="multiply"><data encoding="csv">2,3</data></layer>
<objectgroup name="actors"><object gid="2" x="1" y="4"/><object gid="3" y="3"/></objectgroup>
</map>""" % (TILESET % 'firstgid="1"')

TILED_PROJECT = {
    "folders": ["maps"], "properties": [{"name": "title", "type": "string", "value": "T"}],
    "propertyTypes": [
        {"type": "enum", "name": "Side", "values": ["left"]},
        {"type": "class", "name": "Drop", "members": [{"name": "n", "type": "int", "value": 1}]},
        {"type": "class", "name": "Chest", "useAs": ["object", "property"], "members": [
            {"name": "sound", "type": "file", "value": "open.wav"},
            {"name": "best", "type": "class", "propertyType": "Drop", "value": {"n": 2}},
            {"name": "loot", "type": "list",
             "value": [{"type": "class", "propertytype": "Drop", "value": {}}]}]}]}

# One raw block.
ZSTD_CELLS = b"\x28\xb5\x2f\xfd\x20\x10\x81\0\0" + CELLS

TILED_JSON = {
    "type": "map", "orientation": "orthogonal", "renderorder": "left-up", "width": 2, "height": 2,
    "tilewidth": 8, "tileheight": 8,
    "properties": [{"name": "a", "type": "class", "value": {"b": [1, True]}}],
    "tilesets": [
        {"firstgid": 1, "name": "t", "tilewidth": 8, "tileheight": 4, "image": "page.png"},
        {"firstgid": 9, "name": "u",
         "tiles": [{"id": 0, "image": "other.png", "x": 1, "width": 4}]}],
    "layers": [
        {"type": "tilelayer", "name": "a", "width": 2, "height": 2, "data": [1, 9, 0, 2]},
        {"type": "tilelayer", "name": "b", "width": 2, "height": 2, "encoding": "base64",
         "compression": "zstd", "data": encoded(ZSTD_CELLS)},
        {"type": "objectgroup", "name": "c", "objects": [
            {"id": 1, "x": 1, "y": 2, "width": 3, "height": 4, "ellipse": True},
            {"id": 2, "polyline": [{"x": 0, "y": 0}, {"x": 2, "y": 1}]}]}]}

FLARE_MAP = """[header]
width=2
height=2
tileset=%s
parallax_layers=%s
background_color=1,2,3,255
[layer]
type=object
data=
1,2,
0,1
[layer]
type=collision
data=
0,1,
299,0
[event]
location=1,0,1,2
mapmod=object,0,0,2
"""
FLARE_TILES = "img=page.png\ntile=1,0,0,8,4,4,2\ntile=2,8,0,6,9,3,8\nanimation=1;0,0,66ms;0,4,1s;\n"
FLARE_FOG = "[layer]\nimage=other.png\nspeed=0.5\nfixed_speed=0.01,0\nmap_layer=object\n"

# The parts are there for readers that ask the disk whether a file exists.
FILES = {
    "input.json": "", "part1": "", "part2": "", "settings.txt": "", "beetle.machine.json": BEETLE,
    "a.pack.json": BEETLE_CLIPS, "small.pack.json": SMALL_RECIPE, "m.tmx": ISOMETRIC,
    "level.txt": FLARE_MAP % ("tiles.txt", "fog.txt"), "tiles.txt": FLARE_TILES,
    "fog.txt": FLARE_FOG, "p.ldtk": LDTK_SEEDS["free"]}

SPRITE_LISTS = {
    "packer": ({"frames": {
        "a.png": packer_frame(1, 2, 6, 4, (1, 2), (10, 10), rotated=True, pivot={"x": 0.5, "y": 1}),
        "b": packer_frame(0, 0, 9, 6, scale9Borders=box(1, 2, 5, 3)),
        "c": packer_frame(2, 2, 4, 4, vertices=[[0, 0], [4, 0], [1, 4]], triangles=[[0, 1, 2]])},
        "animations": {"go": ["b", "c"]},
        "meta": {"image": "page.png", "size": {"w": 16, "h": 12},
                 "related_multi_packs": ["part1"]}},
        {"frames": [{"filename": "d", **packer_frame(0, 0, 8, 8)}],
         "meta": {"image": "other.png"}}),
    "phaser": {"textures": [{"image": "page.png", "frames": [
        {"filename": "a", **packer_frame(0, 0, 8, 8, borders={
            "left": 1, "top": 2, "right": 3, "bottom": 4})}]}]},
    "aseprite": {
        "frames": {f"h (body) {i}.aseprite": packer_frame(4 * i, 0, 4, 4, duration=10)
                   for i in range(3)},
        "meta": {"app": "https://www.aseprite.org/", "image": "page.png",
                 "frameTags": [{"name": "go", "from": 1, "to": 2, "direction": "pingpong",
                                "repeat": "3"}],
                 "layers": [{"name": "body", "cels": [{"frame": 2, "data": "step"}]}],
                 "slices": [{"name": "hit", "keys": [
                     {"frame": 1, "bounds": box(1, 1, 2, 2), "pivot": {"x": 1, "y": 2}}]}]}},
    "libgdx": "page.png\nsize: 16,12\npma:true\ngo\n  rotate: true\n  xy: 3, 4\n  size: 2, 3\n"
              "  orig: 10, 10\n  offset: 1, 5\n  index: 1\ngo\nbounds:0,0,2,2\noffsets:1,1,4,4\n"
              "index:2\n\nother.png\nb\nbounds:0,0,8,8\nsplit:1,2,3,4\npad:2,3,-1,-1\n",
    "starling": '<TextureAtlas imagePath="page.png">\n<SubTexture name="a&amp;0001" x="3" y="4.0" '
                'width="2" height="3" frameX="-1" frameY="-2" frameWidth="10" frameHeight="10"/>\n'
                '<SubTexture name="b" x="1" y="2" width="4" height="6" rotated="true" flipX="true" '
                'pivotX="1.5" pivotY="3"/>\n</TextureAtlas>',
    "flare": ("image=page.png\ncolor_mod=255,128,0\nalpha_mod=200\n[run]\nframes=2\nduration=1s\n"
              "type=back_forth\nactive_frame=1\nINCLUDE part1\n",
              "frame=0,0,0,0,2,3,-1,1\nframe=1,0,2,0,2,3,1,1\n"),
    "flare_grid": "image=page.png\nrender_size=4,12\nrender_offset=2,9\n[sway]\nposition=1\n"
                  "frames=3\nduration=100ms\ntype=looped\n"}

SCENES = {
    "map": {
        "map": "m.map.json", "size": [48, 32], "zoom": 2, "camera": {"at": "bug", "offset": [0, 1]},
        "duration": "4s", "fps": 20, "sky": ["#070a22", "#8a5688"], "ambient": "#4848a4",
        "actors": {"bug": {
            "atlas": "a.atlas.json", "machine": "beetle.machine.json", "at": "start", "shadow": 3,
            "path": [{"wait": 100}, {"to": [1, 0.5], "duration": "900ms", "jump": 4}, [0, 0]],
            "speed": 60, "onWalk": "chase", "onStop": "halt",
            "script": "notice:w finish 1ms attack",
            "keys": {"x": ["hit", "kill"]}}},
        "lights": [{"tiles": "torch", "radius": [10, 6], "color": "#ff8410", "flicker": 0.2}],
        "effects": {"kind": "shockwave", "at": "bug", "on": "bite", "radius": 20, "width": 4}},
    "area": {
        "area": "AREA.WED", "doors": "closed", "background": "1,2,3", "actors": {
            "a": {"atlas": "small.atlas.json", "clip": "go", "at": [64, 64], "facing": "left",
                  "swing": {"length": 4, "angle": 20, "period": "2s"}, "spin": 9, "scale": 2}},
        "ropes": {"name": "r", "from": {"pixel": [50, 50]}, "to": "a", "sag": 2, "width": 1},
        "glows": {"along": "r", "count": 2, "radius": 3, "softness": 0.5, "drift": 2, "rate": 3}},
    "plane": {
        "size": [48, 32],
        "effects": [{"kind": "fire", "pixel": [9, 20], "size": [8, 12], "strength": 2},
                    {"kind": "glass", "scatter": [0, 0, 20, 20], "count": 2, "seed": 1, "size": 9,
                     "bevel": 2, "start": [0, "1s"], "duration": "1s", "fade": [10, 20]}],
        "texts": [{"text": "ABAB", "atlas": "small.atlas.json", "wrap": 9, "scale": 2, "panel": {
                       "atlas": "small.atlas.json", "frame": "other", "padding": 2}},
                  {"text": "Hi", "place": "topLeft",
                   "panel": {"border": "#ffffff", "glass": True}}]}}

SEEDS = {
    **PROJECT_SEEDS,
    "json": {"strict": '{"a": [1, -2.5e3, true, null], '
                       '"b\\u00e9\\ud83d\\ude00\\n": {"c": "\u65e5"}}',
             "typed": '\ufeff// A comment.\n{"a": [1, 2,], /* "another" */ "b": "//",\r\n}',
             "utf16": '{"a": 1}'.encode("utf-16")},
    "machine": {"beetle": (BEETLE,
                           "notice:ne finish chase:left 1.5s attack 250ms pause hit resume"),
                "guards": ({"flags": [["a", "b"], "c"], "rest": "idle", "states": {
                    "idle": {}, "hurt": {"tags": "t", "frame": 1, "next": "stay"}},
                    "tags": {"t": {"keepFacing": True, "onLeave": {"emit": "x"}}},
                    "events": {"e": [{"if": "!(a | b) && (c || resting)", "set": "a", "face": "ne"},
                                     {"if": "t", "to": "rest"}, "hurt"]}}, "e 1s e")},
    "save": {"player": {"format": "libasset.player", **SAVED_WALK},
             "animator": {"format": "libasset.animator", "state": "idle", "flags": [],
                          "heading": "w", **SAVED_WALK, "clip": "idle"}},
    "sprite_list": SPRITE_LISTS,
    "ldtk": LDTK_SEEDS,
    "tiled_world": {"listed": {"type": "world", "maps": [{"fileName": "m.tmx", "x": -8, "y": 4}],
                               "properties": [{"name": "a", "type": "file", "value": "b"}]},
                    "pattern": {"patterns": [{"regexp": r"(m)\.t(\w+)", "multiplierX": 32,
                                              "multiplierY": 16, "offsetX": 1, "offsetY": 2}]}},
    "tiled": {"isometric": ISOMETRIC, "staggered": STAGGERED, "json": TILED_JSON,
              "hexagonal": HEXAGONAL, "oblique": OBLIQUE},
    "tiled_project": {"classes": TILED_PROJECT},
    "flare_heights": {"flare": (FLARE_MAP % ("part1", "part2"), FLARE_TILES, FLARE_FOG),
                      "commas": "0,1,2\n-3,4,5\n", "sheet": '\ufeff"1";2,0\r\n3;4\r\n',
                      "tabs": "1\t2\n3\t4"},
    "recipe": {"small": SMALL_RECIPE, "wide": WIDE_RECIPE,
               "clips": {**BEETLE_CLIPS, "layout": "grid", "machine": {
                   "path": "beetle.machine.json", "maxSteps": 2000}}},
    "scene": SCENES}
