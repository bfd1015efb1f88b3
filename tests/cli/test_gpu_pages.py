"""KTX2 pages, mipmaps, and several formats of one layout."""

import hashlib
import json
import random
import struct
import zlib

import numpy as np
from ktx2_files import ktx2
from support import RECORD, ROOT, ToolTest, load_rgba, noise, solid, validate
from test_atlaspack_page_formats import psnr, soft_ball

V2 = ROOT / "fixtures/v2/gpu"
LANDSCAPE = ROOT / "fixtures/landscape/landscape.tmx"


class GpuPages(ToolTest):
    def report(self, *line):
        return json.loads(self.run_tool(*line, "--json").stdout)

    def manifest(self, name="out/a"):
        manifest = json.loads((self.folder / f"{name}.atlas.json").read_text())
        validate(manifest, "atlas")
        return manifest

    def pack_pages(self, *flags, source="art"):
        return self.report("atlaspack", "pack", source, "-o", "out/a", "--strict", *flags)

    def test_several_formats_are_listed_checked_and_removed_when_stale(self):
        self.write("art/a.png", soft_ball())
        self.write("a.pack.json", {"inputs": ["art"], "mipmaps": 2, "zstd": True,
                                   "pageFormat": ["bc7", "astc", "webp", "png8", "png"]})
        self.pack_pages(source="a.pack.json")
        manifest = self.manifest()
        (page,) = manifest["pages"]
        self.assertEqual((manifest["version"], page["image"], page["mipmaps"]),
                         (2, "a-0.bc7.ktx2", 2))
        self.assertEqual([(file["format"], file["image"]) for file in page["files"]],
                         [("bc7", "a-0.bc7.ktx2"), ("astc", "a-0.astc.ktx2"), ("webp", "a-0.webp"),
                          ("png8", "a-0.png8.png"), ("png", "a-0.png")])
        (listed,) = self.report("atlaspack", "info", "out/a.atlas.json")["pages"]
        self.assertEqual((listed["mipmaps"], len(listed["files"])), (2, 5))
        files = self.snapshot("out")
        for file, vk_format in zip(page["files"], (146, 158)):
            self.assertEqual(file["crc32"], zlib.crc32(files[file["image"]]))
            self.assertEqual(struct.unpack_from("<9I", files[file["image"]], 12),
                             (vk_format, 1, page["width"], page["height"], 0, 0, 1, 3, 2))
        self.run_tool("atlaspack", "unpack", "out/a.atlas.json", "-o", "frames")
        self.assert_pixels(load_rgba(self.folder / "frames/a.png")[..., 3], soft_ball()[..., 3])
        self.write("out/a-0.astc.ktx2", files["a-0.astc.ktx2"] + b"\0")
        self.assert_faults(self.diagnostics("check", "out/a.atlas.json"), ("F108", "a-0.astc.ktx2"))
        self.write("out/a-0.astc.ktx2", files["a-0.astc.ktx2"])
        (self.folder / "out" / RECORD).unlink()
        self.pack_pages()
        self.assertEqual(sorted(self.snapshot("out")), ["a-0.png", "a.atlas.json"])
        self.assertEqual(self.manifest()["version"], 1)

    def test_the_summary_states_the_memory_and_the_loss_that_unpack_shows(self):
        self.write("art/a.png", soft_ball())
        flags = ("--no-trim", "--padding", 0)
        for name, bytes_per_texel in (("bc7", 1), ("bc3", 1), ("astc8x8", 0.25)):
            (cost,) = self.pack_pages("--format", name, *flags)["formats"]
            self.run_tool("atlaspack", "unpack", "out/a.atlas.json", "-o", "frames")
            self.assertEqual(cost["textureBytes"], 96 * 96 * bytes_per_texel)
            self.assertAlmostEqual(
                cost["psnr"], psnr(load_rgba(self.folder / "frames/a.png"), soft_ball()), delta=0.3)
        done = self.run_tool("atlaspack", "pack", "art", "-o", "out/a", "--format", "bc7,png",
                             *flags)
        self.assertRegex(done.stdout + done.stderr,
                         r"bc7 9.0 KiB \(PSNR \d\d.\d dB\), png 36.0 KiB")

    def test_the_bytes_do_not_depend_on_the_threads(self):
        self.write("art/a.png", np.tile(soft_ball(), (6, 6, 1)))
        packed = []
        for threads in (1, 3):
            self.pack_pages("--format", "bc7,astc", "--effort", "fast", "-j", threads)
            packed.append(self.snapshot("out"))
        self.assertEqual(*packed)

    def test_no_block_of_any_level_is_within_reach_of_two_sprites(self):
        for seed in range(16):
            choose = random.Random(seed).choice
            name, side = choose([("bc1", 4), ("bc3,png", 4), ("astc6x6", 6), ("png", 1)])
            mipmaps, align = choose([1, 2] if side == 1 else [0, 1, 2]), choose([1, 1, 3])
            layout = [[], ["--layout", "grid"], ["--scale", "1,0.5"], ["--rotate"]][seed % 4]
            flags = ["--format", name, "--mipmaps", mipmaps, "--align", align, "--effort", "fast",
                     "--padding", choose([1, 2, 5]), "--border", choose([0, 3]), *layout]
            sizes = [(choose(range(2, 30)), choose(range(2, 30))) for _ in range(3)] + [(9, 9)]
            for n in range(16):
                self.write(f"art/{n}.png", noise(*sizes[n % 4], n))
            with self.subTest(flags):
                self.pack_pages(*flags)
                for stem in ["out/a"] + ["out/a@0.5x"] * ("--scale" in layout):
                    self.check_cells(self.manifest(stem), side << mipmaps, 1 << mipmaps,
                                     1 if "grid" in layout else align)

    def check_cells(self, manifest, square, reach, align):
        owners = {}
        for page in manifest["pages"]:
            self.assertEqual((page["width"] % square, page["height"] % square), (0, 0))
        for frame in manifest["frames"].values():
            x, y, width, height = rect = frame["rect"]
            self.assertEqual((x % align, y % align), (0, 0))
            for row in range((y - reach) // square, (y + height + reach - 1) // square + 1):
                for column in range((x - reach) // square, (x + width + reach - 1) // square + 1):
                    self.assertEqual(owners.setdefault((frame["page"], row, column), rect), rect)

    def test_each_export_names_a_format_that_its_engine_loads_or_fails(self):
        self.write_sprites("a0", "a1")
        self.pack_pages("--format", "bc1,bc7,webp,png", "--export", "godot,pixi,libgdx")
        files = self.snapshot("out")
        for export, page in (("a.tres", b"a-0.bc7.ktx2"), ("a.pixi.json", b"a-0.webp"),
                             ("a.atlas", b"a-0.png")):
            self.assertIn(page, files[export])
        self.assertEqual(struct.unpack_from("<I28xI", files["a-0.bc7.ktx2"], 12), (145, 2))
        self.assertEqual(self.manifest()["pages"][0]["image"], "a-0.bc1.ktx2")
        for flags, cause in (("bc7 --export phaser", "phaser cannot read"),
                             ("astc6x6 --export godot", "astc6x6"),
                             ("bc7 --mipmaps 1 --export godot", "mipmaps"),
                             ("astc6x6 --pot", "power of two"), ("bc7,bc7", "once"),
                             ("bc7 --mipmaps 8 --max-size 512", "steps of 1024")):
            self.assert_faults(self.diagnostics("pack", "art", "-o", "out/a", "--format",
                                                *flags.split(), status=2), ("U101", cause))
        self.assertEqual(self.snapshot("out"), files)

    def test_lost_alpha_and_idle_flags_are_named(self):
        self.write("art/a.png", soft_ball())
        for flags, status, fault in (("--format bc1", 0, ("X106", "warning", "art/a.png")),
                                     ("--format png,jpg", 1, ("X106", "error", "art/a.png")),
                                     ("--zstd", 0, ("X101", "--zstd")),
                                     ("--format bc7 --quality 5", 0, ("X101", "--quality"))):
            self.assert_faults(self.diagnostics("pack", "art", "-o", "out/a", *flags.split(),
                                                status=status), fault)

    def test_assetview_shows_where_the_loss_is(self):
        self.write("art/flat.png", solid(16, 16, (40, 80, 120, 255)))
        self.write("art/noisy.png", noise(16, 16, 1))
        (cost, _) = self.pack_pages("--format", "bc7,png", "--extrude", 1)["formats"]
        line = ("assetview", "atlas", "out/a.atlas.json", "-o", "loss.png", "--loss")
        report = self.report(*line, "bc7")
        self.assertEqual((report["psnr"], [each["frame"] for each in report["worst"]]),
                         (cost["psnr"], ["noisy"]))
        picture = load_rgba(self.folder / "loss.png").astype(int)
        for name, frame in self.manifest()["frames"].items():
            x, y = (side + 8 for side in frame["rect"][:2])
            part = picture[y:y + 16, x:x + 16]
            self.assertEqual((part[..., 0] - part[..., 2]).mean() > 100, name == "noisy")
        self.assert_mentions(self.run_tool(*line, "astc", status=1).stderr, "no astc pages")

    def test_isobake_takes_the_same_flags(self):
        pictures = []
        for name, flags in (("plain", ()), ("gpu", ("--format", "bc7", "--mipmaps", 1, "--zstd"))):
            report = self.report("isobake", "bake", LANDSCAPE, "-o", name, *flags)
            self.run_tool("isobake", "check", f"{name}.map.json")
            self.run_tool("assetview", "map", f"{name}.map.json", "-o", f"{name}.png")
            pictures.append(load_rgba(self.folder / f"{name}.png"))
        self.assertEqual(self.manifest("gpu")["pages"][0]["image"], "gpu-0.bc7.ktx2")
        self.assertGreater(report["formats"][0]["psnr"], 35)
        self.assertGreater(psnr(*pictures), 35)
        done = self.run_tool("isobake", "bake", LANDSCAPE, "-o", "b", "--atlas", "shared",
                             "--format", "bc7", status=2)
        self.assert_mentions(done.stderr, "add png")

    def test_a_shared_atlas_keeps_its_formats_and_gains_those_asked_for(self):
        def bake(name, *flags):
            self.write(f"{name}.png", noise(8, 8, len(name)))
            self.write(f"{name}.tmx", f"""<map orientation="orthogonal" width="1" height="1"
                tilewidth="8" tileheight="8"><tileset firstgid="1" name="{name}" tilewidth="8"
                tileheight="8"><image source="{name}.png"/></tileset><layer name="ground"
                width="1" height="1"><data encoding="csv">1</data></layer></map>""")
            self.run_tool("isobake", "bake", f"{name}.tmx", "-o", f"out/{name}", "--strict",
                          "--atlas", "out/a", *flags)
            self.run_tool("atlaspack", "check", "out/a.atlas.json")
            (page,) = self.manifest()["pages"]
            return [file["format"] for file in page.get("files", [])], page.get("mipmaps")

        self.assertEqual(bake("grass"), ([], None))
        self.assertEqual(bake("grass", "--format", "bc7,png"), (["bc7", "png"], None))
        self.assertEqual(bake("grass", "--mipmaps", 1), (["bc7", "png"], 1))
        bake("grass", "--format", "bc7,png", "--zstd")
        self.assertEqual(bake("sand"), (["bc7", "png"], 1))
        self.assertEqual(len(self.manifest()["frames"]), 2)
        self.assertEqual((self.folder / "out/a-0.bc7.ktx2").read_bytes()[44], 2)  # Still zstd.
        self.assertEqual(bake("sand", "--format", "bc3,png"), (["bc3", "bc7", "png"], 1))

    def test_a_page_that_is_kept_empty_has_whole_blocks_at_every_level(self):
        for seed in range(2):
            self.write(f"art/{'ab'[seed]}.png", noise(20, 20, seed))
        for max_size in (32, 64):
            self.run_tool("atlaspack", "pack", "art", "-o", "out/a", "--format", "bc7,png",
                          "--mipmaps", 2, "--export", "json-hash", "--data-file", "a{n}.json",
                          "--max-size", max_size)
        empty = self.manifest()["pages"][1]
        self.assertEqual((empty["width"], empty["height"]), (16, 16))
        self.run_tool("atlaspack", "check", "out/a.atlas.json")

    def test_a_foreign_ktx2_is_read_or_refused_with_its_cause(self):
        self.write("a.atlas.json", {
            "format": "libasset.atlas", "version": 2,
            "pages": [{"image": "p.ktx2", "width": 4, "height": 4,
                       "files": [{"image": "p.ktx2", "format": "bc1"}]}],
            "frames": {"f": {"page": 0, "rect": [0, 0, 4, 4], "offset": [0, 0], "size": [4, 4]}}})
        red = struct.pack("<HHI", 0xF800, 0, 0)
        for zstd in (False, True):
            self.write("p.ktx2", ktx2(133, 4, 4, [red] * 3, zstd))
            self.run_tool("atlaspack", "unpack", "a.atlas.json", "-o", "frames")
            self.assert_pixels(load_rgba(self.folder / "frames/f.png"), solid(4, 4))
        for content, *fault in ((ktx2(133, 4, 4, [red])[:-1], "I101", "level 0"),
                                (ktx2(0, 4, 4, [red]), "I102", "vkFormat 0"),
                                (ktx2(133, 4, 4, [red], layers=2), "I102", "array"),
                                (ktx2(133, 4, 4, [red] * 4), "I102", "4 levels"),
                                (ktx2(133, 30000, 30000, [red], True), "I102", "450000000 bytes"),
                                (ktx2(133, 1 << 20, 1 << 20, [red]), "F105"),
                                (ktx2(133, 8, 4, [red * 2]), "A112"),
                                (b"version https://git-lfs.github.com/spec/v1\n", "F103")):
            self.write("p.ktx2", content)
            self.assert_faults(self.diagnostics("check", "a.atlas.json"), ("p.ktx2", *fault))

    def test_the_frozen_atlas_of_version_2_opens_whole(self):
        digest = hashlib.sha256()
        for name, content in sorted(self.snapshot(V2).items()):
            digest.update(f"{name} {len(content)} ".encode() + content)
        self.assertEqual(digest.hexdigest(),
                         "8665ee9cccc5e005d7a565f98221db365ac0760e3acbe83bd8670a87038bb626")
        self.assertEqual(self.manifest(V2 / "flag")["version"], 2)
        self.run_tool("atlaspack", "check", V2 / "flag.atlas.json", "--strict")
        for name in ("bc7", "astc", "bc3", "bc1"):
            report = self.report("assetview", "atlas", V2 / "flag.atlas.json", "--loss", name, "-o",
                                 "loss.png")
            self.assertGreater(report.get("psnr", np.inf), 60)
