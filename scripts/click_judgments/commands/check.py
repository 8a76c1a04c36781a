"""`judgments check`: what a log can and cannot answer, before any build."""

from typing import Any

import typer

from click_judgments import warehouse
from click_judgments.errors import UserError
from click_judgments.settings.options import dbt_variables, with_input_options
from click_judgments.terminal import summary
from click_judgments.terminal.display import print_table


@with_input_options
def command(**options: Any) -> None:
    """Try logs in memory and say what to log next. Exit 1 if a build would fail."""
    from click_judgments.rendering.sql_models import first_build
    from click_judgments.settings import preflight

    settings = preflight.settings_of(dbt_variables(options))
    if settings is None:
        raise UserError("`judgments check` reads files only, not a ref() or source().")
    preflight.refuse_mistakes(settings)
    with first_build(settings) as models:
        models.ref("judgments__rejected_rows")
        models.ref("judgments__checks")
        db = models.db
        summary.print_audit(db)
        review = summary.log_review(models)
        print()
        for row in review:
            print(f"{row['question']} ({row['source']}): {row['answer']}")
        advice = dict.fromkeys(f"- {row['advice']}" for row in review if row["advice"])
        title = "What to start logging:" if advice else "Nothing more needs logging."
        print("", title, *advice, "", sep="\n")
        print_table(
            warehouse.rows(
                db,
                "select input, reason, min(coalesce(detail, request_id, doc_id)) as example "
                "from judgments__rejected_rows group by all order by all",
            )
        )
        summary.print_findings(db, "judgments__checks")
        if warehouse.rows(db, "from judgments__checks where level = 'fail'"):
            raise typer.Exit(1)
