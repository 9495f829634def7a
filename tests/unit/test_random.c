/* Every engine against brute force. MOXID_TEST_SEEDS sets how many systems, for a longer run. */
#include "random_system.h"
#include "support.h"

#include "engine/search/reversed.h"

#include <stdlib.h>

static guint32 seed_count(guint32 usual)
{
    const char *wanted = getenv("MOXID_TEST_SEEDS");
    return wanted ? (guint32)strtoul(wanted, NULL, 10) : usual;
}

/* What an engine must manage. Every answer that it does give must be right. */
enum {
    SHORTEST = 1,
    PROVES = 2,
    /* Ruling out long simple paths is a pigeonhole problem, so it gets a bound. */
    MOSTLY = 4,
    CIRCUITS_ONLY = 8,
    BRANCHES = 16,
};

static void agree_with_brute_force(void (*run)(mx_search *search), unsigned duty, guint32 usual)
{
    guint32 count = 0, reachable = 0, deep = 0, undecided = 0;
    for (guint32 seed = 0; count < seed_count(usual); seed++) {
        g_autoptr(random_system) system = random_system_new(seed, false);
        if ((duty & CIRCUITS_ONLY) && system->has_integers)
            continue;
        const char *source = system->source->str;
        int length = shortest_trace(system, false);
        bool is_bounded = !(duty & PROVES) || (duty & MOSTLY);
        mx_attempt attempt = {.run = run,
                              .bound = is_bounded ? MAX(length, 8) : -1,
                              .solves_branches = duty & BRANCHES};
        g_autoptr(json_t) result = run_attempt(source, 0, attempt, false);
        count++;
        if ((duty & MOSTLY) && length < 0 && mx_wire_is(result, "reason", "bound")) {
            undecided++;
            continue;
        }
        const char *expected = length >= 0     ? "reachable"
                               : duty & PROVES ? "unreachable"
                                               : "unknown";
        cr_assert(mx_wire_is(result, "verdict", expected), "seed %u is %s: %s\n%s", seed, expected,
                  mx_wire_text(result, "detail"), source);
        if (length >= 0) {
            cr_assert(!is_bounded || trace_length(result) <= attempt.bound, "seed %u", seed);
            cr_assert(!(duty & SHORTEST) || trace_length(result) == length, "seed %u\n%s", seed,
                      source);
            cr_assert(mx_wire_integer(result, "safe_depth") < length, "seed %u\n%s", seed, source);
        }
        reachable += length >= 0;
        deep += length >= 2;
    }
    cr_expect(undecided <= count / 20, "%u undecided", undecided);
    cr_expect(reachable > count / 5 && reachable < count * 4 / 5 && deep > count / 40,
              "%u and %u of %u", reachable, deep, count);
}

Test(random, bmc)
{
    agree_with_brute_force(mx_run_bmc, SHORTEST, 200);
    agree_with_brute_force(mx_run_striding_bmc, BRANCHES, 200);
}

Test(random, kind)
{
    agree_with_brute_force(mx_run_kind, PROVES | MOSTLY | SHORTEST, 200);
    agree_with_brute_force(mx_run_kind_step, PROVES | MOSTLY | BRANCHES, 120);
}

Test(random, word_level_ic3)
{
    agree_with_brute_force(mx_run_word_ic3, PROVES, 200);
}

Test(random, bit_level_ic3)
{
    agree_with_brute_force(mx_run_bit_ic3, PROVES | CIRCUITS_ONLY, 400);
    agree_with_brute_force(mx_run_plain_bit_ic3, PROVES | CIRCUITS_ONLY | BRANCHES, 400);
}

Test(random, spacer)
{
    agree_with_brute_force(mx_run_spacer, PROVES, 120);
}

Test(random, sets_of_states)
{
    agree_with_brute_force(mx_run_explicit, PROVES | CIRCUITS_ONLY | SHORTEST | BRANCHES, 300);
    agree_with_brute_force(mx_run_bdd, PROVES | CIRCUITS_ONLY | BRANCHES, 300);
}

static void (*engine_to_reverse)(mx_search *search);

static void reverse_engine(mx_search *search)
{
    mx_search_reversed(search, engine_to_reverse);
}

Test(random, time_reversal)
{
    void (*engines[])(mx_search *) = {mx_run_explicit, mx_run_bdd, mx_run_ic3};
    for (size_t i = 0; i < G_N_ELEMENTS(engines); i++) {
        engine_to_reverse = engines[i];
        agree_with_brute_force(reverse_engine, PROVES | CIRCUITS_ONLY, 200);
    }
}

Test(random, simulation_finds_a_deep_trace)
{
    const char *source = "(define-system s :input ((up Bool) (reset (_ BitVec 12))) :output ((n (_ "
                         "BitVec 8))) :init (= n #x00)"
                         " :inv (distinct reset #x001) :trans (and up (= n' (ite (= reset #xfff) "
                         "#x00 (bvadd n #x01)))))"
                         "(check-system s :reachable (g (= n #xc8)) :query (q (g)))";
    g_autoptr(json_t) result = run_engine(source, 0, mx_run_simulation, -1);
    cr_expect(mx_wire_is(result, "verdict", "reachable") && trace_length(result) >= 200);
}

Test(random, strict_semantics)
{
    guint32 changed = 0;
    for (guint32 seed = 0; seed < seed_count(1200); seed++) {
        g_autoptr(random_system) system = random_system_new(seed, false);
        /* A successor need not keep :inv, and the tables know no integer outside it. */
        if (system->has_integers)
            continue;
        int length = shortest_trace(system, true);
        mx_attempt attempt = {.run = length < 0 ? mx_run_ic3 : mx_run_bmc, .bound = length};
        g_autoptr(json_t) result = run_attempt(system->source->str, 0, attempt, true);
        cr_assert(length < 0 ? mx_wire_is(result, "verdict", "unreachable")
                             : trace_length(result) == length,
                  "seed %u", seed);
        changed += length != shortest_trace(system, false);
    }
    cr_expect(changed > 5);
}

Test(random, fairness)
{
    guint32 count = seed_count(200), fair = 0;
    for (guint32 seed = 0; seed < count; seed++) {
        g_autoptr(random_system) system = random_system_new(seed, true);
        const char *source = system->source->str;
        int length = shortest_lasso(system);
        g_autoptr(json_t) by_bmc = run_engine(source, 0, mx_run_bmc, MAX(length, 4));
        g_autoptr(json_t) by_lasso =
            run_engine(source, 0, seed % 8 ? mx_run_ic3 : mx_run_spacer, -1);
        mx_attempt counting = {
            .run = mx_run_ic3, .bound = length < 0 ? -1 : 8, .counts_rounds = true};
        g_autoptr(json_t) by_rounds = run_attempt(source, 0, counting, false);
        const char *lasso_says = length >= 0         ? "reachable"
                                 : system->is_finite ? "unreachable"
                                                     : "unknown";
        cr_assert(length < 0 ? mx_wire_is(by_bmc, "reason", "bound")
                             : trace_length(by_bmc) == length,
                  "seed %u\n%s", seed, source);
        cr_assert(mx_wire_is(by_lasso, "verdict", lasso_says), "seed %u\n%s", seed, source);
        cr_assert(mx_wire_is(by_rounds, "verdict", length < 0 ? "unreachable" : "unknown"),
                  "seed %u\n%s", seed, source);
        fair += length >= 0;
    }
    cr_expect(fair > count / 8 && fair < count * 7 / 8, "%u of %u", fair, count);
}
