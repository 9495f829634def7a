/* The parts of moxi that read events and lay out text. */
#include "clients/cli/print.h"
#include "clients/cli/sse.h"
#include "clients/cli/terminal.h"
#include "clients/cli/trace.h"
#include "tests/api/support/scratch.h"

MX_SUITE(display);

Test(display, control_characters_are_spelled_out)
{
    g_autofree char *text =
        mx_terminal_escape("é\x1b[2J\r\n\xc2\x9b\xe2\x80\xa8\xe2\x80\x8f\xff\xe2\x80");
    cr_assert_str_eq(text, "é\\x1b[2J\\x0d\\x0a\\u009b\\u2028\\u200f\\xff\\xe2\\x80");
}

Test(display, trace_is_aligned_and_wraps_without_cutting)
{
    FILE *file = fopen("table", "w");
    mx_trace_table_print(file,
                         mx_parse("{'constants': {'k': '41'}, 'loop': 1, 'states': ["
                                  "{'x': '0', '変数名': 'true'}, {'x': '(- 3)', '変数名': 'no'},"
                                  "{'x': '123456789012345678901234567890', '変数名': 'a\\tb'}]}"),
                         24);
    fclose(file);
    cr_assert_str_eq(mx_scratch_read("table"), "  k = 41\n"
                                               "  step    0     1\n"
                                               "  x       0     (- 3)\n"
                                               "  変数名  true  no\n"
                                               "\n"
                                               "  step    2\n"
                                               "  x       123456789012345678901234567890\n"
                                               "  変数名  a\\x09b\n"
                                               "  then back to step 1, for ever\n");
}

Test(display, events_may_arrive_in_pieces_of_any_size)
{
    const char *stream = ": a comment\n\n"
                         "id: 7\nevent: result\ndata: {\"index\":1,\"verdict\":\"unreachable\"}\n\n"
                         "id: 8\nevent: result\ndata: {\"index\":0,\"verdict\":\"unreachable\"}\n\n"
                         "id: 9\nevent: done\ndata: {\"status\":\"done\",\"queries\":2}\n\n"
                         "id: 10\nevent: res";
    for (size_t piece = 1; piece <= strlen(stream); piece++) {
        mx_report report;
        mx_report_init(&report, "file");
        mx_sse reader = {.listener = mx_report_event, .context = &report};
        g_autoptr(GString) text = g_string_new(NULL);
        for (size_t at = 0; at < strlen(stream); at += piece) {
            g_string_append_len(text, stream + at, (gssize)strnlen(stream + at, piece));
            mx_sse_read(text, &reader);
        }
        cr_assert(reader.finished && reader.last_id == 9);
        MX_ASSERT_AT(report.results, "0/index", "0");
        cr_assert_eq(mx_report_exit(&report), MX_EXIT_SUCCESS);
        mx_report_clear(&report);
    }
}

Test(display, success_takes_a_result_for_every_query)
{
    mx_report report;
    mx_report_init(&report, "file");
    mx_report_event("result", mx_parse("{'index': 0, 'verdict': 'unreachable'}"), &report);
    mx_report_event("done", mx_parse("{'status': 'done', 'queries': 2}"), &report);
    cr_assert_eq(mx_report_exit(&report), MX_EXIT_FAILURE);
    mx_report_end(&report, "cancelled", NULL);
    cr_assert_eq(mx_report_exit(&report), MX_EXIT_UNKNOWN);
    mx_report_clear(&report);
}

Test(display, warnings_go_to_standard_error)
{
    cr_assert_not_null(freopen("errors", "w", stderr));
    mx_report report;
    mx_report_init(&report, "file");
    mx_report_event("warning", mx_parse("{'query': 'q', 'message': 'take care'}"), &report);
    mx_print_report(&report, false);
    mx_report_clear(&report);
    fflush(stderr);
    cr_assert_str_eq(mx_scratch_read("errors"), "file: warning: q: take care\n");
}

Test(display, an_exhaustive_certificate_gives_its_number_of_states)
{
    const char *cases[][2] = {
        {"1", "1 state"},
        {"999", "999 states"},
        {"123456", "123,456 states"},
        {"9007199254740991", "9,007,199,254,740,991 states"},
        {"1.2676506e30", "about 1.27e+30 states"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        cr_assert_not_null(freopen("output", "w", stdout));
        mx_report report;
        mx_report_init(&report, "file");
        const char *result = mx_scratch_format(
            "{'system': 'm', 'query': 'q', 'verdict': 'unreachable', 'engine': 'explicit',"
            " 'seconds': 2, 'checked': true, 'certificate': {'kind': 'exhaustive', 'states': %s}}",
            cases[i][0]);
        mx_report_event("result", mx_parse(result), &report);
        mx_print_report(&report, false);
        mx_report_clear(&report);
        cr_assert_str_eq(mx_scratch_read("output"),
                         mx_scratch_format("file: m: q: unreachable (explicit, 2.00 s, checked)\n"
                                           "  exhaustive: %s, closed under the transitions\n",
                                           cases[i][1]));
    }
}

Test(display, progress_counts_states_if_the_engine_does)
{
    g_autofree char *plain =
        mx_report_progress(mx_parse("{'query': 'q', 'engine': 'bmc', 'depth': 3}"));
    cr_assert_str_eq(plain, "q: bmc at depth 3");
    g_autofree char *staged = mx_report_progress(
        mx_parse("{'query': 'q', 'engine': 'bmc', 'depth': 3, 'stage': 'bounds'}"));
    cr_assert_str_eq(staged, "q: bmc at depth 3 (bounds stage)");
    g_autofree char *counted =
        mx_report_progress(mx_parse("{'query': 'q', 'engine': 'explicit', 'depth': 12,"
                                    " 'states': 4200000, 'states_per_second': 1000}"));
    cr_assert_str_eq(counted, "q: explicit at depth 12, 4,200,000 states, 1,000 states/s");
}
