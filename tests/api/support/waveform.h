/* Reads a Value Change Dump, so that two spellings of one waveform can be compared. */
#ifndef MX_TESTS_API_SUPPORT_WAVEFORM_H
#define MX_TESTS_API_SUPPORT_WAVEFORM_H

#include "tests/api/support/scratch.h"

/* {"SCOPE SCOPE NAME": {"TIME": "VALUE"}}, with the escapes in strings undone. It lasts until the
 * end of the test. */
json_t *mx_waveform_read(const char *text);

#endif
