"""Copies every input that is text into scratch Parquet, so that no SQL has to parse a file.

The pre-hook, `hand_over_text_files`, says which files to read. The files of one input that share a
layout become one Parquet file, which holds

    field_1, field_2, ...   the cells as text; for JSON, one cell with the whole record
    row_fault               why a line is no row
    row_origin              the file's name, and the line's text unless the cells can give it

and, as metadata, the Layout and what else `read_input` needs of a part. The model's own table only
lists those files, with the `problem` of an input that cannot be read, so nothing from inside a log
enters the warehouse.

A host project cannot import our package, so this file stands alone on PyArrow and DuckDB.
"""

import atexit
import codecs
import csv
import html
import io
import json
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import accumulate, takewhile
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

# A line's fault, its text, and its cells.
Row = tuple[str | None, str, list[Any]]

BLOCK = 2**21
MAX_LINE = 2**24
MAX_DOCUMENT = 2**26
MAX_KEYS = 10_000
MAX_NESTING = 64
MAX_LINES_IN_ROW = 1000

# Stands for bytes that do not decode. Unlike U+FFFD, which real queries hold, it is never in text.
BAD_BYTE = "\ufdd0"
codecs.register_error("judgments", lambda error: (BAD_BYTE, error.end))  # type: ignore[attr-defined]

MARGIN = " \t\n\ufeff"
# A line of nothing but these is an empty row.
FILLER = MARGIN + ',;|"\0\x1a'
EMPTY_ROW = rf"\n(?=[{FILLER}])[{FILLER}]*?(?:\n|\Z)"

# The choices of judgments__quoting, as options of Python's reader.
QUOTING: Any = {
    "double": {},
    "backslash": {"escapechar": "\\"},
    "none": {"quoting": csv.QUOTE_NONE},
}

# Quepid's detailed export doubles quotes even in a cell that it does not quote, as group 1 is.
QUEPID_CELL = r'(?<![^,\n])(?:"(?:[^"]|"")*"(?![^,\n])|([^,\n]*""[^,\n]*))'

# Names that tell a header from a title or a row, as `name_key` spells them.
COLUMN_NAMES = (
    "requestid query queryhash querytext docid position shown sessionid eventtype grade rating "
    "answerid chunkid cited runid score rank sameas propensity parentid title text url context "
    "queryid userquery actionname timestamp"
)

# A whole object, or the start of one that is too long to look at.
JSON_LINE = r'\{\s*".*\}\s*,?$|\{.{19999}'
JSON_ROW = (
    "case when not (prefix(field_1, '{') and json_valid(field_1)) "
    f"or contains(field_1, '{BAD_BYTE}') then 'malformed_line' "
    "when is_deep then 'nested_too_deep' end as row_fault, row_origin, field_1"
)

# The TREC family, by input: what most lines look like, and our names for the cells.
TOPIC = r"(\S+\s+[Qq]?[0-9.]+|[^\s,;|]*[0-9]\s+[^\s,;|]+)"
# `3 qid:1 1:0.5 # doc_id query`. LETOR ends in `#docid = d inc = 1` instead.
RANKLIB_ROW = r"(\S+)\s+qid:([^\s#]+)[^#]*(?:#\s*(?:docid = (\S+).*|(\S+)\s*(.*)))?"
TOPIC_NUMBER = r"(?i)(?:<num>\s*(?:Number:)?|number\s*=\s*[\"'])\s*([^\s<\"']+)"
BEIR_HEADER = "query-id\tcorpus-id\tscore"
# ranx and pytrec_eval save `{"topic": {"doc_id": 2}}`. Unlike a record, it has no text values.
NESTED_JSON = r'(?s)\W*?\{\s*"[^"]*"\s*:\s*\{(?!.*"\s*:\s*")'
NESTED_COLUMNS = {"human_grades": "subtopic doc_id grade", "runs": "unused doc_id score"}
HEADERLESS = {
    "human_grades": [
        ("ranklib", r"(#|[-+]?[0-9.]+\s)\s*qid:\S.*", "doc_id grade"),
        ("qrels", TOPIC + r"(\s+\S+){2}", "subtopic doc_id grade"),
    ],
    "runs": [
        ("trec_run", TOPIC + r"(\s+\S+){4,}", "unused doc_id rank score run_id"),
        ("ms_marco_run", r"\S+\t\S+\t[0-9]+", "doc_id rank"),
    ],
}


class Unreadable(Exception):
    """Why an input cannot be read. Its staging model stops the build with this."""


class Layout(NamedTuple):
    format: str
    names: tuple[str, ...] = ()
    separator: str = " "
    # Columns that this model names, and that the user's column map therefore does not rename.
    ours: tuple[str, ...] = ()
    # Whether JSON records hold a list of results. Such files are unnested, and others not.
    has_shown: bool = False


def model(dbt: Any, session: Any) -> Any:
    dbt.ref("judgments__builds")
    csv.field_size_limit(MAX_LINE)
    request = json.loads(
        session.execute("select getvariable('judgments_text_files')").fetchall()[0][0]
    )
    # A database in memory has no scratch folder.
    if not (stem := request["stem"]):
        folder = tempfile.mkdtemp()
        atexit.register(shutil.rmtree, folder)
        stem = f"{folder}/text"
    for job in request["jobs"]:
        try:
            job["copies"] = json.dumps(copy_input(session, job, stem))
        except Unreadable as error:
            job["problem"] = str(error)
    schema = pa.schema(dict.fromkeys(["input", "copies", "problem"], pa.string()))
    return session.from_arrow(pa.Table.from_pylist(request["jobs"], schema))


def copy_input(session: Any, job: dict[str, Any], stem: str) -> list[str]:
    if job["quoting"] not in list(QUOTING):
        raise Unreadable("judgments__quoting must be double, backslash or none.")
    groups: dict[Layout, list[TextFile]] = {}
    for path in sorted(set(job["files"])):
        file = TextFile(session, job, path)
        if file.head:
            groups.setdefault(file.find_layout(), []).append(file)
    copies = []
    Path(stem).parent.mkdir(exist_ok=True)
    for number, (layout, files) in enumerate(groups.items()):
        copies.append(f"{stem}.{job['input']}.{number}.parquet")
        with pyarrow.parquet.ParquetWriter(
            copies[-1], schema_of(layout), compression="none", write_statistics=False
        ) as writer:
            for file in files:
                for table in file.tables(layout):
                    writer.write_table(table)
            keys = sorted(set().union(*(file.keys for file in files)))[:MAX_KEYS]
            cells = writer.schema.names[2:]
            fields = [
                {"name": name, "sql": cells[n], "type": "cell"}
                for n, name in enumerate(layout.names)
            ]
            about = dict(
                layout._asdict(), label=files[0].path, json_keys=keys, cells=cells, fields=fields
            )
            writer.add_key_value_metadata({"layout": json.dumps(about)})
    return copies


def schema_of(layout: Layout) -> Any:
    cells = [f"field_{n + 1}" for n in range(len(layout.names) or 1)]
    return pa.schema(dict.fromkeys(["row_fault", "row_origin", *cells], pa.string()))


def name_key(name: str) -> str:
    return re.sub(r"[\s_\-\ufeff\u200b]|^#", "", name).lower()


def cells_of(line: str, separator: str) -> tuple[str, ...]:
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return tuple(cell.strip() for cell in cells)


def lines_of(block: str) -> list[str]:
    return [line.strip(MARGIN) for line in block.split("\n") if line.strip(FILLER)]


class TextFile:
    """One file, read a block of whole lines at a time."""

    def __init__(self, session: Any, job: dict[str, Any], path: str) -> None:
        self.session, self.job, self.path = session, job, path
        self.origin = f"{path}: "
        self.keys: set[str] = set()
        # A map of the wrong shape is refused later, by the staging model.
        self.mapped = job["column_map"] if isinstance(job["column_map"], dict) else {}
        theirs = [name_key(str(name).split(".")[0]) for name in self.mapped.values()]
        self.known = {*COLUMN_NAMES.split(), *theirs}
        start = next(self.blocks(), "")[:100_000]
        self.head = [line[:20_000] for line in lines_of(start)[:40]]
        self.has_grade_lists = re.search(
            '"(judgmentRatings|query_doc_pairs|relevant_documents)"', start
        )
        self.nested_columns = re.match(NESTED_JSON, start) and NESTED_COLUMNS.get(job["input"])
        # UTF-16 passes for UTF-8 with a NUL after every letter.
        if re.search(r"(\w\0){4}", start[:200]):
            raise self.wrong_encoding()

    def stop(self, problem: str) -> Unreadable:
        return Unreadable(f"{self.path} {problem}")

    def example(self, setting: str, value: str) -> str:
        # dbt would take doubled braces for Jinja.
        return f"judgments__{setting}: " + "{" + f"{self.job['input']}: {value}" + "}"

    def wrong_encoding(self) -> Unreadable:
        return self.stop(
            f"is not {self.job['encoding']} text. Save it as UTF-8, or name its encoding: "
            f"{self.example('encoding', 'latin-1')}, or utf-16 for what Windows calls Unicode."
        )

    def blocks(self) -> Iterator[str]:
        source: Any = self.path
        self.undecoded = 0
        if "://" in source:
            source = pa.py_buffer(
                self.session.execute("select content from read_blob(?)", [source]).fetchall()[0][0]
            )
        codec = {".gz": "gzip", ".zst": "zstd"}.get(Path(self.path).suffix.lower())
        try:
            stream = pa.input_stream(source, codec)
            with io.TextIOWrapper(stream, self.job["encoding"], "judgments") as text:
                while block := text.read(BLOCK):
                    rest = text.readline(MAX_DOCUMENT)
                    if len(rest) + len(block) - block.rfind("\n") > MAX_LINE:
                        raise self.stop("has a line that is longer than the limit of 16 MiB.")
                    block += rest
                    self.undecoded += len(re.findall(BAD_BYTE + ".*", block))
                    yield block
        except (OSError, UnicodeError, LookupError) as error:
            raise self.stop(f"is cut short, or cannot be read: {error}") from error

    def find_header(self, lines: list[str]) -> tuple[int, str, str]:
        """The first line and separator that give the most known names, after that count."""
        declared = re.match('(?i)"?sep=(.)', self.head[0])
        found = [
            (len(self.known.intersection(map(name_key, cells))), len(cells) > 1, line, separator)
            for line in lines[bool(declared) :]
            for separator in (declared[1] if declared else ",;\t|")
            if (cells := cells_of(line, separator))
        ]
        known, _, line, separator = max(found, key=lambda f: f[:2], default=(0, 0, "", ","))
        return known, line, separator

    def find_layout(self) -> Layout:
        if self.nested_columns:
            return headerless("nested_json", self.nested_columns)
        head, first = self.head, self.head[0]
        record = next((n for n, line in enumerate(head) if re.match(JSON_LINE, line)), None)
        is_array = re.match(r"\[\s*(\{|\]|$)", first)
        # Below a CSV header, a line of JSON is part of a quoted cell.
        has_records = record is not None and self.find_header(head[:record])[0] < 2
        if is_array or has_records or re.match(r'\{\s*("|$)', first):
            self.is_document = is_array or not has_records
            if self.job["input"] == "human_grades" and self.has_grade_lists:
                return Layout("json", ours=("query", "doc_id", "grade", "rater"))
            shown = json.dumps(self.mapped.get("shown", "shown"), ensure_ascii=False)
            return Layout("json", has_shown=shown in "".join(head))

        if first == BEIR_HEADER and self.job["input"] == "human_grades":
            return headerless("beir_qrels", "doc_id grade")
        rows = [line for line in head if not re.match(r"#(?!\s*qid:)", line)]
        if len(self.known.intersection(map(name_key, re.split(r'[\s,;|"]+', first)))) < 2:
            for name, pattern, names in HEADERLESS.get(self.job["input"], []):
                like = [line for line in rows if re.fullmatch(pattern, line)]
                # Three cells with tabs between are a run only if no header is above them.
                if len(like) * 2 > len(rows) and (name != "ms_marco_run" or rows[0] in like):
                    return headerless(name, names)

        _, self.header, separator = self.find_header(head)
        return Layout("delimited", cells_of(self.header, separator), separator)

    def tables(self, layout: Layout) -> Iterator[Any]:
        readers = {"delimited": self.delimited_tables, "json": self.json_tables}
        rows = 0
        for table in readers.get(layout.format, self.trec_tables)(layout):
            rows += len(table)
            yield table
            # Before a build, `judgments` looks for mistakes in the first block alone.
            if self.job["peek"].get("json_lines" if layout.format == "json" else "lines"):
                return
        if self.undecoded * 2 > rows:
            raise self.wrong_encoding()

    def delimited_tables(self, layout: Layout) -> Iterator[Any]:
        separator = layout.separator
        # A title has too few cells filled to be a row. Anything else above the header is kept.
        above = takewhile(self.header.__ne__, self.head)
        fewest = {"impressions": 4, "retrievals": 5, "runs": 3}.get(self.job["input"], 2)
        titles = {line for line in above if sum(map(bool, cells_of(line, separator))) < fewest}
        self.not_rows = {self.header, *titles}
        self.dialect: Any = {"delimiter": separator, **QUOTING[self.job["quoting"]]}
        # Where the header reads `a, b`, a space may also stand before a cell's opening quote.
        self.dialect["skipinitialspace"] = f"{separator} " in self.header
        self.lines_read = 0
        blocks = self.blocks()
        for block in blocks:
            while block and not self.is_row(block[: block.find("\n") + 1] or block):
                block = block.partition("\n")[2]
                self.lines_read += 1
            if "Case ID" in layout.names:
                block = re.sub(QUEPID_CELL, lambda m: f'"{m[1]}"' if m[1] else m[0], block)
            yield self.plain_table(block, layout) or self.as_table(
                self.strict_rows(block, blocks, len(layout.names)), layout
            )

    def is_row(self, text: str) -> bool:
        return bool(text.strip(FILLER)) and text.strip(MARGIN) not in self.not_rows

    def plain_table(self, block: str, layout: Layout) -> Any:
        """A block with one whole row on every line, as nearly all are, or else None. PyArrow is
        ten times quicker than Python's reader, but would misread broken quotes in silence."""
        if (
            self.dialect["skipinitialspace"]
            or BAD_BYTE in block
            or self.header in block
            or re.search(EMPTY_ROW, block)
        ):
            return None
        quoted = [line for line in block.split("\n") if '"' in line] if '"' in block else []
        schema = schema_of(layout)
        with suppress(csv.Error, pa.ArrowInvalid):
            if sum(1 for _ in csv.reader(quoted, strict=True, **self.dialect)) == len(quoted):
                cells = pyarrow.csv.read_csv(
                    pa.py_buffer(block.encode()),
                    pyarrow.csv.ReadOptions(column_names=schema.names[2:], use_threads=False),
                    pyarrow.csv.ParseOptions(
                        delimiter=layout.separator,
                        quote_char="quoting" not in self.dialect and '"',
                        escape_char=self.dialect.get("escapechar", False),
                    ),
                    pyarrow.csv.ConvertOptions(column_types=schema, check_utf8=False),
                )
                self.lines_read += len(cells)
                marks = [pa.nulls(len(cells)), pa.repeat(self.origin, len(cells))]
                return pa.table(marks + cells.columns, schema=schema)
        return None

    def strict_rows(self, block: str, blocks: Iterator[str], width: int) -> Iterator[Row]:
        """The rows that start in a block. A quoted cell at its end draws in the next block too."""
        lines = io.StringIO(block).readlines()

        def growing() -> Iterator[str]:
            yield from lines
            for later in blocks:
                more = io.StringIO(later).readlines()
                lines.extend(more)
                yield from more

        reader, start = csv.reader(growing(), strict=True, **self.dialect), 0
        while start < len(lines):
            try:
                cells = next(reader)
            except csv.Error as error:
                raise self.stop(
                    f"has broken quotes in the row at line {self.lines_read + start + 1}. If it "
                    f"was written with no quoting, set {self.example('quoting', 'none')}, or "
                    'backslash if it has \\" within quotes.'
                ) from error
            span, start = lines[start : reader.line_num], reader.line_num
            text = "".join(span).rstrip("\n")
            is_too_wide = "".join(cells[width:]).strip()
            if len(span) > MAX_LINES_IN_ROW or (is_too_wide and span[1:]):
                # Two stray quotes may have enclosed whole rows, so each line is counted.
                fault = "broken_quotes" if is_too_wide else "too_many_lines"
                yield from ((fault, line, []) for line in span)
            elif not self.is_row(text):
                continue
            elif is_too_wide or BAD_BYTE in text:
                yield "too_many_cells" if is_too_wide else "malformed_line", text, []
            else:
                yield None, "", cells
        self.lines_read += start

    def as_table(self, rows: Iterable[Row], layout: Layout) -> Any:
        """A row that stops short has nulls for the rest."""
        schema, blanks = schema_of(layout), [None] * len(layout.names)
        padded = [(fault, self.origin + text[:300], *cells, *blanks) for fault, text, cells in rows]
        columns = list(zip(*padded, strict=False))[: len(schema)]
        return pa.table(columns, schema=schema) if padded else schema.empty_table()

    def json_tables(self, layout: Layout) -> Iterator[Any]:
        batches = [self.document_entries()] if self.is_document else map(lines_of, self.blocks())
        for lines in filter(None, batches):
            if layout.ours:
                lines = list(flat_grades(lines, self.path))
            records = {
                "is_deep": list(map(is_nested_too_deep, lines)),
                "row_origin": pa.repeat(self.origin, len(lines)),
                "field_1": [line.strip(", \0\x1e") for line in lines],
            }
            table = self.session.from_arrow(pa.table(records)).project(JSON_ROW).to_arrow_table()
            # Every record is looked at, since a key may first appear on the last line.
            sound = self.session.from_arrow(table).filter("row_fault is null")
            keys = sound.project("unnest(json_keys(field_1))").distinct().fetchall()
            self.keys.update(key for (key,) in keys)
            yield table

    def document_entries(self) -> list[str]:
        """The entries of an array, or indented objects one after another, as jq prints them."""
        text = ""
        for block in self.blocks():
            text += block
            if len(text) > MAX_DOCUMENT:
                raise self.stop("is one JSON document of over 64 MiB. Save it as JSON Lines.")
        text = text.strip(FILLER)
        if text.startswith("{"):
            text = "[" + re.sub(r"\n\}\s*\{", "},{", text) + "]"
        query = "select cast(json_extract(try_cast(? as json), '$[*]') as varchar[])"
        [(entries,)] = self.session.execute(query, [text]).fetchall()
        if entries is None:
            raise self.stop("is neither valid JSON nor JSON Lines, with one object on each line.")
        return list(entries)

    def trec_tables(self, layout: Layout) -> Iterator[Any]:
        """These files name a query by the id of its topic, and judgments__topics has the text."""
        is_ranklib, keeps_id = layout.format == "ranklib", self.job["keeps_id"]
        if not (self.job["topics"] or keeps_id or is_ranklib):
            raise self.stop(
                "is a TREC file, which names queries by id. "
                "Give the file that has their text as judgments__topics."
            )
        topics = read_topics(self.session, self.job)
        # RankLib may list its queries in comments, each with a weight: `# qid:1: tent*1`.
        comment = r"(?m)^\W*?#\s*qid:([^\s:]+):[ \t]*(.*?)(?:\*[0-9.]+)? *$"
        listed = dict(re.findall(comment, "".join(self.blocks()))) if is_ranklib else {}
        width = len(layout.names) - 3

        def row(line: str) -> Row:
            topic, *cells = line.split("\t" if self.nested_columns else None) or [""]
            text = None
            if is_ranklib and (found := re.match(RANKLIB_ROW, line)):
                grade, topic, letor_id, doc_id, text = found.groups()
                cells, text = [letor_id or doc_id, grade], listed.get(topic) or text
            elif is_ranklib:
                cells = []
            elif layout.format == "trec_run" and len(cells) >= width:
                # Beside a score, trec_eval takes anything for a rank, and ignores further cells.
                cells = cells[:width]
                cells[2] = cells[2] if re.fullmatch("[0-9]{1,9}", cells[2]) else ""
            if len(cells) != width or BAD_BYTE in line:
                return "malformed_line", line, []
            unknown = (topic if keeps_id and not is_ranklib else None, None)
            query = (text, None) if text else topics.get(topic_key(topic), unknown)
            return None if query[0] else "unknown_topic", line, [topic, *query, *cells]

        texts = map(nested_lines, self.document_entries()) if self.nested_columns else self.blocks()
        for lines in map(lines_of, texts):
            rows = [row(line) for line in lines if line[0] != "#" and line != BEIR_HEADER]
            yield self.as_table(rows, layout)


def headerless(name: str, columns: str) -> Layout:
    names = ("trec_topic", "query", "context", *columns.split())
    return Layout(name, names, ours=names)


def nested_lines(document: str) -> str:
    """A topic that holds no object gives a malformed line."""
    return "\n".join(
        f"{topic}\t0\t{doc_id}\t{number}"
        for topic, docs in json.loads(document).items()
        for doc_id, number in (docs if isinstance(docs, dict) else {"": ""}).items()
    )


def is_nested_too_deep(line: str) -> bool:
    # Most records are flat, which is quicker to see than their brackets are to count.
    is_flat = "[" not in line and line.rfind("{") < 1
    if is_flat or line.count("[") + line.count("{") <= MAX_NESTING:
        return False
    brackets = re.sub(r'"(?:[^"\\]|\\.)*"?|[^][{}"]+', "", line)
    return max(accumulate((1 if b in "[{" else -1 for b in brackets), initial=0)) > MAX_NESTING


def flat_grades(lines: list[str], path: str) -> Iterator[str]:
    """A record for each grade in Workbench lists, saved responses that hold them, RRE files and
    Quepid books. A query or pair that nobody graded leaves one with no grade."""
    for line in lines:
        try:
            whole, flat = json.loads(line), []
            for entry in whole.pop("queries", []):
                [query] = entry["placeholders"].values()
                gains = entry["relevant_documents"].items()
                ratings = [{"docId": doc_id, "rating": given["gain"]} for doc_id, given in gains]
                whole.setdefault("judgmentRatings", []).append({"query": query, "ratings": ratings})
            lists = (
                [hit["_source"] for hit in whole["hits"]["hits"]] if "hits" in whole else [whole]
            )
            for number, source in enumerate(lists):
                shared = {k: v for k, v in source.items() if isinstance(v, str | int)}
                shared["judgments_list"] = f"{path} {number}"
                for entry in source.get("judgmentRatings") or source.get("query_doc_pairs") or [{}]:
                    for given in entry.get("ratings") or entry.get("judgements") or [{}]:
                        is_void = given.get("unrateable") or given.get("judge_later")
                        grade = {
                            "query": entry.get("query", entry.get("query_text")),
                            "doc_id": given.get("docId", entry.get("doc_id")),
                            "grade": None if is_void else given.get("rating"),
                            "rater": given.get("user_email", source.get("rater")),
                        }
                        flat.append(json.dumps(shared | grade, ensure_ascii=False))
            yield from flat
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            yield line


def topic_key(topic: str) -> str:
    """Topic 051 of a topics file is topic 51 of its qrels."""
    return topic.lstrip("0") if topic.isdigit() else topic


def topic_texts(text: str) -> Iterator[tuple[Any, Any]]:
    """Ids and texts from TREC's tagged forms, from JSON Lines, or from `id<tab>text` lines."""
    if tagged := re.findall(r"(?is)<top(?:ic)?[\s>].*?</top(?:ic)?>", text):
        for topic in tagged:
            number = re.search(TOPIC_NUMBER, topic)
            title = re.search(r"(?i)<(?:title|query)>\s*(?:Topic:)?([^<]*)", topic)
            if number and title:
                yield number[1], html.unescape(title[1].replace("\n", " "))
        return
    for line in lines_of(text):
        if line.startswith("{"):
            with suppress(ValueError, StopIteration):
                topic = json.loads(line)
                key = next(key for key in ("qid", "query_id", "_id", "id") if key in topic)
                yield str(topic[key]), topic.get("query") or topic.get("title") or topic.get("text")
        elif found := re.match(r'"?([^\s:,;"#]+)"? *([\t:,; ])(.*)', line):
            # With tabs between, quotes are the query's own, unless the id has them too.
            is_cell = re.fullmatch('"([^"]|"")*"', found[3]) and (
                found[2] in ",;" or line[0] == '"'
            )
            yield found[1], cells_of(found[3], ",")[0] if is_cell else found[3]


def read_topics(session: Any, job: dict[str, Any]) -> dict[str, tuple[str, str | None]]:
    """Each topic's text and context. Two topics with one text are two queries, as in trec_eval:
    the first is the log's, and each other gets a context of its own."""
    texts: dict[str, str] = {}
    for path in job["topics"]:
        file = TextFile(session, job, path)
        for topic, text in topic_texts("".join(file.blocks())):
            text = str(text or "").strip()
            if text and BAD_BYTE not in text and texts.setdefault(topic_key(topic), text) != text:
                raise file.stop(f"gives more than one text for topic {topic}.")
        if file.undecoded * 2 > len(texts):
            raise file.wrong_encoding()
    if not texts:
        return {}
    listed = pa.table({"id": list(texts), "text": list(texts.values())})
    place = f"row_number() over (partition by {job['normalised_text']} order by length(id), id)"
    found = session.from_arrow(listed).project(f"id, (text, if({place} > 1, 'topic ' || id, null))")
    topics = dict(found.fetchall())
    # MB001 is also topic 1, unless another topic could be meant.
    by_number: dict[str, list[Any]] = {}
    for topic, query in topics.items():
        by_number.setdefault(topic_key(re.sub(r"^[A-Za-z]+(?=\d+$)", "", topic)), []).append(query)
    return {number: alike[0] for number, alike in by_number.items() if not alike[1:]} | topics
