"""`atlaspack check --machine`: each kind of fault, and the script that shows it."""

import json
import shutil
import subprocess
import xml.etree.ElementTree as xml

from machine_support import LOOP, ONCE, MachineTest
from support import HERO_RECIPE

MARKED = ONCE | {"markers": [{"name": "hit", "frame": 1}]}


def fighter(**changes):
    """It strikes only when armed, and follows up only from the marker of a strike."""
    machine = {
        "flags": ["armed", "open"], "rest": "idle",
        "states": {"idle": {}, "follow": {},
                   "strike": {"onMarker": {"hit": {"set": "open"}}, "onLeave": {"clear": "open"}}},
        "events": {"arm": {"set": "armed"}, "wait": [],
                   "attack": [{"if": "open", "to": "follow"},
                              {"if": "armed & resting", "to": "strike"}]}}
    for key, value in changes.items():
        machine[key] = machine[key] | value if isinstance(value, dict) else value
    return machine


class Checking(MachineTest):
    TO_FOLLOW = "arm attack 100ms attack"

    def setUp(self):
        super().setUp()
        self.pack_clips(idle=LOOP, strike=MARKED, follow=ONCE)

    def check(self, machine, *flags, status=1):
        self.write_machine(machine)
        done = self.run_tool("atlaspack", "check", "out/a.atlas.json", "--machine",
                             "m.machine.json", "--json", *flags, status=status)
        return json.loads(done.stdout)

    def script_of(self, machine, code, *parts):
        """The script of the machine's only fault."""
        report = self.check(machine)
        self.assert_faults(report["diagnostics"], (code, *parts))
        self.assertFalse(report["machine"]["proved"])
        script = report["machine"]["faults"][0]["script"]
        self.assertIn(f"(script: {script})", report["diagnostics"][0]["cause"])
        return script

    def test_a_sound_machine_is_proved(self):
        # Idle unarmed and armed, the strike before it starts and from its marker, the follow-up.
        self.assertEqual(self.check(fighter(), status=0)["machine"],
                         {"proved": True, "situations": 5, "faults": []})

    def test_a_missing_clip(self):
        self.pack_clips(idle=LOOP, strike=MARKED, folow=ONCE)
        script = self.script_of(fighter(), "M105", '"follow"', 'mean "folow"')
        self.assertEqual(script, self.TO_FOLLOW)
        self.pack_clips(idle=LOOP, strike=MARKED, follow=ONCE)
        self.assertEqual(self.trace(script)[-1]["clip"], "follow")

    def test_a_missing_marker_does_not_hide_what_lies_behind_it(self):
        machine = fighter(states={"strike": fighter()["states"]["strike"]
                                  | {"onMarker": {"hitt": {"set": "open"}}}})
        script = self.script_of(machine, "M106", '"hitt"', 'mean "hit"')
        self.write_machine(fighter())
        self.assertEqual([line["clip"] for line in self.trace(script)], ["idle", "strike"])

    def test_an_unreachable_state_and_the_rule_that_should_lead_there(self):
        report = self.check(fighter(events={"attack": [{"if": "open & !armed", "to": "follow"},
                                                       {"if": "armed", "to": "strike"}]}))
        self.assert_faults(report["diagnostics"], ("M120", '"follow"'), ("M121", "open & !armed"))
        for fault in report["machine"]["faults"]:
            self.assertEqual(fault["script"], "attack")
            self.assert_plays(fault["script"] + ">idle")

    def test_a_state_that_no_rule_names(self):
        report = self.check(fighter(states={"spare": {"clip": "follow"}}))
        self.assert_faults(report["diagnostics"], ("M120", '"spare"'))
        self.assertIsNone(report["machine"]["faults"][0]["script"])

    def test_a_rule_behind_one_that_always_ends_the_list(self):
        machine = fighter(states={"follow": {"onEnd": ["rest", {"emit": "late"}]}})
        script = self.script_of(machine, "M121", "onEnd[1]", "always ends the list first")
        self.assertEqual(script, self.TO_FOLLOW + " finish")
        self.assert_plays(script + ">idle")

    def test_a_wait_for_the_end_of_a_loop(self):
        self.pack_clips(idle=LOOP, strike=MARKED, follow=LOOP)
        script = self.script_of(fighter(), "M122", '"follow"')
        self.assertEqual(script, self.TO_FOLLOW)
        self.assert_plays(script + ">follow 1000s>follow")

    def test_a_state_with_no_way_out_under_some_flags(self):
        machine = fighter(flags=["armed", "open", "numb"], states={"follow": {"next": "stay"}},
                          events={"wait": {"if": "!numb", "to": "rest"},
                                  "stun": {"if": "follow", "set": "numb"}})
        script = self.script_of(machine, "M123", '"follow"')
        self.assertEqual(script, self.TO_FOLLOW + " stun")
        after = self.trace(script + " arm wait attack stun 9s" * 2)[4:]
        self.assertEqual({line["state"] for line in after}, {"follow"})
        self.check(fighter(states={"follow": {"final": True}}), status=0)

    def test_something_that_should_never_happen(self):
        script = self.script_of(fighter(never=["open & idle", "open & armed"]), "M124", "& armed")
        self.assertEqual(self.trace(script)[-1]["flags"], ["armed", "open"])
        self.assertEqual(script, "arm attack 100ms")

    def test_a_script_that_pauses_also_resumes_before_time_passes(self):
        machine = fighter(flags=["armed", "open", "menu"], never="menu & open", events={
            "pause": {"if": "strike & !open", "set": "menu"}})
        script = self.script_of(machine, "M124")
        self.assertEqual(self.trace(script)[-1]["flags"], ["armed", "menu", "open"])

    def test_states_that_hand_over_at_once(self):
        self.pack_clips(idle=LOOP | {"markers": [{"name": "go", "frame": 0}]})
        report = self.check({"rest": "idle", "states": {"idle": {"onMarker": {"go": "idle"}}}})
        self.assert_faults(report["diagnostics"], ("M107", "idle -> idle"))

    def test_a_machine_too_large_is_not_proved(self):
        def with_flags(count):
            names = [f"f{number}" for number in range(count)]
            return {"flags": names, "rest": "idle", "states": {"idle": {}},
                    "events": {name: {"set": name} for name in names}}

        self.assertEqual(self.check(with_flags(10), status=0)["machine"]["situations"], 1024)
        for report in (self.check(with_flags(10), "--max-steps", 1000), self.check(with_flags(64))):
            self.assert_faults(report["diagnostics"], ("M125", "not proved"))
            self.assertFalse(report["machine"]["proved"])

    def test_graphviz_draws_the_graph_of_a_faulty_machine_with_its_names_as_typed(self):
        odd = 'a"\\N<b>;'
        self.check(fighter(states={odd: {"clip": "follow"}}), "--graph", "m.dot")
        drawn = subprocess.run(["dot", "-Tsvg", self.folder / "m.dot"], capture_output=True,
                               check=True)
        texts = {node.text for node in xml.fromstring(drawn.stdout).iterfind(".//{*}text")}
        self.assertLessEqual({odd, "strike", "attack", "armed & resting"}, texts)

    def test_a_recipe_fails_when_its_art_and_its_machine_disagree(self):
        shutil.copytree(HERO_RECIPE.parent, self.folder / "hero")
        self.run_tool("atlaspack", "pack", "hero/hero.pack.json", "-o", "out/h", "--depfile", "d")
        self.assertIn("player.machine.json", (self.folder / "d").read_text())
        before = self.snapshot("out")
        self.write("hero/hero.pack.json", HERO_RECIPE.read_text().replace('"strum', '"pluck'))
        self.assert_faults(self.diagnostics("pack", "hero/hero.pack.json", "-o", "out/h"),
                           ("M106", "player.machine.json", "script: instrumentStart"))
        self.assertEqual(self.snapshot("out"), before)

    def test_every_fault_of_a_file_is_named_with_its_line_and_the_nearest_name(self):
        self.write("m.machine.json", """{
          "flags": ["armed", "idle", "a b"],
          "tags": {"busy": {}},
          "rest": [{"if": "armed", "to": "idle"}],
          "states": {"idle": {"tags": "bussy"},
                     "strike": {"next": "idel", "onLeave": {"set": "armed"}},
                     "end": {"final": true, "next": "strike"},
                     "stay": {"onEnter": "strike", "onEnd": {"face": true}}},
          "events": {"go": {"if": "armd & resting", "sett": "armed"},
                     "stop": {"if": "armed and busy", "clear": "arned"},
                     "finish": {"set": "armed", "clear": "armed"}}
        }""")
        faults = self.diagnostics("check", "out/a.atlas.json", "--machine", "m.machine.json")
        self.assert_faults(
            [{"text": f"{fault['line']}:{fault['code']} {fault['cause']} {fault['remedy']}"}
             for fault in faults],
            ("2:M102", '"idle"', "line 5"), ("2:M102", '"a b"'), ("4:J103", "none of the guards"),
            ("5:M101", 'mean "busy"'), ("6:M101", 'mean "idle"'), ("6:M104", '"rest" reads'),
            ("7:M104", "final"), ("8:M102", '"stay"'), ("8:M104", "cannot name a state"),
            ("8:M104", "direction"), ("9:M101", 'mean "armed"'), ("9:J104", 'mean "set"'),
            ("10:M103", '"and busy"'), ("10:M101", 'mean "armed"'), ("11:M102", "finish"),
            ("11:J103", "also clears"))

    def test_too_many_flags(self):
        self.assert_faults(self.check(fighter(flags=[f"f{n}" for n in range(65)]))["diagnostics"],
                           ("F105", "64 flags"))
