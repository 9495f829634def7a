/* One of a worker's slots: a thread that pulls an offer, fetches its task, checks it, and reports.
 */
#ifndef MX_SERVER_CLUSTER_SLOT_H
#define MX_SERVER_CLUSTER_SLOT_H

#include "server/cluster/link.h"

typedef struct mx_slot mx_slot;

typedef struct {
    mx_link *link;
    const char *cluster, *worker; /* the one's name, and the other's id */
    int number;
    bool is_express;
} mx_slot_setup;

/* Borrows what `setup` points to. NULL with errno set if descriptors are lacking. */
mx_slot *mx_slot_new(const mx_slot_setup *setup);
/* It must not be running, and may outlast the link. */
void mx_slot_free(mx_slot *slot);

void mx_slot_start(mx_slot *slot);
/* Starts to hand its job back, and takes no other. */
void mx_slot_close(mx_slot *slot);
/* Waits until a closed slot has no engine and no thread. */
void mx_slot_join(mx_slot *slot);

/* Any thread may call these. The first appends the lease that it works on, if there is one. */
void mx_slot_name_lease(mx_slot *slot, json_t *leases);
/* Does nothing unless that is its lease. */
void mx_slot_stop_lease(mx_slot *slot, const char *lease);

#endif
