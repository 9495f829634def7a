#include "engine/pass/cone.h"

#include "engine/model/walk.h"

static void keep_only(mx_list *variables, const mx_map *wanted)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < variables->count; i++)
        if (mx_map_get(wanted, variables->items[i]))
            variables->items[kept++] = variables->items[i];
    variables->count = kept;
}

void mx_cone_reduce(mx_problem *problem)
{
    g_auto(mx_map) seen = {0};
    g_auto(mx_list) found = {0};
    mx_term roots[] = {problem->goal, problem->constraint, problem->step, problem->init};
    for (size_t i = 0; i < G_N_ELEMENTS(roots); i++)
        mx_variables(problem->terms, roots[i], &seen, &found);
    for (uint32_t i = 0; i < found.count; i++) {
        mx_term next = mx_map_get(&problem->next, found.items[i]);
        if (next)
            mx_variables(problem->terms, next, &seen, &found);
    }
    keep_only(&problem->latches, &seen);
    keep_only(&problem->inputs, &seen);
}
