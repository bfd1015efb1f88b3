"""Where actors go by default, and their order against a depth buffer when they touch a block."""

import numpy as np

from isobake_support import MapTest, element, properties, tile_layer, tiled_map
from support import noise, solid

TOGETHER = properties(depthLayer=0)


def things(title, *objects, **attributes):
    return element("objectgroup", *(objects or [element("object")]), name=title, **attributes)


class DefaultLayer(MapTest):
    def write_map(self, *layers):
        """A name stands for a layer of flat tiles."""
        art = (self.tileset("flat", [solid(16, 16)]),
               self.tileset("tall", [noise(16, 32, 1)], firstgid=2))
        layers = [each if "<" in each else tile_layer(each, [[1]]) for each in layers]
        return self.write("m.tmx", tiled_map(1, 1, *art, *layers, orientation="orthogonal",
                                             tilewidth=16))

    def test_the_default_follows_objects_names_and_tall_tiles(self):
        sprite, tall = element("object", gid=1), tile_layer("trees", [[2]])
        for expected, *layers in (
                ("o", "a", things("o"), "b"),
                ("o", "a", things("o"), "b", things("notes")),
                ("props", "a", things("props", sprite), "b", things("spawns")),
                ("NPCs", "a", things("NPCs"), things("zones"), "b"),
                ("b", things("under all"), "a", things("Collisions"), "b"),
                ("b", "a", things("clouds", sprite, parallaxx=.5), "b"),
                ("trees", "a", things("o"), tall, "b"),
                ("hill", "a", things("o"), tile_layer("hill", [[1]], properties(height=1))),
                ("b", "a", "b", "AbovePlayer", things("events")),
                ("b", "a", "b", element("group", tile_layer("c", [[1]]), name="Roofs")),
                ("trees", "a", tall, tile_layer("over_2", [[2]])),
                ("cover", "a", "above ground", "cover"),
                ("b", "a", "b", "TreeTops", things("events")),
                ("b", "a", "b", "ForeGround", things("events")),
                ("b", "a", "b", element("group", tile_layer("Roof", [[1]]), name="Floor 1")),
                ("b", "a", "b", element("group", tile_layer("Above NPCs", [[1]]), name="Floor 1")),
                ("b", "a", element("group", tile_layer("over", [[1]]), name="Ground"), "b"),
                ("a", "a", tile_layer("shade", [[2]], mode="multiply")),
                ("roof", "roof"),
                ("a", "a", "foreground", things("events")),
                ("Entities", "a", "foreground", things("Entities")),
                ("actors", things("o", sprite))):
            with self.subTest(layers):
                done = self.run_tool("isobake", "bake", self.write_map(*layers), "-o", "out/m")
                self.assertIn(f'actors go in "{expected}"', done.stdout + done.stderr)

    def test_objects_keep_their_order_and_actors_go_between_them(self):
        self.write("hero.png", solid(16, 16, (0, 0, 255, 255)))
        self.pack_recipe({"inputs": ["hero.png"], "anchor": [8, 16],
                          "clips": {"a": {"frames": ["hero"]}}})
        places = ((0, 40), (8, 32), (40, 32))
        layer = things("o", *(element("object", gid=2, x=x, y=y) for x, y in places),
                       draworder="index")
        self.bake(self.write_map("a", layer), "--actor-layer", "a", output="out/plain")
        self.bake("m.tmx")
        crop = (0, 0, 64, 48)
        bare = self.view(baked="out/plain", crop=crop)
        self.assert_pixels(self.view(crop=crop), bare)
        for y, is_hidden in ((1.75, True), (2.25, False)):
            picture = self.view("--sprites", "out/a.atlas.json", f"--actor=a@3,{y}", crop=crop)
            self.assertEqual((picture == bare).all(), is_hidden)


class Prisms:
    """Upright prisms over scaled copies of a cell's outline, which is in pixels from its centre."""

    def __init__(self, outline, **attributes):
        self.outline, self.attributes = np.array(outline, float), attributes
        self.axis = attributes.get("staggeraxis")
        self.size = (2 * self.outline.max(0)).astype(int)
        self.step = self.size[1] // 2
        sides = [attributes["hexsidelength"] if self.axis == each else 0 for each in "xy"]
        self.to_next_cell = (self.size + sides) / 2

    def shape(self, scale, steps):
        """The mask, and the screen row of the ground under each pixel, from the centre's."""
        width, height = (self.size * scale).astype(int)
        y, x = np.mgrid[:height + steps * self.step, :width] + .5
        edge = np.array(sorted((x, y) for x, y in self.outline * scale if y >= 0))
        front = np.interp(x - width / 2, *edge.T)
        y -= height / 2
        return (y >= -front) & (y < front + steps * self.step), np.minimum(y, front)

    def picture(self, scale, steps, color):
        return self.shape(scale, steps)[0][..., None] * np.uint8(color)

    def depth_buffer(self, crop, prisms):
        """Each prism is a centre at height 0, a scale, its base, its steps, and a colour."""
        picture, nearest = np.zeros((crop[3], crop[2], 4), np.uint8), np.full(crop[:1:-1], -1e9)
        for center, scale, base, steps, color in prisms:
            mask, near = self.shape(scale, steps)
            left, top = (center - self.size * scale / 2 - crop[:2]
                         - (0, (base + steps) * self.step)).astype(int)
            spot = np.s_[top:top + mask.shape[0], left:left + mask.shape[1]]
            wins = mask & (center[1] + near > nearest[spot])
            nearest[spot][wins] = (center[1] + near)[wins]
            picture[spot][wins] = color
        return picture

    def contacts(self):
        """The places, from a block's centre, of a half-size footprint that slides round it."""
        corners = 1.5 * self.outline
        return [start + (end - start) * share for share in np.arange(12) / 12
                for start, end in zip(corners, np.roll(corners, -1, 0))]


DIAMONDS = Prisms([(0, -16), (32, 0), (0, 16), (-32, 0)], orientation="isometric")
FLAT_TOPS = Prisms([(8, -16), (16, 0), (8, 16), (-8, 16), (-16, 0), (-8, -16)],
                   orientation="hexagonal", staggeraxis="x", hexsidelength=16)
POINTED_TOPS = Prisms([(0, -16), (16, -8), (16, 8), (0, 16), (-16, 8), (-16, -8)],
                      orientation="hexagonal", staggeraxis="y", hexsidelength=16)
GROUND, BLOCK, ACTOR = (90, 160, 90, 255), (200, 60, 60, 255), (0, 0, 255, 255)


class Contact(MapTest):
    """Each place of contact has a block of its own, so one picture shows them all."""

    packing = ()

    def assert_contacts(self, cells, floor=0, block=(0, 3), as_object=False):
        """`block` is the height of its cell, and the steps of the tall tile on that."""
        places = cells.contacts()
        pitch = np.array({None: (5, 5), "x": (4, 4), "y": (3, 6)}[cells.axis])
        blocks = [pitch * (i % 9, i // 9) + 2 for i in range(len(places))]
        heights = np.full((pitch * (9, len(places) // 9 + 1) + 2)[::-1], floor)
        walls = np.zeros_like(heights)
        for x, y in blocks:
            heights[y, x], walls[y, x] = block[0], 9 * bool(block[1])
        centers = self.bake_blocks(cells, heights, walls, block[1], as_object)

        prisms = [(centers[y, x], 1, 0, height, GROUND if height == floor else BLOCK)
                  for (y, x), height in np.ndenumerate(heights)]
        prisms += [(centers[y, x], 1, *block, BLOCK) for x, y in blocks if block[1]]
        feet = [centers[y, x] + place for (x, y), place in zip(blocks, places)]
        prisms += [(each + (0, .01), .5, floor, 2, ACTOR) for each in feet]
        corner = centers.min((0, 1)) - (64, 128)
        crop = (*corner.astype(int), *(centers.max((0, 1)) + 64 - corner).astype(int))
        across, down = (np.array(feet) / cells.to_next_cell).T
        cast = [f"--actor=a@{x},{y}" for x, y in zip((down + across) / 2, (down - across) / 2)]
        drawn = self.view("--sprites", "out/a.atlas.json", *cast, crop=crop)
        wrong = (drawn != cells.depth_buffer(crop, prisms)).any(2)
        self.assertEqual(wrong.sum(), 0, np.argwhere(wrong)[:1, ::-1] + corner)

    def bake_blocks(self, cells, heights, walls, steps, as_object):
        """Returns the pixel of each cell's centre."""
        self.write("actor.png", cells.picture(.5, 2, ACTOR))
        self.pack_recipe({"inputs": ["actor.png"], "clips": {"a": {"frames": ["actor"]}},
                          "anchor": (cells.size // 4 + (0, 2 * cells.step)).tolist()})
        art = [self.tileset(f"c{h}", [cells.picture(1, h, GROUND if h == heights[0, 0] else BLOCK)],
                            element("tileoffset", x=0, y=h * cells.step),
                            element("tile", properties(height=h), id=0), firstgid=h + 1)
               for h in np.unique(heights).tolist()]
        art.append(self.tileset("wall", [cells.picture(1, steps, BLOCK)], element(
            "tile", properties(footprint="1x1") if as_object else "", id=0), firstgid=9))
        if as_object:
            above = things("walls", TOGETHER, *(
                element("object", gid=9, x=32 * (x + 1), y=32 * (y + 1))
                for y, x in np.argwhere(walls)))
        else:
            above = tile_layer("walls", walls, TOGETHER)
        self.bake(self.write("m.tmx", tiled_map(
            *heights.shape[::-1], *art, tile_layer("ground", heights + 1, TOGETHER), above,
            tilewidth=cells.size[0], tileheight=cells.size[1], **cells.attributes)),
            "--actor-layer", "ground", *self.packing)
        y, x = np.indices(heights.shape)
        in_halves = {None: (x - y, x + y), "x": (x, 2 * y + x % 2), "y": (2 * x + y % 2, y)}
        across, down = in_halves[cells.axis]
        return np.dstack([across, down + 1]) * cells.to_next_cell

    def test_tall_tiles(self):
        for cells in (DIAMONDS, FLAT_TOPS, POINTED_TOPS):
            with self.subTest(cells.attributes):
                self.assert_contacts(cells)

    def test_raised_columns(self):
        for cells in (DIAMONDS, FLAT_TOPS, POINTED_TOPS):
            with self.subTest(cells.attributes):
                self.assert_contacts(cells, floor=1, block=(3, 0))

    def test_the_tip_of_a_column_that_is_rotated_in_the_atlas(self):
        self.packing = ("--rotate", "--max-size", "256x40")
        self.assert_contacts(FLAT_TOPS, floor=1, block=(3, 0))

    def test_tall_tiles_that_stand_below_the_actor(self):
        for cells in (DIAMONDS, FLAT_TOPS, POINTED_TOPS):
            with self.subTest(cells.attributes):
                self.assert_contacts(cells, floor=1, block=(0, 4))

    def test_objects_that_fill_a_cell(self):
        self.assert_contacts(DIAMONDS, as_object=True)
