/* The spelling of symbols. Names are kept without their bars. */
#ifndef MX_MODEL_NAME_H
#define MX_MODEL_NAME_H

#include <glib.h>
#include <stdbool.h>

/* Whether SMT-LIB allows this byte in a symbol without bars. */
bool mx_name_allows(char byte);

/* Appends `name`, in bars if it needs them. */
void mx_name_write(GString *out, const char *name);

#endif
