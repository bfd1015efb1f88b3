"""seeds.py FOLDER: writes the seeds of each target, and in `files` all that they may name.

Each seed is sound. Those named *.bin are also tried cut short. It needs tests/cli on PYTHONPATH,
and the tools.
"""

import json
import re
import shutil
import subprocess
import sys
import zlib
from pathlib import Path
from unittest import mock

import binary_seeds
import text_seeds
from support import BIN, ROOT


def write_all(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def as_text(seed):
    """A tuple is several files, and a dict is JSON."""
    if isinstance(seed, tuple):
        return "\n--8<--\n".join(map(as_text, seed))
    return json.dumps(seed, indent=0) if isinstance(seed, dict) else seed


def built_seeds(files):
    """Has the tools add their own formats to `files`, and gives those that are seeds too."""
    def run(tool, *arguments):
        subprocess.run([BIN / tool, *arguments, "-q"], cwd=files, check=True)

    def read(*names):
        return {name.replace("/", "-"): (files / name).read_bytes() for name in names}

    run("atlaspack", "pack", "a.pack.json", "-o", "a")
    run("atlaspack", "pack", "small.pack.json", "-o", "small")
    run("atlaspack", "pack", "page.png", "--grid", "8x6", "--layout", "grid", "-o", "grid")
    run("atlaspack", "pack", "page.png", "--format", "bc7,png", "--mipmaps", "1", "-o", "gpu")
    run("isobake", "bake", "m.tmx", "--chunk", "2", "-o", "m")
    run("isobake", "bake", "level.txt", "--chunk", "2", "--binary", "-o", "level")
    run("isobake", "bake", "p.ldtk", "-o", "p")
    run("tisconv", "export", "AREA.TIS", "-o", "tileset")
    run("tisconv", "export", "SPRITE.BAM", "-o", "bam")
    atlases = read("small.atlas.json", "grid.atlas.json", "gpu.atlas.json")
    cut = json.loads(atlases["small.atlas.json"]) | {"version": 3}
    cut["frames"]["cut"] = {"size": [5, 4], "nineSlice": [1, 1, 1, 1], "pieces": [
        {"page": 0, "rect": [1, 1, 3, 1], "offset": [0, 0]},
        {"page": 0, "rect": [0, 1, 2, 2], "offset": [2, 1]},
        {"page": 0, "rect": [2, 2, 1, 1], "offset": [4, 3]}]}
    cut["clips"]["cut"] = {"frames": [{"frame": "cut", "durationMs": 10}]}
    atlases["cut.atlas.json"] = json.dumps(cut).encode()
    return {"atlas": atlases, "sprite_list": atlases,
            "output_record": read("tileset/.asset-outputs"),
            "depth": read("m.depth.json", "level.depth.bin"),
            "baked_map": read("m.map.json", "level.map.json"),
            "world": read("p.world.json"),
            "export_manifest": read("tileset/tileset.json", "bam/bam.json")}


def dictionary_of(texts):
    words = {word for text in texts for word in re.findall(r'"?[A-Za-z][\w.]{1,24}"?', text)}
    return "".join(json.dumps(word) + "\n" for word in sorted(words) if word.isascii())


def schema_words(kind):
    def walk(node):
        if isinstance(node, dict):
            yield from (*node.get("properties", ()), *node.get("enum", ()))
        if isinstance(node, (dict, list)):
            for child in node.values() if isinstance(node, dict) else node:
                yield from walk(child)
    return json.dumps(list(walk(json.loads((ROOT / f"schemas/{kind}.schema.json").read_bytes()))))


def main(folder):
    shutil.rmtree(folder, ignore_errors=True)
    # Streams are stored, so that a changed byte of the file is a changed byte of their content.
    compress = zlib.compress
    with mock.patch("zlib.compress", lambda data, level=0: compress(data, 0)):
        write_all(folder / "files", binary_seeds.files())
        binary = binary_seeds.seeds()
    write_all(folder / "files", {name: as_text(each) for name, each in text_seeds.FILES.items()})
    for seeds in (binary, text_seeds.SEEDS, built_seeds(folder / "files")):
        for target, named in seeds.items():
            write_all(folder / target, {name: as_text(each) for name, each in named.items()})
    schemas = {"atlas": "atlas", "machine": "machine", "baked_map": "map", "recipe": "pack",
               "scene": "scene", "world": "world"}
    for target in {*text_seeds.SEEDS, *schemas, "depth", "export_manifest"}:
        texts = [path.read_text("latin-1") for path in (folder / target).iterdir()
                 if path.suffix != ".bin"]
        texts += [schema_words(schemas[target])] if target in schemas else []
        write_all(folder, {f"{target}.dict": dictionary_of(texts)})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
