"""Packs art for small machines, and traces them."""

import json

from support import ToolTest, noise, validate

LOOP = {"durationMs": 100}
ONCE = {"mode": "once", "durationMs": 100}


class MachineTest(ToolTest):
    def pack_clips(self, **clips):
        """Each clip has three frames, unless it says otherwise."""
        self.write("art.png", noise(6, 2, 1))
        self.pack_recipe({"inputs": [{"path": "art.png", "grid": "2x2", "findClips": False,
                                      "clips": {name: {"frames": "0-2", **clip}
                                                for name, clip in clips.items()}}]})

    def write_machine(self, machine):
        validate(machine, "machine")
        self.write("m.machine.json", machine)

    def trace(self, script, *flags, machine="m.machine.json"):
        done = self.run_tool("assetview", "trace", "out/a.atlas.json", "--machine", machine,
                             "--script", script, "--json", *flags)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def assert_plays(self, scenario, **options):
        """Each word is `step>state`, with `/facing` and `+signal` where they are to be checked."""
        steps, wanted = zip(*(word.partition(">")[::2] for word in scenario.split()))
        for line, want in zip(self.trace(" ".join(steps), **options), wanted, strict=True):
            if want:
                got = line["state"] + ("/" + line["facing"]) * ("/" in want)
                got += "".join("+" + name for name in line["emitted"] if name != "footstep")
                self.assertEqual(got, want, f"at {line['step']} of {scenario}")
