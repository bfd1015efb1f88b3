"""Writes KTX2 files from the specification, without any of our C++."""

import struct

SIGNATURE = b"\xabKTX 20\xbb\r\n\x1a\n"


def zstd_frame(content):
    """One raw block, of fewer than 256 bytes."""
    return (struct.pack("<IBB", 0xFD2FB528, 0x20, len(content))
            + (len(content) << 3 | 1).to_bytes(3, "little") + content)


def ktx2(vk_format, width, height, levels, zstd=False, layers=0):
    """Its descriptor has only what a reader of `vk_format` needs."""
    stored = [zstd_frame(level) if zstd else level for level in levels]
    descriptor = struct.pack("<3I4B12x", 28, 0, 24 << 16 | 2, 0, 1, 2, 0)
    start = 80 + 24 * len(levels)
    index = b"".join(
        struct.pack("<3Q", start + len(descriptor) + sum(map(len, stored[n + 1:])),
                    len(stored[n]), len(levels[n])) for n in range(len(levels)))
    header = struct.pack("<11I24x", vk_format, 1, width, height, 0, layers, 1, len(levels),
                         2 * zstd, start, len(descriptor))
    return SIGNATURE + header + index + descriptor + b"".join(reversed(stored))
