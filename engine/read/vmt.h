/* VMT-LIB (Cimatti, Griggio and Tonetta, "The VMT-LIB Language and Tools"). The two functions are
 * as in mx_format. */
#ifndef MX_READ_VMT_H
#define MX_READ_VMT_H

#include "engine/read/task.h"

bool mx_is_vmt(const char *source, size_t length);
bool mx_read_vmt(mx_task *task);

#endif
