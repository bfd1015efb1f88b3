"""Man pages and shell completion, tried in man and in the shells."""

import os
import re
import subprocess

from support import ROOT, ToolTest

TOOLS = sorted(main.parent.name for main in ROOT.glob("tools/*/main.cpp"))


class Manuals(ToolTest):
    def output_of(self, *command):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8",
                              env={**os.environ, "MANWIDTH": "200", "HOME": str(self.folder)})
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def test_man_shows_every_command_and_flag_without_a_warning(self):
        for tool in TOOLS:
            self.write("page.1", self.run_tool(tool, "--manual").stdout)
            shown = self.output_of("man", "--warnings", "-E", "ascii", "-l", "page.1")
            listing = self.run_tool(tool, "--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
            for command in re.findall(r"(?m)^  (\w\S*)", listing):
                flags = re.findall(r"--[a-z-]+", self.run_tool(tool, command, "--help").stdout)
                self.assert_mentions(shown, f"{tool} {command}", *set(flags) - {"--help"})

    def test_bash_and_fish_complete_commands_flags_and_choices(self):
        for shell in ("bash", "fish"):
            self.write(shell, self.run_tool("atlaspack", "--completion", shell).stdout)
        for typed, wanted in (("un", ["unpack"]), ("pack --padd", ["--padding"]),
                              ("check --padd", []), ("pack --layout g", ["grid"])):
            words = f"COMP_WORDS=(atlaspack {typed}); COMP_CWORD={len(typed.split())}"
            self.assertEqual(self.output_of(
                "bash", "-c", f'. ./bash; {words}; _atlaspack; echo "${{COMPREPLY[@]}}"').split(),
                wanted)
            self.write("atlaspack", "").chmod(0o755)
            script = f"set PATH . $PATH; source fish; complete -C 'atlaspack {typed}'"
            offered = self.output_of("fish", "--no-config", "-c", script)
            self.assertEqual([line.split("\t")[0] for line in offered.splitlines()], wanted)

    def test_zsh_hands_each_flag_to_its_completion(self):
        self.write("zsh", self.run_tool("atlaspack", "--completion", "zsh").stdout)
        given = self.output_of("zsh", "-fc", '_arguments() { print -rl -- "$@" }; '
                               "words=(atlaspack pack -); CURRENT=3; . ./zsh").splitlines()
        self.assertIn("*--border[Gap at the page's edge (default: 0)]:value:_files", given)

    def test_an_unknown_shell_is_refused(self):
        self.assertIn("zsh", self.run_tool("atlaspack", "--completion", "csh", status=2).stderr)
