"""Where the dbt project is."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent


def project_dir() -> Path:
    """A wheel carries the project inside the package; a checkout has it two folders up."""
    packaged = PACKAGE / "dbt_project"
    return packaged if packaged.is_dir() else PACKAGE.parent.parent


def is_installed_copy() -> bool:
    return project_dir().is_relative_to(PACKAGE)
