"""Grids of heights, the two forms of the depth file, and the commands that read them."""

import json
import shutil
import struct
import zlib

import numpy as np
from PIL import Image

from image_files import encoded
from isobake_support import MapTest, depth_key

GRID = [[3, 0, -2], [10, 2047, 1]]
CLEAN = "3,0,-2\n10,2047,1\n"


class Csv(MapTest):
    def test_whole_chunks_cover_the_grid_also_below_zero(self):
        self.bake(self.write("h.csv", CLEAN), "--origin=-5,3", "--chunk", 4, "--layer=-7")
        given = {(x - 5, y + 3): value for y, row in enumerate(GRID) for x, value in enumerate(row)}
        self.assertEqual(self.heights(-7),
                         {(x, y): given.get((x, y), 0) for x in range(-8, 0) for y in range(8)})
        self.assertEqual(list(self.snapshot("out")), ["m.depth.json"])

    def test_a_sheet_as_programs_save_it_gives_the_clean_table(self):
        self.bake(self.write("h.csv", CLEAN))
        clean = self.snapshot("out")
        for text in (
                CLEAN.replace(",", ";"), CLEAN.replace(",", "\t"), CLEAN.replace(",", ", "),
                CLEAN.replace(",", " "), CLEAN.replace("\n", "\r\n"), CLEAN.replace("\n", "\r"),
                CLEAN.strip(), CLEAN.encode("utf-8-sig"), CLEAN.replace(",", "\t").encode("utf-16"),
                ("\ufeff" + CLEAN).encode("utf-16-be"), CLEAN.encode("utf-32"), CLEAN + "\x1a",
                '"3","0","-2"\n"10","2047","1"\n', "3.0,0.00,-2.0\n1e1,2047.0,+1\n",
                "3,0;0,0;-2,0\n10,0;2047,0;1,0\n", '"3,0","0,0","\u22122"\n10,2047,1\u00a0\n',
                "\n,,\n3,0,-2\n\n,,\n10,2047,1\n,,\n", ",3,0,-2,,\n,10,2047,1,,\n",
                "sep=;\n" + CLEAN.replace(",", ";"), "Level 3; north,,\nx0,x1,x2\n" + CLEAN,
                '"Two\nlines, ""quoted""",,\n' + CLEAN, "Exported,2024\n" + CLEAN,
                ("Höhen, in m;;\r\n" + CLEAN.replace(",", ";")).encode("cp1252"),
                "# made by a script\n" + CLEAN):
            with self.subTest(text):
                self.bake(self.write("h.csv", text), "--strict")
                self.assertEqual(self.snapshot("out"), clean)

    def test_heights_may_be_any_picture(self):
        for kind in ("BMP", "TGA"):
            self.bake(self.write("h.bin", encoded(np.array([[1, 2], [3, 200]], "u1"), kind, "L")))
            self.assertEqual(self.grid(), [[1, 2], [3, 200]])

    def test_one_column_is_a_grid(self):
        self.bake(self.write("h.csv", "Height 1\n4\n5\n"))
        self.assertEqual(self.grid(), [[4], [5]])

    def test_each_fault_has_its_line_and_column(self):
        self.write("h.csv",
                   "title\n1,2,3\n1,2\n1,x,3\n\n1,2,2048\n1,,3\n2.5,1,\"1,000\"\n1,2,3,4\n")
        faults = self.bake_faults("h.csv")
        self.assertEqual([
            (each["code"], each["line"], each["cause"].split(":")[0]) for each in faults],
                         [("B121", 3, "column 3"), ("B120", 4, "column 2"), ("D156", 6, "column 3"),
                          ("B120", 7, "column 2"), ("B120", 8, "column 1"), ("B120", 8, "column 3"),
                          ("B121", 9, "column 4")])

    def test_a_slip_in_the_first_row_is_not_taken_for_a_header(self):
        for text, column in (("1,o,3\n4,5,6\n", 2), ("l,2,3\n4,5,6\n", 1), ("l,2,3\n", 1)):
            self.assert_faults(self.bake_faults(self.write("h.csv", text)),
                               ("B120", f"column {column}"))

    def test_the_row_numbers_of_r_and_pandas_are_no_heights(self):
        self.bake(self.write("h.csv", CLEAN))
        clean = self.snapshot("out")
        for text in (",a,b,c\n0,3,0,-2\n1,10,2047,1\n", ",0,1,2\n0,3,0,-2\n1,10,2047,1\n",
                     ",a,b,c,d\nunit,m,m,m,m\n0,3,0,-2,\n1,10,2047,1,\n",
                     '"","V1","V2","V3"\n"1",3,0,-2\n"2",10,2047,1\n',
                     '"V1" "V2" "V3"\n"1" 3 0 -2\n"2" 10 2047 1\n', '"1",3,0,-2\n"2",10,2047,1\n',
                     "Hills\nindex;a;b;c\n0;3;0;-2\n1;10;2047;1\n",
                     "V1\tV2\tV3\n1\t3\t0\t-2\n2\t10\t2047\t1\n",
                     "index,0,1,2\n0,3,0,-2\n1,10,2047,1\n",
                     '"","X","V1","V2","V3"\n"1",1,3,0,-2\n"2",2,10,2047,1\n',
                     ",Unnamed: 0,0,1,2\n0,0,3,0,-2\n1,1,10,2047,1\n",
                     ",,1,2,3\n,1,3,0,-2\n,2,10,2047,1\n"):
            with self.subTest(text):
                self.bake(self.write("h.csv", text), "--strict")
                self.assertEqual(self.snapshot("out"), clean)

    def test_a_slip_before_a_ramp_is_no_header(self):
        self.assert_faults(self.bake_faults(self.write("h.csv", "x,1,2\n5,5,5\n")), ("B120", '"x"'))

    def test_a_ramp_under_a_heading_is_heights(self):
        self.bake(self.write("h.csv", "a,b\n0,5\n1,5\n2,5\n"), "--strict")
        self.assertEqual(self.grid(), [[0, 5], [1, 5], [2, 5]])
        self.bake(self.write("h.csv", "Hills, north\n1,5,5\n2,5,5\n"), "--strict")
        self.assertEqual(self.grid(), [[1, 5, 5], [2, 5, 5]])

    def test_what_may_be_labels_is_reported(self):
        for text in (",a,b\n4,5,5\n2,5,5\n", ",0,1\n7,5,5\n", "V1,V2\n3,5,5\n7,5,5\n"):
            self.assert_faults(self.bake_faults(self.write("h.csv", text)), ("B121", "labels"))
        for text in ("0,1,2,3\n5,5,5,5\n", "0,5\n1,5\n2,5\n3,5\n"):
            self.assert_faults(self.bake_faults(self.write("h.csv", text), status=0),
                               ("B123", "warning"))
            shutil.rmtree(self.folder / "new")

    def test_a_row_of_missing_numbers_is_no_title(self):
        for row in ("#N/A,#N/A", "#I/T,#I/T", "NA,NA", "nan,NaN", "#DIV/0!,#REF!"):
            faults = self.bake_faults(self.write("h.csv", f"Hills\n{row}\n5,6\n"))
            self.assert_faults(faults, ("B120", "column 1"), ("B120", "column 2"))

    def test_what_is_no_grid_is_named(self):
        for content, code in (("a,b\nc,d\n", "B122"), (b"", "F102"), (b"PK\3\4\0\0", "F104")):
            self.assert_faults(self.bake_faults(self.write("h.csv", content)), (code, "h.csv"))

    def test_limits_and_wrong_flags_are_refused(self):
        self.write("h.csv", CLEAN)
        self.assert_faults(self.bake_faults("h.csv", "--chunk", 1, "--max-chunks", 5),
                           ("D155", "6"))
        self.assert_faults(self.bake_faults("h.csv", "--origin=32760,0"), ("D154", "32767"))
        for flag in ("--chunk=12", "--layer=512", "--origin=1", "--height-range=0,4"):
            self.assert_faults(self.bake_faults("h.csv", flag, status=2),
                               ("U101", flag.split("=")[0]))


class Png(MapTest):
    def test_grey_levels_are_heights_in_8_and_16_bits(self):
        for levels in (np.uint8([[0, 7], [255, 128]]), np.uint16([[0, 300], [2047, 255]]),
                       np.uint8([[[9, 9, 9], [200, 200, 200]]])):
            self.bake(self.write("h.png", levels))
            self.assertEqual(self.grid(), np.atleast_3d(levels)[..., 0].tolist())

    def test_a_range_scales_the_levels(self):
        self.write("h.png", np.uint16([[0, 16384, 65535]]))
        self.assert_faults(self.bake_faults("h.png"), ("D156", "row 1, column 2", "--height-range"))
        self.bake("h.png", "--height-range=-8,32")
        self.assertEqual(self.grid(), [[-8, 2, 32]])

    def test_colour_is_refused(self):
        Image.new("RGB", (2, 2), (1, 2, 3)).save(self.folder / "h.png")
        self.assert_faults(self.bake_faults("h.png"), ("B124", "h.png", "row 1, column 1"))


class DepthFiles(MapTest):
    def setUp(self):
        super().setUp()
        tables = {}
        for flags in ((), ("--binary",)):
            self.bake(self.write("h.csv", CLEAN), "--chunk", 2, "--origin=-2,0", *flags)
            tables.update(self.snapshot("out"))
        self.write("out/m.depth.json", tables["m.depth.json"])

    def test_the_binary_form_is_as_documented(self):
        heights = [3, 0, -2, 0, 10, 2047, 1, 0]
        keys = [depth_key(i % 4 - 2, i // 4, height) for i, height in enumerate(heights)]
        body = struct.pack("<4I5i8I8h", 0, 2, 2, 1, 0, -2, 0, 3, 2, *keys, *heights)
        self.assertEqual(self.snapshot("out")["m.depth.bin"],
                         b"ASSETDEP" + struct.pack("<II", 1, zlib.crc32(body)) + body)

    def test_query_info_and_check_read_both_forms(self):
        for file in ("out/m.depth.json", "out/m.depth.bin"):
            found = json.loads(self.run_tool("isobake", "query", file, -2, 1, "--json").stdout)
            self.assertEqual(
                found["layers"],
                [{"layer": 0, "height": 10, "key": depth_key(-2, 1, 10), "chunk": [-1, 0]}])
            self.assertIn("heights -2 to 2047", self.run_tool("isobake", "info", file).stdout)
            self.assertIn("8 keys", self.run_tool("isobake", "check", file).stdout)
            self.assert_faults(self.faults("query", file, 2, 0), ("D158", "(-2, 0) to (1, 1)"))

    def test_a_damaged_binary_table_is_named(self):
        sound = self.snapshot("out")["m.depth.bin"]
        for content in (sound[:20], sound[:-1], sound + b"\0", sound[:60] + b"\xff" + sound[61:]):
            self.assert_faults(self.faults("check", self.write("d.bin", content)),
                               ("D160", "d.bin"))
        self.write("d.bin", sound[:8] + b"\3" + sound[9:])
        self.assert_faults(self.faults("check", "d.bin"), ("F106", "version 3"))

    def test_a_key_that_is_not_its_heights_is_named(self):
        table = self.baked("depth")
        table["layers"][0]["chunks"][1]["heights"][2] = 4
        self.assert_faults(self.faults("check", self.write("d.json", table)),
                           ("D161", "cell (0, 1)"))
        del table["layers"][0]["chunks"][1]
        self.assert_faults(self.faults("check", self.write("d.json", table)), ("D160", "2 chunks"))
