#include "engine/read/lines.h"

#include <string.h>

static bool is_line_end(const mx_lines *lines)
{
    return lines->at == lines->end || *lines->at == '\n' || *lines->at == '\r';
}

/* Text pasted from a page has no-break spaces. */
static size_t blank_length(const char *at)
{
    if (*at == ' ' || *at == '\t')
        return 1;
    return at[0] == '\xC2' && at[1] == '\xA0' ? 2 : 0;
}

static bool starts_comment(const mx_lines *lines)
{
    return lines->comment && *lines->at == lines->comment;
}

bool mx_lines_at_end(mx_lines *lines)
{
    while (blank_length(lines->at))
        lines->at += blank_length(lines->at);
    if (starts_comment(lines))
        lines->at += strcspn(lines->at, "\r\n");
    return is_line_end(lines);
}

bool mx_lines_find_word(mx_lines *lines)
{
    while (mx_lines_at_end(lines) && lines->at < lines->end)
        lines->at++;
    return lines->at < lines->end;
}

bool mx_lines_finish(mx_lines *lines)
{
    if (!mx_lines_at_end(lines))
        return mx_lines_expected(lines, mx_lines_word(lines), "the end of the line");
    lines->at += *lines->at == '\r';
    lines->at += *lines->at == '\n';
    return true;
}

mx_word mx_lines_word(mx_lines *lines)
{
    mx_lines_at_end(lines);
    mx_word word = {lines->at, 0, mx_lines_offset(lines)};
    while (!is_line_end(lines) && !blank_length(lines->at) && !starts_comment(lines))
        lines->at++;
    word.length = (uint32_t)(lines->at - word.text);
    return word;
}

mx_word mx_lines_rest(mx_lines *lines)
{
    mx_word rest = mx_lines_word(lines);
    for (mx_word word; (word = mx_lines_word(lines)).length;)
        rest.length = word.offset + word.length - rest.offset;
    return rest;
}

bool mx_lines_number(mx_lines *lines, const char *what, uint32_t *value)
{
    mx_word word = mx_lines_word(lines);
    return mx_word_number(word, value) || mx_lines_expected(lines, word, what);
}

bool mx_word_is(mx_word word, const char *text)
{
    return strlen(text) == word.length && !memcmp(word.text, text, word.length);
}

bool mx_word_number(mx_word word, uint32_t *value)
{
    uint64_t number = 0;
    for (uint32_t i = 0; i < word.length; i++) {
        number = 10 * number + (uint64_t)g_ascii_digit_value(word.text[i]);
        if (!g_ascii_isdigit(word.text[i]) || number > UINT32_MAX)
            return false;
    }
    *value = (uint32_t)number;
    return word.length > 0;
}

bool mx_lines_expected(const mx_lines *lines, mx_word word, const char *what)
{
    if (word.length == 0)
        return mx_fail(lines->fault, word.offset, "expected %s, but the %s ends here", what,
                       word.text == lines->end ? "file" : "line");
    if (!g_utf8_validate_len(word.text, word.length, NULL))
        return mx_fail(lines->fault, word.offset, "expected %s, but this is not UTF-8 text", what);
    return mx_fail(lines->fault, word.offset, "expected %s, not '%.*s'", what,
                   (int)MIN(word.length, 60), word.text);
}
