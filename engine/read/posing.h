/* Questions that are put to a task in place of its own queries: formulas, and deadlock. */
#ifndef MX_READ_POSING_H
#define MX_READ_POSING_H

#include "engine/read/task.h"

/* Why questions were refused. */
typedef struct {
    const char *option; /* "ltl" or "query"; NULL if it is the task that is at fault */
    /* For "ltl": which formula, from 0, and its characters at fault, from 1 and without the end. */
    uint32_t formula, column, end_column;
} mx_posing_fault;

/* Replaces the script's queries with ltl-0, ltl-1 and so on, and then deadlock, and keeps a copy of
 * `posing` there. On failure `task->fault` has the message. */
bool mx_pose(mx_task *task, mx_posing posing, mx_posing_fault *fault);

#endif
