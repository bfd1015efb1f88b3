"""The commands that are measured, for any input."""

from collections.abc import Callable
from pathlib import Path

from .inputs import AREA_TIS, Input, Inputs, wed_of
from .tools import Command, Tools


def pack(sprites: Input, *flags: str) -> Command:
    return Command(["atlaspack", "pack", sprites.path, *flags], "all")


def convert(tis: Path, *flags: str) -> Command:
    return Command(["tisconv", "convert", tis, *flags], AREA_TIS)


def export(tis: Path) -> Command:
    return Command(["tisconv", "export", tis], "pictures")


def import_(pictures: Path) -> Command:
    return Command(["tisconv", "import", pictures, "--to", "pvrz"], AREA_TIS)


def overview(tis: Path) -> Command:
    return Command(["assetview", "area", wed_of(tis), "--zoom", "0.25"], "overview.png")


def bake(source: Input) -> Command:
    return Command(["isobake", "bake", source.path, "--binary"], "baked")


def load_baked(tools: Tools, inputs: Inputs, source: Input) -> Command:
    folder = inputs.made(f"{source.path.parent.name}-baked",
                         lambda into: tools.run(bake(source), into))
    return Command(["isobake", "check", folder / "baked.map.json"])


def enlarged(inputs: Inputs, area: Input) -> Path:
    return inputs.converted(area, "--scale", "4")


OnArea = Callable[[Inputs, Input], Command]
