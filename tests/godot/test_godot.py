"""Godot imports what we export and draws it. The pixels must be those of the source art."""

import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np

from engine_scenes import ART, CLIPS, TIMES_MS, EngineTest, Scene, frame_at, hero_art
from support import Atlas, load_rgba, on_canvas, solid

HERE = Path(__file__).resolve().parent


def add_both_ways(scene, pixels, anchor, **item):
    scene.add(pixels, anchor, **item)
    scene.add(pixels[:, ::-1], (pixels.shape[1] - anchor[0], anchor[1]), flip=True, **item)


class Godot(EngineTest):
    address = "res://out"

    def run_godot(self, *arguments, before=()):
        home = {f"XDG_{kind}_HOME": str(self.folder / ".home")
                for kind in ("CONFIG", "DATA", "CACHE")}
        done = subprocess.run([*before, os.environ["GODOT"], "--path", self.folder, *arguments],
                              env={**os.environ, **home}, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, encoding="utf-8", timeout=600)
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertNotIn("ERROR", done.stdout)

    def draw(self, scene, **options):
        files = {}
        for path in (self.folder / "out").glob("*.sprites/**/*.tres"):
            name = re.search(r"resource_name = (.*)", path.read_text(encoding="utf-8"))[1]
            files[json.loads(name)] = path.relative_to(self.folder / "out").as_posix()
        for item in scene.request["items"]:
            if "frame" in item:
                item["file"] = files[item["frame"]]
        # By default Godot's importer changes the colour of faint pixels, and bleeds colour itself.
        self.write("project.godot", 'config_version=5\n[importer_defaults]\n'
                                    'texture={"process/fix_alpha_border": false}\n')
        self.write("draw_scene.gd", (HERE / "draw_scene.gd").read_bytes())
        self.write("request.json", {**scene.request, **options})
        for sources in ("art", "plain"):
            self.write(f"{sources}/.gdignore", "")
        self.run_godot("--headless", "--import")
        self.run_godot("--rendering-driver", "opengl3", "--audio-driver", "Dummy", "--fixed-fps",
                       "1000", "--script", "draw_scene.gd", before=("xvfb-run", "-a"))
        return load_rgba(self.folder / "picture.png")

    def test_every_frame_and_each_kind_of_clip_with_and_without_flip_h(self):
        self.pack_art("--export", "godot")
        scene = Scene(self.address).add_nine_slice()
        for name in ART.keys() - {"panel"}:
            add_both_ways(scene, *ART[name], frame=name)
        for clip in CLIPS:
            for number, time_ms in enumerate(TIMES_MS):
                add_both_ways(scene, *ART[frame_at(clip, time_ms)], clip=clip, timeMs=time_ms,
                              manualOffset=number % 2 == 1)
        self.assert_shows(self.draw(scene, manualOffset=True), scene)

    def test_every_frame_and_clip_of_the_hero_from_png8(self):
        scene = self.hero_scene("--export", "godot", "--format", "png8")
        art = hero_art()
        for name, clip in Atlas(self.folder / "out/hero.atlas.json").clips.items():
            steps = clip["frames"][::-1 if clip.get("reverse") else 1]
            ends = np.cumsum([step["durationMs"] for step in steps])
            for step, end in zip(steps, ends):
                add_both_ways(scene, *art[step["frame"]], clip=name,
                              timeMs=float(end - step["durationMs"] / 2))
        self.assert_shows(self.draw(scene, manualOffset=True), scene)

    def test_what_has_no_anchor_is_centred_and_webp_is_lossless(self):
        scene = self.plain_scene((0.5, 0.5), "--export", "godot", "--format", "webp")
        self.assert_shows(self.draw(scene), scene)

    def test_sprites_are_lit_by_their_normal_maps(self):
        self.assert_lights_by_normals("godot", self.draw)

    def test_a_blink_keeps_its_time_and_half_a_pixel_of_anchor_survives_a_flip(self):
        sprites = self.write_sprites("e0", "e1", "e2", width=5, height=4)
        self.pack_recipe({"inputs": ["art"], "export": "godot", "anchor": [1.5, 3],
                          "clips": {"e": {"durationMs": [8000, 40, 40]}}})
        scene = Scene(self.address)
        for name, time_ms in (("e0", 7980), ("e1", 8020), ("e2", 8060), ("e0", 8100)):
            doubled = sprites[name].repeat(2, 0).repeat(2, 1)
            add_both_ways(scene, doubled, (3, 6), clip="e", timeMs=time_ms, scale=2)
        self.assert_shows(self.draw(scene), scene)

    def test_a_filtered_sprite_has_no_dark_fringe_unless_the_colour_is_cleared(self):
        ring = on_canvas(solid(6, 6, 255), 1, 1, 8, 8)
        ring[3:5, 3:5] = 0
        self.write("art/ring.png", ring)
        for flags, has_fringe in (((), False), (("--alpha", "clear"), True)):
            self.pack("art", "--export", "godot", *flags)
            scene = Scene(self.address)
            scene.add(ring, (0, 0), frame="ring", scale=5)
            picture = self.draw(scene, linear=True, background="#ffffff")
            self.assertEqual(picture.min() < 250, has_fringe)

    def test_ktx2_pages_show_what_the_tools_decode(self):
        y, x = np.mgrid[0:32, 0:32] * 8
        ramp = np.dstack([x, x, 255 - x, np.full_like(y, 255)]).astype(np.uint8)
        ramp[7:23, 7:15] = 0
        self.write("art/ramp.png", ramp)
        scene = Scene(self.address)
        for name in ("bc7", "bc3", "astc", "astc8x8"):
            self.run_tool("atlaspack", "pack", "art", "-o", f"out/{name}", "--prefix", name,
                          "--export", "godot", "--format", name, "--extrude", 1)
            self.run_tool("atlaspack", "unpack", f"out/{name}.atlas.json", "-o", "plain")
            scene.add(load_rgba(self.folder / f"plain/{name}ramp.png"), (16, 16),
                      frame=f"{name}ramp")
        self.run_tool("atlaspack", "pack", "art", "-o", "out/a", "--export", "godot")
        np.testing.assert_allclose(self.draw(scene).astype(int), scene.expected()[0], atol=3)
