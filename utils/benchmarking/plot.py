"""Draws the ratios of the tables as an SVG bar chart."""

import math
from collections.abc import Iterable
from html import escape

from .report import Table, format_cell

WIDTH, LEFT, RIGHT, ROW = 760, 250, 710, 17
MET, MISSED, GRID, INK = "#2b6cb0", "#dd6b20", "#e2e2e2", "#222222"


def text(x: float, y: float, content: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(content)}</text>'


def upright(x: float, top: float, bottom: float, color: str, width: int = 1) -> str:
    return (
        f'<path d="M{x:.1f} {top:.0f}V{bottom:.0f}" '
        f'stroke="{color}" stroke-width="{width}"/>'
    )


def draw(tables: Iterable[Table]) -> str:
    panels = [table for table in tables if table.bars]
    powers = [0.0, 1.0] + [
        math.log2(value)
        for table in panels
        for bar in table.bars
        for value in (bar.ratio, bar.goal)
    ]
    low, high = math.floor(min(powers)), math.ceil(max(powers))

    def position(ratio: float) -> float:
        return LEFT + (RIGHT - LEFT) * (math.log2(ratio) - low) / (high - low)

    legend = (
        "Times faster than the peer. A black mark is the target; orange is below it."
    )
    shapes = [text(10, 20, legend)]
    y = 30
    for table in panels:
        y += 2 * ROW
        shapes.append(text(10, y - 12, table.bar_title, 'font-weight="bold"'))
        bottom = y + ROW * len(table.bars)
        for power in range(low, high + 1):
            x = position(2**power)
            shapes.append(upright(x, y - 4, bottom, GRID))
            shapes.append(text(x, bottom + 12, f"{2**power:g}", 'text-anchor="middle"'))
        for bar in table.bars:
            start, end = sorted([position(1), position(bar.ratio)])
            shapes += [
                text(LEFT - 10, y + 10, bar.label, 'text-anchor="end"'),
                f'<rect x="{start:.1f}" y="{y}" width="{end - start:.1f}" height="12" '
                f'fill="{MET if bar.ratio >= bar.goal else MISSED}"/>',
                upright(position(bar.goal), y - 2, y + 14, INK, width=2),
                text(RIGHT + 12, y + 10, format_cell(bar.ratio)),
            ]
            y += ROW
        y += ROW
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y + 10}" '
        f'font-family="sans-serif" font-size="12" fill="{INK}">'
    )
    background = '<rect width="100%" height="100%" fill="white"/>'
    return "\n".join([head, background, *shapes, "</svg>\n"])
