#!/usr/bin/python3
"""Measures how the built tools use two cores, how their cost grows, and how tightly they pack."""

import argparse
import json
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

sys.dont_write_bytecode = True

from scaling_rows import cores, growth, pieces, tightness  # noqa: E402
from scaling_rows.inputs import Inputs  # noqa: E402
from scaling_rows.row import Row  # noqa: E402
from scaling_rows.tools import ToolFailed, Tools  # noqa: E402


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", metavar="ROW",
                        help="run only the rows whose names start so, as in cores or growth/pack")
    parser.add_argument("--bin", type=Path, default=Path("build/bin"), metavar="DIR",
                        help="where the tools are (build/bin)")
    parser.add_argument("--sprites", type=Path, action="append", default=[], metavar="DIR",
                        help="real art to pack, in place of generated; repeatable")
    parser.add_argument("--area", type=Path, metavar="TIS",
                        help="a real tileset beside its WED for cores, in place of a generated one")
    parser.add_argument("--runs", type=int, default=3, metavar="N",
                        help="how often each command is timed; the best counts (3)")
    parser.add_argument("--keep", type=Path, metavar="DIR",
                        help="keep the generated inputs here, and use those that are there")
    parser.add_argument("--json", action="store_true", help="print a list of objects")
    arguments = parser.parse_args()
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    return arguments


def print_row(row: Row) -> None:
    print(f"| `{row.name}` | {row.input} | {row.measure} | {row.value:.{row.digits}f} "
          f"| {row.goal} | {row.detail} |", flush=True)


def main() -> int:
    arguments = read_arguments()
    with tempfile.TemporaryDirectory(prefix="scaling-") as scratch:
        tools = Tools(arguments.bin, Path(scratch), arguments.runs)
        inputs = Inputs(tools, arguments.keep or Path(scratch, "inputs"), arguments.sprites,
                        arguments.area)
        trials = {**cores.TRIALS, **growth.TRIALS, **tightness.TRIALS, **pieces.TRIALS}
        for start in arguments.only:
            if not any(name.startswith(start) for name in trials):
                print(f"no row starts with {start}; there are {', '.join(trials)}", file=sys.stderr)
                return 2
        if not arguments.json:
            print("| Row | Input | Measure | Value | Goal | From |\n|---|---|---|---|---|---|")
        rows = []
        try:
            for name, trial in trials.items():
                if not name.startswith(tuple(arguments.only or [""])):
                    continue
                for row in trial(name, tools, inputs):
                    rows.append(row)
                    if not arguments.json:
                        print_row(row)
        except ToolFailed as failure:
            print(failure, file=sys.stderr)
            return 1
    if arguments.json:
        print(json.dumps([asdict(row) for row in rows], indent=1))
    return 0


if __name__ == "__main__":
    sys.exit(main())
