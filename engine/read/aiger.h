/* AIGER, ASCII and binary (Biere, "The AIGER And-Inverter Graph Format", and Biere, Heljanko and
 * Wieringa, "AIGER 1.9 And Beyond"). The two functions are as in mx_format. */
#ifndef MX_READ_AIGER_H
#define MX_READ_AIGER_H

#include "engine/read/task.h"

bool mx_is_aiger(const char *source, size_t length);
bool mx_read_aiger(mx_task *task);

#endif
