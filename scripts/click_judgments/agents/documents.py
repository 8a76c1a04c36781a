"""Gathers the titles and text of the documents that the retrieval rows credit."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from click_judgments.agents.exchange import Chunk, Json

# In characters. It keeps a row under the longest line that a build reads.
LONGEST_TEXT = 1_000_000


@dataclass
class Document:
    title: str | None = None
    url: str | None = None
    # The distinct texts of its chunks, in the order in which they were first seen.
    texts: dict[str, None] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return "\n\n".join(self.texts)


class Documents(dict[str, Document]):
    def add(self, chunk: Chunk) -> bool:
        """Returns whether the chunk's title differs from the one that its document has."""
        document = self.setdefault(str(chunk.parent_id or chunk.chunk_id), Document())
        document.title = document.title or chunk.title
        document.url = document.url or chunk.url
        if text := str(chunk.text or "").strip():
            document.texts[text] = None
        return bool(chunk.title) and chunk.title != document.title

    def rows(self) -> Iterator[Json]:
        """No row has a `parent_id`, which in the documents input would make it a variant."""
        for doc_id, document in self.items():
            text = document.text[:LONGEST_TEXT] or None
            yield {"doc_id": doc_id, "title": document.title, "text": text, "url": document.url}
