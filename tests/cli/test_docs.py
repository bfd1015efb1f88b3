"""The manuals keep up with the code."""

import os
import re
import shlex
import subprocess
import sys
import unittest

from sprite_files import aseprite, cel, layer, packer_frame
from support import BIN, COMPILER, FONT, ROOT, Atlas, ToolTest, noise, schema_of

TOOLS = sorted(main.parent.name for main in ROOT.glob("tools/*/main.cpp"))
PACK_HERO = "atlaspack pack fixtures/hero/hero.pack.json -o hero"
MAKE_AREA = "tisconv rename fixtures/area/GLADE.TIS AR0100 -o . && cp fixtures/area/POND.TIS ."


def page(name):
    return (ROOT / f"docs/{name}.md").read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page(name))


def anchors_in(path):
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            for heading in re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))}


def flags_in(text):
    return set(re.findall(r"--[a-z][a-z-]*", text))


def keys_in(schema):
    if not isinstance(schema, dict):
        return set()
    return set(schema.get("properties", ())).union(*map(keys_in, schema.values()))


class Docs(ToolTest):
    def test_the_diagnostics_page_lists_each_code_once_and_no_other(self):
        codes = [code for folder in ("libasset", "tools")
                 for header in (ROOT / folder).rglob("codes.hpp")
                 for code in re.findall(r'"([A-Z]\d{3})"', header.read_text(encoding="utf-8"))]
        self.assertIn("A104", codes)
        self.assertCountEqual(codes, set(codes))
        self.assertCountEqual(re.findall(r"(?m)^\| ([A-Z]\d{3}) \|", page("diagnostics")), codes)

    def test_every_flag_is_on_its_tools_page_or_the_common_one(self):
        self.assertIn("atlaspack", TOOLS)
        for tool in TOOLS:
            with self.subTest(tool):
                overview = self.run_tool(tool, "--help").stdout
                self.assertEqual(flags_in(overview) - flags_in(page("tools") + page(tool)), set())
                listing = overview.split("Commands:\n")[1].split("\n\n")[0]
                for command in re.findall(r"(?m)^  (\w\S*)", listing):
                    self.assertIn(f"{tool} {command}", page(tool))
                    own, common = self.run_tool(tool, command, "--help").stdout.split(
                        "Examples:")[0].split("Common options:")
                    self.assertEqual(flags_in(own) - flags_in(page(tool)) - {"--help"}, set())
                    self.assertEqual(flags_in(common) - flags_in(page("tools")), set())

    def test_every_key_of_a_schema_is_on_its_page(self):
        for kind, name in (("pack", "recipe"), ("atlas", "atlas-format"), ("tileset", "tisconv"),
                           ("machine", "machine-format"), ("bam", "mos-and-bam"),
                           ("scene", "scenes"), ("depth", "map-format"), ("map", "map-format"),
                           ("world", "worlds")):
            # A key named `properties` has the search take its `$ref` for a key.
            named = {"$ref", *re.findall(r"`(\$?\w+)`", page(name))}
            self.assertEqual(keys_in(schema_of(kind)) - named, set(), name)

    def test_the_tutorial_runs(self):
        self.assert_page_runs("tutorial")

    def test_the_modders_guide_runs(self):
        self.assert_page_runs("modding")

    def test_the_guide_to_machines_runs(self):
        self.assert_page_runs("machines")

    def test_the_page_on_exporting_runs(self):
        self.assert_page_runs("exporting")

    def test_the_example_of_gpu_pages_runs(self):
        self.assert_mentions(self.run_commands("gpu-pages"), "texture memory: bc7", "worst:")

    def test_the_examples_of_pieces_run(self):
        self.assertEqual(self.run_commands("pieces").count("less overdraw"), 2)

    def test_the_guide_to_scenes_runs(self):
        self.assert_page_runs("scenes")

    def test_the_guide_to_maps_and_its_program_run(self):
        self.assert_page_runs("map-guide", shlex.quote(str(BIN.parent / "tests/map_guide")))

    def test_the_examples_of_assetview_run(self):
        self.run_commands("assetview", f"""{PACK_HERO}
            isobake bake fixtures/landscape/landscape.tmx -o land""")

    def test_the_example_of_the_atlas_page_runs(self):
        self.run_commands("atlas-page", PACK_HERO, "test -s hero.html")

    def test_the_page_on_the_browser_builds_what_its_example_loads(self):
        # The package itself needs Emscripten, so tests/web installs and runs it.
        self.write("scripts/package-web", "").chmod(0o755)
        (self.folder / "examples").symlink_to(ROOT / "examples")
        self.run_commands("web", "npm() { :; }; python3() { :; }")
        loaded = re.findall(r'"(data/[^"]+)"', (self.folder / "build/web/index.html").read_text())
        self.assertEqual([(self.folder / "build/web" / name).is_file() for name in loaded],
                         [True, True])

    def test_the_example_of_importing_runs(self):
        self.write("hero.aseprite", aseprite((4, 4), [layer("a"), cel(0, noise(4, 4, 1))]))
        self.write("page.png", noise(4, 4, 2))
        self.write("ui.json", {"frames": {"a": packer_frame(0, 0, 4, 4)},
                               "meta": {"image": "page.png"}})
        self.write("old.atlas", "page.png\nsize: 4, 4\nb\nbounds: 0, 0, 2, 2\n")
        self.write("fire.gif", noise(4, 4, 3))
        self.run_commands("importing")

    def test_the_examples_of_mos_and_bam_run(self):
        self.write("icon.png", noise(8, 8, 1))
        self.run_commands("mos-and-bam", f"""{PACK_HERO}; {MAKE_AREA}
            tisconv convert icon.png -o WORLDMAP.MOS
            for bam in mymod/C one/A other/B
            do tisconv convert icon.png -o $bam.BAM --to pvrz; done""")

    def test_the_examples_of_tisconv_run(self):
        self.write("games/bg2/chitin.key", b"KEY V1  " + bytes(8) + b"\x18\0\0\0" * 2)
        self.run_commands("tisconv", f"""{MAKE_AREA}; mkdir mymod games/bg2/override
            for folder in mymod games/bg2/override; do cp AR0100.* POND.TIS $folder; done""")

    @unittest.skipUnless(FONT.exists(), "DejaVu Sans is not installed")
    def test_the_example_of_text_runs(self):
        self.run_commands("text", f"cp {FONT} Body.ttf")

    def test_the_recipe_on_its_page_packs(self):
        self.write("art/a.pack.json", blocks("recipe", "jsonc")[0])
        for name, size in (("props/a", (4, 4)), ("panel", (12, 12)), ("items", (48, 16)),
                           ("door", (96, 32))):
            self.write(f"art/{name}.png", noise(*size, 1))
        self.run_tool("atlaspack", "pack", "art/a.pack.json", "--strict")
        self.assertEqual(set(Atlas(self.folder / "build/hero.atlas.json").clips), {"open", "close"})

    def test_the_files_shown_on_the_pages_of_formats_load(self):
        self.write("hero-0.png", noise(52, 31, 1))
        for tool, name, file in (("atlaspack", "atlas-format", "a.atlas.json"),
                                 ("isobake", "map-format", "a.depth.json")):
            self.run_tool(tool, "check", self.write(file, blocks(name, "json")[0]), "--strict")

    def test_no_page_has_commands_that_no_test_runs(self):
        tests = (ROOT / "tests/cli/test_docs.py").read_text(encoding="utf-8")
        unrun = [path.stem for path in ROOT.glob("docs/*.md")
                 if re.search(rf"(?m)^({'|'.join(TOOLS)}) ", "".join(blocks(path.stem, "sh")))
                 and not re.search(rf'(runs|commands)\("{path.stem}"', tests)]
        self.assertEqual(unrun, [])

    def test_no_page_has_cpp_that_no_test_builds(self):
        tests = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("tests/manual/*"))
        unbuilt = [f"{path.stem}_{number}" for path in ROOT.glob("docs/*.md")
                   for number in range(1, len(blocks(path.stem, "cpp")) + 1)
                   if f"{path.stem}_{number}." not in tests]
        # That one needs a generated header, so the next test has it.
        self.assertEqual(unbuilt, ["exporting_1"])

    def test_the_generated_ids_compile_as_their_page_uses_them(self):
        self.run_commands("exporting")
        include, statements = blocks("exporting", "cpp")[0].split("\n", 1)
        self.write("use.cpp", f"""{include}
            #include <asset/anim/animator.hpp>
            void stale_assets();
            void use(const asset::Atlas& atlas, const asset::Machine& machine,
                     const asset::BoundMachine& bound, asset::Animator& animator) {{
            {statements}}}""")
        done = subprocess.run([COMPILER, "-std=c++20", "-fsyntax-only", "-Ibuild/web", "use.cpp",
                               f"-I{ROOT}/libasset/include"], cwd=self.folder, capture_output=True)
        self.assertEqual(done.returncode, 0, done.stderr.decode())

    def test_the_readme_shows_the_first_example_as_it_is(self):
        program = (ROOT / "examples/hello/main.cpp").read_text(encoding="utf-8")
        self.assertIn(f"```cpp\n{program}```", (ROOT / "README.md").read_text(encoding="utf-8"))
        self.assertLessEqual(len(program.splitlines()), 35)

    def test_every_link_leads_to_a_file_and_a_heading(self):
        broken = []
        for path in (*ROOT.glob("*.md"), *ROOT.glob("*/README.md"), *ROOT.glob("docs/*.md")):
            for file, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)",
                                           path.read_text(encoding="utf-8")):
                target = path.parent / (file or path.name)
                if not target.exists() or anchor and anchor not in anchors_in(target):
                    broken.append(f"{path.name}: {file}#{anchor}")
        self.assertEqual(broken, [])

    def assert_page_runs(self, name, ending=""):
        said = self.run_commands(name, ending=ending)
        shown = "".join(blocks(name, "text"))
        self.assertTrue(shown)
        for line in shown.splitlines():
            self.assertRegex(said, ".*".join(map(re.escape, line.split("…"))))

    def run_commands(self, name, preparation="", ending=""):
        (self.folder / "fixtures").symlink_to(ROOT / "fixtures")
        self.assertTrue(blocks(name, "sh"))
        script = "\n".join([preparation, *blocks(name, "sh"), ending])
        path = os.pathsep.join([str(BIN), os.path.dirname(sys.executable), os.environ["PATH"]])
        done = subprocess.run(["sh", "-ec", script], cwd=self.folder, capture_output=True,
                              encoding="utf-8",
                              env={**os.environ, "PATH": path, "HOME": str(self.folder)})
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout + done.stderr
