"""Draws the outlines of an SVG with the pen, and saves a photo of the result.

Run: pip install svgelements; python draw.py house.svg --photo house.jpg
"""

import argparse
import math
import pathlib
import sys

from svgelements import SVG, Move, Path, Shape
from tablehand import Lab

Stroke = list[tuple[float, float]]

MARGIN_MM = 10
STEP_MM = 1


def shapes_in(file: str) -> list[Path]:
    shown = (each for each in SVG.parse(file).elements() if each.values.get("visibility") != "hidden")
    return [path for each in shown if isinstance(each, Shape) and (path := abs(Path(each))).bbox()]


def strokes_of(
    shapes: list[Path], x_mm: tuple[float, float], y_mm: tuple[float, float], size_mm: float
) -> list[Stroke]:
    """In the middle of the area, and the right way up: an SVG's Y runs down, and the table's to the back."""
    lefts, tops, rights, bottoms = zip(*(shape.bbox() for shape in shapes), strict=True)
    left, top, right, bottom = min(lefts), min(tops), max(rights), max(bottoms)
    room_mm = min(size_mm, x_mm[1] - x_mm[0] - 2 * MARGIN_MM, y_mm[1] - y_mm[0] - 2 * MARGIN_MM)
    scale = room_mm / (max(right - left, bottom - top) or 1)

    def on_table(x: float, y: float) -> tuple[float, float]:
        return sum(x_mm) / 2 + (x - (left + right) / 2) * scale, sum(y_mm) / 2 - (y - (top + bottom) / 2) * scale

    strokes: list[Stroke] = []
    for segment in (segment for shape in shapes for segment in shape):
        if isinstance(segment, Move):
            strokes.append([on_table(*segment.end)])
            continue
        is_straight = len(segment) == 2
        steps = 1 if is_straight else max(1, math.ceil(segment.length(error=1e-3) * scale / STEP_MM))
        strokes[-1] += [on_table(*segment.point(step / steps)) for step in range(1, steps + 1)]
    return [stroke for stroke in strokes if len(stroke) > 1]


parser = argparse.ArgumentParser(description="Draws the outlines of an SVG with the pen.")
parser.add_argument("svg")
parser.add_argument("--rig", default="sim")
parser.add_argument("--size-mm", type=float, default=80, help="of the longer side")
parser.add_argument("--photo", type=pathlib.Path, help="where to save a photo of the result")
options = parser.parse_args()

shapes = shapes_in(options.svg)
if not shapes:
    sys.exit(f"{options.svg} has no shape to draw. Text must be turned into paths first.")
lab = Lab()
with lab.borrow(options.rig) as table:
    area = table.look().area
    strokes = strokes_of(shapes, area.x_mm, area.y_mm, options.size_mm)
    for stroke in strokes:
        # A hand over the table breaks a stroke off. Looking waits until it has left.
        while not table.draw([stroke]).is_done:
            table.look()
    if options.photo:
        options.photo.write_bytes(lab.picture(table.look().frame.id))
print(f"Drew {len(strokes)} strokes in job {table.job}.")
