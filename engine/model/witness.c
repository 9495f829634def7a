#include "engine/model/witness.h"

mx_map *mx_trace_extend(mx_trace *trace)
{
    if ((trace->length & (trace->length - 1)) == 0)
        trace->states = g_renew(mx_map, trace->states, MAX(1, 2 * (size_t)trace->length));
    trace->states[trace->length] = (mx_map){0};
    return &trace->states[trace->length++];
}

void mx_trace_truncate(mx_trace *trace, uint32_t length)
{
    while (trace->length > length)
        mx_map_clear(&trace->states[--trace->length]);
}

void mx_trace_clear(mx_trace *trace)
{
    mx_trace_truncate(trace, 0);
    g_free(trace->states);
    mx_map_clear(&trace->rigid);
    mx_map_clear(&trace->successor);
    mx_list_clear(&trace->truths);
    *trace = (mx_trace){0};
}
