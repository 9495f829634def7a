#include "engine/evidence/row.h"

#include "engine/model/walk.h"

static mx_term variable_at(const mx_row *row, uint32_t state, uint32_t position)
{
    return row->variables.items[state * row->safety->variables.count + position];
}

void mx_row_init(mx_row *row, const mx_safety *safety, mx_certificate certificate)
{
    mx_terms *terms = safety->terms;
    const mx_list *own = &safety->variables;
    *row = (mx_row){safety, certificate.k, g_new0(mx_row_state, (size_t)certificate.k + 1), {0}};
    mx_list_assign(&row->variables, own);
    for (uint32_t state = 0; state <= row->k; state++) {
        g_auto(mx_map) renaming = {0};
        for (uint32_t i = 0; i < own->count; i++) {
            mx_map_put(&renaming, own->items[i], variable_at(row, state, i));
            if (state == row->k)
                continue;
            mx_list_push(&row->variables,
                         mx_variable_new(terms, "later", mx_sort_of(terms, own->items[i])));
            mx_map_put(&renaming, mx_next(terms, own->items[i]), mx_list_last(&row->variables));
        }
        row->states[state] = (mx_row_state){
            mx_substitute(terms, safety->inv, &renaming),
            mx_substitute(terms, certificate.invariant, &renaming),
            state < row->k ? mx_substitute(terms, safety->trans, &renaming) : MX_NO_TERM};
    }
}

void mx_row_clear(mx_row *row)
{
    g_clear_pointer(&row->states, g_free);
    mx_list_clear(&row->variables);
}

mx_term mx_row_differ(const mx_row *row, uint32_t a, uint32_t b)
{
    mx_terms *terms = row->safety->terms;
    g_auto(mx_list) same = {0};
    for (uint32_t i = 0; i < row->safety->variables.count; i++)
        mx_list_push(&same,
                     mx_binary(terms, MX_EQUAL, variable_at(row, a, i), variable_at(row, b, i)));
    return mx_negate(terms, mx_all(terms, &same));
}
