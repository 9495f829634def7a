/* The daemon's slow part of a run on another machine: its task goes out, and its events come in.
 * For one pool thread at a time. */
#ifndef MX_SERVER_CLUSTER_TRANSFER_H
#define MX_SERVER_CLUSTER_TRANSFER_H

#include "server/jobs/run.h"

/* The caller sets `run` and zeroes the rest. */
typedef struct {
    mx_run *run;
    char *order;
    GString *line; /* the start of a line whose end has not come */
    int64_t received;
    bool has_ended; /* and the run has its status */
} mx_transfer;

void mx_transfer_clear(mx_transfer *transfer);

/* The new answer to `take`, with up to `most` bytes; or NULL, and the run has failed. */
GString *mx_transfer_send(mx_transfer *transfer, int64_t offset, size_t most);

/* Takes the bytes of a `report`, unless it has had them. */
void mx_transfer_receive(mx_transfer *transfer, int64_t offset, const char *bytes, size_t length);

#endif
