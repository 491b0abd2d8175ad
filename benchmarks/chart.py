"""Draws each family's mean ratio to the fastest peer as an SVG bar chart."""

import math
from collections.abc import Mapping
from xml.sax.saxutils import escape

from benchmarks.report import Ratios

_WIDTH, _LEFT, _RIGHT, _TOP = 760, 120, 56, 78
_BAR, _GAP = 11, 11
_LABELS = {"short": "short runs", "cache": "data in cache", "memory": "data in memory"}
_STYLE = """
svg { font: 13px system-ui, sans-serif }
.page { fill: #fff } text { fill: #1c2128 } .note { fill: #5b6472; font-size: 11px }
line { stroke: #d9dde3 } .par { stroke: #5b6472 }
.short { fill: #c98a1b } .cache { fill: #1668c7 } .memory { fill: #7fb2e8 }
@media (prefers-color-scheme: dark) {
  .page { fill: #14171c } text { fill: #e2e6ec } .note { fill: #9aa4b2 }
  line { stroke: #343a45 } .par { stroke: #9aa4b2 }
  .short { fill: #dfa843 } .cache { fill: #5aa7ff } .memory { fill: #35659c }
}
"""


def _text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {attributes}>{escape(words)}</text>'


def _bar(size: str, x: float, y: float, width: float) -> str:
    return (
        f'<rect class="{size}" x="{x:.1f}" y="{y}" width="{width:.1f}"'
        f' height="{_BAR - 1}"/>'
    )


def draw(means: Mapping[str, Mapping[str, Ratios]], caption: str) -> str:
    """Takes `Report.means`. The scale is logarithmic, and bars start at 1x."""
    rows: dict[str, dict[str, float]] = {}
    for size, families in means.items():
        for family, ratios in families.items():
            if "peer" in ratios:
                rows.setdefault(family, {})[size] = ratios["peer"]
    powers = [math.log2(ratio) for row in rows.values() for ratio in row.values()]
    low, high = math.floor(min([0, *powers])), math.ceil(max([1, *powers]))
    pitch = len(means) * _BAR + _GAP
    bottom = _TOP + len(rows) * pitch

    def place(ratio: float) -> float:
        share = (math.log2(ratio) - low) / (high - low)
        return _LEFT + share * (_WIDTH - _LEFT - _RIGHT)

    title = "How many times as fast as the fastest other compiler"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{_WIDTH}"'
        f' viewBox="0 0 {_WIDTH} {bottom + 28}">',
        f"<title>{title}</title><style>{_STYLE}</style>",
        '<rect class="page" width="100%" height="100%" rx="6"/>',
        _text(16, 26, title, 'font-size="16" font-weight="bold"'),
        _text(16, 43, caption, 'class="note"'),
    ]
    for number, size in enumerate(means):
        x = _LEFT + 150.0 * number
        parts += [_bar(size, x, 56, _BAR), _text(x + 16, 66, _LABELS[size])]
    for power in range(low, high + 1):
        x = place(2**power)
        parts += [
            f'<line class="{"" if power else "par"}" x1="{x:.1f}" x2="{x:.1f}"'
            f' y1="{_TOP - 4}" y2="{bottom}"/>',
            _text(x, bottom + 16, f"{2**power:g}x", 'text-anchor="middle"'),
        ]
    for number, (family, row) in enumerate(rows.items()):
        top = _TOP + number * pitch
        weight = 'font-weight="bold"' if family == "all" else ""
        parts.append(_text(16, top + (pitch - _GAP) / 2 + 4, family, weight))
        for size, ratio in row.items():
            y = top + list(means).index(size) * _BAR
            start, end = sorted([place(1), place(ratio)])
            parts += [
                _bar(size, start, y, end - start),
                _text(end + 4, y + 9, f"{ratio:.1f}x", f'class="note" {weight}'),
            ]
    return "\n".join([*parts, "</svg>\n"])
