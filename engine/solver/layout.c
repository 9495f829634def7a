#include "engine/solver/layout.h"

#include "engine/solver/backend.h"

#include <string.h>

void mx_layout_init(mx_layout *layout, mx_terms *terms, const mx_list *variables)
{
    *layout = (mx_layout){.terms = terms, .variables = variables};
    mx_list_push(&layout->offsets, 0);
    for (uint32_t i = 0; i < variables->count; i++)
        mx_list_push(&layout->offsets,
                     mx_list_last(&layout->offsets) +
                         mx_sort_bit_count(mx_sort_of(terms, variables->items[i])));
    layout->words = MAX(1, (mx_list_last(&layout->offsets) + 63) / 64);
}

void mx_layout_clear(mx_layout *layout)
{
    mx_list_clear(&layout->offsets);
}

void mx_layout_bind(const mx_layout *layout, mx_blaster *blaster)
{
    g_auto(mx_list) sources = {0};
    while (sources.count < layout->words * 64)
        mx_list_push(&sources, mx_aig_source(blaster->aig));
    for (uint32_t i = 0; i < layout->variables->count; i++)
        mx_blast_bind(blaster, layout->variables->items[i],
                      sources.items + layout->offsets.items[i]);
}

void mx_layout_pack(const mx_layout *layout, const mx_list *values, uint64_t *state)
{
    mx_aig aig;
    mx_aig_init(&aig);
    mx_blaster blaster = {.terms = layout->terms, .aig = &aig};
    memset(state, 0, layout->words * sizeof *state);
    for (uint32_t i = 0; i < values->count; i++) {
        const mx_lit *bits = mx_blast(&blaster, values->items[i]);
        for (uint32_t bit = layout->offsets.items[i]; bit < layout->offsets.items[i + 1]; bit++)
            state[bit / 64] |= (uint64_t)(*bits++ == MX_HIGH) << (bit % 64);
    }
    mx_blaster_clear(&blaster);
    mx_aig_clear(&aig);
}

void mx_layout_unpack(const mx_layout *layout, const uint64_t *state, mx_map *values)
{
    g_auto(mx_list) bits = {0};
    for (uint32_t bit = 0; bit < mx_list_last(&layout->offsets); bit++)
        mx_list_push(&bits, mx_state_bit(state, bit));
    for (uint32_t i = 0; i < layout->variables->count; i++) {
        mx_term variable = layout->variables->items[i];
        mx_map_put(values, variable,
                   mx_bits_to_value(layout->terms, mx_sort_of(layout->terms, variable),
                                    bits.items + layout->offsets.items[i]));
    }
}

mx_term mx_layout_take(const mx_layout *layout, mx_smt *smt, const mx_list *copies, uint64_t *state)
{
    g_auto(mx_list) values = {0};
    g_auto(mx_list) same = {0};
    for (uint32_t i = 0; i < copies->count; i++) {
        mx_list_push(&values, mx_smt_value(smt, copies->items[i]));
        mx_list_push(&same, mx_binary(layout->terms, MX_EQUAL, copies->items[i], values.items[i]));
    }
    mx_layout_pack(layout, &values, state);
    return mx_negate(layout->terms, mx_all(layout->terms, &same));
}

bool mx_layout_list(const mx_layout *layout, mx_term formula, uint32_t most, GArray *states)
{
    g_autoptr(mx_context) context = mx_context_new(layout->terms);
    g_autoptr(mx_smt) smt = mx_smt_bits_new(context);
    g_autofree uint64_t *state = g_new(uint64_t, layout->words);
    mx_smt_assert(smt, formula);
    for (uint32_t count = 0;; count++) {
        mx_answer answer = mx_smt_check(smt, NULL, 0);
        if (answer != MX_SAT || count == most)
            return answer == MX_UNSAT;
        mx_smt_assert(smt, mx_layout_take(layout, smt, layout->variables, state));
        g_array_append_vals(states, state, layout->words);
    }
}
