"""Draws each row's time, over its fastest peer's, as an SVG bar chart on a log scale."""

import math

from compare import Ratio

WIDTH, LEFT, RIGHT, TOP, LINE = 760, 140, 150, 58, 19
LOWEST, HIGHEST = 1 / 32, 4  # Bars beyond these are cut off; their labels stay exact.
STYLE = """
  text { font: 12px sans-serif; fill: #24292f }
  .grid { stroke: #d0d7de } .even, .spread { stroke: #24292f }
  .faster { fill: #2f81c7 } .slower { fill: #d9730d }
"""


def _x(ratio: float) -> float:
    share = math.log(min(max(ratio, LOWEST), HIGHEST) / LOWEST) / math.log(HIGHEST / LOWEST)
    return round(LEFT + share * (WIDTH - LEFT - RIGHT), 1)


def _bar(name: str, ratio: Ratio, y: int) -> str:
    left, right = sorted((_x(ratio.median), _x(1)))
    kind = "slower" if ratio.median > 1 else "faster"
    return (
        f'<text x="{LEFT - 10}" y="{y + 4}" text-anchor="end">{name}</text>'
        f'<rect class="{kind}" x="{left}" y="{y - 6}" width="{right - left:.1f}" height="12"/>'
        f'<path class="spread" d="M{_x(ratio.low)} {y}H{_x(ratio.high)}"/>'
        f'<text x="{WIDTH - RIGHT + 12}" y="{y + 4}">{ratio.median:.2g} of {ratio.against}</text>'
    )


def render(ratios: dict[str, Ratio]) -> str:
    height = TOP + LINE * len(ratios)
    title = "Quince's time over the fastest peer's (further left is faster; lines span quartiles)"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" role="img">',
        f"<title>{title}</title><style>{STYLE}</style>",
        f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>',
        f'<text x="{WIDTH // 2}" y="18" text-anchor="middle">{title}</text>',
    ]
    for power in range(round(math.log2(LOWEST)), round(math.log2(HIGHEST)) + 1):
        x, label = _x(2**power), f"1/{2**-power}" if power < 0 else 2**power
        parts.append(
            f'<path class="{"grid" if power else "even"}" d="M{x} {TOP - 12}V{height - 6}"/>'
            f'<text x="{x}" y="{TOP - 17}" text-anchor="middle">{label}</text>')
    parts += (_bar(name, ratio, TOP + LINE * i) for i, (name, ratio) in enumerate(ratios.items()))
    return "\n".join([*parts, "</svg>\n"])
