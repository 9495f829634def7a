/* The memory of a process group, read from /proc. RLIMIT_AS would not do: it binds each process
 * alone, and counts address space that is never touched. */
#ifndef MX_PROTO_GROUP_H
#define MX_PROTO_GROUP_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* Starts as zeros. */
typedef struct {
    int64_t bytes;    /* the most that was seen, with shared pages counted once */
    int64_t resident; /* the plain sum when that was last looked at */
} mx_group_peak;

/* Whether the group that `leader` leads holds more than `limit` bytes, with shared pages counted
 * once. If so, `*largest_worker` is the largest member other than the leader, or 0 for none. */
bool mx_group_exceeds(pid_t leader, int64_t limit, pid_t *largest_worker, mx_group_peak *peak);

#endif
