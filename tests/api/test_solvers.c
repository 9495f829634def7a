/* The options solver and check_with: on cvc5, on Z3 as a program, and on scripts that misbehave. */
#include "tests/api/support/server.h"

#include <unistd.h>

MX_SERVER_SUITE(solvers);

/* Restarts the daemon with a solver "mock", which runs `action` at each check. */
static void use_mock(const char *action)
{
    mx_scratch_write("mock.sh", mx_scratch_format("while read -r line; do case $line in\n"
                                                  "'(get-info'*) echo '(:version \"7\")';;\n"
                                                  "'(check-sat'*) %s;;\n"
                                                  "esac; done\n",
                                                  action));
    mx_server_restart(MX_WORDS("--solvers", "mock=sh mock.sh"));
}

static json_t *first_result(const char *task, const char *options)
{
    return mx_at(mx_await_job(mx_submit(task, options)), "results/0");
}

static const char *refusal(const char *options)
{
    const char *path = mx_scratch_format("/v1/jobs?%s", options);
    return mx_wire_text(mx_expect(400, "POST", path, mx_task("saturating.moxi")), "detail");
}

Test(solvers, results_name_those_that_did_the_work)
{
    static const char *const cases[][4] = {
        {"", "['cadical']", "['cadical']"},
        {"check_with=cvc5", "['cadical']", "['cvc5']"},
        {"solver=cvc5", "['cvc5']", "['cvc5']"},
        {"solver=cvc5&check_with=z3", "['cvc5']", "['z3']"},
        {"solver=z3&check_with=cvc5", "['z3']", "['cvc5']"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *options = mx_scratch_format("engine=kind&%s", cases[i][0]);
        json_t *job = mx_await_job(mx_submit("saturating.moxi", options));
        MX_ASSERT_AT(job, "results/0/verdict", "'unreachable'");
        MX_ASSERT_AT(job, "results/0/solvers/check", cases[i][2]);
        MX_ASSERT_AT(job, "results/1/verdict", "'reachable'");
        MX_ASSERT_AT(job, "results/1/solvers/search", cases[i][1]);
        MX_ASSERT_AT(job, "results/1/solvers/check", "[]");
    }
}

Test(solvers, every_theory_gets_the_usual_verdicts)
{
    mx_server_restart(MX_WORDS("--solvers", " z3-program = z3 -in -smt2 ;"));
    const char *const *tasks = MX_WORDS("arrays", "datatypes", "functions", "names");
    for (; *tasks; tasks++) {
        const char *task = mx_scratch_format("evidence/%s.moxi", *tasks);
        json_t *usual = mx_at(mx_await_job(mx_submit(task, "")), "results");
        for (const char *const *name = MX_WORDS("cvc5", "z3-program"); *name; name++) {
            json_t *job = mx_await_job(mx_submit(task, mx_scratch_format("solver=%s", *name)));
            for (size_t i = 0; i < json_array_size(usual); i++) {
                json_t *result = json_array_get(mx_at(job, "results"), i);
                cr_assert(json_is_true(mx_at(result, "checked")) && !mx_at(result, "detail") &&
                              json_equal(mx_at(result, "verdict"),
                                         mx_at(json_array_get(usual, i), "verdict")),
                          "%s, query %zu, on %s: %s", task, i, *name,
                          mx_wire_text(result, "detail"));
            }
        }
    }
}

Test(solvers, a_proof_about_bits_needs_the_named_solver_to_agree)
{
    use_mock("echo sat");
    json_t *result = first_result("saturating.moxi", "engine=ic3&check_with=mock");
    MX_ASSERT_AT(result, "verdict", "'unknown'");
    MX_ASSERT_AT(result, "warnings/0/kind", "'rejected_evidence'");
}

Test(solvers, a_false_proof_from_one_is_caught_by_the_other)
{
    use_mock("echo unsat");
    json_t *result =
        first_result("saturating.moxi", "query=two&engine=kind&solver=mock&check_with=cvc5");
    MX_ASSERT_AT(result, "verdict", "'unknown'");
    MX_ASSERT_AT(result, "warnings/0/kind", "'rejected_evidence'");
}

Test(solvers, one_that_crashes_leaves_the_proof_unchecked)
{
    use_mock("kill -TERM $$");
    json_t *result = first_result("saturating.moxi", "engine=ic3&check_with=mock");
    MX_ASSERT_AT(result, "reason", "'unchecked'");
    MX_ASSERT_AT(result, "claimed", "'unreachable'");
    MX_ASSERT_HAS(mx_wire_text(result, "detail"), "(mock: it crashed: Terminated)");
}

Test(solvers, one_that_has_started_is_confined)
{
    mx_scratch_write("program", "echo unknown\n");
    use_mock("exec sh program");
    json_t *result = first_result("saturating.moxi", "engine=bmc&solver=mock");
    MX_ASSERT_HAS(mx_wire_text(result, "detail"), "mock: it ended without an answer");
#ifndef __SANITIZE_ADDRESS__
    use_mock("if true >written; then echo opened; else echo refused; fi");
    result = first_result("saturating.moxi", "engine=bmc&solver=mock");
    MX_ASSERT_HAS(mx_wire_text(result, "detail"), "it replied 'refused'");
    cr_assert_not(g_file_test("written", G_FILE_TEST_EXISTS));
#endif
}

/* The state letters of the cvc5 processes in a group, such as "RT". */
static const char *states_of_solvers(pid_t group)
{
    GString *states = g_string_new("");
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (const char *name; (name = g_dir_read_name(processes));) {
        pid_t process = (pid_t)g_ascii_strtoll(name, NULL, 10);
        g_autofree char *path = g_strdup_printf("/proc/%d/stat", process), *text = NULL;
        const char *tag = " (cvc5) ";
        if (process > 0 && getpgid(process) == group &&
            g_file_get_contents(path, &text, NULL, NULL) && strstr(text, tag))
            g_string_append_c(states, strstr(text, tag)[strlen(tag)]);
    }
    return mx_scratch_keep(g_string_free(states, FALSE), g_free);
}

Test(solvers, they_wait_for_a_core_and_end_with_a_cancel)
{
    const char *job = mx_submit("factors.moxi", "solver=cvc5&cores=1&timeout=1000");
    pid_t engine = mx_process_await_engine(mx_server_pid());
    MX_AWAIT(strchr(states_of_solvers(engine), 'T'));
    MX_ASSERT_AT(mx_cancel(job), "status", "'cancelled'");
    cr_assert_not(mx_process_group_lives(engine));
}

Test(solvers, they_end_with_the_daemon)
{
    mx_submit("factors.moxi", "solver=cvc5&engine=bmc&timeout=1000");
    pid_t engine = mx_process_await_engine(mx_server_pid());
    MX_AWAIT(*states_of_solvers(engine));
    mx_server_stop(SIGKILL);
    MX_AWAIT(!mx_process_group_lives(engine));
}

Test(solvers, they_keep_to_the_limits_of_time_and_memory)
{
    MX_ASSERT_AT(first_result("factors.moxi", "solver=cvc5&timeout=0.5"), "reason", "'timeout'");
    json_t *result = first_result("wide.moxi", "solver=cvc5&engine=bmc&memory=128&timeout=100");
    MX_ASSERT_AT(result, "reason", "'memory'");
    MX_ASSERT_AT(result, "detail", "'bmc was stopped at the memory limit'");
    cr_assert_eq(mx_process_child(mx_server_pid()), 0);
}

Test(solvers, those_that_start_are_listed)
{
    cr_assert_str_not_empty(mx_wire_text(mx_at(mx_get("/v1/engines")->json, "solvers"), "cvc5"));
    use_mock("true"); /* for its script */
    mx_server_restart(MX_WORDS("--solvers", "mock=sh mock.sh;absent=./absent;mute=true"));
    json_t *listed = mx_at(mx_get("/v1/engines")->json, "solvers");
    MX_ASSERT_AT(listed, "mock", "'7'");
    cr_assert(!mx_at(listed, "absent") && !mx_at(listed, "mute"));
    MX_ASSERT_HAS(refusal("check_with=absent"), "the solver absent is not installed");
}

Test(solvers, a_request_names_only_those_of_the_settings)
{
    MX_ASSERT_HAS(refusal("solver=/usr/bin/cvc5"), "the solvers are z3, cvc5");
    MX_ASSERT_HAS(refusal("check_with=mine%3Dcvc5"), "unknown solver 'mine=cvc5'");
    MX_ASSERT_HAS(refusal("solvers=mine%3Dcvc5"), "unknown option 'solvers'");
    MX_ASSERT_HAS(refusal("solver=cvc5&engine=spacer"), "the engine spacer cannot run on another");
}

Test(solvers, a_missing_cvc5_is_refused_with_what_to_install)
{
    json_t *job = mx_await_job(mx_submit("saturating.moxi", "solver=cvc5"));
    g_setenv("PATH", "/nonexistent", TRUE);
    mx_server_restart((const char *[]){NULL});
    cr_assert_null(mx_at(mx_get("/v1/engines")->json, "solvers/cvc5"));
    MX_ASSERT_HAS(refusal("solver=cvc5"), "apt install cvc5");
    const char *witness = mx_scratch_format("/v1/jobs/%s/witness", mx_wire_text(job, "id"));
    cr_assert_eq(mx_get(witness)->status, 200);
}

Test(solvers, a_bad_setting_stops_the_daemon)
{
    for (const char *const *text = MX_WORDS("cvc5", "z3=z3 -in", "a=", "a b=c", "a='c"); *text;
         text++) {
        const mx_program *daemon =
            MX_RUN(MX_MOXID, "--listen", "127.0.0.1:0", "--data", "other", "--solvers", *text);
        MX_ASSERT_EXIT(daemon, 2);
        MX_ASSERT_HAS(daemon->err, "takes NAME=COMMAND");
    }
}

Test(solvers, moxi_uses_them_without_a_daemon)
{
    const char *task = mx_task_path("saturating.moxi");
    const mx_program *check = MX_RUN(MX_MOXI, "check", task, "--solver", "cvc5", "--json");
    MX_ASSERT_EXIT(check, 1);
    MX_ASSERT_HAS(check->out, "\"check\":[\"cvc5\"]");
    mx_scratch_write("job.json", check->out);
    MX_ASSERT_EXIT(MX_RUN(MX_MOXI, "verify", task, "job.json", "--check_with", "cvc5"), 0);

    use_mock("echo unknown");
    g_setenv("MOXID_SOLVERS", "mock=sh mock.sh", TRUE);
    MX_ASSERT_EXIT(MX_RUN(MX_MOXI, "verify", task, "job.json", "--check_with", "mock"), 3);
}
