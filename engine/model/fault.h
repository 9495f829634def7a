/* Why an input or a piece of evidence was refused, and where. */
#ifndef MX_MODEL_FAULT_H
#define MX_MODEL_FAULT_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t offset;   /* in bytes, into the source */
    char message[512]; /* valid UTF-8 */
} mx_fault;

void mx_fault_set(mx_fault *fault, uint32_t offset, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Records the fault and is false, for `return mx_fail(...)`. */
#define mx_fail(...) (mx_fault_set(__VA_ARGS__), false)

#endif
