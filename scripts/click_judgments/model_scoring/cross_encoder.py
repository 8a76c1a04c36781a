"""Scores pairs on this machine, with sentence-transformers."""

from collections.abc import Iterator, Sequence

from click_judgments.documents import passage
from click_judgments.errors import UserError
from click_judgments.warehouse import Row

BATCH = 32
HEAD = "ForSequenceClassification"


def scores(pairs: Sequence[Row], model: str) -> Iterator[float | None]:
    try:
        from sentence_transformers import CrossEncoder
    except ImportError as error:
        raise UserError("a cross-encoder needs the extra `cross-encoder` installed.") from error
    try:
        encoder = CrossEncoder(model)
    except (OSError, ValueError) as error:
        raise UserError(f"{model} could not be loaded: {str(error).splitlines()[0]}") from error
    # The library gives a model that was saved without a scoring head a random one.
    saved_as = encoder.config.architectures
    if saved_as and HEAD in type(encoder.model).__name__ and HEAD not in saved_as[0]:
        raise UserError(f"{model} has no scoring head. Name a cross-encoder.")
    if encoder.num_labels != 1:
        raise UserError(f"{model} gives {encoder.num_labels} numbers for a pair, not one score.")
    for start in range(0, len(pairs), BATCH):
        texts = [(pair["query"], passage(pair)) for pair in pairs[start : start + BATCH]]
        yield from encoder.predict(texts, show_progress_bar=False).tolist()
