/* Claims as MoXI's check-system-response: one for each check-system command. */
#ifndef MX_WRITE_RESPONSE_H
#define MX_WRITE_RESPONSE_H

#include "engine/read/claim.h"

/* The caller sets the first two fields and zeroes the rest. */
typedef struct {
    GString *out; /* borrowed */
    bool is_compact;
    const mx_check *check; /* that the open response answers */
    GString *parts;        /* its traces and so on, which follow its queries */
} mx_response_writer;

void mx_response_add(mx_response_writer *writer, const mx_claim *claim);
/* Ends the open response, if there is one. */
void mx_response_finish(mx_response_writer *writer);

#endif
