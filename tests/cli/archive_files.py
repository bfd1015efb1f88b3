"""Builds the Infinity Engine's KEY and BIF files without any of our C++."""

import struct
import zlib

TYPES = {"BMP": 1, "BAM": 0x3E8, "WED": 0x3E9, "TIS": 0x3EB, "MOS": 0x3EC, "ITM": 0x3ED,
         "PVRZ": 0x404}


def plain_bif(files):
    """The archive, and each file's locator in it. Tilesets lose their headers."""
    tilesets = [name for name in files if name.endswith(".TIS")]
    others = [name for name in files if name not in tilesets]
    locators = {**{name: i for i, name in enumerate(others)},
                **{name: i + 1 << 14 for i, name in enumerate(tilesets)}}
    start, entries, data = 20 + 16 * len(others) + 20 * len(tilesets), b"", b""
    for name in others[::-1] + tilesets[::-1]:  # An entry is found by its locator, not its place.
        content = files[name][24:] if name in tilesets else files[name]
        size = files[name][8:16] if name in tilesets else struct.pack("<I", len(content))
        entries += (struct.pack("<2I", locators[name], start + len(data)) + size
                    + struct.pack("<I", TYPES[name.rpartition(".")[2]]))
        data += content
    header = b"BIFFV1  " + struct.pack("<3I", len(others), len(tilesets), 20)
    return header + entries + data, locators


def part(data, shortfall=0):
    stream = zlib.compress(data)
    return struct.pack("<2I", len(data), len(stream) - shortfall) + stream


KINDS = {"plain": lambda bif: bif,
         "whole": lambda bif: b"BIF V1.0" + struct.pack("<I", 6) + b"a.bif\0" + part(bif),
         "near_infinity": lambda bif: b"BIF V1.0" + struct.pack("<I", 5) + b"a.bif" + part(bif, 12),
         "chunked": lambda bif: b"BIFCV1.0" + struct.pack("<I", len(bif)) + b"".join(
             part(bif[at:at + 8192]) for at in range(0, len(bif), 8192))}


def key(archives):
    """`archives` has the locators of each, by its path."""
    names_at = 24 + 12 * len(archives)
    entries, names, resources = b"", b"", b""
    for index, (path, locators) in enumerate(archives.items()):
        entries += struct.pack("<2I2H", 0, names_at + len(names), len(path) + 1, 1)
        names += path.encode() + b"\0"
        for name, locator in locators.items():
            resref, _, extension = name.rpartition(".")
            resources += struct.pack("<8sHI", resref.encode(), TYPES[extension],
                                     index << 20 | locator)
    header = struct.pack("<4I", len(archives), len(resources) // 14, 24, names_at + len(names))
    return b"KEY V1  " + header + entries + names + resources
