/* The state that a simulation moves on from, and the values that it chooses. */
#include "engine/read/claim_reader.h"

static bool wants_all(void *context G_GNUC_UNUSED, const mx_query *query G_GNUC_UNUSED,
                      uint32_t index G_GNUC_UNUSED)
{
    return true;
}

static bool read_origin(mx_claim_reader *in, const mx_sexp *from)
{
    const mx_flat *flat = in->claim.flat;
    mx_map *state = mx_trace_extend(&in->claim.trace);
    if (!mx_claim_read_values(in, mx_claim_member(from, "values"), state) ||
        !mx_claim_read_values(in, mx_claim_member(from, "constants"), NULL) ||
        !mx_claim_read_functions(in, mx_claim_member(from, "functions")))
        return false;
    for (uint32_t i = 0; i < flat->variables.count; i++)
        if (!mx_map_get(state, flat->variables.items[i]))
            return mx_refuse(in->reader, from, "the state has no value for '%s'",
                             mx_flat_name(flat, flat->variables.items[i]));
    return true;
}

const char *mx_claim_read_move(mx_task *task, uint32_t position, const mx_sexp *request,
                               mx_claim_listener listener)
{
    listener.wants = wants_all;
    mx_claim_reader in = mx_claim_reader_new(task, &listener);
    const mx_sexp *from = mx_claim_member(request, "from");
    const char *bad_field = NULL;
    mx_claim_open(&in, MX_UNKNOWN_CLAIM, position, position);
    if (from && !read_origin(&in, from))
        bad_field = "from";
    else if (!mx_claim_read_values(&in, mx_claim_member(request, "choose"),
                                   &in.claim.trace.successor))
        bad_field = "choose";
    mx_claim_close(&in, !bad_field);
    mx_arena_clear(&in.arena);
    return bad_field;
}
