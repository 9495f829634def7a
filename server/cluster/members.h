/* The workers that the daemon has heard from. For the loop thread. */
#ifndef MX_SERVER_CLUSTER_MEMBERS_H
#define MX_SERVER_CLUSTER_MEMBERS_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char id[40];
    const char *name, *versions; /* interned */
    unsigned slots, express_slots;
    unsigned running; /* set only in a list */
    gint64 last_seen; /* microseconds since 1970 */
    int64_t silence;  /* milliseconds in which it could have been heard */
    bool is_lost;
} mx_member;

typedef struct {
    GHashTable *by_id;
    const char *version;           /* that a worker must have */
    unsigned slots, express_slots; /* of those that are not lost */
} mx_members;

/* Borrows `version`. */
void mx_members_init(mx_members *members, const char *version);
void mx_members_clear(mx_members *members);

/* Takes note of a beat. Returns NULL, or as new text why its worker is refused. */
char *mx_members_hear(mx_members *members, const json_t *beat);
/* NULL unless it is there and not lost. Valid until the next change. */
const mx_member *mx_members_find(const mx_members *members, const char *id);
/* Time has passed. Those that have been silent for `patience` are lost, and later forgotten. */
void mx_members_age(mx_members *members, int64_t milliseconds, int64_t patience);
/* Nobody could be heard, so their silence starts again. */
void mx_members_excuse(mx_members *members);

#endif
