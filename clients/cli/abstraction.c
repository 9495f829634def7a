#include "clients/cli/abstraction.h"

#include "clients/cli/terminal.h"
#include "clients/cli/trace.h"
#include "proto/wire.h"

char *mx_abstraction_proviso(const json_t *owner)
{
    const char *assumed = mx_wire_text(owner, "assumes");
    return g_strconcat(*assumed ? " under the assumed " : "", assumed, NULL);
}

static char *describe_part(const json_t *part)
{
    return g_strdup_printf(":%s of %s, on line %" G_GINT64_FORMAT, mx_wire_text(part, "attribute"),
                           mx_wire_text(part, "instance"), mx_wire_integer(part, "line"));
}

static void print_removed(const json_t *removed)
{
    if (json_array_size(removed) == 0)
        mx_terminal_line(stdout, "  removed: nothing");
    for (size_t i = 0; i < json_array_size(removed); i++) {
        g_autofree char *place = describe_part(json_array_get(removed, i));
        const char *formula = mx_wire_text(json_array_get(removed, i), "formula");
        mx_terminal_line(stdout, "  removed: %s%s%s", place, *formula ? ": " : "", formula);
    }
}

static void print_counterexample(const json_t *abstraction)
{
    const json_t *impossible = json_object_get(abstraction, "impossible");
    mx_terminal_line(stdout, "  the abstract model's counterexample (NOT A REAL RUN)");
    mx_trace_table_print(stdout, json_object_get(abstraction, "trace"),
                         mx_terminal_columns(stdout));
    if (!impossible)
        return;
    g_autofree char *place = describe_part(impossible);
    mx_terminal_line(stdout, "  step %" G_GINT64_FORMAT " breaks %s",
                     mx_wire_integer(impossible, "step"), place);
}

void mx_abstraction_print_assumed(const json_t *result)
{
    const char *assumed = mx_wire_text(json_object_get(result, "abstraction"), "assumes");
    if (*assumed)
        mx_terminal_line(stdout, "  ASSUMING, without proof: %s", assumed);
}

void mx_abstraction_print(const json_t *result)
{
    const json_t *abstraction = json_object_get(result, "abstraction");
    if (!abstraction)
        return;
    const char *counterexample = mx_wire_text(abstraction, "counterexample");
    mx_terminal_line(stdout, "  abstract model: %s; bounds: %s%s%s",
                     mx_wire_text(abstraction, "verdict"), mx_wire_text(abstraction, "bounds"),
                     *counterexample ? "; counterexample: " : "", counterexample);
    print_removed(json_object_get(abstraction, "removed"));
    if (*counterexample && !json_object_get(result, "trace"))
        print_counterexample(abstraction);
    const json_t *violation = json_object_get(abstraction, "violation");
    if (!violation)
        return;
    mx_terminal_line(stdout, "  this run breaks the %s of %s at step %" G_GINT64_FORMAT,
                     mx_wire_text(violation, "kind"), mx_wire_text(violation, "variable"),
                     mx_wire_integer(violation, "step"));
    mx_trace_table_print(stdout, json_object_get(violation, "trace"), mx_terminal_columns(stdout));
}
