#include "engine/pass/problem.h"

#include "engine/model/features.h"
#include "engine/pass/simplify.h"

void mx_problem_copy(mx_problem *copy, const mx_problem *problem)
{
    *copy = (mx_problem){.terms = problem->terms,
                         .init = problem->init,
                         .constraint = problem->constraint,
                         .step = problem->step,
                         .goal = problem->goal};
    mx_list_assign(&copy->latches, &problem->latches);
    mx_list_assign(&copy->inputs, &problem->inputs);
    mx_map_merge(&copy->next, &problem->next);
    mx_map_merge(&copy->initial, &problem->initial);
}

void mx_problem_clear(mx_problem *problem)
{
    mx_list_clear(&problem->latches);
    mx_list_clear(&problem->inputs);
    mx_map_clear(&problem->next);
    mx_map_clear(&problem->initial);
}

mx_term mx_problem_start(const mx_problem *problem)
{
    g_auto(mx_list) parts = {0};
    for (uint32_t i = 0; i < problem->latches.count; i++) {
        mx_term latch = problem->latches.items[i], initial = mx_map_get(&problem->initial, latch);
        if (initial)
            mx_list_push(&parts, mx_simple_equal(problem->terms, latch, initial));
    }
    mx_list_push(&parts, problem->init);
    return mx_simple_all(problem->terms, &parts);
}

unsigned mx_problem_features(const mx_problem *problem)
{
    g_auto(mx_list) roots = {0};
    mx_list_append(
        &roots,
        (mx_term[]){mx_problem_start(problem), problem->constraint, problem->step, problem->goal},
        4);
    for (uint32_t i = 0; i < problem->latches.count; i++) {
        mx_list_push(&roots, problem->latches.items[i]);
        mx_list_push(&roots, mx_map_get(&problem->next, problem->latches.items[i]));
    }
    g_auto(mx_map) seen = {0};
    unsigned features = 0;
    for (uint32_t i = 0; i < roots.count; i++)
        features |= mx_features_of(problem->terms, roots.items[i], &seen);
    return features;
}
