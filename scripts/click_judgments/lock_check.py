"""A dbt-duckdb plugin that reports a locked file in one line, where dbt prints a traceback."""

import gc
from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt_common.exceptions import DbtRuntimeError

from click_judgments.errors import UserError
from click_judgments.warehouse.database_file import open_file

# dbt makes millions of short-lived objects, and the default threshold has it collect all the time.
gc.set_threshold(50_000, 20, 100)


class Plugin(BasePlugin):
    def update_connection_config(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        """dbt calls this just before it opens the file."""
        path = Path(creds.path)
        if path.is_file():
            try:
                open_file(path, read_only=False).close()
            except UserError as error:
                raise DbtRuntimeError(f"click_judgments: {error}") from error
