"""A slow PNG decoder, straight from the specification.

Pillow will not do for every kind: it clips 16-bit grey, and compares 16-bit colour keys in 8 bits.
"""

import struct
import zlib

import numpy as np

CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
# First column, first row, and the steps between columns and between rows.
ADAM7 = ((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
         (0, 1, 1, 2))


def read_chunks(data):
    chunks, at = {}, 8
    while at < len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        chunks[kind] = chunks.get(kind, b"") + data[at + 8:at + 8 + length]
        at += length + 12
    return chunks


def unfilter(kind, row, above, step):
    for i in range(len(row)):
        left, corner = (row[i - step], above[i - step]) if i >= step else (0, 0)
        up = above[i]
        paeth = min((left, up, corner), key=lambda value: abs(left + up - corner - value))
        row[i] = (row[i] + (0, left, up, (left + up) // 2, paeth)[kind]) % 256


def read_samples(stream, width, height, channels, depth, interlaced):
    samples = np.zeros((height, width, channels), int)
    for x, y, x_step, y_step in ADAM7 if interlaced else ((0, 0, 1, 1),):
        part = samples[y::y_step, x::x_step]
        bits = part.shape[1] * channels * depth
        above = bytearray((bits + 7) // 8)
        for target in part if part.size else ():
            kind, row = stream[0], bytearray(stream[1:1 + len(above)])
            stream = stream[1 + len(row):]
            unfilter(kind, row, above, max(1, channels * depth // 8))
            digits = np.unpackbits(np.frombuffer(row, np.uint8))[:bits].reshape(-1, channels, depth)
            target[:] = digits @ (1 << np.arange(depth)[::-1])
            above = row
    return samples


def decode(data):
    """8-bit RGBA, with no gamma applied. 16-bit samples keep their high byte."""
    chunks = read_chunks(data)
    width, height, depth, kind, _, _, interlaced = struct.unpack(">IIBBBBB", chunks[b"IHDR"])
    samples = read_samples(zlib.decompress(chunks[b"IDAT"]), width, height, CHANNELS[kind], depth,
                           interlaced)
    key = chunks.get(b"tRNS", b"")
    if kind == 3:
        colors = np.frombuffer(chunks[b"PLTE"], np.uint8).reshape(-1, 3)
        alphas = np.frombuffer(key.ljust(len(colors), b"\xff"), np.uint8)
        return np.column_stack([colors, alphas])[samples[..., 0]]
    levels = samples >> 8 if depth == 16 else samples * 255 // (2 ** depth - 1)
    pixels = np.full((height, width, 4), 255, np.uint8)
    pixels[..., :3] = levels[..., :3 if kind & 2 else 1]
    if kind & 4:
        pixels[..., 3] = levels[..., -1]
    elif key:
        pixels[(samples == np.frombuffer(key, ">u2")).all(axis=2), 3] = 0
    return pixels
