#include "engine/model/ltl.h"

const mx_ltl_operator mx_ltl_operators[] = {
    [MX_LTL_ATOM] = {"", 0, 7, MX_PRESENT, false},
    [MX_LTL_NOT] = {"!", 1, 6, MX_PRESENT, true},
    [MX_LTL_AND] = {"&", 2, 4, MX_PRESENT, false},
    [MX_LTL_OR] = {"|", 2, 3, MX_PRESENT, false},
    [MX_LTL_IMPLIES] = {"->", 2, 2, MX_PRESENT, true},
    [MX_LTL_IFF] = {"<->", 2, 1, MX_PRESENT, false},
    [MX_LTL_NEXT] = {"X", 1, 6, MX_FUTURE, true},
    [MX_LTL_EVENTUALLY] = {"F", 1, 6, MX_FUTURE, true},
    [MX_LTL_ALWAYS] = {"G", 1, 6, MX_FUTURE, true},
    [MX_LTL_UNTIL] = {"U", 2, 5, MX_FUTURE, true},
    [MX_LTL_RELEASE] = {"R", 2, 5, MX_FUTURE, true},
    [MX_LTL_WEAK_UNTIL] = {"W", 2, 5, MX_FUTURE, true},
    [MX_LTL_PREVIOUS] = {"Y", 1, 6, MX_PAST, true},
    [MX_LTL_ONCE] = {"O", 1, 6, MX_PAST, true},
    [MX_LTL_HISTORICALLY] = {"H", 1, 6, MX_PAST, true},
    [MX_LTL_SINCE] = {"S", 2, 5, MX_PAST, true},
};

uint32_t mx_ltl_add(GArray *parts, mx_ltl_part part)
{
    for (guint i = 0; i < parts->len; i++) {
        const mx_ltl_part *known = &g_array_index(parts, mx_ltl_part, i);
        if (known->op == part.op && known->left == part.left && known->right == part.right &&
            known->atom == part.atom)
            return i;
    }
    g_array_append_val(parts, part);
    return parts->len - 1;
}

const mx_ltl *mx_ltl_keep(mx_arena *arena, const GArray *parts, uint32_t root, const char *text)
{
    mx_ltl formula = {mx_arena_copy(arena, parts->data, (root + 1) * sizeof(mx_ltl_part)), root + 1,
                      text};
    return mx_arena_copy(arena, &formula, sizeof formula);
}

bool mx_ltl_is_invariant(const mx_terms *terms, const mx_ltl *formula)
{
    const mx_ltl_part *root = &formula->parts[formula->count - 1];
    for (const mx_ltl_part *part = formula->parts; part < root; part++)
        if (mx_ltl_operators[part->op].tense == MX_FUTURE ||
            (part->atom && mx_has(terms, part->atom, MX_HAS_NEXT)))
            return false;
    return root->op == MX_LTL_ALWAYS;
}

mx_term mx_ltl_atoms(mx_terms *terms, const mx_ltl *formula)
{
    g_auto(mx_list) atoms = {0};
    for (uint32_t i = 0; i < formula->count; i++)
        if (formula->parts[i].atom > MX_TRUE)
            mx_list_push(&atoms, formula->parts[i].atom);
    return mx_all(terms, &atoms);
}
