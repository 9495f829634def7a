#include "engine/run/solvers.h"

#include "engine/run/events.h"
#include "engine/run/launcher.h"
#include "engine/run/sandbox.h"
#include "engine/solver/dialogue.h"
#include "engine/solver/ledger.h"
#include "engine/solver/smt.h"
#include "proto/protocol.h"
#include "proto/wire.h"

#include <errno.h>
#include <string.h>

#define NAME_BYTES G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.-"

/* Known without any setting, which may replace them. */
static const struct {
    const char *name, *command, *package;
} usual[] = {
    {"cvc5", "cvc5 --lang=smt2 --incremental --quiet", "cvc5"},
};

typedef struct {
    mx_solver solver;
    char **words;
    const char *package; /* Debian's, or NULL */
    guint number;        /* of its command at the launcher */
} program;

static const mx_solver linked_z3 = {.name = MX_Z3_NAME};

/* Of program. It lasts as long as the process, since the solver layer borrows from it. */
static GPtrArray *programs;

static int start(const mx_solver *solver)
{
    return mx_launcher_start(((const program *)solver)->number);
}

static program *program_named(const char *name)
{
    for (guint i = 0; i < programs->len; i++)
        if (g_str_equal(((program *)programs->pdata[i])->solver.name, name))
            return programs->pdata[i];
    return NULL;
}

static bool add_program(const char *name, const char *command, const char *package)
{
    char **words = NULL;
    if (!*name || name[strspn(name, NAME_BYTES)] || g_str_equal(name, MX_Z3_NAME) ||
        g_str_equal(name, MX_CADICAL_NAME) || !g_shell_parse_argv(command, NULL, &words, NULL))
        return false;
    program *own = program_named(name);
    if (!own)
        g_ptr_array_add(programs, own = g_new0(program, 1));
    g_strfreev(own->words);
    *own = (program){{g_intern_string(name), start}, words, package, 0};
    return true;
}

static int list_programs(void)
{
    programs = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++)
        add_program(usual[i].name, usual[i].command, usual[i].package);
    const char *setting = g_getenv(MX_SOLVERS_VARIABLE);
    g_auto(GStrv) entries = g_strsplit(setting ? setting : "", ";", -1);
    for (char **entry = entries; *entry; entry++) {
        g_auto(GStrv) sides = g_strsplit(g_strstrip(*entry), "=", 2);
        if (sides[0] && !(sides[1] && add_program(g_strstrip(sides[0]), sides[1], NULL)))
            return mx_refuse_option(
                "solvers",
                "the setting solvers, or " MX_SOLVERS_VARIABLE ", takes NAME=COMMAND with a name "
                "other than " MX_Z3_NAME " and " MX_CADICAL_NAME ", not '%.64s'",
                *entry);
    }
    return 0;
}

/* Adds its command to those for the launcher. False if it is not installed. */
static bool enlist(program *own, GPtrArray *commands)
{
    char *path = g_find_program_in_path(own->words[0]);
    if (!path)
        return false;
    g_free(own->words[0]);
    own->words[0] = path;
    own->number = commands->len;
    g_ptr_array_add(commands, own->words);
    return true;
}

static int open_launcher(const GPtrArray *commands)
{
    if (commands->len == 0 || mx_launcher_open(commands))
        return 0;
    g_printerr("cannot start the launcher of solvers: %s\n", g_strerror(errno));
    return EXIT_FAILURE;
}

static int find_solver(const char *option, const char *name, GPtrArray *commands,
                       const mx_solver **found)
{
    if (!name || g_str_equal(name, MX_Z3_NAME)) {
        *found = name ? &linked_z3 : NULL;
        return 0;
    }
    program *own = program_named(name);
    if (!own) {
        g_autoptr(GString) known = g_string_new(MX_Z3_NAME);
        for (guint i = 0; i < programs->len; i++)
            g_string_append_printf(known, ", %s", ((program *)programs->pdata[i])->solver.name);
        return mx_refuse_option(option, "unknown solver '%s'; the solvers are %s", name,
                                known->str);
    }
    *found = &own->solver;
    if (enlist(own, commands))
        return 0;
    return own->package ? mx_refuse_option(option,
                                           "the solver %s is not installed where the job runs; on "
                                           "Debian, run: apt install %s",
                                           name, own->package)
                        : mx_refuse_option(option,
                                           "the solver %s is not installed where the job runs; "
                                           "install the program that the settings name for it",
                                           name);
}

int mx_solvers_choose(const char *solver, const char *check_with)
{
    check_with = check_with ? check_with : solver;
    if (!check_with)
        return 0;
    g_autoptr(GPtrArray) commands = g_ptr_array_new();
    const mx_solver *searcher = NULL, *checker = NULL;
    int status = list_programs();
    status = status ? status : find_solver("solver", solver, commands, &searcher);
    status = status ? status : find_solver("check_with", check_with, commands, &checker);
    mx_smt_choose(searcher, checker);
    return status ? status : open_launcher(commands);
}

int mx_solvers_describe(json_t **versions)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_autoptr(GPtrArray) commands = g_ptr_array_new();
    int status = list_programs();
    for (guint i = 0; i < programs->len; i++)
        if (enlist(programs->pdata[i], commands))
            g_ptr_array_add(found, programs->pdata[i]);
    status = status ? status : open_launcher(commands);
    if (status)
        return status;
    *versions =
        json_pack("{s:s, s:s}", MX_Z3_NAME, mx_smt_version(), MX_CADICAL_NAME, mx_sat_version());
    for (guint i = 0; i < found->len; i++) {
        const mx_solver *solver = found->pdata[i];
        g_auto(mx_dialogue) dialogue;
        mx_dialogue_init(&dialogue, start(solver));
        mx_dialogue_listen(&dialogue);
        if (mx_reply_starts(&dialogue, 0, ":version"))
            json_object_set_new(*versions, solver->name,
                                mx_wire_string(mx_reply_text(&dialogue, 2)));
    }
    return 0;
}

int mx_solvers_confine(void)
{
    return mx_launcher_is_open() ? mx_sandbox_enter_with_socket_pairs() : mx_sandbox_enter();
}

static json_t *names_to_json(mx_duty duty)
{
    json_t *names = json_array();
    for (const char *const *name = mx_ledger_names(duty); *name; name++)
        json_array_append_new(names, json_string(*name));
    return names;
}

json_t *mx_solvers_used(void)
{
    return json_pack("{s:o, s:o}", "search", names_to_json(MX_SEARCHING), "check",
                     names_to_json(MX_CHECKING));
}

json_t *mx_solvers_blame(const char *detail)
{
    const char *failure = mx_ledger_failure();
    return failure ? json_sprintf("%s (%s)", detail, failure) : json_string(detail);
}

void mx_solvers_credit(json_t *result, const json_t *part)
{
    json_t *names = json_object_get(json_object_get(result, "solvers"), "search");
    const json_t *more = json_object_get(json_object_get(part, "solvers"), "search");
    for (size_t i = 0; i < json_array_size(more); i++) {
        bool is_known = false;
        for (size_t j = 0; j < json_array_size(names); j++)
            is_known |= json_equal(json_array_get(names, j), json_array_get(more, i));
        if (!is_known)
            json_array_append(names, json_array_get(more, i));
    }
}
