"""Fills the templates. Whatever a table holds is escaped on its way in."""

import base64
import hashlib
import re
from importlib.resources import files
from typing import Any
from urllib.parse import urlencode

import duckdb
import jinja2
from markupsafe import Markup

from click_judgments.labels import explanation
from click_judgments.report import charts, wording
from click_judgments.report.explorer import LONGEST_TEXT, Explorer, read_explorer
from click_judgments.report.facts import first, read_facts, where
from click_judgments.report.standing import pair_verdict
from click_judgments.report.verdict import next_steps, verdicts
from click_judgments.terminal.display import cell
from click_judgments.warehouse import Row, last_build, required_build

MOST_BYTES = 9_800_000
SLACK_BYTES = 200
# Those between the verdict and the queries. Each has a template of its name.
SECTIONS = (
    "fixes",
    "position",
    "agreement",
    "coverage",
    "weights",
    "citations",
    "rankers",
    "experiments",
)
# One module, in this order.
SCRIPTS = ("data.js", "evidence.js", "explorer.js")


def figure(value: Any, form: str = ".2f") -> str:
    return "–" if value is None else format(value, form)


def with_code(text: str) -> Markup:
    """Our messages mark a command with backticks. The page's reader may lack the docs they cite."""
    text = re.sub(r" \(docs/\S+\.md\)", "", text)
    return Markup().join(
        Markup("<code>{}</code>").format(part) if place % 2 else part
        for place, part in enumerate(text.split("`"))
    )


def counted(value: int, one: str, many: str) -> str:
    return f"{value:,} {one if value == 1 else many}"


def query_link(row: Row) -> str:
    """The address that explorer.js opens a query by, at the row's document if it has one."""
    names = ("query", "source", "context", "doc_id")
    return "#" + urlencode({name: row[name][:LONGEST_TEXT] for name in names if name in row})


def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "figure": figure,
        "number": lambda value: figure(value, ",.0f"),
        "percent": lambda value: figure(value, ".0%"),
        "share": lambda value: figure(value, ".1%"),
        "metric": lambda value: figure(value, ".3f"),
        "words": lambda name: (name or "–").replace("_", " "),
        "text": lambda value: cell(value)[:LONGEST_TEXT],
        "isolated": lambda value: Markup("<bdi>{}</bdi>").format(cell(value)[:LONGEST_TEXT]),
        "with_code": with_code,
        "moment": "{:%Y-%m-%d %H:%M} UTC".format,
        "queries": lambda value: counted(value, "query", "queries"),
        "results": lambda value: counted(value, "result", "results"),
        "query_link": query_link,
        "pair_verdict": pair_verdict,
        "formula": explanation.formula,
        "where": where,
        "one": first,
    }
    environment.globals |= {"charts": charts, "wording": wording}
    environment.globals |= vars(environment.get_template("parts.html").module)
    return environment


def asset(name: str) -> Markup:
    return Markup((files(__package__) / "templates" / name).read_text("utf-8"))


def render(db: duckdb.DuckDBPyConnection, most_bytes: int = MOST_BYTES) -> str:
    build = required_build(db)
    recorded = last_build(db)
    facts = read_facts(db)
    found = verdicts(facts, build["build_id"])
    # An unfinished or partial run leaves some tables from itself and some from the run before.
    is_finished = first(facts["run_log"], build_id=build["build_id"])["finished_at"] is not None
    script = Markup("\n").join(map(asset, SCRIPTS))
    has_content = {
        "fixes": facts["worst_served"] + facts["found_nothing"] + facts["misplaced"],
        "weights": facts["weight_audit"],
        "experiments": facts["experiments"],
        "citations": [v for v in found if v.run and v.source == "citations"],
    }
    menu = [name for name in SECTIONS if has_content.get(name, True)]
    values = facts | {
        "build": build,
        "settings": build["settings"],
        "is_finished": is_finished,
        "raters": "simulated raters" if build["is_demo"] else "people",
        "verdicts": found,
        "sources": [verdict for verdict in found if verdict.run],
        "steps": next_steps(facts, found),
        "menu": menu,
        "scripts": {
            row["source"]: {
                reason: list(explanation.script(row["source"], reason, row | recorded))
                for reason in ("", *explanation.WITHHELD)
            }
            for row in facts["decisions"]
        },
        "style": asset("style.css"),
        "script": script,
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    }
    environment = templates()
    sections = Markup(
        "".join(environment.get_template(f"{n}.html").render(values) for n in menu if is_finished)
    )

    def page(explorer: Explorer) -> str:
        return environment.get_template("page.html").render(
            values, sections=sections, explorer=explorer
        )

    # With every note on what is left out, and no query.
    bare = page(Explorer(Markup(), queries=4, named=3, listed=2, detailed=1))
    room = most_bytes - len(bare.encode()) - SLACK_BYTES
    return page(read_explorer(db, room)) if is_finished else bare
