/* Programs that a test starts. Any still running at its end are killed. */
#ifndef MX_TESTS_API_SUPPORT_PROGRAM_H
#define MX_TESTS_API_SUPPORT_PROGRAM_H

#include "tests/api/support/scratch.h"

#include <signal.h>
#include <sys/types.h>

#define MX_WORDS(...) ((const char *[]){__VA_ARGS__, NULL})

typedef struct {
    pid_t pid; /* 0 once it has ended */
    const char *out_file, *err_file;
    /* Once it has ended: */
    int code; /* its exit code, or minus its signal */
    const char *out, *err;
} mx_program;

/* `input` is a file for standard input, and `errors` one for standard error; both may be NULL. */
mx_program *mx_program_start(const char *const *words, const char *input, const char *errors);

bool mx_program_sanitizer_spoke(const char *errors);

/* Waits for its end. Fails the test if a sanitizer has complained. */
mx_program *mx_program_finish(mx_program *program);

#define MX_RUN(...) mx_program_finish(mx_program_start(MX_WORDS(__VA_ARGS__), NULL, NULL))

#define MX_ASSERT_EXIT(program, expected) mx_assert_exit(program, expected, __FILE__, __LINE__)
void mx_assert_exit(const mx_program *program, int expected, const char *file, int line);

/* A living child of `parent`, or 0. */
pid_t mx_process_child(pid_t parent);

/* Whether a process of this group is alive. */
bool mx_process_group_lives(pid_t group);

/* Waits until `parent` has an engine that has started a worker, and returns that engine. */
pid_t mx_process_await_engine(pid_t parent);

#endif
