"""Stand-ins for real art, the same on every run."""

import base64
import json
import zlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image  # type: ignore[import]

Pixels = NDArray[np.uint8]


def paint(width: int, height: int) -> Pixels:
    """Opaque RGB, with soft patches of colour and a fine grain, as painted ground has."""
    random = np.random.default_rng(1)

    def patches(period: int, channels: int) -> Pixels:
        knots = random.integers(0, 256, (height // period + 2, width // period + 2, channels),
                                dtype=np.uint8)
        smooth = Image.fromarray(knots.squeeze()).resize((width, height), Image.BILINEAR)
        return np.asarray(smooth, np.uint8).reshape(height, width, channels)

    colour = patches(41, 3) // 3 + patches(19, 1) // 3
    return np.asarray(colour + patches(3, 1) // 6 + patches(2, 3) // 32, np.uint8)


def write_ground(path: Path, width: int, height: int) -> None:
    Image.fromarray(paint(width, height)).save(path, compress_level=1)


def write_sprites(folder: Path, count: int) -> None:
    """Ovals of paint in clips of ten frames, which share their upper halves."""
    random = np.random.default_rng(2)
    ground = paint(2048, 2048)
    for clip in range(count // 10):
        home = folder / f"set{clip // 50}"
        home.mkdir(exist_ok=True)
        left, top = random.integers(0, 1900, 2)
        least = random.integers(16, 72, 2)
        for frame in range(10):
            width, height = least + random.integers(0, 6, 2)
            pixels = np.empty((height, width, 4), np.uint8)
            pixels[..., :3] = ground[top:top + height, left:left + width]
            lower = pixels[height // 2:, :, :3]
            lower[:] = ground[top + 5 * frame:, left:][:len(lower), :width]
            reach = np.add.outer(np.linspace(-1, 1, height) ** 2, np.linspace(-1, 1, width) ** 2)
            pixels[..., 3] = np.clip((0.9 - reach) * 2500, 0, 255)
            Image.fromarray(pixels).save(home / f"clip{clip}_{frame}.png", compress_level=1)


def write_map(path: Path, side: int) -> None:
    """An isometric map of Tiled's, with one of 64 tiles in every cell, on hills of 64 steps."""
    def layer(name: str, tiles: Pixels) -> dict[str, object]:
        cells = zlib.compress((tiles.astype("<u4") + 1).tobytes(), 1)
        return {"type": "tilelayer", "name": name, "width": side, "height": side,
                "encoding": "base64", "compression": "zlib",
                "data": base64.b64encode(cells).decode()}

    random = np.random.default_rng(3)
    knots = random.integers(0, 64, (side // 64, side // 64), dtype=np.uint8)
    hills = np.asarray(Image.fromarray(knots).resize((side, side), Image.BILINEAR), np.uint8)
    write_ground(path.with_name("tiles.png"), 512, 256)
    tile = {"tilewidth": 64, "tileheight": 32}
    path.write_text(json.dumps({
        "type": "map", "orientation": "isometric", "width": side, "height": side, **tile,
        "tilesets": [{"firstgid": 1, "name": "tiles", "image": "tiles.png", "columns": 8,
                      "tilecount": 64, **tile}],
        "layers": [layer("ground", random.integers(0, 64, (side, side), dtype=np.uint8)),
                   layer("height", hills)]}))
