/* Bounded model checking (Biere, Cimatti, Clarke and Zhu, "Symbolic Model Checking without BDDs").
 * Unroll the system from its start, and ask for the goal after 0 transitions, then 1, and so on.
 * The first trace found is a shortest one. One solver serves all depths and keeps what it learns.
 */
#include "engine/search/bmc.h"

#include "engine/search/engines.h"

enum { LONGEST_STRIDE = 1000 };

bool mx_bmc_deepen(mx_bmc *bmc, uint32_t count)
{
    if (!bmc->path)
        bmc->path = mx_unrolling_new(bmc->search, MX_FROM_START);
    mx_unrolling *path = bmc->path;
    /* A trace may end where it can go no further, so a goal needs only the way up to it. */
    g_auto(mx_list) hits = {0};
    g_auto(mx_list) afterwards = {0};
    mx_handle way = 0;
    for (uint32_t i = 0; i < count; i++) {
        mx_frame frame = path->extend(path);
        if (i == 0)
            path->require(path, frame.constraint);
        else
            way = path->both(path, way, frame.constraint);
        mx_list_push(&hits, i == 0 ? frame.goal : path->both(path, way, frame.goal));
        way = i == 0 ? frame.step : path->both(path, way, frame.step);
        mx_list_push(&afterwards, path->negate(path, frame.goal));
    }
    uint32_t found = 0;
    mx_answer answer = path->solve(path, hits.items, count, &found);
    if (answer != MX_UNKNOWN)
        mx_search_tell(bmc->search, (mx_deed){answer == MX_SAT ? MX_BASE_REACHED : MX_BASE_SAFE,
                                              .number = bmc->length + found});
    if (answer == MX_SAT)
        mx_unrolling_conclude(path, bmc->length + found + 1);
    else if (answer == MX_UNKNOWN)
        mx_search_solver_failed(bmc->search);
    if (answer != MX_UNSAT)
        return false;
    path->require(path, way);
    for (uint32_t i = 0; i < count; i++)
        path->require(path, afterwards.items[i]);
    bmc->length += count;
    mx_search_note_safe(bmc->search, bmc->length - 1);
    return true;
}

void mx_bmc_clear(mx_bmc *bmc)
{
    g_clear_pointer(&bmc->path, mx_unrolling_free);
}

void mx_run_bmc(mx_search *search)
{
    g_auto(mx_bmc) bmc = {.search = search};
    while (mx_search_enter(search, bmc.length) && mx_bmc_deepen(&bmc, 1))
        continue;
}

/* Showing that each depth in turn has no trace can cost far more than finding one a little deeper
 * down, so this asks about ever wider windows. Its traces need not be shortest. */
void mx_run_striding_bmc(mx_search *search)
{
    g_auto(mx_bmc) bmc = {.search = search};
    while (mx_search_enter(search, bmc.length)) {
        int64_t stride = MAX(10, bmc.length / 2);
        if (search->bound >= 0)
            stride = MIN(stride, search->bound + 1 - bmc.length);
        if (!mx_bmc_deepen(&bmc, (uint32_t)MIN(stride, LONGEST_STRIDE)))
            break;
    }
}
