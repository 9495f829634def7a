/* Projection in linear arithmetic, held against Z3 on seeded random conjunctions. */
#include "support.h"

#include "engine/model/walk.h"
#include "engine/pass/simplify.h"
#include "engine/search/ic3/eliminate.h"

enum { VARIABLES = 3, LITERALS = 5, SEEDS = 160, SAMPLES = 6 };

static mx_term random_literal(GRand *random, mx_terms *terms, const mx_term *variables)
{
    const mx_sort *sort = mx_sort_of(terms, variables[0]);
    g_auto(mx_list) sum = {0};
    for (int i = 0; i < VARIABLES; i++)
        mx_list_push(&sum, mx_binary(terms, MX_MULTIPLY,
                                     mx_small(terms, sort, g_rand_int_range(random, -2, 3)),
                                     variables[i]));
    mx_term atom = mx_binary(terms, g_rand_boolean(random) ? MX_LESS : MX_AT_MOST,
                             mx_nary(terms, MX_ADD, sum.items, sum.count),
                             mx_small(terms, sort, g_rand_int_range(random, -2, 3)));
    return g_rand_boolean(random) ? atom : mx_negate(terms, atom);
}

/* Points of `projected`, on its edges as often as not, must each extend to one of `formula`. */
static void assert_implies_some_value(mx_smt *smt, mx_terms *terms, const mx_term *variables,
                                      mx_term projected, mx_term formula, guint32 seed)
{
    g_auto(mx_list) wanted = {0};
    mx_list_push(&wanted, projected);
    for (int i = 0; i < SAMPLES && mx_smt_check(smt, wanted.items, wanted.count) == MX_SAT; i++) {
        g_auto(mx_list) point = {0};
        for (int j = 1; j < VARIABLES; j++)
            mx_list_push(&point,
                         mx_binary(terms, MX_EQUAL, variables[j], mx_smt_value(smt, variables[j])));
        mx_list_push(&wanted, mx_negate(terms, mx_all(terms, &point)));
        mx_list_push(&point, formula);
        cr_assert_eq(mx_smt_check(smt, point.items, point.count), MX_SAT, "seed %u", seed);
    }
}

Test(eliminate, keeps_the_model_and_adds_no_point)
{
    int removed[2] = {0};
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        bool is_real = seed % 2;
        mx_terms *terms = mx_terms_new();
        mx_context *context = mx_context_new(terms);
        mx_smt *smt = mx_smt_new(context, MX_USES_NO_CIRCUIT);
        mx_term variables[VARIABLES];
        for (int i = 0; i < VARIABLES; i++)
            variables[i] =
                mx_variable_new(terms, "v", is_real ? terms->sorts.real : terms->sorts.integer);
        g_auto(mx_list) literals = {0};
        while (literals.count < LITERALS)
            mx_list_push(&literals, random_literal(random, terms, variables));
        g_auto(mx_map) memo = {0};
        mx_term formula = mx_simplify(terms, mx_all(terms, &literals), &memo);

        if (mx_smt_check(smt, &formula, 1) == MX_SAT) {
            g_auto(mx_map) rigid = {0};
            g_auto(mx_evaluator) model = {.terms = terms, .rigid = &rigid};
            for (int i = 0; i < VARIABLES; i++)
                mx_map_put(&model.values, variables[i], mx_smt_value(smt, variables[i]));
            mx_term projected = mx_eliminate(&model, &(mx_list){variables, 1, 1}, formula);
            cr_assert_eq(mx_evaluate(&model, projected), MX_TRUE, "seed %u", seed);
            assert_implies_some_value(smt, terms, variables, projected, formula, seed);
            g_auto(mx_map) seen = {0};
            g_auto(mx_list) left = {0};
            mx_variables(terms, projected, &seen, &left);
            cr_assert(!is_real || !mx_list_has(&left, variables[0]), "seed %u", seed);
            removed[is_real] += !mx_list_has(&left, variables[0]);
        }
        mx_smt_free(smt);
        mx_context_free(context);
        mx_terms_free(terms);
    }
    cr_expect(removed[false] > SEEDS / 8 && removed[true] > SEEDS / 4, "%d and %d", removed[false],
              removed[true]);
}
