"""The guide's commands and program run and print what it shows, and the formats are documented."""

import os
import re
import shlex
import subprocess

from support import BIN, ROOT, ToolTest, schema_of
from test_docs import keys_in, page


class Guide(ToolTest):
    def test_the_commands_and_the_program_print_what_the_page_shows(self):
        def blocks(kind):
            return "".join(re.findall(rf"(?ms)^```{kind}\n(.*?)^```", page("map-guide")))

        (self.folder / "fixtures").symlink_to(ROOT / "fixtures")
        script = blocks("sh") + shlex.quote(str(BIN.parent / "tests/map_guide"))
        printed = subprocess.check_output(
            ["sh", "-ec", script], cwd=self.folder, encoding="utf-8",
            env={**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"})
        self.assertEqual(len(blocks("text").splitlines()), 4)
        for line in blocks("text").splitlines():
            self.assertRegex(printed, ".*".join(map(re.escape, line.split("…"))))

    def test_every_key_of_both_formats_is_on_their_page(self):
        named = set(re.findall(r"`(\w+)`", page("map-format")))
        for kind in ("depth", "map"):
            # A key named `properties` has the search take its `$ref` for a key.
            self.assertEqual(keys_in(schema_of(kind)) - named - {"$ref"}, set(), kind)
