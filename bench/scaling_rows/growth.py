"""What an item costs in a job of ten times the usual size, over what it costs in the usual one."""

from collections.abc import Iterator

from . import commands
from .inputs import Inputs
from .row import Row, Trial
from .tools import Command, Tools


def tenfold(name: str, tools: Tools, large_input: str, usual: Command,
            large: Command) -> Iterator[Row]:
    """`large` must have ten times the items of `usual`."""
    sides = tools.in_turn((usual, 1), (large, 1))
    usual_s, large_s = (min(cost.cpu_s for cost in costs) for costs in sides)
    usual_mb, large_mb = (min(cost.peak_bytes for cost in costs) / 1e6 for costs in sides)
    yield Row(name, large_input, "CPU an item, over a tenth's", large_s / usual_s / 10,
              "at most 1.3", f"{usual_s:.2f} s, {large_s:.2f} s")
    yield Row(name, large_input, "memory an item, over a tenth's", large_mb / usual_mb / 10,
              "at most 1.3", f"{usual_mb:.0f} MB, {large_mb:.0f} MB")


def packing(*flags: str) -> Trial:
    def trial(name: str, tools: Tools, inputs: Inputs) -> Iterator[Row]:
        usual, large = inputs.sprites(5000), inputs.sprites(50_000)
        return tenfold(name, tools, large.name, commands.pack(usual, *flags),
                       commands.pack(large, *flags))

    return trial


def on_areas(command_for: commands.OnArea) -> Trial:
    def trial(name: str, tools: Tools, inputs: Inputs) -> Iterator[Row]:
        usual, large = inputs.area(24, 20), inputs.area(80, 60)
        return tenfold(name, tools, f"{large.name} of 256 px", command_for(inputs, usual),
                       command_for(inputs, large))

    return trial


# 4096 x 4096 cells, and a tenth as many.
MAP_SIDES = 1296, 4096


def baking(name: str, tools: Tools, inputs: Inputs) -> Iterator[Row]:
    usual, large = map(inputs.tiled_map, MAP_SIDES)
    return tenfold(name, tools, large.name, commands.bake(usual), commands.bake(large))


def loading(name: str, tools: Tools, inputs: Inputs) -> Iterator[Row]:
    usual, large = map(inputs.tiled_map, MAP_SIDES)
    return tenfold(name, tools, large.name, commands.load_baked(tools, inputs, usual),
                   commands.load_baked(tools, inputs, large))


def in_runtime(bench_row: str, large_input: str) -> Trial:
    """For work that is too short for a process of its own, so that `assetbench` times both."""
    def trial(name: str, tools: Tools, _: Inputs) -> Iterator[Row]:
        words = ["assetbench", bench_row, "--growth", "--runs", str(tools.runs)]
        report = tools.cost(Command(words), 1).report
        yield Row(name, large_input, "CPU an item, over a tenth's", report["timeGrowth"],
                  "at most 1.3", f"the peer's is {report['peerTimeGrowth']:.2f}")
        yield Row(name, large_input, "memory an item, over a tenth's", report["memoryGrowth"],
                  "at most 1.3", f"{report['largeBytesEach']:.0f} bytes each")

    return trial


TRIALS: dict[str, Trial] = {
    "growth/pack": packing(),
    "growth/pieces": packing("--layout", "pieces"),
    "growth/enlarge": on_areas(lambda _, area: commands.convert(area.path, "--scale", "4")),
    "growth/reduce": on_areas(lambda inputs, area: commands.convert(
        commands.enlarged(inputs, area), "--target", "classic")),
    "growth/export": on_areas(
        lambda inputs, area: commands.export(commands.enlarged(inputs, area))),
    "growth/import": on_areas(
        lambda inputs, area: commands.import_(inputs.exported(commands.enlarged(inputs, area)))),
    "growth/map-bake": baking,
    "growth/map-load": loading,
    "growth/map-edit": in_runtime("edit", "a table of 4096 x 4096"),
    "growth/requests": in_runtime("frame", "500,000 sprites"),
}
