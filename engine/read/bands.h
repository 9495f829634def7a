/* Reads the options `interval` and `gradient`, which are lists with commas between:
 *
 *     interval    VARIABLE:LOW..HIGH
 *     gradient    VARIABLE:RATE   or   VARIABLE:RATE/DURATION
 *
 * A name is as in traces, and may be in bars. A number is a decimal, #b or #x, or a fraction. */
#ifndef MX_READ_BANDS_H
#define MX_READ_BANDS_H

#include "engine/model/flat.h"
#include "engine/read/task.h"

/* Fills the flat system's bands, without applying them. The options' texts must outlive it. Returns
 * NULL, or the name of the option that `fault` is about. */
const char *mx_bands_read(const mx_task *task, mx_flat *flat, mx_band_options options,
                          mx_fault *fault);

#endif
