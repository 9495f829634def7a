/* The numbers and symbols of an AIGER file, before they have a meaning. */
#ifndef MX_READ_AIGER_FILE_H
#define MX_READ_AIGER_FILE_H

#include "engine/read/lines.h"

/* In the order of the header. */
typedef enum {
    MX_AIGER_INPUTS,
    MX_AIGER_LATCHES,
    MX_AIGER_OUTPUTS,
    MX_AIGER_GATES,
    MX_AIGER_BAD,
    MX_AIGER_CONSTRAINTS,
    MX_AIGER_JUSTICE,
    MX_AIGER_FAIRNESS,
    MX_AIGER_JUSTICE_LITERALS, /* of all justice properties in turn; not in the header */
    MX_AIGER_SECTION_COUNT,
} mx_aiger_section;

typedef struct {
    /* Its literal, or the size of a justice property. Then a latch's next and reset literals, or a
     * gate's operands. */
    uint32_t numbers[3];
    uint32_t offset;
    uint32_t symbol_offset, symbol_length;
} mx_aiger_item;

/* Owns its sections. */
typedef struct {
    bool is_binary;
    GArray *sections[MX_AIGER_SECTION_COUNT]; /* of mx_aiger_item */
} mx_aiger_file;

/* Every literal that it yields is within the header's maximum. Whether or not it fails, the caller
 * clears `file`. */
bool mx_aiger_parse(mx_aiger_file *file, mx_lines *lines);
void mx_aiger_file_clear(mx_aiger_file *file);

static inline mx_aiger_item *mx_aiger_item_at(const mx_aiger_file *file, mx_aiger_section section,
                                              guint position)
{
    return &g_array_index(file->sections[section], mx_aiger_item, position);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mx_aiger_file, mx_aiger_file_clear)

#endif
