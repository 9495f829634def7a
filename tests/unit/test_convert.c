#include "support.h"

#include "engine/write/task.h"

static GString *convert(const char *source, bool (*write)(GString *out, mx_task *task))
{
    g_auto(mx_task) task = {0};
    read_task(&task, source);
    GString *out = g_string_new("");
    cr_assert(write(out, &task), "%s", task.fault.message);
    return out;
}

static void expect_round_trip(const char *source, const char *expected)
{
    g_autoptr(GString) json = convert(source, mx_write_task_json);
    g_autoptr(GString) text = convert(json->str, mx_write_task_text);
    cr_expect_str_eq(text->str, expected, "%.2000s", text->str);
}

Test(convert, decimals_stay_exact)
{
    expect_round_trip(
        "(define-const c Real (+ 0.10000000000000000001 1e-05 12.5E2 -0.025e+1 0e0 -7))",
        "(define-fun c () Real (+ 0.10000000000000000001 0.00001 1250.0 (- 0.25) 0.0 "
        "(- 7)))\n");
    expect_round_trip("(declare-fun - (Int) Int) (define-const c Int -7)",
                      "(declare-fun - (Int) Int)\n(define-fun c () Int -7)\n");
}

Test(convert, what_json_lacks_is_spelled_out_or_dropped)
{
    expect_round_trip("(set-info :a b) (declare-sort S) (exit)"
                      "(define-system s :local ((|a \"b| Bool) (c#1 Bool))"
                      " :trans (((! (or |a \"b'| c#1\u2019 (and)) :named n))))",
                      "(declare-sort S 0)\n\n(define-system s\n"
                      "  :local ((|a \"b| Bool) (|c#1| Bool))\n"
                      "  :trans (or |a \"b|' |c#1|' (and)))\n");
}

Test(convert, queries_keep_their_order)
{
    expect_round_trip("(define-system s) (check-system s :query (a ()) :queries ((b ()) (c ()))"
                      " :query (d ()))",
                      "(define-system s)\n\n(check-system s\n  :query (a ())\n"
                      "  :queries ((b ()) (c ()))\n  :queries ((d ())))\n");
}

Test(convert, deep_lets_are_kept)
{
    enum { DEPTH = 100000 };
    g_autoptr(GString) source = g_string_new("(define-fun f ((x Int)) Int ");
    for (int i = 0; i < DEPTH; i++)
        g_string_append(source, "(let ((x (+ x x))) ");
    g_string_append_c(source, 'x');
    for (int i = 0; i <= DEPTH; i++)
        g_string_append_c(source, ')');
    g_string_append_c(source, '\n');
    expect_round_trip(source->str, source->str);
}

Test(convert, json_refuses_by_name)
{
    const char *const cases[][2] = {
        {"(declare-datatype D ((d)))", "declare-datatype"},
        {"(declare-enum-sort E (e)) (define-const c Int (match e ((e 1))))", "match"},
        {"(declare-enum-sort E (e)) (define-const c Bool ((_ is e) e))", "(_ is"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(mx_task) task = {0};
        read_task(&task, cases[i][0]);
        g_autoptr(GString) out = g_string_new("");
        cr_expect_not(mx_write_task_json(out, &task));
        cr_expect_not_null(strstr(task.fault.message, cases[i][1]), "%s", task.fault.message);
    }
}
