"""BenchExec's tool-info module for moxid. See docs/cli.md for its use."""

import html
import re
from collections.abc import Iterable, Sequence
from typing import Optional, Protocol

from benchexec import result  # type: ignore[import]
from benchexec.tools.template import BaseTool2  # type: ignore[import]

# The largest values of --timeout, --memory and --cores. Where BenchExec sets no limit, moxi's
# defaults of a minute and 4 GiB must not stand in for one.
LONGEST_SECONDS = 30 * 24 * 3600
MOST_MIB = 1 << 24
MOST_CORES = 256
LEAST_MIB = 16

# A result's first line. Names come before what is matched, so none can pass for a verdict.
DECIDED = re.compile(
    r"\S.*: (?P<verdict>reachable|unreachable) "
    r"\((?P<engine>[\w-]+), (?P<seconds>[\d.]+) s, checked\)"
)
UNDECIDED = re.compile(r"\S.*: unknown \((?P<reason>\w+)\)")
DETAILS = re.compile(r"  (?:inductive with k = (?P<k>\d+).*|safe up to depth (?P<safe_depth>\d+))")

STATUS_OF_REASON = {"timeout": "TIMEOUT", "memory": "OUT OF MEMORY", "crashed": "ERROR (crashed)"}


# BenchExec has no type annotations. These say what is used of its classes.
class ToolLocator(Protocol):
    def find_executable(self, executable_name: str, subdir: str) -> str: ...


class Task(Protocol):
    single_input_file: str


class ResourceLimits(Protocol):
    cputime: Optional[int]
    walltime: Optional[int]
    memory: Optional[int]
    cpu_cores: Optional[int]


class ExitCode(Protocol):
    value: Optional[int]


class Run(Protocol):
    exit_code: ExitCode
    output: Sequence[str]


def values_of(name: str, output: Iterable[str]) -> list[str]:
    """What each result says for one of the named groups above."""
    patterns = [each for each in (DECIDED, UNDECIDED, DETAILS) if name in each.groupindex]
    matches = (pattern.fullmatch(line) for line in output for pattern in patterns)
    return [match[name] for match in matches if match and match[name]]


class Tool(BaseTool2):  # type: ignore[misc]
    """moxid, a model checker for MoXI, Btor2, AIGER and VMT tasks.

    The result is false if any query is reachable, and true if all are unreachable. A <column> may
    be verdict, engine, seconds, reason, k or safe_depth.
    """

    REQUIRED_PATHS = ["moxid-engine"]

    def name(self) -> str:
        return "moxid"

    def executable(self, tool_locator: ToolLocator) -> str:
        return tool_locator.find_executable("moxi", subdir="bin")

    def version(self, executable: str) -> str:
        return str(self._version_from_tool(executable, line_prefix="moxi "))

    def cmdline(
        self, executable: str, options: Sequence[str], task: Task, rlimits: ResourceLimits
    ) -> list[str]:
        seconds = min(rlimits.walltime or rlimits.cputime or LONGEST_SECONDS, LONGEST_SECONDS)
        mib = min(max(rlimits.memory >> 20, LEAST_MIB), MOST_MIB) if rlimits.memory else MOST_MIB
        limits = [f"--timeout={seconds}", f"--memory={mib}"]
        if rlimits.cpu_cores:
            limits.append(f"--cores={min(rlimits.cpu_cores, MOST_CORES)}")
        # The last of a repeated flag counts, so a benchmark's own options win.
        return [executable, "check", "--local", *limits, *options, task.single_input_file]

    def determine_result(self, run: Run) -> str:
        """A verdict takes both its line and its exit code."""
        code, verdicts = run.exit_code.value, values_of("verdict", run.output)
        reasons = values_of("reason", run.output)
        if code == 0 and set(verdicts) == {"unreachable"} and not reasons:
            return str(result.RESULT_TRUE_PROP)
        if code == 1 and "reachable" in verdicts:
            return str(result.RESULT_FALSE_PROP)
        if code == 2:
            return f"{result.RESULT_ERROR} (bad input)"
        if code == 3 and reasons:
            return STATUS_OF_REASON.get(reasons[0], str(result.RESULT_UNKNOWN))
        return str(result.RESULT_ERROR)

    def get_value_from_output(self, output: Sequence[str], identifier: str) -> Optional[str]:
        return html.escape(" ".join(values_of(identifier, output))) or None
