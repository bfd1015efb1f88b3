"""The manuals keep up with the code."""

import os
import re
import subprocess
import sys

from support import BIN, ROOT, ToolTest, schema_of

TOOLS = sorted(main.parent.name for main in ROOT.glob("tools/*/main.cpp"))


def page(name):
    return (ROOT / f"docs/{name}.md").read_text(encoding="utf-8")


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
                           ("scene", "scenes")):
            named = set(re.findall(r"`(\$?\w+)`", page(name)))
            self.assertEqual(keys_in(schema_of(kind)) - named, set(), name)

    def test_the_tutorial_runs(self):
        self.assert_page_runs("tutorial")

    def test_the_modders_guide_runs(self):
        self.assert_page_runs("modding")

    def test_the_guide_to_machines_runs(self):
        self.assert_page_runs("machines")

    def test_the_page_on_exporting_runs(self):
        self.assert_page_runs("exporting")

    def test_the_guide_to_scenes_runs(self):
        self.assert_page_runs("scenes")

    def assert_page_runs(self, name):
        (self.folder / "fixtures").symlink_to(ROOT / "fixtures")
        script = "".join(re.findall(r"(?ms)^```sh\n(.*?)^```", page(name)))
        path = os.pathsep.join([str(BIN), os.path.dirname(sys.executable), os.environ["PATH"]])
        done = subprocess.run(["sh", "-ec", script], cwd=self.folder, capture_output=True,
                              encoding="utf-8", env={**os.environ, "PATH": path})
        self.assertEqual(done.returncode, 0, done.stderr)
        shown = "".join(re.findall(r"(?ms)^```text\n(.*?)^```", page(name)))
        self.assertTrue(shown)
        for line in shown.splitlines():
            self.assertRegex(done.stdout + done.stderr, ".*".join(map(re.escape, line.split("…"))))
