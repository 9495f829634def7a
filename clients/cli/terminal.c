#include "clients/cli/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#define COLUMNS_OF_A_FILE 100

char *mx_terminal_escape(const char *text)
{
    GString *escaped = g_string_new(NULL);
    while (*text) {
        gunichar character = g_utf8_get_char_validated(text, -1);
        if (!g_unichar_validate(character) || g_ascii_iscntrl(*text)) {
            g_string_append_printf(escaped, "\\x%02x", (unsigned char)*text++);
            continue;
        }
        GUnicodeType type = g_unichar_type(character);
        if (type == G_UNICODE_CONTROL || type == G_UNICODE_FORMAT ||
            type == G_UNICODE_LINE_SEPARATOR || type == G_UNICODE_PARAGRAPH_SEPARATOR ||
            character == 0xFFFE || character == 0xFFFF) /* these two would break XML */
            g_string_append_printf(escaped, "\\u%04x", character);
        else
            g_string_append_unichar(escaped, character);
        text = g_utf8_next_char(text);
    }
    return g_string_free(escaped, FALSE);
}

void mx_terminal_line(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *escaped = mx_terminal_escape(line);
    fprintf(stream, "%s\n", escaped);
}

static size_t width_of(const char *place)
{
    gunichar character = g_utf8_get_char(place);
    if (g_unichar_iszerowidth(character))
        return 0;
    return g_unichar_iswide(character) ? 2 : 1;
}

size_t mx_terminal_width(const char *text)
{
    size_t width = 0;
    for (; *text; text = g_utf8_next_char(text))
        width += width_of(text);
    return width;
}

char *mx_terminal_count(double count, const char *noun)
{
    if (count >= 0x1p53) /* beyond which a double skips whole numbers */
        return g_strdup_printf("about %.3g %ss", count, noun);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%.0f", count);
    for (gssize place = (gssize)text->len - 3; place > 0; place -= 3)
        g_string_insert_c(text, place, ',');
    g_string_append_printf(text, " %s%s", noun, count == 1 ? "" : "s");
    return g_string_free(text, FALSE);
}

size_t mx_terminal_columns(FILE *stream)
{
    struct winsize size = {0};
    ioctl(fileno(stream), TIOCGWINSZ, &size);
    return size.ws_col > 0 ? size.ws_col : COLUMNS_OF_A_FILE;
}

void mx_terminal_status(const char *text)
{
    if (!isatty(STDERR_FILENO))
        return;
    /* A line that wrapped could not be taken back. */
    g_autofree char *escaped = mx_terminal_escape(text);
    size_t room = mx_terminal_columns(stderr) - 1;
    const char *end = escaped;
    for (; *end && width_of(end) <= room; end = g_utf8_next_char(end))
        room -= width_of(end);
    fprintf(stderr, "\r%.*s\x1b[K", (int)(end - escaped), escaped);
}
