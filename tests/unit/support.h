/* Reading tasks and running engines inside the test's own process. */
#ifndef MX_TESTS_UNIT_SUPPORT_H
#define MX_TESTS_UNIT_SUPPORT_H

#include "engine/read/task.h"
#include "engine/run/attempt.h"
#include "proto/wire.h"

#include <criterion/criterion.h>

/* Fails the test if `source`, which must outlive the task, cannot be read. */
void read_task(mx_task *task, const char *source);

/* A term over the variables of the task's last command. */
mx_term read_term(mx_task *task, const char *text);

/* The result of one engine on one query, with its `safe_depth`. The caller releases it. */
json_t *run_engine(const char *source, guint query, void (*run)(mx_search *search), int64_t bound);

/* The same for any attempt, on its `flat_count` queries from `query` on. The result has the fields
 * of the attempt's other messages too. */
json_t *run_attempt(const char *source, guint query, mx_attempt attempt, bool is_strict);

/* The transitions in a result's trace. */
int trace_length(const json_t *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

#endif
