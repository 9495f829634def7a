/* What evidence says about formulas and deadlock: the questions, and a certificate's moves. */
#include "engine/read/claim_reader.h"

#include "engine/model/deadlock.h"
#include "engine/read/posing.h"

bool mx_claim_set_posing(mx_claim_reader *in, const mx_sexp *ltl, const mx_sexp *deadlock,
                         const mx_sexp *lender)
{
    mx_reader *reader = in->reader;
    mx_posing posing = {0}, posed = reader->script->posing;
    if (!mx_claim_read_string(reader, ltl, &posing.ltl) ||
        !mx_claim_read_string(reader, lender, &posing.lender) ||
        !mx_claim_read_truth(reader, deadlock, &posing.deadlock))
        return false;
    if (!mx_posing_asks(posing))
        return true;
    const mx_sexp *at = ltl ? ltl : deadlock;
    if (mx_posing_asks(posed) || in->answered.count)
        return (!g_strcmp0(posing.ltl, posed.ltl) && !g_strcmp0(posing.lender, posed.lender) &&
                posing.deadlock == posed.deadlock) ||
               mx_refuse(reader, at, "this answers other questions than those that are asked");
    const char *no_primes_in = reader->no_primes_in;
    reader->reads_values = false;
    bool is_posed = mx_pose(in->task, posing, &(mx_posing_fault){0});
    reader->reads_values = true;
    reader->no_primes_in = no_primes_in;
    g_hash_table_remove_all(reader->variables);
    reader->fault->offset = at->offset;
    return is_posed;
}

static bool read_next_value(mx_claim_reader *in, const mx_sexp *name, const mx_sexp *value,
                            bool is_json, mx_map *move)
{
    mx_term variable = mx_claim_unset_variable(in, name, move), term = MX_NO_TERM;
    mx_sexp parsed = *value;
    if (!variable)
        return false;
    if (!is_json || mx_claim_parse_string(in, value, &parsed))
        term = mx_read_term_as(in->reader, &parsed, mx_sort_of(in->reader->terms, variable));
    if (!term && is_json)
        in->reader->fault->offset = value->offset;
    mx_map_put(move, variable, term);
    return term != MX_NO_TERM;
}

static bool read_move(mx_claim_reader *in, const mx_sexp *entries)
{
    const char *form = "a variable and its next value: (name term)";
    bool is_json = entries->kind == MX_SEXP_OBJECT;
    g_auto(mx_map) move = {0};
    if (!is_json && !mx_expect_list(in->reader, entries, -1, "a move"))
        return false;
    for (uint32_t i = 0; i < entries->count; i += 1 + is_json) {
        const mx_sexp *entry = &entries->items[i];
        if (!is_json && !(mx_expect_list(in->reader, entry, 2, form) &&
                          mx_read_name(in->reader, entry->items, "a variable")))
            return false;
        const mx_sexp *name = is_json ? entry : entry->items;
        if (!read_next_value(in, name, name + 1, is_json, &move))
            return false;
    }
    mx_deadlock_add_move(in->claim.flat, &move);
    return true;
}

bool mx_claim_read_moves(mx_claim_reader *in, const mx_sexp *moves)
{
    if (!moves)
        return true;
    if (!in->claim.flat->query->seeks_deadlock)
        return mx_refuse(in->reader, moves, "only a certificate against deadlock has moves");
    bool is_read = mx_expect_list(in->reader, moves, -1, "a list of moves");
    GHashTable *globals = mx_claim_enter_state(in, &in->claim.flat->variables);
    for (uint32_t i = 0; is_read && i < moves->count; i++)
        is_read = read_move(in, &moves->items[i]);
    mx_claim_leave_state(in, globals);
    return is_read;
}
