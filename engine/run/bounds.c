/* The bounds command: interval analysis of each query's system, checked like any other proof. */
#include "engine/run/commands.h"

#include "engine/evidence/certify.h"
#include "engine/pass/extract.h"
#include "engine/pass/intervals/analysis.h"
#include "engine/run/errand.h"
#include "engine/run/events.h"

/* Terms visited: a few seconds at most. */
enum { EFFORT = 10000000, MOST_DECIMALS = 12 };

/* As the option `interval` takes it: a decimal if a short one is exact, or else a fraction. */
static json_t *end_to_json(const mx_terms *terms, mx_term end)
{
    if (!end)
        return NULL;
    mpq_srcptr number = mx_number_of(terms, end);
    mpz_t digits;
    mpz_init(digits);
    mpz_abs(digits, mpq_numref(number));
    int decimals = 0;
    for (; decimals <= MOST_DECIMALS && !mpz_divisible_p(digits, mpq_denref(number)); decimals++)
        mpz_mul_ui(digits, digits, 10);
    g_autofree char *written = NULL;
    mpz_tdiv_q(digits, digits, mpq_denref(number));
    if (decimals > MOST_DECIMALS)
        gmp_asprintf(&written, "%Qd", number);
    else
        gmp_asprintf(&written, "%s%0*Zd", mpq_sgn(number) < 0 ? "-" : "", decimals + 1, digits);
    mpz_clear(digits);
    g_autoptr(GString) text = g_string_new(written);
    if (decimals > 0 && decimals <= MOST_DECIMALS)
        g_string_insert_c(text, (gssize)text->len - decimals, '.');
    return json_string(text->str);
}

/* Fills `ranges` for the numeric variables, and returns an invariant that includes them. */
static mx_term analyse(const mx_safety *safety, GArray *ranges)
{
    g_auto(mx_problem) problem;
    mx_undo undo = {0};
    g_auto(mx_list) numeric = {0};
    mx_extract_problem(safety, false, &problem, &undo);
    for (uint32_t i = 0; i < safety->variables.count; i++) {
        mx_term variable = safety->variables.items[i];
        mx_term definition = mx_map_get(&undo.definitions, variable);
        if (mx_sort_has_order(mx_sort_of(safety->terms, variable))) {
            mx_list_push(&numeric, variable);
            g_array_append_vals(ranges, &(mx_range){.term = definition ? definition : variable}, 1);
        }
    }
    mx_undo_clear(&undo);
    g_auto(mx_list) facts = {0};
    mx_list_push(&facts, mx_analyse_intervals(&problem, EFFORT, (mx_range *)(void *)ranges->data,
                                              ranges->len));
    for (uint32_t i = 0; i < numeric.count; i++) {
        mx_range *range = &g_array_index(ranges, mx_range, i);
        range->term = numeric.items[i];
        mx_list_push(&facts, mx_between(safety->terms, range->low, range->term, range->high));
    }
    return facts.items[0] == MX_FALSE ? MX_FALSE : mx_all(safety->terms, &facts);
}

static json_t *ranges_to_json(const mx_flat *flat, const GArray *ranges)
{
    json_t *variables = json_array();
    for (guint i = 0; i < ranges->len; i++) {
        mx_range range = g_array_index(ranges, mx_range, i);
        json_array_append_new(variables, json_pack("{s:s, s:s, s:o*, s:o*}", "name",
                                                   mx_flat_name(flat, range.term), "sort",
                                                   mx_sort_of(flat->terms, range.term)->text, "low",
                                                   end_to_json(flat->terms, range.low), "high",
                                                   end_to_json(flat->terms, range.high)));
    }
    return variables;
}

typedef struct {
    const mx_safety *safety;
    mx_term invariant;
} proof;

static json_t *check(const void *context)
{
    const proof *own = context;
    mx_fault fault = {0};
    mx_finding finding =
        mx_certify(own->safety, (mx_certificate){own->invariant, 1, false}, &fault);
    return json_pack("{s:b, s:b}", "checked", finding == MX_VALID, "rejected",
                     finding == MX_INVALID);
}

static json_t *bounds_of(const mx_request *request, guint index, int64_t deadline)
{
    g_autoptr(mx_flat) flat = mx_flat_new(request->task->script, request->queries->pdata[index]);
    g_array_set_size(flat->goals, 0);
    g_array_set_size(flat->fairness, 0);
    g_auto(mx_safety) safety;
    mx_safety_init(&safety, flat, 0);
    safety.goal = MX_FALSE;
    g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(mx_range));
    proof found = {&safety, analyse(&safety, ranges)};
    bool was_cut_short = false;
    json_auto_t *outcome = mx_errand_run(check, &found, deadline, &was_cut_short);
    if (json_is_true(json_object_get(outcome, "rejected")))
        g_array_set_size(ranges, 0);
    bool is_checked = json_is_true(json_object_get(outcome, "checked"));
    json_t *entry = mx_query_to_json(request, index);
    json_object_update_new(entry,
                           json_pack("{s:b, s:b, s:o}", "checked", is_checked, "has_no_state",
                                     is_checked && found.invariant == MX_FALSE, "variables",
                                     ranges_to_json(flat, ranges)));
    return entry;
}

int mx_command_bounds(const mx_request *request)
{
    /* The caller ends a short call at its time limit, so the last tenth is left for the answer. */
    int64_t deadline =
        request->started + (int64_t)(request->options->timeout * 0.9 * G_USEC_PER_SEC);
    json_t *queries = json_array();
    for (guint i = 0; i < request->queries->len; i++) {
        int64_t now = g_get_monotonic_time();
        json_array_append_new(
            queries, bounds_of(request, i, now + (deadline - now) / (request->queries->len - i)));
    }
    mx_emit("bounds", json_pack("{s:o}", "queries", queries));
    return EXIT_SUCCESS;
}
