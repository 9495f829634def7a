/* Running an engine on a question that is put to a task in place of its queries. */
#ifndef MX_TESTS_UNIT_POSED_H
#define MX_TESTS_UNIT_POSED_H

#include "support.h"

/* The flat system of the first such question. The caller frees it and clears the task. */
mx_flat *pose(mx_task *task, const char *source, mx_posing posing);

/* As run_attempt. */
json_t *run_posed(const char *source, mx_posing posing, mx_attempt attempt);

/* `usual`, unless MOXID_TEST_SEEDS asks for a longer run. */
guint32 seeds_to_try(guint32 usual);

#endif
