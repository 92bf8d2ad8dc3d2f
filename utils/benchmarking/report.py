"""Samples, targets and tables."""

import statistics
from dataclasses import dataclass, field

Cell = str | int | float | None


@dataclass
class Samples:
    values: list[float]

    @property
    def least(self) -> float:
        return min(self.values)

    @property
    def noise(self) -> float:
        """The share by which the median run is slower than the fastest."""
        return statistics.median(self.values) / self.least - 1


@dataclass
class Target:
    claim: str
    missed_by: list[str] = field(default_factory=list)


@dataclass
class Bar:
    """How many times better than a peer, for the plot."""

    label: str
    ratio: float
    goal: float


@dataclass
class Table:
    title: str
    method: str
    rows: list[dict[str, Cell]] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    bar_title: str = ""
    bars: list[Bar] = field(default_factory=list)

    def judge(self, claim: str, row: str, met: bool) -> None:
        if all(target.claim != claim for target in self.targets):
            self.targets.append(Target(claim))
        if not met:
            target = next(each for each in self.targets if each.claim == claim)
            target.missed_by.append(row)

    def markdown(self) -> str:
        grid = [list(self.rows[0])]
        grid += [[format_cell(cell) for cell in row.values()] for row in self.rows]
        widths = [max(3, *map(len, column)) for column in zip(*grid, strict=True)]
        grid.insert(1, ["-" * widths[0], *("-" * (w - 1) + ":" for w in widths[1:])])
        lines = [f"## {self.title}", "", self.method, ""]
        for name, *figures in grid:
            cells = [name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])]
            lines.append(f"| {' | '.join(cells)} |")
        bullets = []
        for target in self.targets:
            verdict = "MISSED" if target.missed_by else "met"
            rows = f" ({'; '.join(target.missed_by)})" if target.missed_by else ""
            bullets.append(f"{verdict}: {target.claim}{rows}")
        bullets += self.notes + [f"WRONG: {fault}" for fault in self.faults]
        if bullets:
            lines += ["", *(f"- {bullet}" for bullet in bullets)]
        return "\n".join(lines)


def format_cell(cell: Cell) -> str:
    if cell is None:
        return "-"
    if isinstance(cell, float):
        return f"{cell:.0f}" if cell >= 99.5 else f"{cell:#.3g}"
    return str(cell)


def noise_percent(*samples: Samples) -> int:
    return round(100 * max(each.noise for each in samples))
