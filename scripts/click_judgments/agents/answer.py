"""Decides, for any provider, which chunks an answer chose among, and which of them it cited."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from click_judgments.agents import numbered, question
from click_judgments.agents.exchange import Chunk, Exchange, Json, SetAsideError, digest

OWN_COLUMNS = (
    "answer_id",
    "query",
    "context",
    "user_id",
    "session_id",
    "answered_at",
    "model",
    "prompt_template",
    "chunking_version",
    "outcome",
    "query_type",
)
NOTES = {
    "cites_nothing": "Answers that cite nothing",
    "cites_all": "Answers that cite every chunk",
    "from_zero": "Answers that cite [0]",
    "dangling_citations": "Citations whose number points at no passage, ignored",
    "earlier_chunks": "Uncited chunks of earlier questions, left out",
    "filtered_chunks": "Uncited results that went to the agent's code, left out",
    "other_questions": "Answers whose question is not the user's last message",
    "unnamed_chunks": "Chunks without the field of --doc-id, which keep their usual id",
    "retitled_chunks": "Chunks whose document had another title before (are its ids unique?)",
}


@dataclass
class Answer:
    columns: Json
    chunks: list[Chunk]
    cited: list[Chunk]
    notes: Counter[str] = field(default_factory=Counter)

    def rows(self) -> list[Json]:
        """A chunk that was given twice has one row, at its first place. Both places count."""
        cited = {chunk.key for chunk in self.cited}
        rows: dict[tuple[str | None, str], Json] = {}
        for position, chunk in enumerate(self.chunks, 1):
            row = {
                "chunk_id": chunk.chunk_id,
                "parent_id": chunk.parent_id,
                "position": position,
                "original_position": chunk.original_position,
                "cited": chunk.key in cited,
            }
            rows.setdefault(chunk.key, dict.fromkeys(OWN_COLUMNS) | self.columns | row)
        return list(rows.values())

    def credit(self, parents: bool, doc_id: str | None) -> None:
        """Gives each chunk the parent that the options ask for."""

        def name_of(chunk: Chunk) -> str:
            name = ({"title": chunk.title, "url": chunk.url} | chunk.fields).get(doc_id or "")
            # The SDKs turn a whole number in metadata into a float.
            text = "" if name is None else str(name)
            return text.removesuffix(".0") if isinstance(name, float) else text

        if doc_id:
            self.notes["unnamed_chunks"] += sum(not name_of(chunk) for chunk in self.chunks)
        self.chunks, self.cited = (
            [replace(c, parent_id=name_of(c) or (c.parent_id if parents else None)) for c in chunks]
            for chunks in (self.chunks, self.cited)
        )


def answer_of(record: Json, exchange: Exchange, defaults: Json) -> Answer:
    asked = question.find(exchange)
    if exchange.lacks_earlier_turns and not any(turn.role == "user" for turn in exchange.turns):
        raise SetAsideError("continued")
    passages = record.get("passages", exchange.passages)
    is_numbered = passages is not None
    answer = by_number(passages, exchange) if is_numbered else by_citation(exchange, asked)
    if not answer.chunks:
        raise SetAsideError("no_candidates")

    found = exchange.columns | {"query": asked.text}
    if is_numbered and all(chunk.text and chunk.text in asked.text for chunk in answer.chunks):
        del found["query"]  # The message is the whole prompt, passages and all.
    is_bare_response = not is_numbered and "response" not in record
    own = {} if is_bare_response else {name: record.get(name) for name in OWN_COLUMNS}
    answer.columns = {
        name: value
        for layer in (found, defaults, own)
        for name, value in layer.items()
        if value not in (None, "")
    }
    if "query" not in answer.columns:
        raise SetAsideError("no_query")
    if "answer_id" not in answer.columns:
        answer.columns["answer_id"] = digest(record)
    answer.notes["other_questions"] += not (asked.is_last_message or own.get("query"))
    return answer


def by_number(passages: Any, exchange: Exchange) -> Answer:
    """The model wrote these citations itself, so one that points at nothing is its mistake."""
    chunks = numbered.by_number(passages)
    spans = list(numbered.citations(exchange.turns[-1].text, chunks))
    known = [span for span in spans if chunks.keys() >= set(span)]
    cited = [chunk for first, last in known for n, chunk in chunks.items() if first <= n <= last]
    notes = Counter(dangling_citations=len(spans) - len(known))
    is_assumed = not any("number" in given for given in passages if isinstance(given, dict))
    # A prompt that counts from 0 has no number as high as its count of passages.
    if is_assumed and (0, 0) in spans and max(spans)[1] < len(chunks):
        notes["from_zero"] = 1
    return Answer({}, list(chunks.values()), cited, notes)


def by_citation(exchange: Exchange, asked: question.Question) -> Answer:
    """The provider checked these citations, so one that points at nothing is a gap in the log."""
    before, since = exchange.turns[: asked.start], exchange.turns[asked.start :]
    citations = [citation for turn in since for citation in turn.citations]
    if [] in citations or any(turn.lacks_results for turn in since):
        raise SetAsideError("candidates_not_logged")
    cited = [chunk for citation in citations for chunk in citation]

    given = [*exchange.chunks, *(chunk for turn in since for chunk in turn.chunks)]
    if asked.is_first or not given:
        # Attached documents serve the whole conversation, unless each question brings its own.
        given = [c for turn in before if turn.role == "user" for c in turn.chunks] + given
    shown = [chunk for chunk in given if not chunk.went_to_code]
    if given and not shown:
        raise SetAsideError("filtered_by_code")

    # The rest lost to nothing, so it is no evidence unless it was cited.
    filtered = {chunk.key: chunk for chunk in given if chunk.went_to_code}
    earlier = {chunk.key: chunk for turn in before for chunk in turn.chunks}
    shown_keys, cited_keys = {chunk.key for chunk in shown}, {chunk.key for chunk in cited}
    also_cited = [c for key, c in (earlier | filtered).items() if key in cited_keys - shown_keys]
    notes = Counter(
        earlier_chunks=len(earlier.keys() - shown_keys - cited_keys),
        filtered_chunks=len(filtered.keys() - shown_keys - cited_keys),
    )
    return Answer({}, shown + also_cited if shown else [], cited, notes)
