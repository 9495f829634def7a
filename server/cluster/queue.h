/* The JetStream work queue of offers, with a line for jobs and one for express tries. It is kept in
 * the broker's memory, since the daemon makes again any offer that is not taken. Calls block. */
#ifndef MX_SERVER_CLUSTER_QUEUE_H
#define MX_SERVER_CLUSTER_QUEUE_H

#include "server/cluster/link.h"

/* An offer that nobody has taken for this long is void. */
#define MX_OFFER_MILLISECONDS 5000

/* For one thread at a time. It must be freed before its link is closed. */
typedef struct mx_queue mx_queue;

mx_queue *mx_queue_new(mx_link *link, const char *cluster);
void mx_queue_free(mx_queue *queue);

/* Makes what the broker lacks of it. Both return NULL or a new problem. */
json_t *mx_queue_create(mx_queue *queue);
json_t *mx_queue_push(mx_queue *queue, bool is_try, const GString *offer);

/* An offer, always from the same line, or NULL after a second at most. Unless the caller
 * acknowledges its source, it soon goes to another. */
mx_message *mx_queue_pull(mx_queue *queue, bool is_try);

#endif
