/* A connection to the broker that mends itself, and the messages that cross it. A process has at
 * most one. Any thread may use it, but sending can block. */
#ifndef MX_SERVER_CLUSTER_LINK_H
#define MX_SERVER_CLUSTER_LINK_H

#include "server/settings.h"

#include <nats/nats.h>

typedef struct {
    json_t *head;
    const char *bytes;
    size_t length;
    natsMsg *source;
} mx_message;

/* Takes `source`. NULL if it is not one of ours. */
mx_message *mx_message_read(natsMsg *source);
void mx_message_free(mx_message *message);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mx_message, mx_message_free)

/* A new message's bytes. Takes `head`. */
GString *mx_message_write(json_t *head, const char *bytes, size_t length);

/* Both are called on the library's threads, until the link is closed. */
typedef struct {
    void (*heard)(mx_message *message, void *context); /* takes it */
    void (*changed)(void *context);                    /* it came up or went down; optional */
    void *context;
} mx_link_listener;

typedef struct mx_link mx_link;

/* A broker that is away is waited for, but one that refuses is a new problem. Either way the caller
 * closes `*link`. Borrows `settings`. */
json_t *mx_link_open(const mx_settings *settings, const mx_link_listener *listener, mx_link **link);
/* Passes on what comes to this address. Once only. */
json_t *mx_link_listen(mx_link *link, const char *address);
void mx_link_close(mx_link *link);

/* These three never block. */
bool mx_link_is_up(mx_link *link);
/* Goes up each time that the link does. */
int mx_link_epoch(mx_link *link);
/* A new problem if the broker has turned us away for good, or NULL. */
json_t *mx_link_check(mx_link *link);

/* The new subject of an address in this cluster. */
char *mx_link_subject(const mx_link *link, const char *address);
/* How many bytes may follow a head. */
size_t mx_link_chunk_bytes(mx_link *link);
natsConnection *mx_link_connection(mx_link *link);

/* It may be lost. */
void mx_link_tell(mx_link *link, const char *subject, const GString *message);
/* The daemon's answer, or NULL if none comes within a few seconds. */
mx_message *mx_link_ask(mx_link *link, const GString *message);

/* Why this thread's last call to the library failed, until its next. */
const char *mx_link_cause(natsStatus status);

#endif
