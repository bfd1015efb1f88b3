"""Times 50,000 animated sprites in the npm package and in PixiJS. scripts/bench-web calls it."""

import json
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
from browser import Browser, decode_picture  # type: ignore[import]
from support import BIN  # type: ignore[import]
from table import sprite_set

SPRITES = 50_000
SIDES = ("crowd", "characters", "pixi")
WARM_FRAMES = 30
RUNS = 9
FRAMES_PER_RUN = 10


def call(browser: Browser, function: str, *arguments: object) -> Any:
    return browser.evaluate(
        f"import('./page.js').then((page) => page.{function}(...{json.dumps(arguments)}))")


def thread_time_ms(browser: Browser) -> float:
    metrics = browser.devtools("Performance.getMetrics")["metrics"]
    return 1e3 * float(next(each["value"] for each in metrics if each["name"] == "ThreadTime"))


def frame_time_ms(browser: Browser, side: str) -> float:
    before = thread_time_ms(browser)
    call(browser, "runWithoutGpu", side, FRAMES_PER_RUN)
    return (thread_time_ms(browser) - before) / FRAMES_PER_RUN


def check_pictures(browser: Browser) -> None:
    """All sides have run as many frames, so they must show the same."""
    pictures = {}
    for side in SIDES:
        pictures[side] = np.array(decode_picture(call(browser, "runWithGpu", side)), dtype=int)
    if pictures["pixi"][..., :3].any(axis=2).mean() < 0.1:
        sys.exit("PixiJS has drawn next to nothing")
    for side in SIDES:
        differing = (abs(pictures[side] - pictures["pixi"]).max(axis=2) > 2).sum()
        if differing:
            sys.exit(f"{differing} pixels of {side} differ from those of PixiJS")


def main() -> None:
    folder = Path(sys.argv[1])
    art = Path(sys.argv[2]) if len(sys.argv) > 2 else sprite_set("units")
    # An anchor on a whole pixel, since the sides may round half a pixel differently.
    subprocess.run([BIN / "atlaspack", "pack", art, "-o", folder / "art", "--export", "pixi",
                    "--anchor", "0,0", "-q"], check=True)
    browser = Browser(folder)
    try:
        browser.open("/index.html")
        browser.devtools("Performance.enable")
        clips = call(browser, "prepare", "art", SPRITES)
        for side in SIDES:
            call(browser, "runWithGpu", side)  # Gives the GPU's buffers their sizes.
            call(browser, "runWithoutGpu", side, WARM_FRAMES)
        runs = [{side: frame_time_ms(browser, side) for side in SIDES} for _ in range(RUNS)]
        check_pictures(browser)
    finally:
        browser.close()

    print("| Row | Input | Measure | Value | From |\n|---|---|---|---|---|")
    best = {side: min(run[side] for run in runs) for side in SIDES}
    for side in SIDES[:-1]:
        median = statistics.median(run["pixi"] / run[side] for run in runs)
        print(f"| `web/{side}` | {art.name}, {clips} clips | speed over PixiJS "
              f"| {best['pixi'] / best[side]:.3g} "
              f"| {best[side]:.3g} ms, {best['pixi']:.3g} ms; median ratio {median:.3g} |")


if __name__ == "__main__":
    main()
