"""What a machine does, seen through `assetview trace`."""

import json
import re

from PIL import Image

from machine_support import LOOP, ONCE, MachineTest
from support import HERO_RECIPE, ROOT, validate

HERO = ROOT / "fixtures/hero/player.machine.json"
BEETLE = ROOT / "fixtures/beetle/beetle.machine.json"


class Rules(MachineTest):
    def setUp(self):
        super().setUp()
        marked = {"markers": [{"name": "m", "frame": 1}]}
        self.pack_clips(idle=LOOP, walk=LOOP | marked, a=ONCE | marked, b=ONCE)

    def test_rules_apply_in_order_until_one_names_a_state_and_see_the_flags_from_before(self):
        self.write_machine({"flags": ["on"], "rest": "idle", "states": {"idle": {}}, "events": {
            "toggle": [{"if": "on", "clear": "on", "emit": "off"},
                       {"if": "!on", "set": "on", "emit": "on", "to": "stay"}, {"emit": "last"}]}})
        self.assert_plays("toggle>idle+on toggle>idle+off+last toggle>idle+on")

    def test_flags_in_one_list_exclude_each_other(self):
        self.write_machine({"flags": [["up", "down"], "wet"], "rest": "idle",
                            "states": {"idle": {}},
                            "events": {name: {"set": name} for name in ("up", "down", "wet")}})
        self.assertEqual([line["flags"] for line in self.trace("up wet down")],
                         [["up"], ["up", "wet"], ["down", "wet"]])

    def test_resting_goes_on_with_its_clip_and_naming_a_state_starts_it_again(self):
        self.write_machine({"rest": "idle", "states": {"idle": {}},
                            "events": {"calm": "rest", "again": "idle"}})
        self.assertEqual([line["frame"] for line in self.trace("150ms calm again")], [1, 1, 0])

    def test_time_left_over_runs_on_and_a_marker_can_end_a_state(self):
        self.write_machine({"rest": "idle", "start": "b", "states": {
            "idle": {}, "b": {"next": "a"}, "a": {"onMarker": {"m": "rest"}}}})
        self.assertEqual([(line["clip"], line["frame"]) for line in self.trace("399ms 200ms 1ms")],
                         [("a", 0), ("idle", 1), ("idle", 2)])

    def test_a_tag_is_left_only_for_a_state_without_it(self):
        hooks = {name: {"onEnter": {"emit": "in_" + name}, "onLeave": {"emit": "out_" + name}}
                 for name in "abt"}
        self.write_machine({"rest": "idle", "tags": {"t": hooks["t"]}, "events": {"go": "a"},
                            "states": {"idle": {}, "b": hooks["b"] | {"tags": "t"},
                                       "a": hooks["a"] | {"tags": "t", "next": "b",
                                                          "onEnd": {"emit": "end"}}}})
        self.assert_plays("go>a+in_t+in_a finish>b+end+out_a+in_b finish>idle+out_b+out_t")

    def test_a_prefix_binds_the_machine_to_other_clips(self):
        self.pack_clips(**{"orc/idle": LOOP})
        self.write_machine({"rest": "idle", "states": {"idle": {}}})
        self.assertEqual(self.trace("0ms", "--clip-prefix", "orc/")[0]["clip"], "orc/idle")

    def test_each_bad_step_is_named_with_the_nearest_event(self):
        self.write_machine({"rest": "idle", "states": {"idle": {}}, "events": {"jumpStart": []}})
        for script, status, parts in (("jumpstrat", 1, ["M101", 'mean "jumpStart"']),
                                      ("5min jumpStart:up", 2, ["step 1", "5min", "step 2"])):
            done = self.run_tool("assetview", "trace", "out/a.atlas.json", "--machine",
                                 "m.machine.json", "--script", script, status=status)
            self.assert_mentions(done.stderr, *parts)

    def test_endless_signals_are_refused(self):
        self.write_machine({"rest": "walk", "states": {"walk": {"onMarker": {"m": {"emit": "x"}}}}})
        done = self.run_tool("assetview", "trace", "out/a.atlas.json", "--machine",
                             "m.machine.json", "--script", "4000000000s", status=1)
        self.assertIn("F105", done.stderr)

    def test_an_animation_lasts_as_long_as_its_script(self):
        self.write_machine({"rest": "idle", "states": {"idle": {}, "b": {}}, "events": {"go": "b"}})
        self.trace("150ms go finish pause 1s resume 150ms", "-o", "film.gif")
        durations = []
        with Image.open(self.folder / "film.gif") as film:
            for index in range(film.n_frames):
                film.seek(index)
                durations.append(film.info["duration"])
        self.assertEqual(durations, [100, 50, 100, 100, 100, 1100, 50])


class Fixtures(MachineTest):
    def test_the_schema_accepts_them(self):
        for path in (HERO, BEETLE):
            validate(json.loads(re.sub("//.*", "", path.read_text(encoding="utf-8"))), "machine")

    def test_the_hero(self):
        self.pack(HERO_RECIPE)
        music_on = "+instrumentAudioStart+gameplayMusicPause"
        music_off = "+instrumentAudioStop+gameplayMusicResume"
        for scenario in (
            "sprint>idle walk:left>sprint/left sprintEnd>walk walkStop>idle/left",
            "jumpStart>jump_takeoff 9s>jump_rise fallStart>jump_fall landed>jump_land finish>idle",
            "landed walk>jump_land jumpStart>jump_takeoff landed fallStart>jump_fall",
            "jumpStart hurt fallStart>hurt grappleAttach>hurt finish>grapple_hold",
            "grappleAttach dashStart>air_dash grappleRelease>air_dash finish>jump_fall",
            "meleeSwing:left walk:right>melee/left finish>walk/right+meleeHit",
            "hurt chargeStart:left>bow_draw/left walk:right hurt meleeSwing dashStart sleep landed "
            "9s>bow_hold/left chargeRelease>bow_shoot/left finish>walk/right+arrowLoosed",
            "chargeStart chargeRelease chargeStart>bow_draw death>death",
            f"instrumentStart 9s>instrument_hold{music_on} hurt>hurt{music_off} finish>idle",
            f"instrumentStart 9s instrumentStart>instrument_hold death>death{music_off}",
            "instrumentStart 9s pause>idle+instrumentAudioStop resume>idle walk>walk",
            "instrumentStart 100ms pause>idle resume 9s>idle",
            "grappleAttach instrumentStart>grapple_hold",
            "sleep walkStop>sleep attackAnimation>sleep pause resume>sleep walk>walk",
            "death 9s>death+deathAnimationFinished hurt>death walk:left>death/right 9s>death",
        ):
            self.assert_plays(scenario, machine=HERO)
        rising = self.trace("jumpStart 9s hurt finish", machine=HERO)[-1]
        self.assertEqual((rising["clip"], rising["frame"]), ("jump_takeoff", 3))

    def test_the_beetle(self):
        self.pack(BEETLE.with_name("beetle.pack.json"))
        for scenario in (
            "hit>buried notice:sw>emerge/sw+dust finish>idle/sw lose>burrow+dust finish>buried",
            "notice finish chase:nw>walk/nw halt>walk 159ms>walk 1ms>idle/nw",
            "notice finish attack:n attack:s>bite/n 9s>idle/n+bite",
            "notice finish hit>hurt+hiss finish hit>idle attack attack 9s>idle+bite+bite",
        ):
            self.assert_plays(scenario, machine=BEETLE)
