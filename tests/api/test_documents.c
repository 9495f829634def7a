/* The routes and flags that give evidence and conversions, and what moxi verify tells its user. */
#include "tests/api/support/server.h"

#include <unistd.h>

MX_SERVER_SUITE(documents);

static const char *get_text(const char *job, const char *tail)
{
    const mx_reply *reply = mx_get(mx_scratch_format("%s/%s", job, tail));
    cr_assert_eq(reply->status, 200, "%s", reply->body);
    MX_ASSERT_HAS(reply->headers, "text/plain; charset=utf-8");
    return reply->body;
}

static void expect_problem(long status, const char *job, const char *tail, const char *detail)
{
    json_t *problem = mx_expect(status, "GET", mx_scratch_format("%s/%s", job, tail), NULL);
    MX_ASSERT_HAS(mx_wire_text(problem, "detail"), detail);
}

static const char *finished_job(const char *task, const char *options)
{
    const char *job = mx_submit(task, options);
    mx_await_job(job);
    return job;
}

Test(documents, routes_give_each_form)
{
    const char *job = finished_job("counter.moxi", "");
    MX_ASSERT_HAS(get_text(job, "witness"),
                  " :verbosity full\n :query (odd :result unsat :certificate certificate_0)\n"
                  " :query (four :result sat :trace trace_1)\n");
    const char *second = get_text(job, "witness?result=1&verbosity=compact");
    MX_ASSERT_HAS(second, " :verbosity compact\n :query (four ");
    MX_ASSERT_HAS(get_text(job, "vcd"), "#2\nb00000100 ");
    cr_assert_str_eq(get_text(job, "vcd"), get_text(job, "vcd?result=1"));
    MX_ASSERT_HAS(get_text(job, "certificate"), "(check-sat)\n(reset)\n");

    MX_ASSERT_HAS(get_text(finished_job("counter.moxi", "query=four"), "witness?result=0"),
                  " :query (four :result sat ");
    MX_ASSERT_HAS(get_text(finished_job("evidence/dead_end.moxi", "semantics=strict"), "witness"),
                  " :semantics strict\n");
}

Test(documents, routes_say_why_they_have_nothing)
{
    const char *job = finished_job("counter.moxi", "");
    expect_problem(404, job, "vcd?result=0", "result 0 is unreachable, so it has no trace");
    expect_problem(404, job, "certificate?result=1", "is reachable, so it has no certificate");
    expect_problem(404, job, "witness?result=2", "the job has no result 2");
    expect_problem(404, finished_job("counter.moxi", "query=odd"), "vcd",
                   "no result of the job has a trace");
    expect_problem(404, MX_NO_SUCH_JOB, "witness", "there is no job");
    expect_problem(400, job, "witness?result=-1", "option 'result' takes a result's index");
    expect_problem(400, job, "witness?verbosity=%ff", "takes full or compact");
    expect_problem(400, job, "vcd?verbosity=full", "unknown option 'verbosity'");
    expect_problem(400, job, "vcd?to=witness", "unknown option 'to'");

    const char *running = mx_submit("factors.moxi", "");
    expect_problem(404, running, "witness", "the job has no result");
    mx_cancel(running);
}

Test(documents, route_converts)
{
    const mx_reply *json = mx_send("POST", "/v1/convert?to=json", mx_task("counter.moxi"), NULL);
    MX_ASSERT_HAS(json->headers, "application/json");
    MX_ASSERT_AT(json->json, "0/command", "'set-logic'");
    MX_ASSERT_HAS(mx_send("POST", "/v1/convert?to=moxi", json->body, NULL)->body,
                  "\n(check-system main\n");
    cr_assert_str_eq(mx_send("POST", "/v1/convert?to=moxi", "(declare-sort S 0)", NULL)->body,
                     "(declare-sort S 0)\n");

    MX_ASSERT_AT(mx_expect(400, "POST", "/v1/convert", json->body), "option", "'to'");
    MX_ASSERT_HAS(mx_wire_text(mx_expect(400, "POST", "/v1/convert?to=xml", json->body), "detail"),
                  "unknown format 'xml'; the formats are json, moxi");
    MX_ASSERT_HAS(mx_wire_text(mx_expect(422, "POST", "/v1/convert?to=json", "; (a)"), "detail"),
                  "--data-binary");
    json_t *problem =
        mx_expect(422, "POST", "/v1/convert?to=json", mx_task("evidence/datatypes.moxi"));
    MX_ASSERT_AT(problem, "detail", "'MoXI JSON has no command declare-datatypes'");
    MX_ASSERT_AT(problem, "line", "2");
    cr_assert_eq(mx_count_files("data/tasks"), 0);
}

Test(documents, check_writes_files_here_and_from_a_daemon)
{
    const char *task = mx_task_path("counter.moxi");
    const char *server = mx_scratch_format("--server=%s", mx_server_url());
    for (const char **place = MX_WORDS("--cores=2", server); *place; place++) {
        MX_ASSERT_EXIT(MX_RUN(MX_MOXI, "check", *place, "--witness=w", "--compact", "--vcd=v",
                              "--certificate=c", task),
                       1);
        MX_ASSERT_HAS(mx_scratch_read("w"), ":verbosity compact");
        MX_ASSERT_EXIT(MX_RUN(MX_MOXI, "verify", task, "w"), 0);
        MX_ASSERT_HAS(mx_scratch_read("v"), "$scope module main $end");
        MX_ASSERT_HAS(mx_scratch_read("c"), "(check-sat)");
        cr_assert(unlink("w") == 0 && unlink("v") == 0 && unlink("c") == 0);

        const mx_program *moxi = MX_RUN(MX_MOXI, "check", *place, "--result=0", "--vcd=v", task);
        MX_ASSERT_EXIT(moxi, 1);
        cr_assert_str_eq(moxi->err,
                         "v: warning: not written: result 0 is unreachable, so it has no trace\n");
        cr_assert_neq(access("v", F_OK), 0);
        moxi = MX_RUN(MX_MOXI, "check", *place, "--witness=/dev/full", task);
        MX_ASSERT_EXIT(moxi, 4);
        MX_ASSERT_HAS(moxi->err, "/dev/full: cannot write: No space left");
    }
}

Test(documents, bad_usage_is_refused)
{
    const char *task = mx_task_path("counter.moxi");
    const char *const cases[][5] = {
        {"check", "--vcd=v", task, task, "one task at a time"},
        {"check", "--vcd=v", "--compact", task, "--compact needs --witness"},
        {"check", "--vcd=v", "--result=x", task, "--result takes a result's index"},
        {"check", "--json", "--result=0", task, "--result needs"},
        {"verify", "--json", "-", "-", "only one of the two"},
        {"verify", task, task, task, "expected a task and a witness"},
        {"verify", "--engine=bmc", task, task, "--engine"},
        {"verify", "--semantics=lax", task, task, "unknown semantics 'lax'"},
        {"verify", "--json", task, "absent", "absent: No such file"},
        {"verify", "--json", task, "/dev/null", "/dev/null:1:1: expected a check-system-response"},
        {"convert", "-o", "out", task, "--to json"},
        {"convert", "--to", "json", mx_task_path("misspelt.moxi"), "misspelt.moxi:2:"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *const *words = cases[i];
        const mx_program *moxi = MX_RUN(MX_MOXI, words[0], words[1], words[2], words[3]);
        MX_ASSERT_EXIT(moxi, 2);
        MX_ASSERT_HAS(moxi->err, words[4]);
    }
}

Test(documents, check_shows_successors_rounds_and_failed_induction)
{
    MX_ASSERT_HAS(
        MX_RUN(MX_MOXI, "check", "--semantics=strict", mx_task_path("evidence/dead_end.moxi"))->out,
        "  step  0  1  successor\n  x     0  1  2\n  one holds at step 1\n  climbs holds at step "
        "0\n");
    MX_ASSERT_HAS(MX_RUN(MX_MOXI, "check", mx_task_path("evidence/fairness.moxi"))->out,
                  " of the fairness conditions\n");
    const mx_program *moxi = MX_RUN(MX_MOXI, "check", "--engine=kind", "--bound=2", "--query=far",
                                    mx_task_path("endless.moxi"));
    MX_ASSERT_HAS(moxi->out, " (NOT A REAL RUN)\n");
    MX_ASSERT_HAS(moxi->out, "\n  step ");
}
