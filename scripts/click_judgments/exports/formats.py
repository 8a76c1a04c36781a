"""Chooses the labels, hands them to a format, and writes the files."""

from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from click_judgments import warehouse
from click_judgments.errors import UserError
from click_judgments.exports import judgment_file, search_tools, training, trec, triplets
from click_judgments.exports.text import refuse_overwriting
from click_judgments.files import replace_files
from click_judgments.labels import privacy
from click_judgments.labels.label_sets import (
    LabelSet,
    read_combined,
    read_pairs,
    read_version,
    with_aliases,
)
from click_judgments.rendering.sql_models import parse_settings
from click_judgments.warehouse import Row

OPTION_FORMATS = {"index": "rank-eval", "request": "rank-eval", "features": "ranklib"}
OPTION_FORMATS |= {"documents": "triplets"}
PLACEHOLDER_INDEX = "your-index"


@dataclass(frozen=True)
class Request:
    format: str
    output: Path
    context: str | None = None
    split: str | None = None
    index: str | None = None
    request: Path | None = None
    features: str | None = None
    combined: bool = False
    documents: str | None = None

    @property
    def is_of_pairs(self) -> bool:
        return self.format in ("pairs", "triplets")

    @property
    def is_csv(self) -> bool:
        return self.output.suffix.lower() == ".csv"


def export(
    wanted: Request, source: str | None, version: int | None, judgments: Path | None
) -> Iterator[str]:
    """Yields what to tell the user. Nothing is written until all of it is known to be sound."""
    refuse_misuse(wanted, judgments)
    if judgments:
        labels = judgment_file.read(judgments, source, version)
        if wanted.combined and not labels.provenance.get("combined"):
            raise UserError(f"{judgments} was not exported with --combined.")
    elif wanted.combined:
        if version is not None:
            raise UserError("--combined goes with the current version only.")
        labels = read_combined(source)
    else:
        labels = (read_pairs if wanted.is_of_pairs else read_version)(source, version)
        # The one exception: an agent's questions, asked for as training data.
        if not (wanted.is_of_pairs and labels.source == "citations"):
            common = privacy.common_texts()
            grades, pairs = (
                privacy.screened(rows, common) for rows in (labels.grades, labels.pairs)
            )
            labels = replace(labels, grades=grades, pairs=pairs)
    if replaced := sum(
        absence == "replaced" for *_, absence in labels.provenance.get("absent", [])
    ):
        yield f"Left out {replaced:,} grades of results that were replaced, as by new ids."
    # Triplets are split by their text, in `for_triplets`.
    labels = narrowed(
        labels, replace(wanted, split=None) if wanted.format == "triplets" else wanted
    )
    if labels.provenance.get("combined"):
        yield describe_origins(labels)
        if wanted.is_of_pairs:
            labels = replace(labels, pairs=training.pairs_from_gains(labels))
    grades, noun, files = labels.grades, "grades", {}
    if wanted.is_of_pairs:
        grades, noun = [row for row in labels.pairs if training.has_query(row)], "pairs"
        if missing := len(labels.pairs) - len(grades):
            yield f"Left out {missing:,} pairs whose query was erased, or too rare to be kept."
        if labels.source == "citations" and not wanted.combined:
            yield "This is training data, with questions that one person asked. Do not commit it."
    if not (grades or (wanted.format == "jsonl" and labels.pairs)):
        hint = " Try --format pairs." if labels.pairs and noun == "grades" else ""
        raise UserError(f"There are no {noun} to write: {labels.title} has none that fit.{hint}")
    if wanted.format in ("quepid", "opensearch", "rank-eval"):
        grades = search_tools.searchable(grades)
        if missing := len(labels.grades) - len(grades):
            yield f"Left out {missing:,} grades whose query is hashed, erased or rare."

    match wanted.format:
        case "jsonl":
            text = judgment_file.write(labels if judgments else with_aliases(labels))
        case "trec":
            text = trec.qrels(grades)
            files[wanted.output.with_name(f"{wanted.output.stem}.topics.tsv")] = trec.topics(grades)
        case "quepid":
            grades, text = yield from for_quepid(grades, wanted.output)
        case "opensearch":
            files = yield from for_workbench(grades, labels.title, wanted.output)
            text = files[wanted.output]
        case "rank-eval":
            text = yield from for_rank_eval(grades, wanted.index, wanted.request)
        case "ranklib":
            if wanted.features:
                grades = training.with_features(labels, wanted.features)
                if missing := len(labels.grades) - len(grades):
                    yield f"Left out {missing:,} grades that have no features."
            text = training.ranklib(grades)
        case "triplets":
            grades, noun = (yield from for_triplets(grades, wanted)), "triplets"
            text = triplets.lines(grades, wanted.is_csv)
        case _:
            text = training.pairs(grades, wanted.is_csv)

    files = {wanted.output: text} | files
    replace_files(files)
    if wanted.format == "jsonl" and labels.pairs:
        noun += f" and {len(labels.pairs):,} held-out pairs"
    yield f"Wrote {len(grades):,} {noun} of {labels.title} to {' and '.join(map(str, files))}."


def for_quepid(grades: list[Row], output: Path) -> Generator[str, None, tuple[list[Row], str]]:
    if output.suffix.lower() == ".json":
        return grades, search_tools.quepid_rre(grades)
    kept = list(filter(search_tools.fits_quepid_csv, grades))
    advice = "To keep them, end --output in .json and import that file as RRE."
    if not kept:
        raise UserError(f"Quepid would refuse every one of these grades in a CSV. {advice}")
    if missing := len(grades) - len(kept):
        yield (
            f"Left out {missing:,} grades whose commas, quotes or line breaks would make Quepid "
            f"refuse the whole CSV. {advice}"
        )
    return kept, search_tools.quepid(kept)


def for_workbench(
    grades: list[Row], title: str, output: Path
) -> Generator[str, None, dict[Path, str]]:
    first, *others = search_tools.workbench_lists(grades, title)
    files = {output: first}
    files |= {output.with_stem(f"{output.stem}.{n}"): text for n, text in enumerate(others, 2)}
    if others:
        yield f"This is too much for one Workbench list, so there are {len(files)}. Import each."
    query_set, refused = search_tools.workbench_query_set(grades)
    if refused:
        yield (
            f"The query set lacks {refused:,} queries that the Workbench refuses: those with "
            '", \\, < or >, or over 2,000 characters.'
        )
    return files | {output.with_name(f"{output.stem}.queries.jsonl"): query_set}


def for_rank_eval(
    grades: list[Row], index: str | None, template: Path | None
) -> Generator[str, None, str]:
    request = search_tools.parse_request(template.read_bytes()) if template else {}
    if dropped := [name for name in request if name in search_tools.NOT_FOR_RANK_EVAL]:
        yield f"Left {', '.join(dropped)} out of the request, which _rank_eval would refuse."
    if not index:
        yield f'No rating will match until "{PLACEHOLDER_INDEX}" is replaced: pass --index.'
    elif "*" in index or "," in index:
        raise UserError(f"--index must name one index, not {index}: no rating would match.")
    else:
        yield f"If {index} is an alias, every query scores 0. Then give the index behind it."
    return search_tools.rank_eval(grades, index or PLACEHOLDER_INDEX, request)


def for_triplets(pairs: list[Row], wanted: Request) -> Generator[str, None, list[Row]]:
    found = triplets.with_text(pairs, parse_settings("{}", [], documents=wanted.documents))
    if missing := len(pairs) - len(found):
        yield f"Left out {missing:,} pairs that lack text, or repeat or oppose another."
    kept = [row for row in found if wanted.split in (None, row["split"])]
    if not kept:
        raise UserError("No pair that fits has the text of both its documents.")
    return kept


def describe_origins(labels: LabelSet) -> str:
    names = {"human": "human", "model": "model-labelled"}
    counts = Counter(names.get(r["origin"], f"from {r['origin']}") for r in labels.grades)
    return f"Grades: {', '.join(f'{count:,} {name}' for name, count in counts.most_common())}."


def refuse_misuse(wanted: Request, judgments: Path | None) -> None:
    for option, name in OPTION_FORMATS.items():
        if getattr(wanted, option) and wanted.format != name:
            raise UserError(f"--{option} goes with --format {name}.")
    if judgments and wanted.is_of_pairs:
        raise UserError("A jsonl export does not hold all pairs. Export them from the warehouse.")
    given = (judgments, wanted.request, wanted.features, wanted.documents)
    refuse_overwriting(wanted.output, warehouse.database_path(), *given)


def narrowed(labels: LabelSet, wanted: Request) -> LabelSet:
    if wanted.context is None and wanted.split is None:
        return labels
    held_out = training.held_out_queries(labels) if wanted.split else set()
    grades, pairs = (
        [
            row
            for row in records
            if wanted.context in (None, row["context"])
            and wanted.split in (None, "test" if row["query_id"] in held_out else "train")
        ]
        for records in (labels.grades, labels.pairs)
    )
    only = {"only": {"context": wanted.context, "split": wanted.split}}
    return replace(labels, provenance=labels.provenance | only, grades=grades, pairs=pairs)
