/* Sections grow as their items are read, so no count in the header allocates anything. */
#include "engine/read/aiger_file.h"

#include "engine/model/limits.h"

/* A binary file does not list its inputs, but one that it uses or names takes a byte at least. */
enum { MAX_UNUSED_INPUTS = 10000 };

static const struct {
    char letter; /* in the symbol table */
    const char *item;
} kinds[MX_AIGER_SECTION_COUNT] = {
    {'i', "an input's literal"},
    {'l', "a latch's literal"},
    {'o', "an output's literal"},
    {0, "a gate's literal"},
    {'b', "a bad state's literal"},
    {'c', "a constraint's literal"},
    {'j', "the size of a justice property"},
    {'f', "a fairness constraint's literal"},
    {0, "a justice property's literal"},
};

typedef struct {
    mx_aiger_file *file;
    mx_lines *lines;
    uint32_t most; /* the highest variable */
    uint64_t counts[MX_AIGER_SECTION_COUNT];
    uint32_t implied; /* the last literal that a binary file has defined */
} parser;

/* Only text may have lost its last newline or gained a carriage return. */
static bool finish_line(const parser *in)
{
    mx_lines *lines = in->lines;
    if (in->file->is_binary && mx_lines_at_end(lines) && *lines->at != '\n')
        return mx_fail(lines->fault, mx_lines_offset(lines), "expected a newline, but %s",
                       *lines->at ? "this is a carriage return; was the file saved as text?"
                                  : "the file ends here");
    return mx_lines_finish(lines);
}

static bool check_header(const parser *in, uint32_t offset)
{
    mx_fault *fault = in->lines->fault;
    uint64_t inputs = in->counts[MX_AIGER_INPUTS], latches = in->counts[MX_AIGER_LATCHES];
    uint64_t defined = inputs + latches + in->counts[MX_AIGER_GATES];
    if (in->most > INT32_MAX || (in->file->is_binary ? defined != in->most : defined > in->most))
        return mx_fail(fault, offset, "in the header, M must be %s I + L + A, and below 2^31",
                       in->file->is_binary ? "equal to" : "at least");
    if (inputs + latches > MX_MAX_VARIABLES || defined > MX_MAX_TERMS)
        return mx_fail(fault, offset, "the header is past the limit of %d variables or %d terms",
                       MX_MAX_VARIABLES, MX_MAX_TERMS);
    return inputs <= (uint64_t)(in->lines->end - in->lines->source) + MAX_UNUSED_INPUTS ||
           mx_fail(fault, offset, "the header claims more inputs than the file can use");
}

static bool read_header(parser *in)
{
    mx_lines_find_word(in->lines);
    mx_word word = mx_lines_word(in->lines);
    in->file->is_binary = mx_word_is(word, "aig");
    if (!in->file->is_binary && !mx_word_is(word, "aag"))
        return mx_lines_expected(in->lines, word, "aag or aig");
    const char *what = "a number of the header: M I L O A, and maybe B C J F";
    if (!mx_lines_number(in->lines, what, &in->most))
        return false;
    for (mx_aiger_section section = MX_AIGER_INPUTS; section <= MX_AIGER_FAIRNESS; section++) {
        uint32_t count = 0;
        if ((section <= MX_AIGER_GATES || !mx_lines_at_end(in->lines)) &&
            !mx_lines_number(in->lines, what, &count))
            return false;
        in->counts[section] = count;
    }
    return finish_line(in) && check_header(in, word.offset);
}

static bool read_literal(const parser *in, const char *what, uint32_t *literal)
{
    mx_lines_at_end(in->lines);
    uint32_t offset = mx_lines_offset(in->lines);
    return mx_lines_number(in->lines, what, literal) &&
           (*literal / 2 <= in->most ||
            mx_fail(in->lines->fault, offset, "the literal %u is above the header's M of %u",
                    *literal, in->most));
}

/* Seven bits to a byte, the lowest first. Gives `from` less that number. */
static bool read_difference(const parser *in, uint32_t from, uint32_t *literal)
{
    mx_lines *lines = in->lines;
    uint32_t offset = mx_lines_offset(lines);
    uint64_t difference = 0;
    bool goes_on = true;
    for (unsigned shift = 0; goes_on && shift < 32; shift += 7) {
        if (lines->at == lines->end)
            return mx_fail(lines->fault, mx_lines_offset(lines), "the file ends inside gate %u",
                           in->implied);
        unsigned char byte = (unsigned char)*lines->at++;
        difference |= (uint64_t)(byte & 0x7F) << shift;
        goes_on = byte & 0x80;
    }
    *literal = from - (uint32_t)difference;
    return (!goes_on && difference <= from && *literal < in->implied) ||
           mx_fail(lines->fault, offset, "an operand of gate %u is no literal below it",
                   in->implied);
}

static bool read_item(parser *in, mx_aiger_section section, uint32_t *numbers)
{
    bool defines = section <= MX_AIGER_GATES && section != MX_AIGER_OUTPUTS;
    if (defines && in->file->is_binary) {
        numbers[0] = in->implied += 2;
        if (section == MX_AIGER_INPUTS)
            return true;
        if (section == MX_AIGER_GATES)
            return read_difference(in, numbers[0], &numbers[1]) &&
                   read_difference(in, numbers[1], &numbers[2]);
    } else if (section == MX_AIGER_JUSTICE) {
        if (!mx_lines_number(in->lines, kinds[section].item, &numbers[0]))
            return false;
        in->counts[MX_AIGER_JUSTICE_LITERALS] += numbers[0];
    } else if (!read_literal(in, kinds[section].item, &numbers[0])) {
        return false;
    }
    if (section == MX_AIGER_LATCHES)
        return read_literal(in, "a latch's next literal", &numbers[1]) &&
               (mx_lines_at_end(in->lines) ||
                read_literal(in, "a latch's reset literal", &numbers[2])) &&
               finish_line(in);
    return (section != MX_AIGER_GATES || (read_literal(in, "a gate's operand", &numbers[1]) &&
                                          read_literal(in, "a gate's operand", &numbers[2]))) &&
           finish_line(in);
}

static bool read_section(parser *in, mx_aiger_section section)
{
    for (uint64_t i = 0; i < in->counts[section]; i++) {
        if (!in->file->is_binary)
            mx_lines_find_word(in->lines);
        mx_aiger_item item = {.offset = mx_lines_offset(in->lines)};
        if (!read_item(in, section, item.numbers))
            return false;
        g_array_append_val(in->file->sections[section], item);
    }
    return true;
}

static bool read_symbol(const parser *in)
{
    mx_word word = mx_lines_word(in->lines);
    mx_aiger_section section = MX_AIGER_INPUTS;
    while (section < MX_AIGER_SECTION_COUNT && (!*word.text || kinds[section].letter != *word.text))
        section++;
    uint32_t position = 0;
    if (section == MX_AIGER_SECTION_COUNT ||
        !mx_word_number((mx_word){word.text + 1, word.length - 1, 0}, &position))
        return mx_lines_expected(in->lines, word,
                                 "only symbols and comments after what the header counts");
    if (position >= in->file->sections[section]->len)
        return mx_fail(in->lines->fault, word.offset, "the file has no %c%u to name", *word.text,
                       position);
    mx_aiger_item *item = mx_aiger_item_at(in->file, section, position);
    if (item->symbol_length)
        return mx_fail(in->lines->fault, word.offset, "%c%u is named twice", *word.text, position);
    mx_word symbol = mx_lines_rest(in->lines);
    item->symbol_offset = symbol.offset;
    item->symbol_length = symbol.length;
    return symbol.length ? finish_line(in) : mx_lines_expected(in->lines, symbol, "a name");
}

bool mx_aiger_parse(mx_aiger_file *file, mx_lines *lines)
{
    static const mx_aiger_section order[] = {
        MX_AIGER_INPUTS,      MX_AIGER_LATCHES, MX_AIGER_OUTPUTS,          MX_AIGER_BAD,
        MX_AIGER_CONSTRAINTS, MX_AIGER_JUSTICE, MX_AIGER_JUSTICE_LITERALS, MX_AIGER_FAIRNESS,
        MX_AIGER_GATES};
    for (size_t i = 0; i < MX_AIGER_SECTION_COUNT; i++)
        file->sections[i] = g_array_new(FALSE, FALSE, sizeof(mx_aiger_item));
    parser in = {.file = file, .lines = lines};
    bool is_read = read_header(&in);
    for (size_t i = 0; is_read && i < G_N_ELEMENTS(order); i++)
        is_read = read_section(&in, order[i]);
    /* A `c` without a position starts the comments, where ABC also keeps data of its own. */
    while (is_read && mx_lines_find_word(lines) &&
           (*lines->at != 'c' || g_ascii_isdigit(lines->at[1])))
        is_read = read_symbol(&in);
    return is_read;
}

void mx_aiger_file_clear(mx_aiger_file *file)
{
    for (size_t i = 0; i < MX_AIGER_SECTION_COUNT; i++)
        g_array_unref(file->sections[i]);
}
