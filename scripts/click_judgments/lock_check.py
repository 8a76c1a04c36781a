"""A dbt-duckdb plugin that names a locked file or a bad memory limit, without dbt's traceback."""

import atexit
import gc
from pathlib import Path
from typing import Any

import duckdb
from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt_common.exceptions import DbtRuntimeError

from click_judgments.errors import UserError
from click_judgments.warehouse.database_file import limit_memory, open_file

# dbt makes millions of short-lived objects, and the default threshold has it collect all the time.
gc.set_threshold(50_000, 20, 100)
# Nor need Python search them all for garbage when it is about to exit.
atexit.register(gc.freeze)


class Plugin(BasePlugin):
    def update_connection_config(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        """dbt calls this just before it opens the file."""
        path = Path(creds.path)
        try:
            limit_memory(duckdb.connect())
            if path.is_file():
                open_file(path, read_only=False).close()
        except UserError as error:
            raise DbtRuntimeError(f"click_judgments: {error}") from error
