#include "engine/read/attributes.h"

#include <string.h>

bool mx_check_attributes(mx_reader *reader, const mx_sexp *command, const char *const *once,
                         const char *const *repeated)
{
    const char *name = command->items[0].text;
    for (uint32_t i = 2; i < command->count; i += 2) {
        const mx_sexp *key = &command->items[i];
        if (key->kind != MX_SEXP_KEYWORD)
            return mx_refuse(reader, key, "expected an attribute of %s, such as :%s", name,
                             repeated[0]);
        if (!g_strv_contains(once, key->text) && !g_strv_contains(repeated, key->text))
            return mx_refuse(reader, key, "%s has no attribute :%s", name, key->text);
        if (i + 1 == command->count || key[1].kind == MX_SEXP_KEYWORD)
            return mx_refuse(reader, key, ":%s has no value", key->text);
        if (g_strv_contains(once, key->text) &&
            mx_next_attribute(command, key->text, NULL) != key + 1)
            return mx_refuse(reader, key, ":%s is given twice", key->text);
    }
    return true;
}

const mx_sexp *mx_next_attribute(const mx_sexp *command, const char *keyword,
                                 const mx_sexp *previous)
{
    for (uint32_t i = previous ? (uint32_t)(previous - command->items) + 1 : 2;
         i + 1 < command->count; i += 2)
        if (!strcmp(command->items[i].text, keyword))
            return &command->items[i + 1];
    return NULL;
}
