#include "engine/solver/sat.h"

#include "engine/solver/ledger.h"

#include <ccadical.h>
#include <glib.h>
#include <stdlib.h>

struct mx_sat {
    CCaDiCaL *solver;
    int64_t deadline;
};

const char *mx_sat_version(void)
{
    return ccadical_signature();
}

mx_sat *mx_sat_new(void)
{
    mx_sat *sat = g_new0(mx_sat, 1);
    sat->solver = ccadical_init();
    ccadical_set_option(sat->solver, "quiet", 1); /* it would write to standard output */
    return sat;
}

void mx_sat_free(mx_sat *sat)
{
    if (sat)
        ccadical_release(sat->solver);
    g_free(sat);
}

void mx_sat_add(mx_sat *sat, int literal)
{
    ccadical_add(sat->solver, literal);
}

void mx_sat_assume(mx_sat *sat, int literal)
{
    ccadical_assume(sat->solver, literal);
}

static int is_late(void *context)
{
    const mx_sat *sat = context;
    return g_get_monotonic_time() > sat->deadline;
}

void mx_sat_set_deadline(mx_sat *sat, int64_t deadline)
{
    sat->deadline = deadline;
    ccadical_set_terminate(sat->solver, sat, deadline ? is_late : NULL);
}

mx_answer mx_sat_solve(mx_sat *sat)
{
    mx_ledger_note(MX_CADICAL_NAME);
    int code = ccadical_solve(sat->solver);
    return code == 10 ? MX_SAT : code == 20 ? MX_UNSAT : MX_UNKNOWN;
}

bool mx_sat_value(mx_sat *sat, int literal)
{
    /* CaDiCaL's versions disagree on the sign of a negative literal's value. */
    return (ccadical_val(sat->solver, abs(literal)) > 0) == (literal > 0);
}

bool mx_sat_needed(mx_sat *sat, int literal)
{
    return ccadical_failed(sat->solver, literal);
}
