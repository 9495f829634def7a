#include "server/jobs/rota.h"

#include <stdint.h>

/* It outlasts its tickets. Otherwise users who send one at a time would always seem unserved, and
 * two of them could starve a third. */
typedef struct {
    GSequence *entries;
    unsigned held;
    int64_t served; /* when; below zero, in order of arrival, until the first time */
} line;

typedef struct {
    mx_ticket *ticket;
    void *item;
} entry;

struct mx_rota {
    GHashTable *lines; /* by user */
    unsigned length;
    int64_t clock;
};

static void line_free(void *value)
{
    g_sequence_free(((line *)value)->entries);
    g_free(value);
}

mx_rota *mx_rota_new(void)
{
    mx_rota *rota = g_new(mx_rota, 1);
    *rota = (mx_rota){.lines = g_hash_table_new_full(NULL, NULL, NULL, line_free)};
    return rota;
}

void mx_rota_free(mx_rota *rota)
{
    if (!rota)
        return;
    g_hash_table_destroy(rota->lines);
    g_free(rota);
}

static line *line_of(mx_rota *rota, const char *user)
{
    line *own = g_hash_table_lookup(rota->lines, user);
    if (!own) {
        own = g_new(line, 1);
        *own = (line){.entries = g_sequence_new(g_free), .served = INT64_MIN + rota->clock++};
        g_hash_table_insert(rota->lines, (void *)user, own);
    }
    return own;
}

void mx_rota_push(mx_rota *rota, const char *user, mx_ticket *ticket, void *item, bool in_front)
{
    GSequence *entries = line_of(rota, user)->entries;
    entry *added = g_memdup2(&(entry){ticket, item}, sizeof(entry));
    ticket->place =
        in_front ? g_sequence_prepend(entries, added) : g_sequence_append(entries, added);
    rota->length++;
}

void mx_rota_remove(mx_rota *rota, mx_ticket *ticket)
{
    if (!ticket->place)
        return;
    g_sequence_remove(g_steal_pointer(&ticket->place));
    rota->length--;
}

void *mx_rota_take(mx_rota *rota, unsigned most_held)
{
    line *next = NULL;
    GHashTableIter lines;
    g_hash_table_iter_init(&lines, rota->lines);
    for (void *value = NULL; rota->length > 0 && g_hash_table_iter_next(&lines, NULL, &value);) {
        line *other = value;
        if (other->held < most_held && (!next || other->served < next->served) &&
            !g_sequence_is_empty(other->entries))
            next = other;
    }
    if (!next)
        return NULL;
    next->served = rota->clock++;
    next->held++;
    entry first = *(entry *)g_sequence_get(g_sequence_get_begin_iter(next->entries));
    mx_rota_remove(rota, first.ticket);
    return first.item;
}

void mx_rota_release(mx_rota *rota, const char *user)
{
    line_of(rota, user)->held--;
}

unsigned mx_rota_length(const mx_rota *rota, const char *user)
{
    if (!user)
        return rota->length;
    const line *own = g_hash_table_lookup(rota->lines, user);
    return own ? (unsigned)g_sequence_get_length(own->entries) : 0;
}

unsigned mx_rota_position(mx_rota *rota, const char *user, const mx_ticket *ticket)
{
    const line *own = line_of(rota, user);
    int rounds =
        ticket ? g_sequence_iter_get_position(ticket->place) : g_sequence_get_length(own->entries);
    int position = 1;
    GHashTableIter lines;
    g_hash_table_iter_init(&lines, rota->lines);
    for (void *value = NULL; g_hash_table_iter_next(&lines, NULL, &value);) {
        const line *other = value;
        int length = g_sequence_get_length(other->entries);
        position += MIN(length, rounds + (other->served < own->served));
    }
    return (unsigned)position;
}
