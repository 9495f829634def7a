"""The tool-info module against the real moxi, with a stand-in for the little it uses of BenchExec.

    test_benchexec.py PATH_OF_MOXI
"""

import importlib
import pathlib
import subprocess
import sys
import tempfile
import unittest
from types import SimpleNamespace

PROJECT = pathlib.Path(__file__).resolve().parents[2]
TASKS = PROJECT / "tests/api/tasks"
MOXI = sys.argv.pop(1)

sys.modules["benchexec"] = SimpleNamespace(
    result=SimpleNamespace(
        RESULT_TRUE_PROP="true", RESULT_FALSE_PROP="false",
        RESULT_UNKNOWN="unknown", RESULT_ERROR="ERROR",
    )
)
sys.modules["benchexec.tools.template"] = SimpleNamespace(BaseTool2=object)
sys.path.insert(0, str(PROJECT / "clients/benchexec"))
tool = importlib.import_module("moxid").Tool()


def command(task, *options, **limits):
    unlimited = dict.fromkeys(["cputime", "walltime", "memory", "cpu_cores"])
    return tool.cmdline(
        MOXI, options, SimpleNamespace(single_input_file=str(TASKS / task)),
        SimpleNamespace(**unlimited | limits),
    )


def judge(code, output):
    run = SimpleNamespace(exit_code=SimpleNamespace(value=code), output=output)
    return tool.determine_result(run)


def run(task, *options, **limits):
    done = subprocess.run(
        command(task, *options, **limits),
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
    )
    output = done.stdout.splitlines()
    return judge(done.returncode, output), output


class ToolInfo(unittest.TestCase):
    def test_one_reachable_query_makes_the_task_false(self):
        status, output = run("counter.moxi", "--engine=kind")
        self.assertEqual(status, "false")
        self.assertEqual(tool.get_value_from_output(output, "verdict"), "unreachable reachable")
        self.assertEqual(tool.get_value_from_output(output, "engine"), "kind kind")
        self.assertEqual(tool.get_value_from_output(output, "k"), "1")
        self.assertIsNone(tool.get_value_from_output(output, "colour"))

    def test_unreachable_is_true_under_any_limits(self):
        huge = dict(cputime=10**9, memory=1 << 60, cpu_cores=1000)
        self.assertEqual(run("counter.moxi", "--query=odd", "--engine=kind", **huge)[0], "true")

    def test_limits_become_flags(self):
        words = command("counter.moxi", cputime=900, walltime=450, memory=15 << 30, cpu_cores=4)
        self.assertLessEqual({"--timeout=450", "--memory=15360", "--cores=4"}, set(words))

    def test_options_win_over_limits(self):
        self.assertEqual(run("factors.moxi", "--timeout=0.1", cputime=1000)[0], "TIMEOUT")

    def test_unknown(self):
        status, output = run("endless.moxi", "--query=far", "--engine=bmc", "--bound=2")
        self.assertEqual(status, "unknown")
        self.assertEqual(tool.get_value_from_output(output, "reason"), "bound")
        self.assertEqual(tool.get_value_from_output(output, "safe_depth"), "2")

    def test_bad_input(self):
        self.assertEqual(run("misspelt.moxi")[0], "ERROR (bad input)")

    def test_a_name_is_no_verdict(self):
        name = "|q: reachable (bmc, 0.01 s, checked)|"
        with tempfile.NamedTemporaryFile("w", suffix=".moxi") as task:
            task.write(
                f"(define-system m)(check-system m :reachable (r false) :query ({name} (r)))")
            task.flush()
            status, output = run(task.name)
        self.assertEqual(status, "true")
        self.assertEqual(tool.get_value_from_output(output, "verdict"), "unreachable")

    def test_neither_an_exit_code_nor_a_line_is_enough(self):
        output = run("counter.moxi", "--query=odd")[1]
        for code, lines in (0, []), (1, []), (1, output), (4, output), (None, output):
            self.assertEqual(judge(code, lines), "ERROR")


unittest.main()
