"""Chooses the labels, hands them to a format, and writes the files."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from click_judgments.errors import UserError
from click_judgments.exports import (
    features,
    judgment_file,
    search_tools,
    shown_pairs,
    training,
    trec,
    triplets,
)
from click_judgments.exports.request import Request
from click_judgments.exports.text import grouped, json_lines, refuse_overwriting, table
from click_judgments.files import replace_files
from click_judgments.labels import privacy
from click_judgments.labels.label_sets import (
    PAIR_COLUMNS,
    LabelSet,
    read_combined,
    read_pairs,
    read_version,
    with_aliases,
)
from click_judgments.rendering.sql_models import parse_settings
from click_judgments.terminal.display import say
from click_judgments.warehouse import Row, stored

OPTION_FORMATS = {
    "index": "rank-eval",
    "request": "rank-eval",
    "documents": "triplets",
    "features": "ranklib or training",
}
PLACEHOLDER_INDEX = "your-index"


def left_out(count: int, what: str) -> None:
    if count:
        say(f"Left out {count:,} {what}")


def chosen_labels(wanted: Request) -> LabelSet:
    if wanted.judgments:
        labels = judgment_file.read(wanted.judgments, wanted.source, wanted.version)
        if wanted.combined and not labels.provenance.get("combined"):
            raise UserError(f"{wanted.judgments} was not exported with --combined.")
        return labels
    if wanted.combined:
        if wanted.version is not None:
            raise UserError("--combined goes with the current version only.")
        return read_combined(wanted.source)
    labels = (read_pairs if wanted.is_of_pairs else read_version)(wanted.source, wanted.version)
    # The one exception to screening: an agent's questions, asked for as training data.
    if wanted.is_of_pairs and labels.source == "citations":
        return labels
    common = privacy.common_texts()
    grades, pairs = (privacy.screened(rows, common) for rows in (labels.grades, labels.pairs))
    return replace(labels, grades=grades, pairs=pairs)


def export(wanted: Request) -> None:
    """Nothing is written until all of it is known to be sound."""
    refuse_misuse(wanted)
    if wanted.needs_counts and shown_pairs.export(wanted):
        return
    labels, output = chosen_labels(wanted), wanted.output
    as_csv = output.suffix.lower() == ".csv"
    absences = [absence for *_, absence in labels.provenance.get("absent", [])]
    left_out(absences.count("replaced"), "grades of results that were replaced, as by new ids.")
    # Triplets are split by their text, in `for_triplets`.
    labels = narrowed(
        labels, replace(wanted, split=None) if wanted.format == "triplets" else wanted
    )
    if labels.provenance.get("combined"):
        names = {"human": "human", "model": "model-labelled"}
        counts = Counter(names.get(r["origin"], f"from {r['origin']}") for r in labels.grades)
        say(f"Grades: {', '.join(f'{count:,} {name}' for name, count in counts.most_common())}.")
        if wanted.is_of_pairs:
            labels = replace(labels, pairs=training.pairs_from_gains(labels))
    grades, noun, files = labels.grades, "grades", {}
    if wanted.is_of_pairs:
        grades, noun = [row for row in labels.pairs if training.has_query(row)], "pairs"
        left_out(
            len(labels.pairs) - len(grades), "pairs whose query was erased, or too rare to be kept."
        )
        if labels.source == "citations" and not wanted.combined:
            say("This is training data, with questions that one person asked. Do not commit it.")
    if not (grades or (wanted.format == "jsonl" and labels.pairs)):
        hint = " Try --format pairs." if labels.pairs and noun == "grades" else ""
        raise UserError(f"There are no {noun} to write: {labels.title} has none that fit.{hint}")
    if wanted.format in ("quepid", "opensearch", "rank-eval", "querqy"):
        grades = search_tools.searchable(grades)
        left_out(len(labels.grades) - len(grades), "grades whose query is hashed, erased or rare.")

    match wanted.format:
        case "jsonl":
            text = judgment_file.write(labels if wanted.judgments else with_aliases(labels))
        case "trec":
            text = trec.qrels(grades)
            files[output.with_name(f"{output.stem}.topics.tsv")] = trec.topics(grades)
        case "quepid":
            grades, text = for_quepid(grades, output)
        case "opensearch":
            files = for_workbench(grades, labels.title, output)
            text = files[output]
        case "rank-eval":
            text = for_rank_eval(grades, wanted.index, wanted.request)
        case "ranklib":
            pairs = pa.Table.from_pylist(grades)
            return features.write(pairs, labels.matching_settings, labels.title, wanted)
        case "triplets":
            grades, noun = for_triplets(grades, wanted), "triplets"
            text = table(triplets.COLUMNS, grades, as_csv)
        case "querqy":
            # Only for the queries of `grades`, which have been screened and narrowed.
            chosen = "where source = ? and query_id in ? order by all"
            moves = stored(
                "judgments__misplaced_results",
                chosen,
                labels.source,
                [*grouped(grades, "query_id")],
            )
            grades, noun = list(filter(search_tools.fits_querqy, moves)), "rules"
            left_out(len(moves) - len(grades), "rules with Querqy syntax in their text.")
            text = "".join(search_tools.querqy_rule(row, wanted.id_query) for row in grades)
        case _:
            text = table(PAIR_COLUMNS, grades, as_csv)

    files = {output: text} | files
    replace_files(files)
    if wanted.format == "jsonl" and labels.pairs:
        noun += f" and {len(labels.pairs):,} held-out pairs"
    say(f"Wrote {len(grades):,} {noun} of {labels.title} to {' and '.join(map(str, files))}.")


def for_quepid(grades: list[Row], output: Path) -> tuple[list[Row], str]:
    if output.suffix.lower() == ".json":
        return grades, search_tools.quepid_rre(grades)
    kept = list(filter(search_tools.fits_quepid_csv, grades))
    advice = "To keep them, end --output in .json and import that file as RRE."
    if not kept:
        raise UserError(f"Quepid would refuse every one of these grades in a CSV. {advice}")
    left_out(
        len(grades) - len(kept),
        "grades whose commas, quotes or line breaks would make Quepid "
        f"refuse the whole CSV. {advice}",
    )
    return kept, search_tools.quepid(kept)


def for_workbench(grades: list[Row], title: str, output: Path) -> dict[Path, str]:
    first, *others = search_tools.workbench_lists(grades, title)
    files = {output: first}
    files |= {output.with_stem(f"{output.stem}.{n}"): text for n, text in enumerate(others, 2)}
    if others:
        say(f"This is too much for one Workbench list, so there are {len(files)}. Import each.")
    queries = grouped(grades, "query")
    kept = [{"queryText": text} for text in queries if search_tools.WORKBENCH_QUERY.fullmatch(text)]
    if refused := len(queries) - len(kept):
        say(
            f"The query set lacks {refused:,} queries that the Workbench refuses: those with "
            '", \\, < or >, or over 2,000 characters.'
        )
    return files | {output.with_name(f"{output.stem}.queries.jsonl"): json_lines(kept)}


def for_rank_eval(grades: list[Row], index: str | None, template: Path | None) -> str:
    request = (
        search_tools.parse_request(template.read_bytes())
        if template
        else search_tools.DEFAULT_REQUEST
    )
    if dropped := [name for name in request if name in search_tools.NOT_FOR_RANK_EVAL]:
        say(f"Left {', '.join(dropped)} out of the request, which _rank_eval would refuse.")
    for name in dropped:
        del request[name]
    if not index:
        say(f'No rating will match until "{PLACEHOLDER_INDEX}" is replaced: pass --index.')
    elif "*" in index or "," in index:
        raise UserError(f"--index must name one index, not {index}: no rating would match.")
    else:
        say(f"If {index} is an alias, every query scores 0. Then give the index behind it.")
    return search_tools.rank_eval(grades, index or PLACEHOLDER_INDEX, request)


def for_triplets(pairs: list[Row], wanted: Request) -> list[Row]:
    found = triplets.with_text(pairs, parse_settings("{}", [], documents=wanted.documents))
    left_out(len(pairs) - len(found), "pairs that lack text, or repeat or oppose another.")
    kept = [row for row in found if wanted.split in (None, row["split"])]
    if not kept:
        raise UserError("No pair that fits has the text of both its documents.")
    return kept


def refuse_misuse(wanted: Request) -> None:
    if wanted.format == "querqy" and (
        wanted.version is not None or wanted.judgments or wanted.combined
    ):
        raise UserError("--format querqy takes no --version, --judgments or --combined.")
    if '"{{id}}"' not in wanted.id_query:
        raise UserError('--id-query needs "{{id}}", in quotes.')
    for option, name in OPTION_FORMATS.items():
        if getattr(wanted, option) and wanted.format not in name:
            raise UserError(f"--{option} goes with --format {name}.")
    if wanted.format == "training" and not wanted.needs_counts:
        raise UserError(
            "--format training needs --features, and takes no --version, --judgments or --combined."
        )
    if wanted.judgments and wanted.is_of_pairs:
        raise UserError("A jsonl export does not hold all pairs. Export them from the warehouse.")
    refuse_overwriting(
        wanted.output, wanted.judgments, wanted.request, wanted.features, wanted.documents
    )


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
