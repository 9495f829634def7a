/* Random bounds, true or false, on random systems, against brute force. MOXID_TEST_SEEDS sets how
 * many, for a longer run. */
#include "random_system.h"
#include "support.h"

#include "engine/run/study.h"

#include <stdlib.h>
#include <string.h>

/* Bounds on the variable vN, which is a digit of a state in base 4. */
typedef struct {
    int variable;
    int low, high, gradient; /* -1 where there is none */
} band;

static int value_in(int state, band bounds)
{
    return (state >> (2 * bounds.variable)) & 3;
}

static bool is_broken(const random_system *system, band bounds)
{
    bool is_reached[STATES];
    for (ptrdiff_t state = 0; state < STATES; state++)
        is_reached[state] = system->init.holds[state * STATES] && system->inv.holds[state * STATES];
    for (int pair = 0; pair < PAIRS * STATES; pair++) {
        int from = pair % PAIRS / STATES, to = pair % STATES, value = value_in(from, bounds);
        if (!is_reached[from])
            continue;
        bool moves = system->trans.holds[pair % PAIRS] && system->inv.holds[(ptrdiff_t)to * STATES];
        if ((bounds.low >= 0 && (value < bounds.low || value > bounds.high)) ||
            (moves && bounds.gradient >= 0 && abs(value_in(to, bounds) - value) > bounds.gradient))
            return true;
        is_reached[to] |= moves;
    }
    return false;
}

/* Sometimes bounds the variable, if it is a number. Returns whether a run breaks what it added. */
static bool add_band(const random_system *system, GRand *random, int variable, mx_options *options)
{
    g_autofree char *numeric = g_strdup_printf("\\(v%d (Int|\\(_ BitVec 2\\))\\)", variable);
    int kinds = g_rand_int_range(random, 0, 5);
    if (!g_regex_match_simple(numeric, system->source->str, 0, 0))
        return false;
    band bounds = {variable, -1, -1, -1};
    g_autofree char *complaint = NULL;
    if (kinds & 1) {
        bounds.low = g_rand_int_range(random, 0, 4) == 0;
        bounds.high = 3 - (g_rand_int_range(random, 0, 3) == 0);
        g_autofree char *text = g_strdup_printf("v%d:%d..%d", variable, bounds.low, bounds.high);
        cr_assert(mx_options_set(options, "interval", text, &complaint));
    }
    if (kinds & 2) {
        bounds.gradient = g_rand_int_range(random, 0, 4);
        g_autofree char *text = g_strdup_printf("v%d:%d", variable, bounds.gradient);
        cr_assert(mx_options_set(options, "gradient", text, &complaint));
    }
    return is_broken(system, bounds);
}

static json_t *run_study(const char *source, const mx_options *options)
{
    g_auto(mx_task) task = {0};
    read_task(&task, source);
    mx_request request = {.options = options, .task = &task, .queries = task.script->queries};
    mx_allowance allowance = {.next_progress = INT64_MAX};
    mx_question asked;
    mx_question_init(&asked, &request, 0, &allowance);
    mx_study *study = mx_study_new(&asked);
    bool was_cut_short = false;
    json_t *result = mx_study_run(study, (int64_t)100 * G_USEC_PER_SEC, &was_cut_short);
    for (size_t i = 0; i < json_array_size(asked.warnings); i++)
        cr_assert_not(mx_wire_is(json_array_get(asked.warnings, i), "kind", "rejected_evidence"),
                      "%s", source);
    mx_study_free(study);
    mx_question_clear(&asked);
    return result;
}

/* `length` is that of a shortest real trace, or -1. */
static void hold_against_truth(const json_t *result, int length, bool breaks, const char *label)
{
    const json_t *own = json_object_get(result, "abstraction");
    bool is_safe = mx_wire_is(own, "verdict", "unreachable");
    cr_assert(mx_wire_is(own, "bounds", breaks ? "violated" : "proved") ||
                  (!is_safe && mx_wire_is(own, "bounds", "undecided")),
              "%s", label);
    cr_assert_eq(mx_wire_is(result, "verdict", "unreachable"), is_safe && !breaks, "%s", label);
    cr_assert(length < 0 || breaks || !is_safe, "%s", label);
    cr_assert(length < 0 || mx_wire_integer(result, "safe_depth") < length, "%s", label);
    if (!json_object_get(own, "trace")) {
        cr_assert(is_safe, "%s", label);
        return;
    }
    bool is_real = length >= 0 && length <= trace_length(own);
    cr_assert(mx_wire_is(own, "counterexample", is_real ? "confirmed" : "spurious"), "%s", label);
    cr_assert(mx_wire_is(result, "verdict", is_real ? "reachable" : "unknown"), "%s", label);
    cr_assert(is_real ? trace_length(result) == length : !!json_object_get(own, "impossible"), "%s",
              label);
}

static void agree_with_brute_force(bool with_fairness, bool is_strict, guint32 usual)
{
    const char *wanted = getenv("MOXID_TEST_SEEDS");
    guint32 total = wanted ? (guint32)strtoul(wanted, NULL, 10) : usual;
    guint32 count = 0, proved = 0, refuted = 0, broken = 0;
    cr_assert_not_null(freopen("/dev/null", "w", stdout)); /* warnings are events */
    for (guint32 seed = 0; count < total; seed++) {
        g_autoptr(random_system) system = random_system_new(seed, with_fairness);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        mx_options options;
        mx_options_init(&options);
        g_autofree char *complaint = NULL;
        cr_assert(!is_strict || mx_options_set(&options, "semantics", "strict", &complaint));
        bool breaks = false;
        for (int variable = 0; variable < 3; variable++)
            breaks |= add_band(system, random, variable, &options);
        /* A successor need not keep :inv, and the tables know no integer outside it. */
        if ((options.interval || options.gradient) && !(is_strict && system->has_integers)) {
            g_autoptr(json_t) result = run_study(system->source->str, &options);
            g_autofree char *text = mx_wire_dump(result);
            g_autofree char *label = g_strdup_printf(
                "seed %u, interval %s, gradient %s: %s\n%s", seed,
                options.interval ? options.interval : "none",
                options.gradient ? options.gradient : "none", text, system->source->str);
            hold_against_truth(
                result, with_fairness ? shortest_lasso(system) : shortest_trace(system, is_strict),
                breaks, label);
            count++;
            broken += breaks;
            proved += mx_wire_is(result, "verdict", "unreachable");
            refuted += mx_wire_is(result, "verdict", "reachable");
        }
        mx_options_clear(&options);
    }
    cr_log_info("%u systems: %u proved, %u refuted, %u with false bounds", count, proved, refuted,
                broken);
    cr_expect(MIN(MIN(proved, refuted), broken) > count / 20, "%u, %u and %u of %u", proved,
              refuted, broken, count);
}

Test(abstraction, random_systems)
{
    agree_with_brute_force(false, false, 60);
}

Test(abstraction, random_systems_under_strict_semantics)
{
    agree_with_brute_force(false, true, 30);
}

Test(abstraction, random_systems_with_fairness)
{
    agree_with_brute_force(true, false, 30);
}
