"""The inputs of the rows, each made when first asked for."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from . import art
from .tools import Command, Tools

AREA_TIS = "AREA.TIS"


@dataclass(frozen=True)
class Input:
    name: str
    path: Path


class Inputs:
    def __init__(self, tools: Tools, folder: Path, real_sprites: list[Path],
                 real_area: Path | None) -> None:
        self.tools = tools
        self.folder = folder
        self.real_sprites = real_sprites
        self.real_area = real_area

    def made(self, name: str, fill: Callable[[Path], object]) -> Path:
        """A folder that `fill` has filled, in this run or a kept one."""
        folder = self.folder / name
        if not folder.exists():
            unfinished = self.folder / f"{name}.part"
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir(parents=True)
            fill(unfinished)
            unfinished.rename(folder)
        return folder

    def sprites(self, count: int) -> Input:
        return Input(f"{count:,} sprites",
                     self.made(f"sprites-{count}", lambda into: art.write_sprites(into, count)))

    def sprite_sets(self) -> list[Input]:
        def pngs_of(folder: Path) -> Input:
            def copy(into: Path) -> None:
                for source in folder.rglob("*.png"):
                    target = into / source.relative_to(folder)
                    target.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(source, target)

            name = "/".join(folder.resolve().parts[-2:])
            return Input(name, self.made(f"pngs-{name.replace('/', '-')}", copy))

        return [pngs_of(folder) for folder in self.real_sprites] or [self.sprites(5000)]

    def area(self, columns: int, rows: int) -> Input:
        """A PVRZ tileset of 64 px, beside its WED."""
        def fill(into: Path) -> None:
            picture = into / "ground.png"
            art.write_ground(picture, 64 * columns, 64 * rows)
            self.tools.run(Command(["tisconv", "convert", picture, "--write-wed"], AREA_TIS), into)
            picture.unlink()

        return Input(f"{columns} x {rows} cells",
                     self.made(f"area-{columns}x{rows}", fill) / AREA_TIS)

    def tiled_map(self, side: int) -> Input:
        folder = self.made(f"map-{side}", lambda into: art.write_map(into / "map.tmj", side))
        return Input(f"a map of {side} x {side}", folder / "map.tmj")

    def usual_area(self) -> Input:
        return Input(self.real_area.stem, self.real_area) if self.real_area else self.area(80, 60)

    def converted(self, area: Input, *flags: str) -> Path:
        def fill(into: Path) -> None:
            self.tools.run(Command(["tisconv", "convert", area.path, *flags], area.path.name), into)
            shutil.copyfile(wed_of(area.path), into / wed_of(area.path).name)

        return self.made("".join([area.path.parent.name, *flags]), fill) / area.path.name

    def exported(self, tis: Path) -> Path:
        return self.made(f"{tis.parent.name}-exported",
                         lambda into: self.tools.run(Command(["tisconv", "export", tis], ""), into))


def wed_of(tis: Path) -> Path:
    for path in tis.parent.iterdir():
        if path.name.lower() == f"{tis.stem.lower()}.wed":
            return path
    raise SystemExit(f"{tis} has no WED of its name beside it")
