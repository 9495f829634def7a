/* Btor2 (Niemetz, Preiner, Wolf and Biere, "Btor2, BtorMC and Boolector 3.0"). The two functions
 * are as in mx_format. */
#ifndef MX_READ_BTOR2_H
#define MX_READ_BTOR2_H

#include "engine/read/task.h"

bool mx_is_btor2(const char *source, size_t length);
bool mx_read_btor2(mx_task *task);

#endif
