#include "engine/run/endless.h"

#include "engine/model/deadlock.h"
#include "engine/pass/simplify.h"
#include "engine/pass/solve.h"
#include "proto/wire.h"

/* An infinite run need not be a lasso, so the search may never end. It gets this many microseconds,
 * and this multiple of what the proof took. */
enum { LEAST_EFFORT = 3000000, EFFORT_FACTOR = 2 };

static bool has_only_equations(const mx_flat *flat)
{
    g_auto(mx_map) memo = {0};
    g_auto(mx_map) functions = {0};
    mx_term step = mx_simplify(flat->terms, mx_deadlock_step(flat), &memo);
    return mx_solve_equations(flat->terms, step, MX_NEXT, &functions) == MX_TRUE;
}

static void ignore(void *listener G_GNUC_UNUSED, const char *kind G_GNUC_UNUSED,
                   const char *message G_GNUC_UNUSED)
{
}

static bool is_shown_to_have_none(mx_question *asked, mx_flat *flat, bool is_fair, int64_t slice)
{
    flat->formula = NULL;
    flat->is_strict = false;
    if (!is_fair && has_only_equations(flat)) /* then any initial state starts one */
        g_array_set_size(flat->fairness, 0);
    g_autoptr(GArray) entrants = mx_portfolio_choose(MX_PORTFOLIO_NAME, &flat, 1);
    mx_race race =
        mx_question_prepare_race(asked, &flat, 1, entrants, g_get_monotonic_time() + slice);
    race.attempt.bound = -1;
    race.attempt.deeds = 0;
    race.on_progress = NULL;
    race.on_warning = ignore;
    bool was_cut_short = false;
    json_auto_t *result = mx_race_run(&race, &was_cut_short);
    return mx_wire_is(result, "verdict", "unreachable");
}

void mx_warn_if_no_run_is_endless(mx_question *asked, int64_t slice)
{
    const mx_query *query = asked->request->queries->pdata[asked->index];
    if (!query->formula || !mx_wire_is(asked->result, "verdict", "unreachable"))
        return;
    g_autoptr(mx_flat) flat = mx_request_flatten(asked->request, asked->index);
    if (flat->fairness->len == 0)
        return;
    bool is_fair = mx_flat_conjoin(flat, flat->fairness) != MX_TRUE;
    mx_allowance *job = asked->allowance;
    if (!job->has_sought_runs)
        job->lacks_runs = is_shown_to_have_none(
            asked, flat, is_fair, MIN(slice, LEAST_EFFORT + EFFORT_FACTOR * asked->spent));
    job->has_sought_runs = true;
    g_autofree char *message = g_strdup_printf(
        "the formula holds only because the system has no infinite run%s",
        query->conditions->len ? " that meets the query's assumptions and fairness" : "");
    if (job->lacks_runs)
        mx_question_warn(asked, "no_infinite_run", message);
}
