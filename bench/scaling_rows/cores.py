"""How much faster two threads are than one, by the wall clock."""

from collections.abc import Iterator

from . import commands
from .inputs import Input, Inputs
from .row import Row, Trial
from .tools import Command, Tools


def speed_up(name: str, tools: Tools, source: Input, command: Command) -> Row:
    one_s, two_s = (min(cost.wall_s for cost in costs)
                    for costs in tools.in_turn((command, 1), (command, 2)))
    return Row(name, source.name, "-j 2 over -j 1", one_s / two_s, "at least 1.7",
               f"{one_s:.2f} s, {two_s:.2f} s")


def packing(name: str, tools: Tools, inputs: Inputs) -> Iterator[Row]:
    for sprites in inputs.sprite_sets():
        yield speed_up(name, tools, sprites, commands.pack(sprites))


def on_area(command_for: commands.OnArea) -> Trial:
    def trial(name: str, tools: Tools, inputs: Inputs) -> Iterator[Row]:
        area = inputs.usual_area()
        yield speed_up(name, tools, area, command_for(inputs, area))

    return trial


TRIALS: dict[str, Trial] = {
    "cores/pack": packing,
    "cores/to-pvrz": on_area(lambda inputs, area: commands.convert(
        inputs.converted(area, "--to", "palette"), "--to", "pvrz")),
    "cores/to-palette": on_area(lambda inputs, area: commands.convert(
        inputs.converted(area, "--to", "pvrz"), "--to", "palette")),
    "cores/enlarge": on_area(lambda _, area: commands.convert(area.path, "--scale", "4")),
    "cores/export": on_area(lambda _, area: commands.export(area.path)),
    "cores/import": on_area(lambda inputs, area: commands.import_(inputs.exported(area.path))),
    "cores/overview": on_area(
        lambda inputs, area: commands.overview(commands.enlarged(inputs, area))),
}
