/* The daemon as the head of a cluster: it gives the schedule the slots of the workers that it hears
 * from. For the loop thread. protocol.h has what is said. */
#ifndef MX_SERVER_CLUSTER_CLUSTER_H
#define MX_SERVER_CLUSTER_CLUSTER_H

#include "server/cluster/members.h"
#include "server/jobs/schedule.h"

/* How many of libuv's pool it needs. */
#define MX_CLUSTER_THREADS 4

typedef struct mx_cluster mx_cluster;

typedef struct {
    const mx_settings *settings;
    mx_schedule *schedule;
    mx_metrics *metrics;
    const json_t *description; /* the engine's answer to `describe` */
} mx_cluster_setup;

/* Borrows what `setup` points to. Returns NULL or a new problem; either way the caller closes
 * `*cluster`. A broker that is away is no problem. */
json_t *mx_cluster_open(uv_loop_t *loop, const mx_cluster_setup *setup, mx_cluster **cluster);
/* No job may be live. Its memory is released when the loop next runs. */
void mx_cluster_close(mx_cluster *cluster);

bool mx_cluster_has_broker(const mx_cluster *cluster);
/* How many jobs its workers can run at once; none without the broker. */
unsigned mx_cluster_slots(const mx_cluster *cluster);
/* Appends its workers to an array of mx_member, in order of name. */
void mx_cluster_list(const mx_cluster *cluster, GArray *members);

#endif
