/* Every form of evidence for every example and for tasks/evidence, held against verify, two solvers
 * and GTKWave's tools. */
#include "clients/cli/document.h"
#include "tests/api/support/program.h"
#include "tests/api/support/waveform.h"

#include <fcntl.h>
#include <glob.h>
#include <unistd.h>

MX_SUITE(evidence);

#define EXAMPLES MX_TEST_SOURCE "/../../examples"
#define TOOL(...) MX_RUN("/usr/bin/env", __VA_ARGS__)

static json_t *check(const char *task, const char *semantics)
{
    const mx_program *moxi = MX_RUN(MX_MOXI, "check", "--json", "--semantics", semantics, task);
    cr_assert(moxi->code == 0 || moxi->code == 1, "%s: %s%s", task, moxi->out, moxi->err);
    cr_assert_null(strstr(moxi->out, "\"unknown\""), "%s", moxi->out);
    return mx_scratch_json(json_loads(moxi->out, 0, NULL));
}

/* The job in the form that `flags` ask for, or the problem. */
static json_t *ask_to_render(const char *task, json_t *job, const char *flags)
{
    char *text = mx_wire_dump(job);
    g_autoptr(GBytes) evidence = g_bytes_new_take(text, strlen(text));
    int input = open(task, O_RDONLY);
    json_t *reply = NULL;
    mx_document_ask("render", NULL, mx_parse(flags), input, evidence, &reply);
    close(input);
    return mx_scratch_json(reply);
}

/* Writes that form to `file`, and returns that. */
static const char *render(const char *task, json_t *job, const char *flags, const char *file)
{
    json_t *reply = ask_to_render(task, job, flags);
    cr_assert_not_null(mx_at(reply, "text"), "%s: %s", task, mx_wire_text(reply, "detail"));
    mx_scratch_write(file, mx_wire_text(reply, "text"));
    return file;
}

static const char *render_result(const char *task, json_t *job, size_t index, const char *form)
{
    return render(task, job, mx_scratch_format("{'to': '%s', 'result': '%zu'}", form, index), form);
}

static const mx_program *verify_job(const char *task, json_t *job)
{
    cr_assert_eq(json_dump_file(job, "job.json", 0), 0);
    return MX_RUN(MX_MOXI, "verify", task, "job.json");
}

static void expect_in_each_form(const char *task, json_t *job, int code)
{
    MX_ASSERT_EXIT(verify_job(task, job), code);
    for (const char **verbosity = MX_WORDS("full", "compact"); *verbosity; verbosity++) {
        const char *flags = mx_scratch_format("{'to': 'witness', 'verbosity': '%s'}", *verbosity);
        const mx_program *moxi =
            MX_RUN(MX_MOXI, "verify", task, render(task, job, flags, "witness"));
        MX_ASSERT_EXIT(moxi, code);
        cr_assert(!strstr(moxi->out, "filled in") && !strstr(moxi->out, "not answered"), "%s",
                  moxi->out);
    }
}

/* A different value of the same sort; NULL if there is no simple way to make one. */
static const char *other_value(const char *value, const char *initial)
{
    if (!g_str_equal(value, initial))
        return initial;
    if (g_str_equal(value, "true") || g_str_equal(value, "false"))
        return mx_scratch_format("(not %s)", value);
    if (*value == '#')
        return mx_scratch_format("(bvnot %s)", value);
    return g_ascii_isdigit(*value) ? mx_scratch_format("(+ %s 1)", value) : NULL;
}

/* Inputs may be free, but each of these tasks forces some value of its last state. */
static void spoil_trace(const char *task, json_t *job, size_t index)
{
    json_t *spoilt = mx_scratch_json(json_deep_copy(job));
    json_t *states = mx_at(spoilt, mx_scratch_format("results/%zu/trace/states", index));
    json_t *last = json_array_get(states, json_array_size(states) - 1);
    for (void *item = json_object_iter(last); item; item = json_object_iter_next(last, item)) {
        const char *name = json_object_iter_key(item);
        const char *other =
            other_value(mx_wire_text(last, name), mx_wire_text(json_array_get(states, 0), name));
        if (!other)
            continue;
        json_object_iter_set_new(last, item, json_string(other));
        if (verify_job(task, spoilt)->code != 0) {
            expect_in_each_form(task, spoilt, 1);
            return;
        }
    }
    cr_assert_fail("%s: result %zu verifies with any last state", task, index);
}

static json_t *through_gtkwave(const char *vcd)
{
    MX_ASSERT_EXIT(TOOL("vcd2fst", vcd, "wave.fst"), 0);
    json_t *before = mx_waveform_read(mx_scratch_read(vcd));
    json_t *after = mx_waveform_read(TOOL("fst2vcd", "wave.fst")->out);
    cr_assert(json_object_size(before) > 1 && json_equal(before, after), "%s\nbecame\n%s",
              mx_scratch_read(vcd), (char *)mx_scratch_keep(mx_wire_dump(after), g_free));
    return after;
}

static void run_script(const char *task, json_t *job, size_t index)
{
    const char *script = render_result(task, job, index, "certificate");
    const char *all_unsat = "unsat\nunsat\nunsat\n";
    cr_assert_str_eq(TOOL("z3", "-smt2", script)->out, all_unsat, "%s", mx_scratch_read(script));
    /* cvc5 may give up on nonlinear arithmetic, but must still read the script. */
    bool is_nonlinear = strstr(mx_scratch_read(task), "(set-logic QF_N");
    const mx_program *cvc5 =
        TOOL("cvc5", "--lang=smt2", is_nonlinear ? "--tlimit-per=500" : "--tlimit-per=0", script);
    cr_assert(
        g_str_equal(cvc5->out, all_unsat) ||
            (is_nonlinear && g_regex_match_simple("^((unsat|unknown)\n){3}$", cvc5->out, 0, 0)),
        "%s: %s%s", task, cvc5->out, cvc5->err);
}

static void spoil_certificate(const char *task, json_t *job, size_t index)
{
    json_t *spoilt = mx_scratch_json(json_deep_copy(job));
    json_t *certificate = mx_at(spoilt, mx_scratch_format("results/%zu/certificate", index));
    json_object_set_new(certificate, "invariant",
                        json_sprintf("(not %s)", mx_wire_text(certificate, "invariant")));
    expect_in_each_form(task, spoilt, 1);
    const char *answers =
        TOOL("z3", "-smt2", render_result(task, spoilt, index, "certificate"))->out;
    cr_assert(g_regex_match_simple("^sat$", answers, G_REGEX_MULTILINE, 0), "%s", answers);
}

static json_t *examine(const char *task, const char *semantics)
{
    json_t *job = check(task, semantics), *results = json_object_get(job, "results");
    expect_in_each_form(task, job, 0);
    for (size_t i = 0; i < json_array_size(results); i++) {
        if (mx_wire_is(json_array_get(results, i), "verdict", "reachable")) {
            spoil_trace(task, job, i);
            through_gtkwave(render_result(task, job, i, "vcd"));
        } else {
            run_script(task, job, i);
            spoil_certificate(task, job, i);
        }
    }
    return job;
}

static const char *verdicts_of(json_t *job)
{
    const json_t *results = json_object_get(job, "results");
    const char *text = "";
    for (size_t i = 0; i < json_array_size(results); i++)
        text = mx_scratch_format("%s%s%s", text, i ? " " : "",
                                 mx_wire_text(json_array_get(results, i), "verdict"));
    return text;
}

static void expect_round_trip(const char *task, json_t *job)
{
    MX_ASSERT_EXIT(MX_RUN(MX_MOXI, "convert", "--to=json", "-o", "twin.json", task), 0);
    MX_ASSERT_EXIT(MX_RUN(MX_MOXI, "convert", "--to=moxi", "-o", "twin.moxi", "twin.json"), 0);
    cr_assert_str_eq(verdicts_of(check("twin.moxi", "standard")), verdicts_of(job));
    MX_ASSERT_EXIT(verify_job("twin.json", job), 0);
}

static const char *own_task(const char *name)
{
    return mx_task_path(mx_scratch_format("evidence/%s.moxi", name));
}

static void release_glob(void *found)
{
    globfree(found);
    g_free(found);
}

static char **find_examples(const char *suffix)
{
    glob_t *found = mx_scratch_keep(g_new0(glob_t, 1), release_glob);
    cr_assert_eq(glob(mx_scratch_format("%s/*.%s", EXAMPLES, suffix), 0, NULL, found), 0);
    return found->gl_pathv;
}

Test(evidence, of_every_example)
{
    for (char **task = find_examples("moxi"); *task; task++)
        expect_round_trip(*task, examine(*task, "standard"));
}

Test(evidence, each_example_has_a_json_twin)
{
    char **tasks = find_examples("moxi"), **twins = find_examples("json");
    cr_assert_eq(g_strv_length(tasks), g_strv_length(twins), "an example lacks its twin");
    for (; *tasks; tasks++, twins++)
        cr_assert_str_eq(MX_RUN(MX_MOXI, "convert", "--to=json", *tasks)->out,
                         mx_scratch_read(*twins), "run: moxi convert --to json -o %s %s", *twins,
                         *tasks);
}

Test(evidence, with_fairness)
{
    const char *task = own_task("fairness");
    json_t *job = examine(task, "standard");
    cr_assert_str_eq(verdicts_of(job), "reachable reachable unreachable unreachable");
    cr_assert_not_null(mx_at(job, "results/3/certificate/rounds"));
    expect_round_trip(task, job);
    json_t *waves = through_gtkwave(render_result(task, job, 0, "vcd"));
    int64_t loop = mx_wire_integer(mx_at(job, "results/0/trace"), "loop");
    MX_ASSERT_AT(waves, "%trace loop", mx_scratch_format("{'0': '0', '%d': '1'}", (int)loop));
}

Test(evidence, under_each_semantics)
{
    const char *task = own_task("dead_end");
    cr_assert_str_eq(verdicts_of(examine(task, "standard")), "reachable reachable");
    MX_ASSERT_EXIT(verify_job(task, check(task, "standard")), 0);
    MX_ASSERT_HAS(MX_RUN(MX_MOXI, "verify", "--semantics=strict", task, "job.json")->out,
                  "end: reachable under strict semantics: invalid: under strict semantics the "
                  "last state needs a successor");

    json_t *job = examine(task, "strict");
    cr_assert_str_eq(verdicts_of(job), "reachable unreachable");
    MX_ASSERT_HAS(verify_job(task, job)->out, "end: unreachable under strict semantics: valid\n");
    MX_ASSERT_EXIT(MX_RUN(MX_MOXI, "verify", "--semantics=standard", task, "job.json"), 1);
    MX_ASSERT_AT(through_gtkwave(render_result(task, job, 0, "vcd")), "%trace successor",
                 "{'0': '0', '2': '1'}");
}

static void make_exhaustive(json_t *job, size_t index, const char *states)
{
    json_object_set(mx_at(job, mx_scratch_format("results/%zu", index)), "certificate",
                    mx_parse(mx_scratch_format("{'kind': 'exhaustive', 'states': %s}", states)));
}

static void expect_no_script(const char *task, json_t *job, const char *flags)
{
    json_t *problem = ask_to_render(task, job, flags);
    MX_ASSERT_AT(problem, "status", "404");
    MX_ASSERT_HAS(mx_wire_text(problem, "detail"), "an exhaustive proof has no formula");
}

Test(evidence, an_exhaustive_proof_is_never_called_valid)
{
    const char *task = own_task("fairness");
    const char *finding = "unreachable: unchecked: an exhaustive proof cannot be rechecked";
    json_t *job = check(task, "standard");
    make_exhaustive(job, 2, "70000000");
    expect_in_each_form(task, job, 3);
    MX_ASSERT_HAS(verify_job(task, job)->out, finding);
    MX_ASSERT_HAS(verify_job(task, job)->out, "unreachable: valid");

    const char *witness = render_result(task, job, 2, "witness");
    MX_ASSERT_HAS(mx_scratch_read(witness), ":result unsat :index 2 :proof exhaustive)");
    cr_assert_null(strstr(mx_scratch_read(witness), ":certificate"));
    MX_ASSERT_HAS(MX_RUN(MX_MOXI, "verify", task, witness)->out, finding);

    expect_no_script(task, job, "{'to': 'certificate', 'result': '2'}");
    cr_assert_str_eq(mx_scratch_read(render(task, job, "{'to': 'certificate'}", "first")),
                     mx_scratch_read(render_result(task, job, 3, "certificate")));
    make_exhaustive(job, 3, "1.5e30");
    expect_no_script(task, job, "{'to': 'certificate'}");
    through_gtkwave(render(task, job, "{'to': 'vcd'}", "vcd"));
}

Test(evidence, with_declared_symbols)
{
    const char *task = own_task("functions");
    json_t *job = examine(task, "standard");
    cr_assert_str_eq(verdicts_of(job), "reachable unreachable reachable");
    expect_round_trip(task, job);

    /* The variables `limit` and `weight` hide a constant and a function. */
    json_t *certificate = mx_at(job, "results/1/certificate");
    json_object_set_new(certificate, "invariant",
                        json_string("(< 0 limit~ (+ (weight~ key 1) 1))"));
    expect_in_each_form(task, job, 0);
    run_script(task, job, 1);
    json_object_set_new(certificate, "invariant", json_string("(< 0 limit)"));
    expect_in_each_form(task, job, 1);
}

Test(evidence, with_datatypes)
{
    cr_assert_str_eq(verdicts_of(examine(own_task("datatypes"), "standard")),
                     "reachable reachable unreachable unreachable");
}

Test(evidence, with_arrays_and_large_numbers)
{
    const char *task = own_task("arrays");
    json_t *job = examine(task, "standard");
    cr_assert_str_eq(verdicts_of(job), "reachable unreachable");
    expect_round_trip(task, job);
    json_t *waves = through_gtkwave(render_result(task, job, 0, "vcd"));
    MX_ASSERT_AT(waves, "cells i/0",
                 "'1111111111111111111111111111111111111111111111111111111111111111'");
    MX_ASSERT_AT(waves, "cells huge/1", "'-18446744073709551618'");
    MX_ASSERT_AT(waves, "cells third/2", "'-2/3'");
    MX_ASSERT_AT(waves, "cells row/1", "'(store ((as const (Array Int Int)) (- 2)) 0 0)'");
    MX_ASSERT_AT(waves, "cells wide/1", mx_scratch_format("'1%0299d'", 0));
}

Test(evidence, with_odd_names)
{
    const char *task = own_task("names");
    json_t *job = examine(task, "standard");
    cr_assert_str_eq(verdicts_of(job), "reachable unreachable");
    expect_round_trip(task, job);
    MX_ASSERT_EXIT(MX_RUN(MX_MOXI, "verify", task, render_result(task, job, 1, "witness")), 0);
    json_t *waves = through_gtkwave(render_result(task, job, 0, "vcd"));
    MX_ASSERT_AT(waves, "%25trace sin/1", "'|\\\\n\\\"|'");
    MX_ASSERT_AT(waves, "%25trace sin/2", "'|déjà|'");
    MX_ASSERT_AT(waves, "%25trace in%20ner %/1", "'0'");
    MX_ASSERT_AT(waves, "%25trace in%20ner x%5B3%5D/1", "'1'");
    cr_assert_not_null(mx_at(waves, "%constants %24end/0"));
}
