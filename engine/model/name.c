#include "engine/model/name.h"

#include <string.h>

bool mx_name_allows(char byte)
{
    return g_ascii_isalnum(byte) || (byte != '\0' && strchr("~!@$%^&*_-+=<>.?/", byte));
}

static bool needs_bars(const char *name)
{
    static const char *const reserved[] = {"!",      "_",     "as",  "let", "exists",
                                           "forall", "match", "par", NULL};
    if (!name[0] || g_ascii_isdigit(name[name[0] == '-']) || g_strv_contains(reserved, name))
        return true;
    for (const char *at = name; *at; at++)
        if (!mx_name_allows(*at))
            return true;
    return false;
}

void mx_name_write(GString *out, const char *name)
{
    g_string_append_printf(out, needs_bars(name) ? "|%s|" : "%s", name);
}
