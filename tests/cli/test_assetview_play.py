"""`assetview play` in a window on a private X server, with real key presses."""

import os
import queue
import re
import shutil
import subprocess
import threading

import numpy as np
from PIL import ImageGrab

from support import BIN, HERO_RECIPE, RECORD, ROOT, load_rgba, solid
from test_assetview_scene import (BLUE, GREEN, RED, SceneTest, actor, box_of, has_color,
                                  machine_actor)
from test_assetview_sources import two_clips
from test_isobake_worlds import WorldTest, room

PATIENCE_S = 60
FAULT_BAND = (150, 24, 36, 255)
SIZE = (320, 240)


class PlayTest(SceneTest):
    def environment(self, **more):
        """Leads to no display of the machine's. Graphics drivers do not free all that they take."""
        kept = {name: value for name, value in os.environ.items()
                if "DISPLAY" not in name and not name.startswith(("SDL_", "DBUS_"))}
        return {**kept, "XDG_RUNTIME_DIR": str(self.folder), "SDL_VIDEODRIVER": "x11",
                "DBUS_SESSION_BUS_ADDRESS": "disabled:", "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
                "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0", **more}


class WithoutDisplay(PlayTest):
    def test_no_display_is_said_clearly(self):
        for drivers in ("x11", "x11,offscreen"):
            done = self.run_tool("assetview", "play", "out/a.atlas.json", status=3,
                                 env=self.environment(SDL_VIDEODRIVER=drivers))
            self.assertRegex(done.stderr, "S120: (there is no display|`play` was not built)")

    def test_without_a_command_it_says_what_the_file_holds(self):
        self.write("hero.aseprite", two_clips())
        before = self.snapshot(".", RECORD)
        done = self.run_tool("assetview", "hero.aseprite", env=self.environment())
        self.assertEqual(done.stdout,
                         "hero/idle\nhero/walk\nhero.aseprite: 3 frames and 2 clips on 1 page\n")
        self.assert_mentions(done.stderr, "warning S120", "add -o")
        self.assertEqual(self.snapshot(".", RECORD), before)
        self.write("hero.aseprite", two_clips()[:150])
        self.run_tool("assetview", "hero.aseprite", status=1, env=self.environment())

    def test_wrong_flags_are_refused_before_a_window_is_asked_for(self):
        for flags in (["--watch"], ["--size", "big"], ["--key", "a=go"], ["--backend", "metal"]):
            done = self.run_tool("assetview", "play", "out/a.atlas.json", *flags, status=2,
                                 env=self.environment())
            self.assertIn(flags[0], done.stderr)


class WindowTest(PlayTest):
    """The window fills the screen, so the pointer is in it and it gets the keys."""

    backend, backend_name, screen = "software", "software", SIZE

    def setUp(self):
        if not (shutil.which("Xvfb") and shutil.which("xdotool")):
            self.skipTest("install xvfb and xdotool")
        super().setUp()
        server = self.start(["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen",
                             "0", "%dx%dx24" % self.screen], stderr=subprocess.DEVNULL)
        self.display = ":%d" % int(server.stdout.readline())
        self.env = self.environment(DISPLAY=self.display)

    def start(self, command, **options):
        process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE,
                                   encoding="utf-8", **options)
        self.addCleanup(process.stdout.close)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        return process

    def play(self, file, *flags, command=("play",)):
        self.viewer = self.start([BIN / "assetview", *command, file, "--backend", self.backend,
                                  "--size", "%dx%d" % SIZE, *map(str, flags)],
                                 stderr=subprocess.STDOUT, env=self.env)
        self.lines, self.printed = queue.Queue(), ""

        def relay(output, lines):
            for line in output:
                lines.put(line)
            lines.put(None)
        threading.Thread(target=relay, args=(self.viewer.stdout, self.lines), daemon=True).start()
        self.expect(f"showing .* with {self.backend_name}")

    def expect(self, pattern):
        while (line := self.lines.get(timeout=PATIENCE_S)) is not None:
            self.printed += line
            if "was not built" in line:
                self.skipTest(line)
            if found := re.search(pattern, line):
                return found
        self.fail(f"{pattern} is not in: {self.printed}")

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self.env, check=True,
                       timeout=PATIENCE_S)

    def press(self, keys, answer):
        self.xdotool("key", *keys.split())
        return self.expect(answer)

    def screenshot(self, keys=""):
        return load_rgba(self.folder / self.press(keys + " F12", "saved (.*)")[1])

    def quit(self):
        self.xdotool("key", "Escape")
        self.printed += "".join(iter(lambda: self.lines.get(timeout=PATIENCE_S), None))
        self.assertEqual(self.viewer.wait(PATIENCE_S), 0, self.printed)


class Software(WindowTest):
    def test_the_window_shows_what_the_scene_command_draws(self):
        scene = {"size": list(SIZE), "zoom": 4, "sky": ["#102040", "#804020"], "ambient": "#808080",
                 "actors": {"a": actor("speckled", 30, 40, scale=6)},
                 "lights": {"at": "a", "radius": 30, "flicker": 0.3}, "texts": {"text": "Hello"},
                 "effects": {"kind": "fire", "at": [60, 40], "size": 20}}
        expected = self.draw(scene, "--time", 250).astype(int)
        self.play("s.scene.json", "--time", 250)
        with_help, shot = self.screenshot(), self.screenshot("F1")
        self.assertGreater((abs(shot - expected).max(axis=-1) <= 2).mean(), 0.995)
        self.assertFalse((with_help[-10:] == shot[-10:]).all())
        # By its answer to a later key, that frame is on the screen.
        self.press("Home", "zoom 4")
        self.press("Home", "zoom 4")
        self.assert_pixels(np.array(ImageGrab.grab(xdisplay=self.display))[..., :3], shot[..., :3])
        self.quit()

    def test_keys_and_the_mouse_pan_zoom_and_step(self):
        scene = {"size": list(SIZE), "actors": {"a": actor("red", 160, 120, path=[[999, 120]],
                                                           speed=100)}}
        self.play(self.write_scene(scene), "--time", 0)
        self.press("F1 period period plus Right Up", "paused at 0.04s, zoom 2, pixel 184,96")
        self.assertEqual(box_of(has_color(self.screenshot(), RED)), (116, 160, 124, 168))
        self.press("Home BackSpace Tab", "paused at 0.00s, zoom 1, pixel 160,120, overlay anchors")
        self.assertTrue(has_color(self.screenshot(), (255, 61, 127, 255)).any())
        self.xdotool("mousemove", 100, 100, "mousedown", 1, "mousemove", 60, 120, "mouseup", 1,
                     "click", 4)
        self.expect("zoom 2, pixel 150,100")
        self.press("space", "playing at 0.00s")
        while self.press("Home", r"playing at (\S+)s")[1] == "0.00":
            pass
        self.quit()

    def test_bound_keys_send_their_events_on_press_and_release(self):
        keys = {"right": ["go:right", "stop"], "x": "strike"}
        scene = {"actors": {"a": machine_actor(20, 15, keys=keys)}}
        self.play(self.write_scene(scene), "--time", 0)
        self.xdotool("keydown", "Right")
        self.expect("a: go:right -> green")
        self.assertEqual(box_of(has_color(self.screenshot("F1"), GREEN)), (158, 116, 162, 120))
        self.xdotool("keyup", "Right")
        self.expect("a: stop -> red")
        self.press("x", "a: strike -> flash")
        self.press("space", "a emits bang")
        self.quit()

    def test_a_reload_keeps_the_camera_and_a_broken_file_the_last_good_state(self):
        self.play(self.write_scene({"actors": {"a": actor("red", 20, 15)}}), "--time", 0)
        self.press("F1 plus Left", "zoom 2, pixel -4,15")
        place = box_of(has_color(self.screenshot(), RED))

        self.write("s.scene.json", '{\n"zooom": 1}')
        self.expect("s.scene.json:2: error J104")
        self.expect("kept the last good state")
        broken = self.screenshot()
        self.assertEqual(box_of(has_color(broken, RED)), place)
        self.assert_pixels(broken[0, 0], FAULT_BAND)

        self.write_scene({"actors": {"a": actor("green", 20, 15)}})
        self.expect("reloaded: paused at 0.00s, zoom 2, pixel -4,15")
        mended = self.screenshot()
        self.assertEqual(box_of(has_color(mended, GREEN)), place)
        self.assertFalse(has_color(mended, FAULT_BAND).any())

        self.write("art/green.png", solid(4, 4, BLUE))
        self.pack("a.pack.json")
        self.expect("reloaded")
        self.assertEqual(box_of(has_color(self.screenshot(), BLUE)), place)
        self.quit()


class OpenGl(Software):
    backend, backend_name = "opengl", "OpenGL"


class Kinds(WindowTest):
    def test_an_atlas_shows_its_clips_and_turns_them(self):
        self.play("out/a.atlas.json", "--time", 0, "--zoom", 1)
        east = self.screenshot("F1")
        self.assertTrue(has_color(east, RED).any() and has_color(east, GREEN).any())
        self.press("Next Next Next Next", "facing w")
        west = self.screenshot()
        left, top, right, bottom = box_of((east != west).any(axis=-1))
        self.assert_pixels(west[top:bottom, left:right], self.speckled[:, ::-1])

    def test_a_machines_events_are_on_the_letters_or_on_the_keys_given(self):
        self.play("out/a.atlas.json", "--machine", "m.machine.json")
        self.press("a", "actor: go -> green")
        self.quit()
        self.pack(HERO_RECIPE, output="hero")
        self.play("hero.atlas.json", "--machine", ROOT / "fixtures/hero/player.machine.json",
                  "--key", "space=chargeStart/chargeRelease")
        self.press("space", "actor emits arrowLoosed")

    def test_a_map_and_an_area_have_their_overlays(self):
        self.run_tool("isobake", "bake", ROOT / "fixtures/landscape/landscape.tmx", "-o", "land")
        for file, overlays in (("land.map.json", ("heights", "depth", "chunks")),
                               (ROOT / "fixtures/area/GLADE.WED", ("walls", "grid", "doors"))):
            self.play(file, "--time", 0)
            shots = {self.screenshot("F1").tobytes()}
            for overlay in overlays:
                self.press("Tab", f"overlay {overlay}")
                shots.add(self.screenshot().tobytes())
            self.assertEqual(len(shots), 4)
            self.quit()

    def test_without_opengl_it_warns_and_draws_in_software(self):
        self.env["SDL_OPENGL_LIBRARY"] = self.env["SDL_VIDEO_EGL_DRIVER"] = "./none.so"
        self.backend = "auto"
        self.play("out/a.atlas.json")
        self.assertIn("warning V104", self.printed)
        self.quit()
        done = self.run_tool("assetview", "play", "out/a.atlas.json", "--backend", "opengl",
                             status=3, env=self.env)
        self.assertIn("there is no OpenGL 3.3", done.stderr)

    def test_a_file_that_is_wrong_at_first_ends_the_run(self):
        self.play("out/a.atlas.json")  # Skips the test in a build without SDL2.
        self.quit()
        for file, code in (("m.machine.json", "F104"), ("gone", "F101")):
            done = self.run_tool("assetview", "play", file, status=1, env=self.env)
            self.assertIn(code, done.stderr)


class Sources(WindowTest, WorldTest):
    def save_by_rename(self, name, content):
        self.write("new/saving", content).replace(self.folder / name)

    def test_each_save_shows_with_the_clip_zoom_and_camera_kept(self):
        self.write("src/hero.aseprite", two_clips())
        self.play("src/hero.aseprite", "idle", "--time", 0, "--zoom", 4, command=())
        self.press("F1 n plus Right", "zoom 6, .* only hero/walk")
        first = self.screenshot()
        self.assertFalse(has_color(first, RED).any())
        left, top, right, bottom = box_of(has_color(first, GREEN))

        self.write("src/hero.aseprite", two_clips()[:150])
        self.expect("hero.aseprite.*error")
        self.expect("kept the last good state")
        broken = self.screenshot()
        self.assert_pixels(broken[0, 0], FAULT_BAND)
        self.assertEqual(box_of(has_color(broken, GREEN)), (left, top, right, bottom))

        # The clips grow, so they move in their grid. The anchor stays where it is in the window.
        self.save_by_rename("src/hero.aseprite", two_clips(walk=(BLUE, GREEN), size=(24, 10)))
        self.expect("reloaded: paused at 0.00s, zoom 6, .* only hero/walk")
        saved = self.screenshot()
        self.assertEqual(box_of(has_color(saved, BLUE)), (left - 60, top - 36, right + 60, bottom))
        self.assertFalse(has_color(saved, FAULT_BAND).any())
        self.press("a minus minus", "zoom 2, [^o]*$")
        self.assertTrue(has_color(self.screenshot(), RED).any())
        self.quit()
        self.assertEqual(os.listdir(self.folder / "src"), ["hero.aseprite"])

    def test_it_outlives_a_file_that_is_deleted_emptied_or_loses_the_clip(self):
        self.write("src/hero.aseprite", two_clips())
        self.play("src/hero.aseprite", "--clip", "walk", "--time", 0)
        shutil.rmtree(self.folder / "src")
        self.expect("hero.aseprite: error F101")
        self.write("src/hero.aseprite", b"")
        self.expect("hero.aseprite: error F102")
        self.save_by_rename("src/hero.aseprite", two_clips())
        self.expect("reloaded: .* only hero/walk")
        self.assertFalse(has_color(self.screenshot("F1" + " plus" * 4 + " Right" * 9), GREEN).any())
        self.save_by_rename("src/hero.aseprite", two_clips(idle=BLUE).replace(b"walk", b"jump"))
        self.expect('"hero/walk" is gone')
        shown = self.screenshot()
        self.assertEqual([has_color(shown, each).any() for each in (GREEN, BLUE)], [True, True])

    def test_a_screenshot_in_the_folder_that_is_shown_is_not_art(self):
        self.write("src/red.png", solid(4, 4, RED))
        self.play("src", "--time", 0, "--screenshots", "src")
        first = self.screenshot("F1")
        self.expect("reloaded")
        self.assert_pixels(self.screenshot(), first)

    def test_a_folder_shows_files_that_come_and_go(self):
        self.write("src/red.png", solid(4, 4, RED))
        self.play("src", "--time", 0)
        (self.folder / "src/later").mkdir()
        self.expect("reloaded")
        self.save_by_rename("src/later/green.png", (self.folder / "art/green.png").read_bytes())
        self.expect("reloaded")
        self.assertTrue(has_color(self.screenshot("F1"), GREEN).any())
        (self.folder / "src/red.png").unlink()
        self.expect("reloaded")
        self.assertFalse(has_color(self.screenshot(), RED).any())

    def test_a_machine_stays_in_its_state_when_a_recipes_picture_is_saved(self):
        self.play("a.pack.json", "--machine", "m.machine.json", "--time", 0)
        self.press("F1 a", "actor: go -> green")
        place = box_of(has_color(self.screenshot(), GREEN))
        self.save_by_rename("art/green.png", (self.folder / "art/blue.png").read_bytes())
        self.expect("reloaded")
        self.assertEqual(box_of(has_color(self.screenshot(), BLUE)), place)

    def test_a_world_shows_its_levels_and_stays_put_when_it_grows(self):
        levels = [room("A", 0, 0), room("B", 4, 0, 4),
                  room("Attic", 0, 0, 4, size=(8, 4), worldDepth=1)]
        self.play(self.write_project(*levels), "--time", 0, "--zoom", 8)
        places = [(128, 104, 160, 136), (160, 104, 192, 136)]
        self.press("F1 Home", "zoom 8")
        self.assertEqual([box_of(has_color(self.screenshot(), each)) for each in (RED, BLUE)],
                         places)
        self.write_project(*levels, room("Far", 900, 900))
        self.expect("reloaded")
        self.assertEqual([box_of(has_color(self.screenshot(), each)) for each in (RED, BLUE)],
                         places)
        self.press("p", "only Attic")
        attic = self.screenshot()
        self.assertEqual([box_of(has_color(attic, each)) for each in (BLUE, (16, 32, 48, 255))],
                         [(128, 104, 160, 136), (160, 104, 192, 136)])
