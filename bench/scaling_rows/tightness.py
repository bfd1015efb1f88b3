"""How near the best effort comes to the least possible area."""

from collections.abc import Iterator

from . import commands
from .inputs import Inputs
from .row import Row, Trial
from .tools import Tools


def best_effort(name: str, tools: Tools, inputs: Inputs) -> Iterator[Row]:
    for sprites in inputs.sprite_sets():
        cost = tools.cost(commands.pack(sprites, "--effort", "best"))
        yield Row(name, sprites.name, "page area over the bound",
                  cost.report["area"] / cost.report["areaBound"], "at most 1.005",
                  f"{cost.report['bytes']:,} bytes, {cost.cpu_s:.1f} s of CPU", digits=4)


TRIALS: dict[str, Trial] = {"tightness": best_effort}
