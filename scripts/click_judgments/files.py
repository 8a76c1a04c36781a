"""Writes files whole or not at all."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from shutil import copymode
from tempfile import TemporaryDirectory

from click_judgments.errors import UserError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` if the block ends without an error."""
    if path.exists() and not path.is_file():
        # A pipe or a terminal cannot be replaced, and holds nothing to lose.
        yield path
        return
    real = path.resolve()
    real.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=real.parent, prefix=".") as folder:
        draft = Path(folder) / real.name
        yield draft
        if draft.exists():
            if real.exists():
                copymode(real, draft)
            draft.replace(real)


def replace_files(texts: Mapping[Path, str]) -> None:
    """No file is replaced until all of them are written."""
    with ExitStack() as drafts:
        for path, text in texts.items():
            try:
                drafts.enter_context(replacing(path)).write_text(text, encoding="utf-8", newline="")
            except OSError as error:
                raise UserError(
                    f"{path} could not be written, and is as it was: {error.strerror}."
                ) from error
