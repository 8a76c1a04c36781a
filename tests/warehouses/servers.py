"""A real Postgres server and a Spark cluster of two executors, each private to one test run."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager, nullcontext
from pathlib import Path
from unittest import mock

import duckdb

from harness import Warehouse

POSTGRES_TYPES = {"VARCHAR": "text", "DOUBLE": "double precision"}
# On these, compiling code costs Spark more than running it.
FOR_TINY_LOGS = {
    "spark.master": "local-cluster[2,1,1024]",
    "spark.executor.extraJavaOptions": (
        "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:ReservedCodeCacheSize=256m"
    ),
    "spark.sql.shuffle.partitions": "2",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
}


class Postgres(Warehouse):
    def connection(self):
        import psycopg2

        connection = psycopg2.connect(
            host="127.0.0.1", port=self.variables["PGPORT"], user="postgres"
        )
        connection.autocommit = True
        return connection

    def load(self, name, rows):
        file = self.folder / f"{name}.csv"
        rows.write_csv(str(file), header=False)
        columns = ", ".join(
            f'"{column}" {POSTGRES_TYPES.get(str(kind), kind)}'
            for column, kind in zip(rows.columns, rows.types, strict=True)
        )
        cursor = self.connection().cursor()
        cursor.execute(
            f"create schema if not exists raw; create table if not exists raw.{name} ({columns});"
            f"truncate raw.{name}"
        )
        with file.open(encoding="utf-8") as text:
            cursor.copy_expert(f"copy raw.{name} from stdin (format csv)", text)
        cursor.execute(f"analyze raw.{name}")

    def table(self, name):
        cursor = self.connection().cursor()
        cursor.execute(f"select * from judgments.{name}")
        return [dict(zip((c.name for c in cursor.description), row, strict=True)) for row in cursor]


@contextmanager
def postgres(folder):
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = installed[-1] if installed else shutil.which("initdb")
    assert initdb, "Postgres is not installed; on Debian: apt-get install postgresql"
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    # Postgres refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as data:
        if user:
            shutil.chown(data, user)

        def run(program, *arguments):
            command = [Path(initdb).with_name(program), "--pgdata", data, *arguments]
            subprocess.run(command, user=user, cwd=data, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C")
        options = f"-h 127.0.0.1 -p {port} -k {data} -c fsync=off -c timezone=Asia/Tokyo"
        options += " -c shared_preload_libraries=auto_explain -c auto_explain.log_min_duration=0"
        run("pg_ctl", "start", "--wait", "--log", f"{data}/log", "--options", options)
        try:
            warehouse = Postgres(folder)
            warehouse.server_log = Path(data) / "log"
            warehouse.variables |= {
                "DBT_TARGET": "postgres",
                "PGHOST": "127.0.0.1",
                "PGPORT": str(port),
                "PGUSER": "postgres",
                "PGDATABASE": "postgres",
            }
            yield warehouse
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


class Spark(Warehouse):
    def load(self, name, rows):
        file = self.folder / f"{name}.parquet"
        rows.write_parquet(str(file))
        self.session.sql("create schema if not exists raw")
        self.session.read.parquet(str(file)).write.mode("overwrite").saveAsTable(f"raw.{name}")

    def table(self, name):
        return [row.asDict() for row in self.session.table(f"judgments.{name}").collect()]


@contextmanager
def spark(folder, sizing=FOR_TINY_LOGS):
    import pyspark
    from pyspark.sql import SparkSession

    environment = {
        "SPARK_HOME": str(Path(pyspark.__file__).parent),
        "SPARK_SCALA_VERSION": "2.13",
        "SPARK_LOCAL_IP": "127.0.0.1",
        "SPARK_WORKER_DIR": str(folder / "workers"),
        "TZ": "UTC",
    }
    java = sizing.get("spark.executor.extraJavaOptions", "")
    settings = sizing | {
        "spark.driver.memory": "3g",
        "spark.driver.extraJavaOptions": f"{java} -Dderby.system.home={folder}",
        "spark.sql.catalogImplementation": "in-memory",
        "spark.sql.warehouse.dir": str(folder / "tables"),
        "spark.locality.wait": "0",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
    }
    with mock.patch.dict(os.environ, environment):
        warehouse = Spark(folder)
        warehouse.variables["DBT_TARGET"] = "spark"
        warehouse.session = SparkSession.builder.config(map=settings).getOrCreate()
        warehouse.session.sparkContext.setLogLevel("ERROR")
        try:
            yield warehouse
        finally:
            warehouse.session.stop()


class DuckDB(Warehouse):
    """The reference, fed from tables as the others are."""

    def load(self, name, rows):
        file = self.folder / f"{name}.parquet"
        rows.write_parquet(str(file))
        with duckdb.connect(str(self.path)) as db:
            db.execute("create schema if not exists raw")
            db.execute(f"create or replace table raw.{name} as from read_parquet(?)", [str(file)])

    def table(self, name):
        return self.rows(f"from {name}")


def start(name, folder):
    if name == "duckdb":
        return nullcontext(DuckDB(folder))
    return {"postgres": postgres, "spark": spark}[name](folder)
