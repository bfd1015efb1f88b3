"""Files as they lie on people's disks: each gives the clean result, or a message with the cause."""

import json
import re
import shutil

import numpy as np
from PIL import Image
from sprite_files import packer_frame
from support import ROOT, Atlas, ToolTest, noise

AWKWARD = "My Game #2 $HOME 100% (ёж) 絵"
# Finder's companion of each file on a disk that is not a Mac's, and Explorer's thumbnails.
APPLE_DOUBLE = b"\0\5\x16\7\0\2\0\0Mac OS X        " + bytes(64)
THUMBNAILS = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504)


class MessTest(ToolTest):
    def copy(self, fixture, name):
        return shutil.copytree(ROOT / "fixtures" / fixture, self.folder / name)

    def run_everything(self, top):
        """Each tool on the fixtures below `top`. Gives all that they wrote."""
        out = f"{top}/out"
        shutil.rmtree(self.folder / out, ignore_errors=True)
        for line in (
                ["atlaspack", "pack", f"{top}/hero/hero.pack.json", "-o", f"{out}/hero"],
                ["atlaspack", "pack", f"{top}/beetle", "-o", f"{out}/sheets"],
                ["isobake", "bake", f"{top}/landscape/landscape.tmx", "-o", f"{out}/land"],
                ["tisconv", "convert", f"{top}/area", "-o", f"{out}/area", "--target", "ee"],
                ["tisconv", "check", f"{top}/area", f"{out}/area"],
                ["tisconv", "export", f"{top}/area/POND.TIS", "-o", f"{out}/pond"],
                ["tisconv", "import", f"{out}/pond", "-o", f"{out}/POND.TIS"],
                ["assetview", "map", f"{out}/land.map.json", "-o", f"{out}/land.png"]):
            self.run_tool(*line, "--strict")
        return self.snapshot(out)


class Folders(MessTest):
    def setUp(self):
        super().setUp()
        self.clean = self.run_everything(self.copy(".", "clean").name)

    def test_any_letters_in_the_path(self):
        self.assertEqual(self.run_everything(self.copy(".", AWKWARD).name), self.clean)

    def test_what_file_managers_leave_behind(self):
        top = self.copy(".", "mess")
        for path in list(top.rglob("*")):
            path.with_name(f"._{path.name}").write_bytes(APPLE_DOUBLE)
            if path.is_dir():
                self.write(path / "Thumbs.db", THUMBNAILS)
                self.write(path / "desktop.ini", "[.ShellClassInfo]\r\n".encode("utf-16"))
                self.write(path / ".DS_Store", b"\0\0\0\1Bud1")
                self.write(path / "__MACOSX/._walk.png", APPLE_DOUBLE)
        self.assertEqual(self.run_everything("mess"), self.clean)

    def test_every_file_as_a_link(self):
        shutil.copytree(ROOT / "fixtures", self.folder / "links",
                        copy_function=lambda source, link: (self.folder / link).symlink_to(source))
        self.assertEqual(self.run_everything("links"), self.clean)

    def test_text_as_notepad_saves_it(self):
        for encoding in ("utf-8-sig", "utf-16"):
            top = self.copy(".", encoding)
            for path in top.rglob("*"):
                if path.suffix in (".json", ".tmx", ".tsx"):
                    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
            self.assertEqual(self.run_everything(encoding), self.clean)


class References(MessTest):
    def test_a_map_finds_its_parts_by_backslashes_and_in_any_case(self):
        self.run_tool("isobake", "bake", ROOT / "fixtures/landscape/landscape.tmx", "-o", "clean/l")
        parts = self.copy("landscape", "Art/Tiles")
        for tileset in parts.glob("*.tsx"):
            tileset.write_text(re.sub(r'(?<=source=")\S+(?=")', lambda name: name[0].upper(),
                                      tileset.read_text()))
        self.write("maps/landscape.tmx", (parts / "landscape.tmx").read_text()
                   .replace('source="', 'source="..\\art\\TILES\\'))
        self.run_tool("isobake", "bake", "maps/landscape.tmx", "-o", "out/l", "--strict")
        self.assertEqual(self.snapshot("out"), self.snapshot("clean"))

    def test_an_imported_atlas_finds_its_page_and_its_other_files_so(self):
        pages = noise(4, 4, 1), noise(4, 4, 2)
        self.write("in/Pages/One.png", pages[0])
        self.write("in/More/two.png", pages[1])
        self.write("in/a.json", {"frames": {"x": packer_frame(0, 0, 4, 4)}, "meta": {
            "image": "pages\\ONE.PNG", "related_multi_packs": ["more\\B.json"]}})
        self.write("in/More/b.json", {"frames": {"y": packer_frame(0, 0, 4, 4)},
                                      "meta": {"image": "Two.png"}})
        atlas = self.pack("in/a.json", "--strict")
        self.assert_pixels([atlas.restore("a/x"), atlas.restore("a/y")], pages)

    def test_a_scene_finds_its_files_so(self):
        self.write_sprites("a")
        self.pack("art", output="Built/Hero")
        for name, atlas in (("clean", "Built/Hero.atlas.json"), ("mess", "built\\hero.ATLAS.json")):
            actor = {"atlas": atlas, "frame": "a", "at": [9, 9]}
            self.write("s.scene.json", {"actors": {"a": actor}})
            self.run_tool("assetview", "scene", "s.scene.json", "-o", f"{name}/s.png", "--strict")
        self.assertEqual(self.snapshot("mess"), self.snapshot("clean"))

    def test_a_recipe_and_a_command_line_are_told_the_right_case(self):
        self.write_sprites("Walk")
        self.write("a.pack.json", {"inputs": ["ART\\walk.png", "Art"]})
        self.assert_faults(self.diagnostics("pack", "a.pack.json", "-o", "a"),
                           ("F101", "ART/walk.png", "letter case", "has art/Walk.png"),
                           ("F101", "folder Art", "letter case", "has art"))
        self.copy("area", "area")
        self.assert_mentions(self.run_tool("tisconv", "info", "area/pond.tis", status=1).stderr,
                             "F101", "letter case", "area/POND.TIS")


class Sources(MessTest):
    def test_a_source_in_place_of_its_built_file_is_told_what_builds_it(self):
        top = self.copy(".", "in")
        for line, builder in (("atlaspack check hero/hero.pack.json", "atlaspack pack"),
                              ("isobake info landscape/landscape.tmx", "isobake bake")):
            said = self.run_tool(*line.split(), status=1, cwd=top).stderr
            self.assertEqual(said.count("error"), 1)
            self.assert_mentions(said, line.split()[2], "F104", builder)


class Links(MessTest):
    def test_a_link_to_itself_is_named_by_every_tool(self):
        for tool, command, name, output in (
                ("atlaspack", "pack", "a.png", "a"), ("isobake", "bake", "a.tmx", "a"),
                ("tisconv", "convert", "A.TIS", "B.TIS"),
                ("assetview", "map", "a.map.json", "m.png")):
            (self.folder / name).symlink_to(name)
            self.assert_mentions(self.run_tool(tool, command, name, "-o", output, status=1).stderr,
                                 name, "circle")

    def test_a_link_back_to_a_folder_above_is_passed_over(self):
        (self.copy("area", "area") / "again").symlink_to(".")
        done = self.run_tool("tisconv", "convert", "area", "-o", "out", "--json")
        self.assertEqual(len(json.loads(done.stdout)["converted"]), 2)
        self.assertIn("leads back to", done.stdout)

    def test_a_link_to_nothing_is_named(self):
        self.write_sprites("a")
        (self.folder / "art/b.png").symlink_to("gone.png")
        self.assert_faults(self.diagnostics("pack", "art", "-o", "a"), ("F101", "art/b.png"))

    def test_an_output_folder_may_be_a_link(self):
        self.write_sprites("a")
        (self.folder / "elsewhere").mkdir()
        (self.folder / "out").symlink_to("elsewhere")
        self.pack("art")
        self.assertEqual(set(Atlas(self.folder / "elsewhere/a.atlas.json").frames), {"a"})


class WrongExtensions(MessTest):
    def test_a_picture_is_read_by_its_content(self):
        pixels = noise(64, 64, 1) // 64 * 64 + np.uint8([0, 0, 0, 63])
        self.write("right/a.png", pixels)
        for kind, name in (("BMP", "a.png"), ("PNG", "a.jpg"), ("TGA", "a.png"), ("PNG", "a.gif")):
            with self.subTest(kind + name):
                Image.fromarray(pixels[..., :3]).save(self.folder / name, kind)
                self.assert_pixels(self.pack(name).restore("a"), pixels)
                for source, output in (("right/a.png", "clean/A.TIS"), (name, "mess/A.TIS")):
                    self.run_tool("tisconv", "convert", source, "-o", output, "--to", "palette")
                self.assertEqual(self.snapshot("mess"), self.snapshot("clean"))
