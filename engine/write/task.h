/* A task as MoXI. One that was read as MoXI is written from its S-expressions, so that `let`,
 * definitions and the digits of numbers stay as they are. The task must have been read without a
 * fault. Both functions fail, with `task->fault` set, on what their format cannot hold. */
#ifndef MX_WRITE_TASK_H
#define MX_WRITE_TASK_H

#include "engine/read/task.h"

bool mx_write_task_text(GString *out, mx_task *task);
bool mx_write_task_json(GString *out, mx_task *task);

/* Appends a token as MoXI text spells it. */
void mx_write_atom(GString *out, const mx_sexp *atom);

#endif
