"""Charts as inline SVG. Labels are ours; users' text and alternatives belong in the HTML."""

import functools
import io
from collections.abc import Callable
from typing import Any

import matplotlib
import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator

from click_judgments.report.facts import where
from click_judgments.report.wording import LABELS
from click_judgments.terminal.summary import CURVES
from click_judgments.warehouse import Row

BLUE, ORANGE, GREEN, GREY, INK = "#1f5fbf", "#c8641b", "#2a8a6b", "#8a93a3", "#3c4453"
METHOD_COLOURS = {"swaps": GREEN, "em": "#8a55b5", "chain": ORANGE}
STYLE: Any = {
    "svg.fonttype": "none",
    "font.size": 11,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": "#c9ced8",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e9ecf1",
    "xtick.color": INK,
    "ytick.color": INK,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "legend.frameon": False,
    "legend.columnspacing": 1,
    "legend.handlelength": 1.3,
    "legend.handletextpad": 0.4,
    "lines.markersize": 4,
}
NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])


def chart(draw: Callable[..., None]) -> Callable[..., Markup]:
    @functools.wraps(draw)
    def as_svg(*arguments: Any) -> Markup:
        with matplotlib.rc_context(STYLE | {"svg.hashsalt": draw.__name__}):
            figure = Figure(figsize=(4.8, 2.9), layout="constrained")
            draw(figure.add_subplot(), *arguments)
            text = io.StringIO()
            figure.savefig(text, format="svg", transparent=True, metadata=NO_METADATA)
        return Markup('<svg aria-hidden="true"' + text.getvalue().partition("<svg")[2])

    return as_svg


def column(rows: list[Row], name: str) -> Any:
    return np.array([row[name] for row in rows], dtype=float)


def legend(axes: Axes) -> None:
    axes.figure.legend(
        loc="outside upper right", ncols=2 if len(axes.get_legend_handles_labels()[1]) > 3 else 3
    )


def by_position(axes: Axes) -> None:
    axes.set(xlabel="Position", ylim=(0, axes.get_ylim()[1] * 1.05))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(lambda share, _: f"{share * 100:g}%")
    legend(axes)


def ceiling(rows: list[Row], name: str) -> float:
    """One wild interval must not flatten the rest of the chart."""
    return float(2 * np.nanmax(column(rows, name)))


def cut_off(rows: list[Row], name: str) -> list[Row]:
    """The rows whose interval runs off the top of the chart."""
    top = ceiling(rows, name)
    return [row for row in rows if (row[f"{name}_high"] or 0) > top]


def band(axes: Axes, rows: list[Row], name: str) -> None:
    low, high = column(rows, f"{name}_low"), column(rows, f"{name}_high")
    top = ceiling(rows, name)
    positions = column(rows, "position")
    axes.fill_between(positions, low, np.minimum(high, top), color=BLUE, alpha=0.16, linewidth=0)
    if cut := cut_off(rows, name):
        axes.plot(column(cut, "position"), [top] * len(cut), "^", color=INK, markersize=7)


def intervals(
    axes: Axes, rows: list[Row], name: str, labels: list[str], marked: list[bool]
) -> None:
    colours = [BLUE if is_marked else GREY for is_marked in marked]
    places = range(len(rows))
    axes.hlines(places, column(rows, f"{name}_low"), column(rows, f"{name}_high"), colours, lw=2)
    axes.scatter(column(rows, name), places, 60, colours, zorder=3)
    axes.set_yticks(places, labels)
    axes.set_ylim(len(rows) - 0.5, -0.5)


def curve_of(rows: list[Row], method: str) -> list[Row]:
    """Where page sizes differ, a position is drawn as on the earliest page that has it."""
    points = {row["position"]: row for row in reversed(where(rows, method=method))}
    return [points[position] for position in sorted(points)][:100]


@chart
def curves(axes: Axes, rows: list[Row]) -> None:
    for method in dict.fromkeys(row["method"] for row in rows):
        curve, (name, _) = curve_of(rows, method), CURVES[method]
        line = column(curve, "position"), column(curve, "propensity")
        if curve[0]["is_used"]:
            band(axes, curve, "propensity")
            axes.plot(*line, "o-", color=BLUE, label=f"{name} (used)", zorder=3)
        else:
            colour = METHOD_COLOURS.get(method, GREY)
            axes.plot(*line, "--", color=colour, linewidth=1.2, label=name)
    by_position(axes)


@chart
def rates(axes: Axes, rows: list[Row]) -> None:
    positions = column(rows, "position")
    band(axes, rows, "corrected_rate")
    axes.plot(positions, column(rows, "corrected_rate"), "o-", color=BLUE, label="corrected")
    axes.plot(positions, column(rows, "raw_rate"), "o-", color=ORANGE, label="raw")
    by_position(axes)


@chart
def baselines(axes: Axes, rows: list[Row]) -> None:
    names = [LABELS[row["labels"]] for row in rows]
    intervals(axes, rows, "kappa", names, [row["labels"] == "derived" for row in rows])
    axes.set(xlabel="Agreement beyond chance (kappa)", xlim=(min(axes.get_xlim()[0], -0.05), 1.03))


@chart
def trend(axes: Axes, rows: list[Row]) -> None:
    is_runs = rows[0]["series"] == "runs"
    steps = column(rows, "build_id" if is_runs else "step")
    for name, colour in {"within_one": GREEN, "kappa": BLUE, "mistakes_caught": ORANGE}.items():
        if any(row[name] is not None for row in rows):
            axes.plot(steps, column(rows, name), "o-", color=colour, label=name.replace("_", " "))
    axes.set_xlabel("Run" if is_runs else "Set of human grades, oldest first")
    axes.set_ylim(min(axes.get_ylim()[0], 0), 1.04)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    legend(axes)


@chart
def coverage(axes: Axes, rows: list[Row]) -> None:
    bands = sorted({row["band"] for row in rows})
    short = EngFormatter(sep="")
    names = [f"{low:.0f}–{10 * low - 1:.0f}" if low < 1000 else f"{short(low)}+" for low in bands]
    shown, graded = (
        np.array([column(where(part, band=low), "impressions").sum() for low in bands])
        for part in (rows, where(rows, outcome="graded"))
    )
    shown, graded = shown / shown.sum(), graded / shown.sum()
    axes.bar(names, graded, 0.6, color=BLUE, label="graded")
    axes.bar(names, shown - graded, 0.6, bottom=graded, color="#c9ced8", label="withheld")
    axes.set(xlabel="Times that the query was asked", xlim=(-0.7, len(bands) - 0.3))
    axes.set_ylim(0, shown.max() * 1.04)
    axes.yaxis.set_major_formatter("{x:.0%}")
    axes.xaxis.grid(False)
    legend(axes)


@chart
def differences(axes: Axes, rows: list[Row]) -> None:
    axes.axvline(0, color=INK, linewidth=1)
    names = [row["labels"] + ", deciding" * bool(row["verdict"]) for row in rows]
    intervals(axes, rows, "difference", names, [bool(row["verdict"]) for row in rows])
    axes.set_xlabel("Run minus baseline")
    axes.xaxis.set_major_locator(MaxNLocator(4))


@chart
def changes(axes: Axes, rows: list[Row]) -> None:
    axes.axvline(0, color=INK, linewidth=1)
    names = [row["metric"].replace("_", " ") for row in rows]
    intervals(axes, rows, "change", names, [row["verdict"] in ("better", "worse") for row in rows])
    axes.xaxis.set_major_formatter("{x:+.0%}")
