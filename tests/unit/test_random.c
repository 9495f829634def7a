/* Every engine against brute force. MOXID_TEST_SEEDS sets how many systems, for a longer run. */
#include "random_system.h"
#include "support.h"

#include <stdlib.h>

static guint32 seed_count(guint32 usual)
{
    const char *wanted = getenv("MOXID_TEST_SEEDS");
    return wanted ? (guint32)strtoul(wanted, NULL, 10) : usual;
}

static void agree_with_brute_force(void (*run)(mx_search *search), bool proves, guint32 usual)
{
    /* Ruling out long simple paths is a pigeonhole problem, so kind gets a bound, as bmc does. */
    bool is_bounded = !proves || run == mx_run_kind;
    guint32 count = seed_count(usual), reachable = 0, deep = 0, undecided = 0;
    for (guint32 seed = 0; seed < count; seed++) {
        g_autoptr(random_system) system = random_system_new(seed, false);
        const char *source = system->source->str;
        int length = shortest_trace(system);
        g_autoptr(json_t) result = run_engine(source, 0, run, is_bounded ? MAX(length, 8) : -1);
        if (proves && length < 0 && mx_wire_is(result, "reason", "bound")) {
            undecided++;
            continue;
        }
        const char *expected = length >= 0 ? "reachable" : proves ? "unreachable" : "unknown";
        cr_assert(mx_wire_is(result, "verdict", expected), "seed %u is %s: %s\n%s", seed, expected,
                  mx_wire_text(result, "detail"), source);
        if (length >= 0) {
            cr_assert(proves || trace_length(result) == length, "seed %u\n%s", seed, source);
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
    agree_with_brute_force(mx_run_bmc, false, 200);
}

Test(random, kind)
{
    agree_with_brute_force(mx_run_kind, true, 200);
}

Test(random, ic3)
{
    agree_with_brute_force(mx_run_ic3, true, 200);
}

Test(random, spacer)
{
    agree_with_brute_force(mx_run_spacer, true, 120);
}
