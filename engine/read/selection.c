#include "engine/read/selection.h"

bool mx_query_is_wanted(const mx_query *query, const char *wanted)
{
    g_autofree char *in_bars = g_strdup_printf("|%s|", query->name);
    return !wanted || g_str_equal(wanted, query->name) || g_str_equal(wanted, in_bars);
}
