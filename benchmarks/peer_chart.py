"""The figures of benchmarks.peers as an SVG of bar charts."""

from statistics import median

from benchmarks.peer_jobs import LONG, SHORT
from benchmarks.peer_report import MEASURES, OURS, Samples

PANELS = (f"step {SHORT}", f"step {LONG}", f"growth {LONG}", "request", "hello", "memory")
COLUMNS, WIDTH, HEIGHT = 2, 390, 150
LABELS, LONGEST_BAR, ROW = 105, 215, 21
# Middle tones, since the page behind the picture may be light or dark.
TEXT, OUR_BAR, OTHER_BAR = "#757c85", "#2f7de1", "#8b949e80"


def chart(samples: Samples) -> str:
    width, height = COLUMNS * WIDTH, len(PANELS) // COLUMNS * HEIGHT
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'font-family="system-ui, sans-serif" font-size="13" fill="{TEXT}">',
        "<title>Stellwerk beside its peers. Shorter bars are better.</title>",
    ]
    for number, measure in enumerate(PANELS):
        row, column = divmod(number, COLUMNS)
        lines += [f'<g transform="translate({column * WIDTH} {row * HEIGHT})">', *_panel(samples, measure), "</g>"]
    return "\n".join([*lines, "</svg>", ""])


def _panel(samples: Samples, measure: str) -> list[str]:
    title, places = MEASURES[measure]
    medians = {product: median(values) for product, values in samples[measure].items()}
    lines = [f'<text y="18" font-size="14" font-weight="bold">{title}</text>']
    for number, (product, value) in enumerate(medians.items()):
        top, length = 30 + number * ROW, value / max(medians.values()) * LONGEST_BAR
        bar, style = (OUR_BAR, f' fill="{OUR_BAR}" font-weight="bold"') if product == OURS else (OTHER_BAR, "")
        lines += [
            f'<text y="{top + 12}"{style}>{product}</text>',
            f'<rect x="{LABELS}" y="{top}" width="{length:.1f}" height="15" fill="{bar}"/>',
            f'<text x="{LABELS + length + 6:.1f}" y="{top + 12}"{style}>{value:.{places}f}</text>',
        ]
    return lines
