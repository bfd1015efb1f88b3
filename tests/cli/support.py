"""Runs the built tools in a scratch folder, and reads their files without any of our C++."""

import functools
import json
import os
import shutil
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

import jsonschema
import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("ASSET_BIN", ROOT / "build/bin")).resolve()
HERO_RECIPE = ROOT / "fixtures/hero/hero.pack.json"
RECORD = ".asset-outputs"
COMPILER = shutil.which(os.environ.get("CXX", "c++"))
FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")


@functools.cache
def schema_of(kind):
    return json.loads((ROOT / f"schemas/{kind}.schema.json").read_text(encoding="utf-8"))


def validate(document, kind):
    jsonschema.Draft7Validator(schema_of(kind)).validate(document)


def outside_data(name):
    """A folder of test data that is not part of the project. Skips the test without it."""
    if not os.environ.get("ASSET_TEST_DATA"):
        raise unittest.SkipTest(f"set ASSET_TEST_DATA to a folder that holds {name}")
    return Path(os.environ["ASSET_TEST_DATA"]).resolve() / name


def load_rgba(path):
    with Image.open(path) as image:
        return np.array(image.convert("RGBA"))


def visible(pixels):
    """The picture without the colour under transparent pixels."""
    return pixels * (pixels[..., 3:] > 0)


def solid(width, height, color=(255, 0, 0, 255)):
    return np.full((height, width, 4), color, np.uint8)


def noise(width, height, seed):
    """Opaque, and unlike any other seed's."""
    pixels = np.random.RandomState(seed).randint(0, 256, (height, width, 4)).astype(np.uint8)
    pixels[..., 3] = 255
    return pixels


def on_canvas(pixels, x, y, width, height):
    canvas = np.zeros((height, width, 4), np.uint8)
    canvas[y:y + pixels.shape[0], x:x + pixels.shape[1]] = pixels
    return canvas


class Atlas:
    """A written atlas, held against its schema, and against its pages' sizes and checksums."""

    def __init__(self, path):
        self.path = path
        self.manifest = json.loads(path.read_text(encoding="utf-8"))
        validate(self.manifest, "atlas")
        self.frames = self.manifest["frames"]
        self.clips = self.manifest["clips"]
        self.pages = [load_rgba(path.parent / page["image"]) for page in self.manifest["pages"]]
        for page, pixels in zip(self.manifest["pages"], self.pages):
            np.testing.assert_equal(pixels.shape[:2], (page["height"], page["width"]))
            np.testing.assert_equal(zlib.crc32(pixels.tobytes()), page["crc32"])

    def restore(self, name):
        frame = self.frames[name]
        return sum(self.restore_quad(quad, frame) for quad in frame.get("pieces", [frame]))

    def restore_quad(self, quad, frame):
        x, y, width, height = quad["rect"]
        pixels = self.pages[quad["page"]][y:y + height, x:x + width]
        pixels = np.rot90(pixels, int(frame.get("rotated", False)))
        pixels = pixels[::-1 if frame.get("flipY") else 1, ::-1 if frame.get("flipX") else 1]
        return on_canvas(pixels, *quad["offset"], *frame["size"])

    def clip_frames(self, name):
        return [entry["frame"] for entry in self.clips[name]["frames"]]

    def durations(self, name):
        return [entry["durationMs"] for entry in self.clips[name]["frames"]]

    def page_sizes(self):
        return [(page["width"], page["height"]) for page in self.manifest["pages"]]

    def place(self, name):
        return (self.frames[name]["page"], *self.frames[name]["rect"])


class ToolTest(unittest.TestCase):
    """Each test gets an empty folder, `self.folder`, in which the tools run."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def run_tool(self, tool, *arguments, status=0, **options):
        done = subprocess.run([BIN / tool, *map(str, arguments)], capture_output=True, timeout=300,
                              encoding="utf-8", **{"cwd": self.folder, **options})
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertNotIn("Sanitizer", done.stderr)
        return done

    def write(self, name, content):
        """Text, bytes, a dict as JSON, or an array of pixels in the format of the extension."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, np.ndarray):
            Image.fromarray(content).save(path)
        elif isinstance(content, bytes):
            path.write_bytes(content)
        else:
            text = content if isinstance(content, str) else json.dumps(content, indent=1)
            path.write_text(text, encoding="utf-8")
        return path

    def pack(self, *arguments, output="out/a"):
        self.run_tool("atlaspack", "pack", *arguments, "-o", output)
        return Atlas(self.folder / f"{output}.atlas.json")

    def pack_recipe(self, recipe, *flags):
        """Packs a recipe that its schema must accept."""
        validate(recipe, "pack")
        return self.pack(self.write("a.pack.json", recipe).name, *flags)

    def write_sprites(self, *names, width=4, height=4):
        """Distinct opaque images, `art/NAME.png`. Returns their pixels by name."""
        sprites = {name: noise(width, height, zlib.crc32(name.encode())) for name in names}
        for name, pixels in sprites.items():
            self.write(f"art/{name}.png", pixels)
        return sprites

    def diagnostics(self, *arguments, status=1):
        """What `atlaspack ... --json` reports."""
        report = json.loads(self.run_tool("atlaspack", *arguments, "--json", status=status).stdout)
        self.assertEqual(report["ok"], status == 0)
        return report["diagnostics"]

    def assert_faults(self, faults, *expected):
        """Exactly these, in any order. Each is a code, then parts of the diagnostic's text."""
        left = [" ".join(map(str, fault.values())) for fault in faults]
        for parts in expected:
            matches = [text for text in left if all(part in text for part in parts)]
            self.assertTrue(matches, f"{parts} is not among {left}")
            left.remove(matches[0])
        self.assertEqual(left, [])

    def snapshot(self, name, record=None):
        """The bytes of every file below a folder; of the records of outputs only given RECORD."""
        top = self.folder / name
        return {path.relative_to(top).as_posix(): path.read_bytes()
                for path in top.rglob("*") if path.is_file() and (record or path.name != RECORD)}

    def assert_pixels(self, got, expected):
        np.testing.assert_array_equal(got, expected)

    def assert_mentions(self, text, *parts):
        for part in parts:
            self.assertIn(part, text)
