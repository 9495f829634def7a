/* What fuzzing has found, each cut down to its cause. */
#include "tests/fuzz/targets/targets.h"

#include <criterion/criterion.h>

#define TASK                                                                                       \
    "(define-system m :output ((x Int)))(check-system m :reachable (r (> x 0)) :query (q (r)))"
#define BYTES(text) text, sizeof(text) - 1

static const struct {
    const char *target, *input;
    size_t size;
    const char *refusal; /* a part of its message; NULL if the input is good */
} findings[] = {
    /* The lexer stepped past a null pointer. */
    {"moxi", BYTES("(set-logic |QF_BV)"), "no closing bar"},
    {"evidence", BYTES(TASK "\0(check-system-response |m"), "no closing bar"},
};

Test(findings, are_fixed, .timeout = 60)
{
    for (size_t i = 0; i < G_N_ELEMENTS(findings); i++) {
        mx_fault fault = {0};
        bool is_read =
            mx_fuzz_read(findings[i].target, findings[i].input, findings[i].size, &fault);
        const char *refusal = findings[i].refusal;
        cr_expect(refusal ? !is_read && strstr(fault.message, refusal) : is_read, "finding %zu: %s",
                  i, is_read ? "accepted" : fault.message);
    }
}

static bool accepts_one_in(const char *target, const char *folder)
{
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    cr_assert_not_null(files, "cannot read %s", folder);
    for (const char *name; (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *input = NULL;
        gsize size = 0;
        if (g_file_get_contents(path, &input, &size, NULL) &&
            mx_fuzz_read(target, input, size, &(mx_fault){0}))
            return true;
    }
    return false;
}

/* A target that refused everything would find nothing, and say so for as long as it ran. */
Test(findings, each_format_has_a_seed_that_it_accepts)
{
    for (const mx_format *format = mx_formats; format->name; format++)
        cr_expect(accepts_one_in(format->name, MX_PROJECT "/tests/fuzz/seeds") ||
                      accepts_one_in(format->name, MX_PROJECT "/examples"),
                  "tests/fuzz/seeds has no good task in the format %s", format->name);
}

Test(findings, the_evidence_target_accepts_good_input)
{
    mx_fault fault = {0};
    cr_expect(mx_fuzz_read("evidence",
                           BYTES(TASK "\0(check-system-response m :query (q :result sat :trace t) "
                                      ":trace (t :prefix p) :trail (p ((0 (x 1)))))"),
                           &fault),
              "%s", fault.message);
}
