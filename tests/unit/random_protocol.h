/* Seeded random protocols of guarded actions, in the ways that translators write them. Their
 * meaning is worked out here, apart from the product. */
#ifndef MX_TESTS_UNIT_RANDOM_PROTOCOL_H
#define MX_TESTS_UNIT_RANDOM_PROTOCOL_H

#include <glib.h>
#include <stdbool.h>

/* A state is four words of two bits. The start is state 0. */
enum { PROTOCOL_WORDS = 4, PROTOCOL_STATES = 256, PROTOCOL_ACTIONS = 9 };

typedef enum {
    ONE_AT_A_TIME, /* a step that breaks a guard enters a trap */
    IN_TURN,       /* the same, but a step fires any of the actions in their order */
    BACKWARDS,     /* the same again, from the goal to the start */
    ENCODINGS,
} protocol_encoding;

typedef struct {
    GString *source;                              /* a task with one query */
    int after[PROTOCOL_ACTIONS][PROTOCOL_STATES]; /* -1 where the guard fails */
    int distance;                                 /* in actions to the goal, or -1 */
    int reachable_count;
} random_protocol;

random_protocol *random_protocol_new(guint32 seed, protocol_encoding encoding);
void random_protocol_free(random_protocol *protocol);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(random_protocol, random_protocol_free)

#endif
