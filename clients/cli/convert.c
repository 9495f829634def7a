#include "clients/cli/convert.h"

#include "clients/cli/document.h"
#include "clients/cli/flags.h"
#include "clients/cli/input.h"
#include "clients/cli/print.h"
#include "proto/wire.h"

#include <unistd.h>

static mx_exit convert_file(const char *file, const char *to, json_t *options, const char *output)
{
    int task = -1;
    json_auto_t *reply = mx_input_open(file, &task);
    if (reply)
        return mx_print_problem(file, reply);
    json_auto_t *flags = json_pack("{s:o}", "to", mx_wire_string(to));
    bool is_converted = mx_document_ask("convert", options, flags, task, NULL, &reply);
    close(task);
    if (!is_converted)
        return mx_print_problem(file, reply);
    g_autoptr(GString) content = mx_wire_document(reply);
    return mx_document_write(output ? output : "-", content);
}

mx_exit mx_convert_command(char **words)
{
    g_autofree char *to = NULL;
    g_autofree char *output = NULL;
    g_auto(GStrv) files = NULL;
    json_auto_t *options = json_object();
    const GOptionEntry flags[] = {
        {"to", 0, 0, G_OPTION_ARG_FILENAME, &to, "The format to write", "moxi|json|btor2|aig|aag"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
         "Write to this file, and not to standard output", "FILE"},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files, NULL, "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    if (!mx_flags_parse("Writes a task in another format; - is standard input.", flags,
                        (const char *[]){"format", "memory", "query", NULL}, options, words))
        return MX_EXIT_BAD_INPUT;
    if (!files || files[1] || !to) {
        mx_flags_complain("expected one file, and --to json, moxi, btor2, aig or aag");
        return MX_EXIT_BAD_INPUT;
    }
    return convert_file(files[0], to, options, output);
}
