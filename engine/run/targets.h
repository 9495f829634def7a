/* The formats that a task can be written in. */
#ifndef MX_RUN_TARGETS_H
#define MX_RUN_TARGETS_H

#include "engine/read/task.h"
#include "engine/write/design.h"

#define MX_BINARY "application/octet-stream"

typedef struct {
    const char *name;
    const char *media_type;
    bool (*write_task)(GString *out, mx_task *task);
    /* In place of that, for a format of hardware. */
    void (*write_design)(GString *out, const mx_design *design);
    mx_obstacle obstacle;
    const char *title;
} mx_target;

/* Ends with a row that has no name. */
extern const mx_target mx_targets[];

/* NULL if there is none. */
const mx_target *mx_target_named(const char *name);

/* A format of hardware gets only these of the task's queries. Fails, with `task->fault` set, on
 * what the target cannot express. */
bool mx_target_write(const mx_target *target, GString *out, mx_task *task,
                     const GPtrArray *queries);

#endif
