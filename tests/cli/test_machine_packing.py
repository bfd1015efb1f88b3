"""What a recipe says of its machines reaches the game."""

import json

from support import ToolTest, noise, validate

MACHINE = """// A comment.
{"rest": "idle", "states": {"idle": {}}, "events": {}}"""


class PackedMachines(ToolTest):
    def setUp(self):
        super().setUp()
        for seed, name in enumerate(("orc", "elf")):
            self.write(f"art/{name}.png", noise(4, 4, seed))
            self.write(f"art/{name}/brain.machine.json", MACHINE + " " * seed)

    def pack_with(self, machines, *flags):
        self.write("art/a.pack.json", {
            "inputs": ["orc.png", "elf.png"], "machine": machines,
            "clips": {f"{name}/idle": {"frames": [name]} for name in ("orc", "elf")}})
        self.run_tool("atlaspack", "pack", "art/a.pack.json", "-o", "out/a", "--strict", *flags)
        return self.machines_in("a")

    def machines_in(self, name):
        manifest = json.loads((self.folder / f"out/{name}.atlas.json").read_bytes())
        validate(manifest, "atlas")
        return manifest.get("machines")

    def trace(self, machine, *flags, status=0):
        return self.run_tool("assetview", "trace", "out/a.atlas.json", "--machine", machine,
                             "--script", "0ms", "--json", *flags, status=status).stdout

    def test_the_file_is_copied_and_its_prefix_applies_without_being_repeated(self):
        listed = self.pack_with({"path": "orc/brain.machine.json", "clipPrefix": "orc/"},
                                "--scale", "1,0.5")
        self.assertEqual(listed,
                         [{"name": "brain", "clipPrefix": "orc/", "file": "a.brain.machine.json"}])
        self.assertEqual(self.machines_in("a@0.5x"), listed)
        self.assertEqual((self.folder / "out/a.brain.machine.json").read_text("utf-8"), MACHINE)
        for file in ("out/a.brain.machine.json", "art/orc/brain.machine.json"):
            self.assertIn('"orc/idle"', self.trace(file))
            self.assertIn('"elf/idle"', self.trace(file, "--clip-prefix", "elf/"))

    def test_one_file_with_two_prefixes_is_copied_once_and_neither_is_guessed(self):
        listed = self.pack_with([{"path": "orc/brain.machine.json", "clipPrefix": prefix}
                                 for prefix in ("orc/", "elf/")])
        self.assertEqual({entry["file"] for entry in listed}, {"a.brain.machine.json"})
        self.assertIn("M105", self.trace("out/a.brain.machine.json", status=1))

    def test_files_of_one_name_stay_apart_and_go_when_the_recipe_drops_them(self):
        listed = self.pack_with([{"path": f"{name}/brain.machine.json", "clipPrefix": f"{name}/"}
                                 for name in ("orc", "elf")])
        self.assertEqual({entry["clipPrefix"]: (self.folder / "out" / entry["file"]).read_text()
                          for entry in listed}, {"orc/": MACHINE, "elf/": MACHINE + " "})
        self.assertIsNone(self.pack_with([]))
        self.assertEqual(list(self.folder.glob("out/*.machine.json")), [])
