/* The formats through moxi and a daemon. */
#include "tests/api/support/server.h"
#include "tests/api/support/waveform.h"

MX_SERVER_SUITE(programs);

#define EXAMPLE(name) PROJECT "/examples/hardware/" name

static const char *server_flag(void)
{
    return mx_scratch_format("--server=%s", mx_server_url());
}

static void expect_same_bytes(const char *a, const char *b)
{
    MX_ASSERT_EXIT(MX_RUN("/usr/bin/cmp", a, b), 0);
}

static void post(const char *route, const char *file, const char *reply)
{
    MX_ASSERT_EXIT(MX_RUN("/usr/bin/curl", "-sS", "--noproxy", "*", "-o", reply, "--data-binary",
                          mx_scratch_format("@%s", file),
                          mx_scratch_format("%s%s", mx_server_url(), route)),
                   0);
}

Test(programs, evidence_of_every_format_verifies)
{
    for (const char **task = MX_WORDS(EXAMPLE("counter.btor2"), EXAMPLE("counter.aig"),
                                      EXAMPLE("arbiter.aag"), EXAMPLE("timer.vmt"));
         *task; task++) {
        mx_program *check = MX_RUN(MX_MOXI, "check", server_flag(), "--json", "--witness=witness",
                                   "--vcd=vcd", "--certificate=certificate", *task);
        MX_ASSERT_EXIT(check, 1);
        for (const char **evidence = MX_WORDS(check->out_file, "witness"); *evidence; evidence++) {
            mx_program *verify = MX_RUN(MX_MOXI, "verify", *task, *evidence);
            MX_ASSERT_EXIT(verify, 0);
            MX_ASSERT_HAS(verify->out, ": reachable: valid");
            MX_ASSERT_HAS(verify->out, ": unreachable: valid");
        }
        cr_assert_str_eq(MX_RUN("/usr/bin/z3", "certificate")->out, "unsat\nunsat\nunsat\n");
        MX_ASSERT_AT(mx_waveform_read(mx_scratch_read("vcd")), "%trace step/0",
                     mx_scratch_format("'%064d'", 0));
    }
}

Test(programs, nul_bytes_survive)
{
    /* The gate is the input twice over, so its second difference is 0. */
    static const char task[] = "aig 2 1 0 0 1 1\n4\n\2\0b0 after_nul\n";
    cr_assert(g_file_set_contents("task.aig", task, sizeof task - 1, NULL));
    for (const char **place = MX_WORDS("--cores=2", server_flag()); *place; place++) {
        mx_program *piped =
            mx_program_start(MX_WORDS(MX_MOXI, "check", *place, "-"), "task.aig", NULL);
        MX_ASSERT_HAS(mx_program_finish(piped)->out, "after_nul: reachable");
    }
    post("/v1/jobs?wait=true", "task.aig", "job");
    json_t *job = mx_scratch_json(json_load_file("job", 0, NULL));
    MX_ASSERT_EXIT(
        MX_RUN("/usr/bin/curl", "-sS", "--noproxy", "*", "-o", "stored",
               mx_scratch_format("%s/v1/jobs/%s/task", mx_server_url(), mx_wire_text(job, "id"))),
        0);
    expect_same_bytes("stored", "task.aig");
}

Test(programs, binary_conversions_arrive_whole)
{
    mx_scratch_write("wide.btor2", "1 sort bitvec 1\n2 sort bitvec 200\n3 input 2\n"
                                   "4 redxor 1 3\n5 bad 4 odd\n");
    MX_ASSERT_EXIT(MX_RUN(MX_MOXI, "convert", "--to=aig", "-o", "here.aig", "wide.btor2"), 0);
    cr_assert_not(g_utf8_validate(mx_scratch_read("here.aig"), -1, NULL));
    expect_same_bytes(MX_RUN(MX_MOXI, "convert", "--to=aig", "wide.btor2")->out_file, "here.aig");
    post("/v1/convert?to=aig", "wide.btor2", "there.aig");
    expect_same_bytes("there.aig", "here.aig");
    MX_ASSERT_HAS(MX_RUN(MX_MOXI, "check", "there.aig")->out, "odd: reachable");
}

Test(programs, convert_takes_one_query_and_no_strict_semantics)
{
    const char *task = mx_scratch_read(EXAMPLE("counter.btor2"));
    mx_scratch_write("odd.aag", mx_send("POST", "/v1/convert?to=aag&query=odd", task, NULL)->body);
    MX_ASSERT_EXIT(MX_RUN(MX_MOXI, "check", "odd.aag"), 0);
    MX_ASSERT_AT(mx_expect(400, "POST", "/v1/convert?to=aag&query=even", task), "option",
                 "'query'");
    MX_ASSERT_AT(mx_expect(400, "POST", "/v1/convert?to=btor2&semantics=strict", task), "option",
                 "'semantics'");
}

Test(programs, witnesses_are_in_the_format_of_the_task)
{
    mx_scratch_write("task.btor2", "1 sort bitvec 1\n2 sort bitvec 2\n3 input 2 in\n4 zero 1\n"
                                   "5 state 1 ready\n6 init 1 5 4\n7 state 2\n8 constd 2 2\n"
                                   "9 eq 1 3 8\n10 constraint 9\n11 neq 1 7 -8\n12 constraint -11\n"
                                   "13 next 1 5 -4\n14 bad 4\n15 bad 5\n16 not 2 3 inverse\n");
    mx_scratch_write("task.aag", "aag 2 1 1 0 0 1 1 1\n2\n4 5 1\n0\n2\n1\n5\n");
    for (const char **place = MX_WORDS("--cores=2", server_flag()); *place; place++) {
        MX_ASSERT_EXIT(MX_RUN(MX_MOXI, "check", *place, "--engine=kind", "--btor2-witness=wit",
                              "--vcd=vcd", "task.btor2"),
                       1);
        cr_assert_str_eq(mx_scratch_read("wit"), "sat\nb1\n#0\n1 01 state7#0\n@0\n0 10 in@0\n"
                                                 "#1\n1 01 state7#1\n@1\n0 10 in@1\n.\n");
        MX_ASSERT_AT(mx_waveform_read(mx_scratch_read("vcd")), "main inverse", "{'0': '01'}");
        MX_ASSERT_EXIT(MX_RUN(MX_MOXI, "check", *place, "--engine=bmc", "--query=j0",
                              "--aiger-witness=aiw", "task.aag"),
                       1);
        cr_assert_str_eq(mx_scratch_read("aiw"), "1\nj0\n1\n1\n1\n.\n");
        mx_program *wrong = MX_RUN(MX_MOXI, "check", *place, "--aiger-witness=no", "task.btor2");
        MX_ASSERT_EXIT(wrong, 2);
        MX_ASSERT_HAS(wrong->err, "this one is in btor2");
    }
}

Test(programs, the_format_option_overrides_the_content)
{
    json_t *problem =
        mx_expect(422, "POST", "/v1/jobs?format=aiger", mx_scratch_read(EXAMPLE("counter.btor2")));
    MX_ASSERT_HAS(mx_wire_text(problem, "detail"), "expected aag or aig");
    problem = mx_expect(422, "POST", "/v1/jobs", "aig 2 1 0 1 1\n4\n\2");
    MX_ASSERT_AT(problem, "detail", "'at byte 17: the file ends inside gate 4'");
}

Test(programs, a_malformed_task_is_refused_with_its_place)
{
    const char *const cases[][3] = {
        {"1 sort bitvec 1\n2 input 1\n3 and 1 2", "3", "10"},
        {"aag 1 1 0 1 0\n2\n4\n", "3", "1"},
        {"(declare-const x Bool)\n(define-fun p () Bool (! y :invar-property 0))", "2", "26"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        json_t *problem = mx_expect(422, "POST", "/v1/jobs", cases[i][0]);
        MX_ASSERT_AT(problem, "line", cases[i][1]);
        MX_ASSERT_AT(problem, "column", cases[i][2]);
        mx_scratch_write("task", cases[i][0]);
        mx_program *check = MX_RUN(MX_MOXI, "check", "task");
        MX_ASSERT_EXIT(check, 2);
        MX_ASSERT_HAS(check->err, mx_scratch_format("task:%s:%s: ", cases[i][1], cases[i][2]));
    }
}
