/* Memory and files that last until the end of a test, even one that an assertion cuts short. */
#ifndef MX_TESTS_API_SUPPORT_SCRATCH_H
#define MX_TESTS_API_SUPPORT_SCRATCH_H

#include "proto/wire.h"

#include <criterion/criterion.h>
#include <glib.h>

/* Only a hung test comes near this. */
#define MX_TEST_SECONDS 120

/* Declares a suite whose tests each get a scratch folder as their working directory. */
#define MX_SUITE(name)                                                                             \
    TestSuite(name, .init = mx_scratch_open, .fini = mx_scratch_close, .timeout = MX_TEST_SECONDS)

/* Waits until a condition holds. The test's time limit ends a wait that never does. */
#define MX_AWAIT(condition)                                                                        \
    while (!(condition))                                                                           \
    g_usleep(5000)

void mx_scratch_open(void);
void mx_scratch_close(void);

/* Returns `thing`, and releases it at the end of the test, newest first. */
void *mx_scratch_keep(void *thing, GDestroyNotify release);
json_t *mx_scratch_json(json_t *value);
const char *mx_scratch_format(const char *format, ...) G_GNUC_PRINTF(1, 2);
const char *mx_scratch_read(const char *path);
void mx_scratch_write(const char *path, const char *text);

/* The path and the text of a file in tests/api/tasks. */
const char *mx_task_path(const char *name);
const char *mx_task(const char *name);
/* A task with this many reachable queries, each of whose traces names `variable`. */
const char *mx_task_with_variable(const char *variable, int queries);

/* Reads JSON in which ' stands for ". */
json_t *mx_parse(const char *text);

/* The value at a path such as "results/0/verdict", or NULL. */
json_t *mx_at(json_t *value, const char *path);

/* Asserts that the value at `path` equals `expected`, as mx_parse reads it. */
#define MX_ASSERT_AT(value, path, expected) mx_assert_at(value, path, expected, __FILE__, __LINE__)
void mx_assert_at(json_t *value, const char *path, const char *expected, const char *file,
                  int line);

#define MX_ASSERT_HAS(text, part) mx_assert_has(text, part, __FILE__, __LINE__)
void mx_assert_has(const char *text, const char *part, const char *file, int line);

#endif
