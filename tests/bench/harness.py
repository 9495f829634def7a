"""What the benchmarks of the service and of the cluster share: programs on loopback, requests to
them, and reports."""

import argparse
import contextlib
import http.client
import json
import pathlib
import re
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

    def peak_megabytes(self) -> float:
        status = pathlib.Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


@contextlib.contextmanager
def daemon(moxid: str, data: str, *flags: str) -> Iterator[Daemon]:
    words = [moxid, "--listen", "127.0.0.1:0", "--data", data, *flags]
    with program(words, r"listening on .*:(\d+)\n") as (pid, greeting):
        yield Daemon(pid, int(greeting[1]))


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
