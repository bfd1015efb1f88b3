"""How tiles lie on pages, and whose pages they are."""

import random

import numpy as np

from infinity_files import BLACK, Cell, Door, Overlay, Wed, join, plain_wed
from support import ROOT, solid
from tisconv_support import SIDES, TisconvTest, black_tile, noise_tiles, small_area

BORDER = 4


def random_area(chance, columns, rows):
    """A WED with doors and animations whose tiles are in any order, and their number."""
    numbers = list(range(3 * columns * rows + 2))
    cells = [Cell([numbers.pop(0) for _ in range(chance.choice((1, 1, 1, 2)))],
                  numbers.pop(0) if chance.random() < 0.3 else None) for _ in range(columns * rows)]
    count = numbers[0] + chance.randrange(3)
    order = chance.sample(range(count), count)
    for cell in cells:
        cell.frames = [order[tile] for tile in cell.frames]
        cell.secondary = None if cell.secondary is None else order[cell.secondary]
    door = Door("DOOR", [i for i, cell in enumerate(cells) if cell.secondary is not None])
    return Wed([Overlay("AR0001", columns, cells)], [door]), count


class Layout(TisconvTest):
    def assert_surrounded(self, made, tile, picture, x, y):
        """On its page, the tile has around it what it has at cell (x, y) of the picture."""
        page, u, v = made.records[tile]
        if page == -1:
            return
        self.assertEqual((u % 4, v % 4), (0, 0))
        span = made.side + 2 * BORDER
        padded = np.pad(picture, ((BORDER, BORDER), (BORDER, BORDER), (0, 0)), "edge")
        self.assertTrue(np.array_equal(made.pages[page][v - BORDER:, u - BORDER:][:span, :span],
                                       padded[y * made.side:, x * made.side:][:span, :span]),
                        f"tile {tile} has a seam")

    def assert_no_seams(self, made, wed):
        columns, cells = wed.base.columns, wed.base.cells
        frames = [wed.picture(made.tiles, frame) for frame in range(3)]
        secondary = join([made.tiles[cell.frames[0] if cell.secondary is None else cell.secondary]
                          for cell in cells], columns)
        unused = set(range(len(made.tiles)))
        for i, cell in enumerate(cells):
            for tile, picture in (*zip(cell.frames, frames), (cell.secondary, secondary)):
                if tile is not None:
                    self.assert_surrounded(made, tile, picture, i % columns, i // columns)
                    unused.remove(tile)
        for tile in unused:
            self.assert_surrounded(made, tile, made.tiles[tile], 0, 0)

    def test_doors_liquids_and_frames_have_their_neighbours_at_each_size(self):
        for side, texture in zip(SIDES[:3], ("bc1", "bc3", "bc1")):
            with self.subTest(side):
                tiles, wed = small_area(side=side)
                source = self.write_tileset("AR0001", tiles, wed)
                self.assert_no_seams(self.convert(source, "o/AR0001.TIS", "--texture", texture),
                                     wed)

    def test_random_areas_have_no_seams_across_pages(self):
        for seed in range(8):
            with self.subTest(seed):
                chance = random.Random(seed)
                wed, count = random_area(chance, chance.randint(1, 7), chance.randint(1, 6))
                tiles = [black_tile() if chance.random() < 0.2 else tile
                         for tile in noise_tiles(count, seed=seed)]
                made = self.convert(self.write_tileset("AR0001", tiles, wed), "o/AR0001.TIS",
                                    "--page-size", chance.choice((128, 256, 512)))
                self.assert_tiles(made.tiles, tiles)
                self.assert_no_seams(made, wed)

    def test_only_opaque_black_tiles_have_no_page(self):
        tiles = [black_tile(), black_tile() * 0, solid(64, 64, (8, 4, 8, 255))]
        made = self.convert(self.write_tileset("AB", tiles), "o/AB.TIS")
        self.assertEqual([record == BLACK for record in made.records], [True, False, False])
        self.assert_tiles(made.tiles, tiles)

    def test_above_64_px_the_first_32_records_tell_the_size(self):
        for seed in range(18):
            with self.subTest(seed):
                chance = random.Random(seed)
                side = (128, 128, 128, 128, 256, 512)[seed % 6]
                wed, count = random_area(chance, chance.randint(2, 1280 // side),
                                         chance.randint(1, 5))
                share = chance.choice((0, 0.5, 1))
                tiles = [black_tile() if chance.random() < share else solid(64, 64)
                         for _ in range(count)]
                self.tisconv("convert", self.write_tileset("AR0001", tiles, wed), "-o", "o/",
                             "--tile-size", side, "--quality", "fast",
                             *["--no-wed"] * (seed % 4 == 3))
                table = (self.folder / "o/AR0001.TIS").read_bytes()[24:]
                records = np.frombuffer(table, "<i4").reshape(-1, 3)[:32]
                self.assertNotIn(-1, records[:, 0])
                steps = {abs(step) for a in records for b in records if a[0] == b[0]
                         for step in (a - b)[1:]}
                self.assertEqual({step % side for step in steps}, {0})
                self.assertIn(side, steps)
                self.write("bare.tis", table)
                info = self.tisconv("info", "bare.tis")
                self.assertEqual((info["tileSize"], info["tileSizeFrom"]), (side, "table"))

    def test_pages_grow_when_100_are_too_few(self):
        tiles = noise_tiles(101)
        made = self.convert(self.write_tileset("AB", tiles[:100]), "o/AB.TIS", "--page-size", 128)
        self.assertEqual(len(made.pages), 100)
        faults = self.faults("convert", self.write_tileset("AB", tiles), "-o", "o/",
                             "--page-size", 128, status=0)
        self.assert_faults(faults, ("T124", "128 px", "256 px"))
        made = self.read("o/AB.TIS")
        self.assert_tiles(made.tiles, tiles)
        self.assertEqual(len(self.snapshot("o")), 1 + len(made.pages), "old pages are left")

    def test_threads_change_no_byte(self):
        glade = ROOT / "fixtures/area/GLADE.TIS"
        for threads in (1, 8):
            for arguments in (("convert", glade, "-o", f"{threads}/hd/", "--scale", 2),
                              ("convert", f"{threads}/hd", "-o", f"{threads}/c", "--target",
                               "classic"),
                              ("export", glade, "-o", f"{threads}/p", "--piece", 256),
                              ("import", f"{threads}/p", "-o", f"{threads}/GLADE.TIS")):
                self.tisconv(*arguments, "-j", threads)
        self.assertTrue(self.snapshot("1") == self.snapshot("8"))


class Owners(TisconvTest):
    def setUp(self):
        super().setUp()
        self.ar, self.ag = noise_tiles(2, seed=1), noise_tiles(2, seed=2)
        self.write_tileset("mod/AR1000", self.ar, plain_wed("AR1000", 2, 1))
        self.write_tileset("mod/AG1000", self.ag, plain_wed("AG1000", 2, 1))

    def test_another_tilesets_page_is_replaced_only_by_force_and_with_a_warning(self):
        self.convert("mod/AG1000.TIS", "o/ag1000.tis")
        before = self.snapshot("o")
        clash = ("convert", "mod/AR1000.TIS", "-o", "o/")
        self.assert_faults(self.faults(*clash), ("T123", "a100000.pvrz", "ag1000.tis"))
        self.assertTrue(self.snapshot("o") == before)
        self.assert_faults(self.faults(*clash, "--force", status=0), ("T123", "ag1000.tis loses"))
        self.assert_tiles(self.read("o/AR1000.TIS").tiles, self.ar)
        self.assert_faults(self.faults("check", "o"), ("T123", "AR1000.TIS", "ag1000.tis"))

    def test_a_folder_converted_in_place_loses_neither_tileset(self):
        self.assert_faults(self.faults("convert", "mod", "-o", "mod", "--to", "pvrz", "--force"),
                           ("T123", "AR1000.TIS", "AG1000.TIS", "rename"))
        self.assert_tiles(self.read("mod/AG1000.TIS").tiles, self.ag)
        self.assert_tiles(self.read("mod/AR1000.TIS").tiles, self.ar)

    def test_a_file_is_converted_in_place_only_by_force(self):
        in_place = ("mod/AR1000.TIS", "mod/AR1000.TIS")
        self.assert_faults(self.faults("convert", in_place[0], "-o", in_place[1]), ("F109",))
        for kind in ("pvrz", "palette", "pvrz"):
            made = self.convert(*in_place, "--force")
            self.assertEqual(made.kind, kind)
            self.assert_tiles(made.tiles, self.ar)

    def test_a_second_run_touches_nothing(self):
        def times():
            self.convert("mod/AR1000.TIS", "o/AR1000.TIS")
            return {path: (path.stat().st_ino, path.stat().st_mtime_ns)
                    for path in self.folder.glob("o/*")}
        self.assertEqual(times(), times())
