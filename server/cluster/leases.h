/* Runs on other machines. Each is a lease with a random id, which the first worker to ask for it
 * holds for as long as its beats name it. Whatever comes under a lease that is over is refused, so
 * a late or repeated result changes nothing. For the loop thread. */
#ifndef MX_SERVER_CLUSTER_LEASES_H
#define MX_SERVER_CLUSTER_LEASES_H

#include "server/cluster/members.h"
#include "server/cluster/post.h"
#include "server/jobs/schedule.h"

typedef struct mx_leases mx_leases;

/* Borrows its arguments. `lane` is for the transfers. */
mx_leases *mx_leases_new(uv_loop_t *loop, mx_post *post, mx_lane *lane, mx_metrics *metrics);
/* Every lease must be over. Its memory is released when the loop next runs. */
void mx_leases_free(mx_leases *leases);

/* For mx_elsewhere, with the leases as its context. */
struct mx_lease *mx_lease_offer(mx_turn *turn, void *context);
void mx_lease_stop(struct mx_lease *lease);

/* Takes a `take` or a `report`, and answers it. `sender` is NULL if it is not a member. */
void mx_leases_serve(mx_leases *leases, mx_message *request, const mx_member *sender);
/* Renews the leases that a beat names. Returns a new array of those that its worker must stop. */
json_t *mx_leases_renew(mx_leases *leases, const json_t *beat);
/* A worker has left of its own accord. */
void mx_leases_take_back(mx_leases *leases, const char *worker);

/* Time has passed: ends what has waited too long, and what has not been renewed for `patience`. */
void mx_leases_age(mx_leases *leases, int64_t milliseconds, int64_t patience);
/* The broker is lost: offers are void, and no worker is to blame for its silence. */
void mx_leases_excuse(mx_leases *leases);

/* A new table from a worker's id to how many real runs it has. Valid until the next change. */
GHashTable *mx_leases_count(const mx_leases *leases);

#endif
