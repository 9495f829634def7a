/* What is fuzzed: the reader of each format in mx_formats, and the evidence reader. */
#ifndef MX_TESTS_FUZZ_TARGETS_H
#define MX_TESTS_FUZZ_TARGETS_H

#include "engine/read/task.h"

/* The input of this target is a task, a NUL, and evidence about that task. */
#define MX_FUZZ_EVIDENCE "evidence"

/* Gives `input` to the target, which is MX_FUZZ_EVIDENCE or a format's name. Returns whether it was
 * accepted; if not, `fault` says why. Aborts if a refusal lacks a message or a place. */
bool mx_fuzz_read(const char *target, const char *input, size_t size, mx_fault *fault);

#endif
