"""Draws the polygons of a .jsonl with pycairo on two processes, and prints the seconds it took.

Usage: cairo_peer.py plain|tuned STATES.jsonl WIDTH HEIGHT FOLDER
Loading the polygons, and finding which of them are still, is not timed.
"""

import json
import multiprocessing
import struct
import sys
import time
import zlib

import cairo

LINE_WIDTH = 1.25
PROCESSES = 2
# Frames are dealt out in runs: long enough for the cached layer to pay, short enough to balance.
RUN = 6

Polygon = tuple[tuple[float, ...], ...]


def stroke(surface: cairo.ImageSurface, polygons: set[Polygon]) -> None:
    context = cairo.Context(surface)
    context.set_source_rgb(1, 1, 1)
    context.set_line_width(LINE_WIDTH)
    context.set_line_join(cairo.LINE_JOIN_BEVEL)
    for first, *rest in polygons:
        context.move_to(*first)
        for point in rest:
            context.line_to(*point)
        context.close_path()
    context.stroke()
    surface.flush()


def plain(indices: list[int]) -> None:
    for index in indices:
        surface = cairo.ImageSurface(cairo.FORMAT_RGB24, width, height)
        stroke(surface, frames[index])
        surface.write_to_png(f"{folder}/{index:04}.png")


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def tuned(indices: list[int]) -> None:
    """An A8 surface, a cached layer for still shards, and unfiltered run-length grey PNG."""
    header = b"\x89PNG\r\n\x1a\n" + chunk(
        b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    )
    layer = None
    in_layer: set[Polygon] = set()
    surface = cairo.ImageSurface(cairo.FORMAT_A8, width, height)
    pixels, stride = surface.get_data(), surface.get_stride()
    for index in indices:
        if layer is None or not in_layer <= still[index]:
            layer, in_layer = cairo.ImageSurface(cairo.FORMAT_A8, width, height), set()
        stroke(layer, still[index] - in_layer)
        in_layer = still[index]
        pixels[:] = layer.get_data()
        surface.mark_dirty()
        stroke(surface, moving[index])
        rows = b"\0" + b"\0".join(pixels[y * stride : y * stride + width] for y in range(height))
        deflate = zlib.compressobj(1, zlib.DEFLATED, 15, 8, zlib.Z_RLE)
        with open(f"{folder}/{index:04}.png", "wb") as file:
            file.write(
                header
                + chunk(b"IDAT", deflate.compress(rows) + deflate.flush())
                + chunk(b"IEND", b"")
            )


mode, states, *size, folder = sys.argv[1:]
width, height = map(int, size)
with open(states) as lines:
    frames = [
        {tuple(map(tuple, shard["screen"])) for shard in json.loads(line)["shards"]}
        for line in lines
    ]
still = [now & after for now, after in zip(frames, frames[1:] + frames[-1:], strict=True)]
moving = [now - unmoved for now, unmoved in zip(frames, still, strict=True)]

shares = [
    [index for index in range(len(frames)) if index // RUN % PROCESSES == worker]
    for worker in range(PROCESSES)
]
with multiprocessing.get_context("fork").Pool(PROCESSES) as pool:
    started = time.perf_counter()
    pool.map({"plain": plain, "tuned": tuned}[mode], shares, chunksize=1)
    print(time.perf_counter() - started)
