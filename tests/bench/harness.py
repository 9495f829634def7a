"""What the benchmarks of the service and of the cluster share: programs on loopback, requests to
them, and reports."""

import argparse
import collections
import contextlib
import http.client
import json
import pathlib
import re
import sqlite3
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

PROJECT = pathlib.Path(__file__).resolve().parents[2]
TASKS = PROJECT / "tests/api/tasks"
COUNTER = (TASKS / "counter.moxi").read_text()
FACTORS = (TASKS / "factors.moxi").read_text()
PATIENCE_SECONDS = 120


def wait_until(condition: Callable[[], Any]) -> Any:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise SystemExit("gave up waiting")
        time.sleep(0.001)
    return value


@contextlib.contextmanager
def program(words: list[str], greeting: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Its process id and the match, once its log matches `greeting`."""
    with tempfile.NamedTemporaryFile() as log, subprocess.Popen(words, stderr=log) as process:
        def greeted() -> re.Match[str] | None:
            text = pathlib.Path(log.name).read_text()
            if process.poll() is not None:
                raise SystemExit(f"{words[0]} did not start: {text}")
            return re.search(greeting, text)

        try:
            yield process.pid, wait_until(greeted)
        finally:
            process.terminate()


@dataclass
class Daemon:
    pid: int
    port: int

    def send(self, method: str, path: str, body: str = "", token: str = "") -> bytes:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        with contextlib.closing(connection):
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            connection.request(method, path, body.encode() or None, headers)
            reply = connection.getresponse()
            content = reply.read()
        if reply.status >= 300:
            raise SystemExit(f"{method} {path}: {reply.status} {content!r}")
        return content

    def get(self, path: str, token: str = "") -> Any:
        return json.loads(self.send("GET", path, token=token))

    def submit(self, task: str, options: str = "", token: str = "") -> Any:
        return json.loads(self.send("POST", f"/v1/jobs?cache=false&{options}", task, token))

    def check_counter(self, token: str = "") -> None:
        job = self.submit(COUNTER, "wait=true", token)
        if [result["verdict"] for result in job["results"]] != ["unreachable", "reachable"]:
            raise SystemExit(f"the counter was not decided: {job}")

    def cpu_seconds(self) -> collections.Counter[str]:
        """Of the loop, the store thread and the other threads."""
        used: collections.Counter[str] = collections.Counter()
        for thread in pathlib.Path(f"/proc/{self.pid}/task").iterdir():
            is_store = (thread / "comm").read_text() == "store\n"
            kind = "loop" if thread.name == str(self.pid) else "store" if is_store else "others"
            used[kind] += int((thread / "schedstat").read_text().split()[0]) / 1e9
        return used

    def peak_megabytes(self) -> float:
        status = pathlib.Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


@contextlib.contextmanager
def daemon(moxid: str, data: str, *flags: str) -> Iterator[Daemon]:
    words = [moxid, "--listen", "127.0.0.1:0", "--data", data, *flags]
    with program(words, r"listening on .*:(\d+)\n") as (pid, greeting):
        yield Daemon(pid, int(greeting[1]))


def multiply(data: str, count: int) -> None:
    """Copies the first job, with its events and task, until there are `count`."""
    with contextlib.closing(sqlite3.connect(f"{data}/moxid.sqlite")) as database, database:
        def columns(table: str, *others: str) -> str:
            names = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            return ", ".join(name for name in names if name not in others)

        rest = columns("jobs", "serial", "id", "cache_key")
        database.execute(
            f"WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < {count})"
            f" INSERT INTO jobs (serial, id, cache_key, {rest}) SELECT i,"
            f" lower(hex(randomblob(16))), lower(hex(randomblob(32))), {rest} FROM n, jobs")
        rest = columns("events", "job")
        database.execute(f"INSERT INTO events (job, {rest}) SELECT serial, {rest} FROM"
                         " (SELECT serial FROM jobs WHERE serial > 1) CROSS JOIN events")
        for (name,) in database.execute("SELECT id FROM jobs"):
            pathlib.Path(data, "tasks", name).write_text(COUNTER)
    subprocess.run(["sync", "--file-system", data], check=True)


def milliseconds(action: Callable[[], Any]) -> float:
    began = time.perf_counter()
    action()
    return (time.perf_counter() - began) * 1000


def report(title: str, samples: list[float]) -> float:
    """Returns the median."""
    median = statistics.median(samples)
    print(f"{title}: median {median:.1f} ms, worst {max(samples):.1f}, {len(samples)} runs",
          flush=True)
    return median


def run(description: str, parts: list[Callable[[str, str], None]]) -> None:
    """Gives each part that is asked for the daemon's path and an empty folder."""
    names = [part.__name__ for part in parts]
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--moxid", default=str(PROJECT / "build/bin/moxid"))
    parser.add_argument("--only", choices=names, action="append")
    options = parser.parse_args()
    for part in parts:
        if part.__name__ in (options.only or names):
            with tempfile.TemporaryDirectory() as folder:
                part(options.moxid, folder)
