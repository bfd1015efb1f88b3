"""What --layout pieces saves and costs, over a plain pack of the same art."""

from collections.abc import Iterator

from . import commands
from .inputs import Inputs
from .row import Row, Trial
from .tools import Tools


def against_rectangles(name: str, tools: Tools, inputs: Inputs) -> Iterator[Row]:
    for sprites in inputs.sprite_sets():
        sides = tools.in_turn((commands.pack(sprites, "--layout", "pieces"), 1),
                              (commands.pack(sprites), 1))
        cut, whole = (min(costs, key=lambda cost: cost.cpu_s) for costs in sides)
        pieces = cut.report["pieces"]
        yield Row(name, sprites.name, "page area over rectangles'",
                  cut.report["area"] / whole.report["area"], "below 1",
                  f"{cut.report['bytes']:,} bytes, {whole.report['bytes']:,} bytes", digits=3)
        yield Row(name, sprites.name, "drawn area over rectangles'",
                  pieces["drawnArea"] / pieces["wholeDrawnArea"], "below 1",
                  f"{pieces['quads'] / cut.report['frames']:.2f} quads a frame", digits=3)
        yield Row(name, sprites.name, "CPU over a plain pack's", cut.cpu_s / whole.cpu_s,
                  "at most 3", f"{cut.cpu_s:.2f} s, {whole.cpu_s:.2f} s; "
                  f"{cut.peak_bytes / 1e6:.0f} MB, {whole.peak_bytes / 1e6:.0f} MB")


TRIALS: dict[str, Trial] = {"pieces": against_rectangles}
