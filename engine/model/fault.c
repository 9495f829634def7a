#include "engine/model/fault.h"

void mx_fault_set(mx_fault *fault, uint32_t offset, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(fault->message, sizeof fault->message, format, arguments);
    va_end(arguments);
    fault->offset = offset;
    /* Cutting a long message short may have split a character. */
    const char *end = NULL;
    g_utf8_validate(fault->message, -1, &end);
    fault->message[end - fault->message] = '\0';
}
