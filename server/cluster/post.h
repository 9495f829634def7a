/* The daemon's end of the broker, for the loop thread, which it never blocks: threads do the
 * sending, and requests are brought to the loop. */
#ifndef MX_SERVER_CLUSTER_POST_H
#define MX_SERVER_CLUSTER_POST_H

#include "server/cluster/link.h"

#include <uv.h>

typedef struct mx_post mx_post;

/* The listener is called on the loop thread. Fails as mx_link_open does, or if the cluster has a
 * daemon or the broker no JetStream. Either way the caller closes `*post`. */
json_t *mx_post_open(uv_loop_t *loop, const mx_settings *settings, const mx_link_listener *listener,
                     mx_post **post);
/* Its memory is released when the loop next runs. */
void mx_post_close(mx_post *post);

/* Whether the broker is there, with the work queue. */
bool mx_post_is_ready(mx_post *post);
/* Tries to make it so. Call it now and then. */
void mx_post_mend(mx_post *post);

/* These take their last argument, which may be lost on its way. */
void mx_post_offer(mx_post *post, bool is_try, json_t *offer);
void mx_post_tell(mx_post *post, const char *worker, json_t *head);
void mx_post_answer(mx_post *post, const mx_message *request, GString *answer);

/* For other threads: see mx_link_chunk_bytes. */
size_t mx_post_chunk_bytes(mx_post *post);

#endif
