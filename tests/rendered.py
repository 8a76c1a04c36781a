"""A build on a warehouse file by the project's own renderer, which starts far quicker than dbt.

It adds what the renderer lacks: ledgers, disabled models and data tests. test_renderer.py holds it
to `dbt build`. Selections, scratch files, the read copy and migrations are dbt's alone.
"""

import functools
from dataclasses import dataclass, field

from click_judgments.project import project_dir
from click_judgments.rendering.sql_models import Models, model_files

GATES = ("sound_input", "position_curve", "enough_evidence", "human_agreement", "stable_labels")


@dataclass
class Outcome:
    ok: bool
    output: str
    statuses: dict[str, str]
    seconds: dict[str, float] = field(default_factory=dict)


class Disabled(Exception):
    pass


@functools.cache
def ledgers():
    return {name for name, file in model_files().items() if "{{ ledger(" in file.read_text()}


class Build(Models):
    def __init__(self, db, settings, full_refresh=False, started_at=None):
        super().__init__(db, settings)
        self.said, self.disabled = [], set()
        self.context["flags"].FULL_REFRESH = full_refresh
        self.context |= {
            "config": self.configure,
            "is_built": self.is_built,
            "log": lambda line, **_: self.said.append(line) or "",
            "statement": lambda *_, caller, **__: self.db.execute(caller()) and "",
            "run_started_at": started_at or self.context["run_started_at"],
        }

    def relations(self):
        listed = (
            "select table_name, replace(table_type, 'BASE ', '') from information_schema.tables"
        )
        return dict(self.db.execute(f"{listed} where table_name like 'judgments%'").fetchall())

    def forget_all_but(self, kept):
        """What is not a ledger is left by the last run, and must not pass for this one's."""
        self.stored = ledgers() & self.relations().keys()
        for name, kind in self.relations().items():
            if name in kept:
                self.built.add(name)
            elif name not in self.stored:
                self.db.execute(f"drop {kind} {name}")

    def configure(self, **given):
        if given.get("enabled") is False:
            raise Disabled
        self.configs[-1].update(given)
        return ""

    def is_built(self, name):
        return name in self.stored if name in ledgers() else self.build_if_enabled(name)

    def build_if_enabled(self, name):
        if name not in self.disabled:
            try:
                self.ref(name)
            except Disabled:
                self.disabled.add(name)
        return name not in self.disabled

    def store(self, name, sql, config):
        if name not in ledgers():
            return super().store(name, sql, config)
        columns = list(self.db.sql(sql).columns) if name in self.stored else None
        self.call("default__judgments_write_ledger", name, sql, columns, config["meta"]["replaces"])
        self.stored.add(name)
        self.built.add(name)

    def everything(self):
        self.forget_all_but([])
        for name in sorted(model_files()):
            self.build_if_enabled(name)
        self.call("announce_run", True)
        statuses = self.gates() | self.data_tests()
        return Outcome("fail" not in statuses.values(), "\n".join(self.said), statuses)

    def gates(self):
        worst = "select topic, bool_or(level = 'fail') from judgments__checks group by topic"
        found = dict(self.db.execute(worst).fetchall())
        names = {None: "pass", False: "warn", True: "fail"}
        return {f"judgments__{topic}": names[found.get(topic)] for topic in GATES}

    def data_tests(self):
        statuses = {}
        self.context["insist_on_failing"] = lambda *_: ""
        for file in (project_dir() / "tests/data").glob("*.sql"):
            try:
                with self.configured() as config:
                    failures = self.rows(file.read_text())
            except Disabled:
                continue
            statuses[file.stem] = config.get("severity", "fail") if failures else "pass"
        return statuses
