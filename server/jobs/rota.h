/* A queue that is fair to users: each has a line, and the next ticket comes from the line of the
 * one who was served least recently. Users are interned strings. */
#ifndef MX_SERVER_JOBS_ROTA_H
#define MX_SERVER_JOBS_ROTA_H

#include <glib.h>
#include <stdbool.h>

typedef struct mx_rota mx_rota;

/* Starts as zeros. */
typedef struct {
    GSequenceIter *place; /* while it waits */
} mx_ticket;

mx_rota *mx_rota_new(void);
void mx_rota_free(mx_rota *rota);

/* At the end of the user's line, or at its front. */
void mx_rota_push(mx_rota *rota, const char *user, mx_ticket *ticket, void *item, bool in_front);
/* Does nothing unless it waits. */
void mx_rota_remove(mx_rota *rota, mx_ticket *ticket);

/* The next item of a user who holds fewer than `most_held`, or NULL. It is held until released. */
void *mx_rota_take(mx_rota *rota, unsigned most_held);
void mx_rota_release(mx_rota *rota, const char *user);

/* How many wait: of one user, or of all for NULL. */
unsigned mx_rota_length(const mx_rota *rota, const char *user);
/* When a waiting ticket will be taken if nobody else comes; 1 is next. For NULL, a new one's. */
unsigned mx_rota_position(mx_rota *rota, const char *user, const mx_ticket *ticket);

#endif
