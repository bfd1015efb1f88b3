"""The C interface as other programs meet it: its header, its libraries and its examples."""

import re
import shutil
import subprocess
import sys
import unittest

from support import BIN, HERO_RECIPE, ROOT, ToolTest, load_rgba
from test_assetview_play import PATIENCE_S
from test_docs import blocks
from test_hello import ExampleTest

HEADER = ROOT / "libasset/include/asset/asset.h"
LIBRARY = BIN.parent / "lib/libasset.so"
LANDSCAPE = ROOT / "fixtures/landscape"


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=2 * PATIENCE_S,
                          **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@unittest.skipUnless(sys.platform == "linux", "it reads ELF files")
class Libraries(ToolTest):
    def test_the_header_is_c99(self):
        output_of("cc", "-std=c99", "-pedantic-errors", "-Wall", "-Wextra", "-Wstrict-prototypes",
                  "-Werror", "-fsyntax-only", "-xc", HEADER)

    def test_the_shared_library_exports_the_headers_functions_and_nothing_else(self):
        declared = re.findall(r"\b(asset_\w+)\(", HEADER.read_text(encoding="utf-8"))
        self.assertIn("asset_frame_finish", declared)
        exported = output_of("nm", "--dynamic", "--defined-only", LIBRARY).splitlines()
        self.assertCountEqual([line.split()[-1] for line in exported], declared)

    def test_the_manuals_program_prints_what_it_says_and_links_no_decoder(self):
        program = BIN.parent / "tests/c_manual"
        self.run_tool("atlaspack", "pack", HERO_RECIPE, "-o", "hero")
        self.assertEqual(output_of(program, cwd=self.folder), blocks("c", "text")[0])
        decoders = r"png_read|decode_png|parse_ktx2"
        self.assertRegex(output_of("nm", LIBRARY), decoders)
        self.assertEqual(re.findall(decoders, output_of("nm", program)), [])


class NightTest(ExampleTest):
    def software_picture(self, tmx, hero, time, **more):
        """What the software backend draws for the same game, through the C++ interface."""
        self.run_tool("atlaspack", "pack", HERO_RECIPE, "-o", "hero")
        self.run_tool("isobake", "bake", tmx, "-o", "land")
        machine = str(HERO_RECIPE.with_name("player.machine.json"))
        self.write("s.scene.json", {
            "map": "land.map.json", "size": [960, 540], "zoom": 2, "camera": "hero",
            "background": "#181c3c", "ambient": "#404878",
            "actors": {"hero": {"atlas": "hero.atlas.json", "machine": machine, **hero}}, **more})
        self.run_tool("assetview", "scene", "s.scene.json", "-o", "s.png", "--time", time)
        return load_rgba(self.folder / "s.png")[..., :3].astype(int)


class HelloC(NightTest):
    def test_it_shows_what_the_software_backend_draws_and_the_hero_walks(self):
        program = BIN.parent / "examples/hello_c"
        if not program.exists():
            self.skipTest("it was not built, since SDL2 was not found")
        start = self.software_picture(
            LANDSCAPE / "landscape.tmx", {"at": [9.5, 7.5]}, "0s",
            lights={"at": "hero", "offset": [0, -16], "radius": [140, 100], "color": "#ffc080"})
        self.assert_starts_as_and_walks(program, start)


@unittest.skipUnless(shutil.which("love"), "LÖVE is not installed")
class Love(NightTest):
    def play(self, *pack_flags):
        game = self.folder / "game"
        shutil.rmtree(game, ignore_errors=True)
        shutil.copytree(ROOT / "examples/love", game)
        shutil.copy(HEADER, game)
        (game / "main.lua").rename(game / "game.lua")
        shutil.copy(ROOT / "tests/cli/love_script.lua", game / "main.lua")
        self.run_tool("atlaspack", "pack", HERO_RECIPE, "-o", "game/data/hero", *pack_flags)
        self.run_tool("isobake", "bake", LANDSCAPE / "landscape.tmx", "-o", "game/data/land")
        said = output_of("love", "game", cwd=self.folder, env={
            **self.env, "LD_LIBRARY_PATH": str(LIBRARY.parent), "XDG_DATA_HOME": str(self.folder)})
        self.assertIn("data/none.json: error F101", said)
        return load_rgba(self.folder / "window.png")[..., :3].astype(int)

    def test_the_hero_walks_to_a_bush_and_cuts_it_as_the_software_backend_shows(self):
        shutil.copytree(LANDSCAPE, self.folder / "cut")
        tmx = self.folder / "cut/landscape.tmx"
        self.write("cut/landscape.tmx", tmx.read_text(encoding="utf-8").replace(
            "\n403,0,0,0,0,404,", "\n403,0,0,0,0,0,"))
        # Each frame moves 1.2 px along each held axis, and a cell is 64 by 32 px.
        left_px, up_px = 81 * 1.2, 40 * 1.2
        at = [9.5 - left_px / 64 - up_px / 32, 7.5 + left_px / 64 - up_px / 32]
        expected = self.software_picture(
            tmx, {"at": at, "script": "walk:left 1.62s meleeSwing"}, "1.8s",
            lights=[{"at": "hero", "offset": [0, -16], "radius": [80, 56], "color": "#968c6e"},
                    {"tiles": "torch", "offset": [0, -16], "radius": [120, 84],
                     "color": "#ffaa50"}],
            texts={"text": "Bushes left: 6", "place": "topLeft", "offset": [12, 12], "scale": 2})
        for flags in ([], ["--layout", "pieces"]):
            with self.subTest(flags):
                # The scene's light layer has the full size, and the game's a quarter of it.
                self.assertLessEqual(abs(self.play(*flags) - expected).max(), 8)
