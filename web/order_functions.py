"""Names the functions of a WebAssembly file so that similar ones sort next to each other.

`wasm-opt --reorder-functions-by-name` then moves them, and gzip finds more and nearer repeats.
Usage: order_functions.py INPUT OUTPUT. The input has no names, and imports only functions.
"""

import sys
from collections import defaultdict
from pathlib import Path

HEADER_BYTES = 8
CUSTOM_SECTION, IMPORT_SECTION, CODE_SECTION = 0, 2, 10
FUNCTION_NAMES = 1

# These were tuned for the size after gzip.
SHINGLE_BYTES = 6
DECAY = 0.96  # How much a function still counts when another has been placed after it.
COMMON = 100  # A shingle in this many functions is in reach anywhere.
SMALL = 8  # Keeps tiny functions from always scoring best.


def read_leb128(data: bytes, at: int) -> tuple[int, int]:
    """Returns the number and the offset after it."""
    number = shift = 0
    while data[at] >= 128:
        number |= (data[at] & 127) << shift
        at, shift = at + 1, shift + 7
    return number | data[at] << shift, at + 1


def read_sized(data: bytes, at: int) -> tuple[bytes, int]:
    size, at = read_leb128(data, at)
    return data[at:at + size], at + size


def leb128(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + leb128(number >> 7)


def sized(data: bytes) -> bytes:
    return leb128(len(data)) + data


def sections_of(module: bytes) -> dict[int, bytes]:
    sections = {}
    at = HEADER_BYTES
    while at < len(module):
        kind = module[at]
        sections[kind], at = read_sized(module, at + 1)
    return sections


def bodies_of(code: bytes) -> list[bytes]:
    count, at = read_leb128(code, 0)
    bodies = []
    for _ in range(count):
        body, at = read_sized(code, at)
        bodies.append(body)
    return bodies


def similar_order(bodies: list[bytes]) -> list[int]:
    """Greedily takes the function that shares most rare shingles with those just before it."""
    shingles = [sorted({body[at:at + SHINGLE_BYTES] for at in range(len(body) - SHINGLE_BYTES + 1)})
                for body in bodies]
    holders = defaultdict(list)
    for function, own in enumerate(shingles):
        for shingle in own:
            holders[shingle].append(function)
    scores = [0.0] * len(bodies)
    left = list(range(len(bodies)))
    order = []
    while left:
        best = max(left, key=lambda function: scores[function] / (len(shingles[function]) + SMALL))
        left.remove(best)
        order.append(best)
        scores = [score * DECAY for score in scores]
        for shingle in shingles[best]:
            others = holders[shingle]
            if len(others) < COMMON:
                weight = len(others) ** -0.5
                for function in others:
                    scores[function] += weight
    return order


def main(source: str, target: str) -> None:
    module = Path(source).read_bytes()
    sections = sections_of(module)
    imports, _ = read_leb128(sections[IMPORT_SECTION], 0)
    order = similar_order(bodies_of(sections[CODE_SECTION]))
    ranks = sorted((function, rank) for rank, function in enumerate(order))
    names = b"".join(leb128(imports + function) + sized(b"%06d" % rank) for function, rank in ranks)
    section = sized(b"name") + bytes([FUNCTION_NAMES]) + sized(leb128(len(ranks)) + names)
    Path(target).write_bytes(module + bytes([CUSTOM_SECTION]) + sized(section))


if __name__ == "__main__":
    main(*sys.argv[1:])
