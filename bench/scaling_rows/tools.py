"""Runs the built tools, and measures them."""

import json
import shutil
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any


class ToolFailed(Exception):
    pass


@dataclass(frozen=True)
class Command:
    words: Sequence[str | Path]  # The tool, and its arguments but for the output.
    output: str | None = None  # A name in an empty folder; None if it writes nothing.


@dataclass(frozen=True)
class Cost:
    wall_s: float
    cpu_s: float
    peak_bytes: int
    report: dict[str, Any]  # What --json printed.


class Tools:
    def __init__(self, folder: Path, scratch: Path, runs: int) -> None:
        self.folder = folder
        self.scratch = scratch
        self.runs = runs

    def run(self, command: Command, into: Path, threads: int = 0) -> Cost:
        usage = self.scratch / "usage"
        output = [] if command.output is None else ["-o", into / command.output]
        # A child of this process would start from its peak memory, and one of GNU time does not.
        line = ["time", "-f", "%U %S %M", "-o", usage, self.folder / command.words[0],
                *command.words[1:], *output, "-j", threads, "--json"]
        start = time.perf_counter()
        try:
            done = subprocess.run(list(map(str, line)), capture_output=True, text=True)
        except FileNotFoundError:
            raise ToolFailed("GNU time is needed; Debian's package is named time") from None
        wall_s = time.perf_counter() - start
        if done.returncode != 0:
            raise ToolFailed(f"{' '.join(map(str, command.words))} failed:\n{done.stderr}")
        user_s, system_s, peak_kib = map(float, usage.read_text().split())
        return Cost(wall_s, user_s + system_s, int(peak_kib) * 1024, json.loads(done.stdout))

    def cost(self, command: Command, threads: int = 0) -> Cost:
        """Of a run that finds no earlier output, which it would leave untouched."""
        into = self.scratch / "out"
        cost = self.run(command, into, threads)
        if command.output is not None:
            shutil.rmtree(into)
        return cost

    def in_turn(self, *sides: tuple[Command, int]) -> list[list[Cost]]:
        """Each command's costs on its number of threads. In turn, a busy machine slows all."""
        rounds = [[self.cost(*side) for side in sides] for _ in range(self.runs)]
        return [list(costs) for costs in zip(*rounds)]
