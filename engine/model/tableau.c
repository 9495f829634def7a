/* The symbolic tableau (Clarke, Grumberg and Hamaguchi, "Another Look at LTL Model Checking"; for
 * the past, Kesten, Pnueli and Raviv, "Algorithmic Verification of Linear Temporal Logic
 * Specifications"). A variable guesses whether a subformula about the future holds, and each
 * transition holds the guess to its one-step unfolding: p U q is q, or p and next p U q. That still
 * lets q be put off for ever, which a fairness condition forbids. A variable about the past only
 * remembers the step before. */
#include "engine/model/tableau.h"

#include "engine/model/derived.h"
#include "engine/model/prime.h"

/* Which of a subformula's values a violation may rest on. A wrong guess of the other is harmless.
 */
enum { AS_TRUE = 1, AS_FALSE = 2, AS_EITHER = 3 };

typedef struct {
    mx_tableau *tableau;
    mx_terms *terms;
    mx_tableau_namer *namer;
    void *context;
    mx_list init, trans;
    mx_list truth, uses; /* for each part */
} builder;

static void find_uses(const mx_ltl *formula, mx_list *uses)
{
    mx_list_resize(uses, formula->count);
    uses->items[formula->count - 1] = AS_FALSE;
    for (uint32_t i = formula->count; i-- > 0;) {
        mx_ltl_part part = formula->parts[i];
        uint32_t same = part.op == MX_LTL_IFF ? AS_EITHER : uses->items[i];
        uint32_t opposite = same == AS_EITHER ? same : AS_EITHER - same;
        if (part.op != MX_LTL_ATOM)
            uses->items[part.left] |=
                part.op == MX_LTL_NOT || part.op == MX_LTL_IMPLIES ? opposite : same;
        if (mx_ltl_operators[part.op].arity == 2)
            uses->items[part.right] |= same;
    }
}

/* A part's truth, given its truth one step away: later for the future, earlier for the past. */
static mx_term unfold(const builder *build, mx_ltl_part part, mx_term beyond)
{
    mx_terms *terms = build->terms;
    mx_term left = build->truth.items[part.left], right = build->truth.items[part.right];
    switch (part.op) {
    case MX_LTL_NOT:
        return mx_negate(terms, left);
    case MX_LTL_AND:
        return mx_binary(terms, MX_AND, left, right);
    case MX_LTL_OR:
        return mx_binary(terms, MX_OR, left, right);
    case MX_LTL_IMPLIES:
        return mx_implies(terms, left, right);
    case MX_LTL_IFF:
        return mx_binary(terms, MX_EQUAL, left, right);
    case MX_LTL_EVENTUALLY:
    case MX_LTL_ONCE:
        return mx_binary(terms, MX_OR, left, beyond);
    case MX_LTL_ALWAYS:
    case MX_LTL_HISTORICALLY:
        return mx_binary(terms, MX_AND, left, beyond);
    case MX_LTL_RELEASE:
        return mx_binary(terms, MX_AND, right, mx_binary(terms, MX_OR, left, beyond));
    default: /* U, W and S */
        return mx_binary(terms, MX_OR, right, mx_binary(terms, MX_AND, left, beyond));
    }
}

static mx_term add_variable(builder *build, uint32_t position)
{
    g_autofree char *name = g_strdup_printf("ltl!%u", position);
    mx_list_push(&build->tableau->variables, build->namer(build->context, name));
    return mx_list_last(&build->tableau->variables);
}

static void equate(builder *build, mx_term a, mx_term b)
{
    mx_list_push(&build->trans, mx_binary(build->terms, MX_EQUAL, a, b));
}

static mx_term remember(builder *build, mx_ltl_part part, uint32_t position)
{
    mx_term before = add_variable(build, position);
    bool is_previous = part.op == MX_LTL_PREVIOUS;
    mx_term now = is_previous ? build->truth.items[part.left] : unfold(build, part, before);
    mx_list_push(&build->init,
                 part.op == MX_LTL_HISTORICALLY ? before : mx_negate(build->terms, before));
    equate(build, mx_next(build->terms, before), now);
    return is_previous ? before : now;
}

static mx_term foresee(builder *build, mx_ltl_part part, uint32_t position)
{
    mx_terms *terms = build->terms;
    mx_term guess = add_variable(build, position);
    if (part.op == MX_LTL_ATOM || part.op == MX_LTL_NEXT) {
        equate(build, guess,
               part.atom ? part.atom : mx_primed(terms, build->truth.items[part.left]));
        return guess;
    }
    equate(build, guess, unfold(build, part, mx_next(terms, guess)));
    /* F and U can be wrongly true for ever, and the others wrongly false. */
    bool is_promise = part.op == MX_LTL_EVENTUALLY || part.op == MX_LTL_UNTIL;
    mx_term at_once = unfold(build, part, mx_bool(!is_promise));
    if (build->uses.items[position] & (is_promise ? AS_TRUE : AS_FALSE))
        mx_list_push(&build->tableau->fairness, is_promise ? mx_implies(terms, guess, at_once)
                                                           : mx_implies(terms, at_once, guess));
    return guess;
}

static mx_term truth_of(builder *build, mx_ltl_part part, uint32_t position)
{
    mx_tense tense = mx_ltl_operators[part.op].tense;
    if (tense == MX_FUTURE || (part.atom && mx_has(build->terms, part.atom, MX_HAS_NEXT)))
        return foresee(build, part, position);
    if (tense == MX_PAST)
        return remember(build, part, position);
    return part.atom ? part.atom : unfold(build, part, MX_NO_TERM);
}

void mx_tableau_init(mx_tableau *tableau, mx_terms *terms, const mx_ltl *formula,
                     mx_tableau_namer *namer, void *context)
{
    *tableau = (mx_tableau){.goal = MX_TRUE};
    builder build = {tableau, terms, namer, .context = context};
    bool is_invariant = mx_ltl_is_invariant(terms, formula);
    find_uses(formula, &build.uses);
    for (uint32_t i = 0; i < formula->count - is_invariant; i++)
        mx_list_push(&build.truth, truth_of(&build, formula->parts[i], i));
    if (is_invariant)
        tableau->goal =
            mx_negate(terms, build.truth.items[formula->parts[formula->count - 1].left]);
    else
        mx_list_push(&build.init, mx_negate(terms, mx_list_last(&build.truth)));
    tableau->init = mx_all(terms, &build.init);
    tableau->trans = mx_all(terms, &build.trans);
    mx_list *lists[] = {&build.init, &build.trans, &build.truth, &build.uses};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        mx_list_clear(lists[i]);
}

void mx_tableau_clear(mx_tableau *tableau)
{
    mx_list_clear(&tableau->variables);
    mx_list_clear(&tableau->fairness);
}
