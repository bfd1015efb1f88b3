"""Runs every benchmark on real art, and prints one table. scripts/bench builds and calls it."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

BIN = Path("build/bin")
WESNOTH = "usr/share/games/wesnoth/1.16/data/core/images"
SPRITE_SETS = {
    "creatures": ("supertux-data", "usr/share/games/supertux2/images/creatures"),
    "units": ("wesnoth-1.16-data", f"{WESNOTH}/units"),
    "pingus": ("pingus-data", "usr/share/games/pingus/data/images"),
    "terrain": ("wesnoth-1.16-data", f"{WESNOTH}/terrain"),
}
# By row: the peer, and the kind of real input.
RACES = {
    "bc1": ("libsquish's slowest fit", "palette tiles"),
    "bc1-cluster": ("libsquish's default fit", "palette tiles"),
    "bc1-fast": ("stb_dxt", "palette tiles"),
    "bc7": ("astcenc", "page"),
    "bc7-fast": ("astcenc", "page"),
    "bc7-best": ("astcenc", "page"),
    "quantize": ("libimagequant", "pvrz tiles"),
    "pack": ("libpng", "all sprites"),
    "png-decode": ("libpng", "page"),
    "deflate-pixels": ("libdeflate", "page"),
    "deflate-join": ("zlib", "page"),
    "blit": ("pixman", "units"),
    "blit-turned": ("pixman", "units"),
    "fill": ("whole frames", "all sprites"),
    "fill-turned": ("whole frames", "all sprites"),
    "frame": ("a plain loop", "atlas"),
    "edit": ("a plain array", "none"),
    "load": ("nlohmann_json", "atlas"),
}
SCALING = ("cores", "growth", "tightness", "pieces")


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", default=[*RACES, *SCALING],
                        help=f"only these of {', '.join([*RACES, *SCALING])}")
    parser.add_argument("--generated", action="store_true", help="download no art")
    parser.add_argument("--palette", type=Path, action="append", default=[], metavar="TIS",
                        help="a palette tileset for the bc1 rows; repeatable")
    parser.add_argument("--pvrz", type=Path, action="append", default=[], metavar="TIS",
                        help="a PVRZ tileset for quantize; repeatable")
    parser.add_argument("--area", type=Path, metavar="TIS",
                        help="a large tileset beside its WED, for cores")
    parser.add_argument("--keep", type=Path, metavar="DIR",
                        help="keep the generated inputs here for the next run")
    arguments = parser.parse_args()
    for row in arguments.rows:
        if row not in RACES and not row.startswith(SCALING):
            parser.error(f"no row is named {row}")
    return arguments


def json_of(*command: str | Path) -> Any:
    done = subprocess.run([*command, "--json"], stdout=subprocess.PIPE, text=True)
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} failed: {done.stdout}")
    return json.loads(done.stdout)


def sprite_set(name: str) -> Path:
    """The package is unpacked into the user's cache, and not installed."""
    package, folder = SPRITE_SETS[name]
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    unpacked = cache / "asset-art" / package
    if not (unpacked / folder).is_dir():
        unpacked.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=unpacked.parent) as scratch:
            if subprocess.run(["apt-get", "-qq", "download", package], cwd=scratch).returncode:
                sys.exit(f"{package} could not be downloaded; --generated needs no download")
            subprocess.run(["dpkg", "--extract", *Path(scratch).glob("*.deb"), f"{scratch}/files"],
                           check=True)
            Path(scratch, "files").rename(unpacked)
    return unpacked / folder


def real_inputs(kind: str, arguments: argparse.Namespace) -> Sequence[Path]:
    if kind.endswith("tiles"):
        return list(arguments.palette if kind == "palette tiles" else arguments.pvrz)
    if arguments.generated or kind == "none":
        return []
    if kind in ("atlas", "page"):
        json_of(BIN / "atlaspack", "pack", sprite_set("units"), "-o", "build/bench/units")
        return [Path("build/bench", "units.atlas.json" if kind == "atlas" else "units-0.png")]
    return [sprite_set(name) for name in (SPRITE_SETS if kind == "all sprites" else [kind])]


def label_of(path: Path) -> str:
    sets = [name for name, (_, folder) in SPRITE_SETS.items() if path.match(folder)]
    return sets[0] if sets else path.name.split(".")[0]


def races(row: str, arguments: argparse.Namespace) -> Iterator[Sequence[str]]:
    peer, kind = RACES[row]
    for given in [[path] for path in real_inputs(kind, arguments)] or [[]]:
        result = json_of(BIN / "assetbench", row, *given, "--runs", "5")
        detail = f"{result['ours'] * 1e3:.4g} ms, {result['peer'] * 1e3:.5g} ms"
        if "ourPsnr" in result:
            detail += f"; {result['ourPsnr']:.2f} dB, {result['peerPsnr']:.2f} dB"
        if "ourBytes" in result:
            detail += f"; {result['ourBytes'] / 1e6:.2f} MB, {result['peerBytes'] / 1e6:.2f} MB"
        yield (f"`{row}`", label_of(given[0]) if given else "generated", f"speed over {peer}",
               f"{result['ratio']:.3g}", detail)


def scaling(row: str, arguments: argparse.Namespace) -> Iterator[Sequence[str]]:
    flags: list[str | Path] = ["--area", arguments.area] if arguments.area else []
    if arguments.keep:
        flags += ["--keep", arguments.keep]
    for folder in real_inputs("all sprites", arguments):
        flags += ["--sprites", folder]
    if row.startswith("growth"):
        flags += ["--runs", "1"]  # It takes minutes, and counts CPU time, which varies less.
    for line in json_of(sys.executable, "bench/scaling.py", row, *flags):
        yield (f"`{line['name']}`", line["input"], line["measure"],
               f"{line['value']:.{line['digits']}f}", line["detail"])


def main() -> None:
    arguments = read_arguments()
    print("| Row | Input | Measure | Value | From |\n|---|---|---|---|---|")
    for row in arguments.rows:
        for cells in (races if row in RACES else scaling)(row, arguments):
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
