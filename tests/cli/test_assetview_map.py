"""The drawing order against a depth buffer, and the flags of `assetview map`."""

import numpy as np

from isobake_support import FLIP_X, MapTest, composed, element, properties, tile_layer, tiled_map
from support import HERO_RECIPE, ROOT, noise, solid

TOGETHER = properties(depthLayer=0)
ACTOR_STEPS = 4


def box(across, deep, steps):
    """The mask of a box of so many cells, and each pixel's x + y from the box's back corner."""
    down, side = np.mgrid[:int(8 * (across + deep + steps)), :int(16 * (across + deep))] + .5
    down, side = down / 8, side / 16 - deep
    front = np.minimum(2 * across - side, 2 * deep + side)
    return (down >= np.abs(side)) & (down < front + steps), np.minimum(down, front)


def box_picture(across, deep, steps, seed):
    mask = box(across, deep, steps)[0]
    return noise(mask.shape[1], mask.shape[0], seed) * mask[..., None]


class DepthBuffer:
    """Assumes no order: each pixel keeps what is nearest."""

    AREA = (-200, -160, 400, 400)

    def __init__(self):
        self.picture = np.zeros((400, 400, 4), np.uint8)
        self.nearest = np.full((400, 400), -99.0)

    def add(self, x, y, base, across, deep, steps, seed):
        mask, near = box(across, deep, steps)
        top, left = int(8 * (x + y - base - steps)) + 160, int(16 * (x - y - deep)) + 200
        spot = np.s_[top:top + mask.shape[0], left:left + mask.shape[1]]
        wins = mask & (x + y + near > self.nearest[spot])
        self.nearest[spot][wins] = (x + y + near)[wins]
        self.picture[spot][wins] = box_picture(across, deep, steps, seed)[wins]


class Occlusion(MapTest):
    def bake_scene(self, heights, *more, origin=(0, 0)):
        """Columns of these heights, and the atlas of an actor."""
        heights = np.array(heights)
        columns = "".join(
            self.tileset(f"c{h}", [box_picture(1, 1, h, h)], element("tileoffset", x=0, y=8 * h),
                         element("tile", properties(height=h), id=0), firstgid=h + 1)
            for h in range(4))
        self.write("m.tmx", tiled_map(*heights.shape[::-1], columns,
                                      tile_layer("ground", heights + 1, TOGETHER), *more))
        self.bake("m.tmx", "--chunk", 2, f"--origin={origin[0]},{origin[1]}")
        self.write("actor.png", box_picture(.5, .5, ACTOR_STEPS, 9))
        self.pack_recipe({"inputs": ["actor.png"], "anchor": [8, 8 * ACTOR_STEPS + 4],
                          "clips": {"a": {"frames": ["actor"]}}})
        self.ground, self.origin = heights, origin

    def truth(self, actors, boxes=()):
        truth, (left, top) = DepthBuffer(), self.origin
        for (y, x), height in np.ndenumerate(self.ground):
            truth.add(left + x, top + y, 0, 1, 1, height, height)
        for each in boxes:
            truth.add(*each)
        for x, y in actors:
            under = self.ground[int(y - top - .25):int(y - top + .25) + 1,
                                int(x - left - .25):int(x - left + .25) + 1]
            truth.add(x - .25, y - .25, under.max(), .5, .5, ACTOR_STEPS, 9)
        return truth.picture

    def drawn(self, actors, *flags):
        cast = [f"--actor=a@{x},{y}" for x, y in actors]
        return self.view(*cast, *(("--sprites", "out/a.atlas.json") if actors else ()), *flags,
                         crop=DepthBuffer.AREA)

    def assert_right(self, actors, boxes=()):
        np.testing.assert_array_equal(self.drawn(actors), self.truth(actors, boxes), str(actors))

    def test_tall_tiles_overlap_alike_on_the_axes_below_zero_and_across_chunks(self):
        self.bake_scene(np.random.RandomState(1).randint(0, 4, (7, 7)), origin=(-3, -4))
        self.assert_right([])
        self.assertTrue((self.drawn([], "--order", "row") != self.truth([])).any())

    def test_an_actor_between_the_walls_of_other_layers(self):
        walls = np.zeros((3, 3), int)
        walls[0, 0] = walls[2, 2] = 5
        self.bake_scene(np.zeros((3, 3), int),
                        self.tileset("wall", [box_picture(1, 1, 5, 7)], firstgid=5),
                        tile_layer("walls", walls, TOGETHER))
        self.assert_right([(1.375, 1.375)], [(0, 0, 0, 1, 1, 5, 7), (2, 2, 0, 1, 1, 5, 7)])

    def test_an_actor_on_a_block_is_visible_all_the_way_to_its_back_corner(self):
        self.bake_scene([[0, 0, 0], [0, 3, 0], [0, 0, 1]])
        for step in np.arange(2.125, .8, -.25):
            self.assert_right([(step, step)])

    def test_actors_crossing_cell_edges_and_passing_each_other(self):
        self.bake_scene(np.zeros((4, 4), int))
        for step in np.arange(.625, 3.3, .25):
            self.assert_right([(step, 1.625), (4 - step, 2.125), (step, 2.625)])

    def circle_building(self, *content, shift=0, mirrored=False):
        across, deep = (2, 3) if mirrored else (3, 2)
        picture = box_picture(across, deep, 5, 8)
        house = self.tileset("house", [picture[:, ::-1] if mirrored else picture],
                             element("tileoffset", x=shift, y=0),
                             element("tile", properties(footprint="3x2"), id=0), firstgid=5)
        self.bake_scene(np.zeros((5, 5), int), house, *content)
        xs, ys = (np.arange(.625, side + 1.4, .25) for side in (across, deep))
        way = ([(x, y) for x in xs[::2] for y in (ys[0], ys[-1])]
               + [(x, y) for y in ys[1::2] for x in (xs[0], xs[-1])])
        for place in way:
            self.assert_right([place], [(1, 1, 0, across, deep, 5, 8)])

    def test_an_actor_circles_a_building_that_is_an_object(self):
        self.circle_building(element("objectgroup", TOGETHER, element("object", gid=5, x=60, y=52)))

    def test_an_actor_circles_a_mirrored_building(self):
        self.circle_building(
            element("objectgroup", TOGETHER, element("object", gid=5 | FLIP_X, x=52, y=60)),
            mirrored=True)

    def test_an_actor_circles_a_building_that_is_a_tile(self):
        cells = np.zeros((5, 5), int)
        cells[2, 3] = 5
        self.circle_building(tile_layer("houses", cells, TOGETHER), shift=-32)


class Flags(MapTest):
    def test_time_parallax_and_hidden_layers(self):
        frames = [noise(32, 16, seed) for seed in range(2)]
        steps = (element("frame", tileid=i, duration=100 + i) for i in (1, 0))
        self.bake(
            self.write(
                "m.tmx",
                tiled_map(
                    1, 1,
                    self.tileset("t", frames, element("tile", element("animation", *steps), id=0)),
                    tile_layer("a", [[1]], parallaxx=.5), tile_layer("b", [[2]], visible=0),
                    orientation="orthogonal")))
        for time, frame in (("100ms", 1), ("101ms", 0), ("201ms", 1)):
            self.assert_pixels(self.view("--time", time), frames[frame])
        self.assert_pixels(self.view("--parallax"), composed((32, 16), (frames[1], 8, 0)))
        self.assert_pixels(self.view("--hide", "a"), solid(32, 16, (0, 0, 0, 0)))
        self.assert_pixels(self.view("--show", "b", "--time", "101ms"), frames[1])
        self.assert_pixels(self.view("--zoom", 2), frames[1].repeat(2, 0).repeat(2, 1))

    def test_overlays_mark_heights_keys_and_chunks(self):
        self.bake(
            self.write(
                "m.tmx",
                tiled_map(4, 1, self.tileset("t", [solid(32, 16, (0, 0, 0, 255))] * 2),
                          tile_layer("a", [[1] * 4]), tile_layer("height", [[1, 1, 2, 2]]),
                          orientation="orthogonal")), "--chunk", 2)
        for overlay in ("heights", "depth"):
            picture = self.view("--overlay", overlay, crop=(0, -8, 128, 24))
            middles = [tuple(picture[y, x]) for x, y in ((16, 16), (48, 16), (80, 8), (112, 8))]
            self.assertEqual([middles.index(each) for each in middles], [0, 0, 2, 2])
        row = self.view("--overlay", "chunks", crop=(0, -8, 128, 24))[12]
        self.assertEqual([bool(row[x, 0]) for x in (0, 32, 63, 64, 96, 127)],
                         [True, False, True, True, False, True])

    def test_overlays_follow_hexagons(self):
        art = self.tileset("t", [solid(32, 32, (0, 0, 0, 0))] * 2)
        self.bake(self.write("m.tmx", tiled_map(
            1, 2, art, tile_layer("a", [[1], [1]]), tile_layer("height", [[2], [1]]),
            orientation="hexagonal", hexsidelength=16, tileheight=32)))
        # The raised cell, whose box this is, has pointed ends and straight sides.
        picture = self.view("--overlay", "heights", crop=(-16, -8, 32, 32))
        inside = [(picture[y, x] == picture[16, 16]).all()
                  for x, y in ((16, 3), (2, 10), (29, 22), (16, 29), (2, 3), (29, 29))]
        self.assertEqual(inside, [True] * 4 + [False] * 2)

    def test_any_part_of_the_landscape_is_that_part_of_the_whole(self):
        self.bake(ROOT / "fixtures/landscape/landscape.tmx", "--strict", "--chunk", 4)
        self.pack(HERO_RECIPE)
        hero = ("--sprites", "out/a.atlas.json", "--actor", "idle@7.5,3.5")
        whole = self.view(*hero, crop=(-500, -250, 1000, 800))
        for x, y in np.random.RandomState(2).randint(100, 700, (6, 2)):
            self.assert_pixels(self.view(*hero, crop=(x - 500, y - 250, 150, 40)),
                               whole[y:y + 40, x:x + 150])
        self.bake(ROOT / "fixtures/landscape/landscape.tmx", "--rotate", "--mirror", "--max-size",
                  256)
        self.assert_pixels(self.view(*hero, crop=(-500, -250, 1000, 800)), whole)
