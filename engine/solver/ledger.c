#include "engine/solver/ledger.h"

/* The two that are linked, and the two that a job can name. */
enum { MOST_NAMES = 4, MOST_FAILURE_BYTES = 300 };

static struct {
    mx_duty duty;
    const char *names[MX_DUTY_COUNT][MOST_NAMES + 1];
    char *failure;
} ledger;

void mx_ledger_begin(mx_duty duty)
{
    ledger.duty = duty;
    ledger.names[duty][0] = NULL;
    if (duty == MX_SEARCHING)
        g_clear_pointer(&ledger.failure, g_free);
}

void mx_ledger_note(const char *name)
{
    const char **names = ledger.names[ledger.duty];
    int at = 0;
    for (; names[at]; at++)
        if (g_str_equal(names[at], name))
            return;
    g_assert(at < MOST_NAMES);
    names[at] = name;
    names[at + 1] = NULL;
}

const char *const *mx_ledger_names(mx_duty duty)
{
    return ledger.names[duty];
}

void mx_ledger_note_failure(const char *format, ...)
{
    char text[MOST_FAILURE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    g_free(ledger.failure);
    ledger.failure = g_utf8_make_valid(text, -1);
}

const char *mx_ledger_failure(void)
{
    return ledger.failure;
}
