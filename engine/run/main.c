/* moxid-engine: reads a task from standard input and writes JSON lines. See proto/protocol.h. */
#include "engine/pass/spelling.h"
#include "engine/read/posing.h"
#include "engine/read/selection.h"
#include "engine/run/commands.h"
#include "engine/run/events.h"
#include "engine/run/portfolio.h"
#include "engine/run/solvers.h"
#include "proto/protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef enum { NO_TASK, TASK, TASK_WITH_QUERIES, TASK_IN_REQUEST } input_kind;

typedef struct {
    const char *name;
    input_kind reads;
    int (*run)(const mx_request *request);
    /* Only in a command that takes no formulas: rids the task of its own. */
    void (*remove_formulas)(mx_script *script);
} command;

static void drop_formulas(mx_script *script)
{
    for (guint i = 0; i < script->queries->len; i++)
        ((mx_query *)script->queries->pdata[i])->formula = NULL;
}

static const command commands[] = {
    {"describe", NO_TASK, mx_command_describe, NULL},
    {"validate", TASK_WITH_QUERIES, mx_command_validate, NULL},
    {"check", TASK_WITH_QUERIES, mx_command_check, NULL},
    {"render", TASK_WITH_QUERIES, mx_command_render, NULL},
    {"verify", TASK_WITH_QUERIES, mx_command_verify, NULL},
    {"bounds", TASK_WITH_QUERIES, mx_command_bounds, drop_formulas},
    {"convert", TASK, mx_command_convert, mx_spell_out_formulas},
    {"step", TASK_IN_REQUEST, mx_command_step, NULL},
};

/* Has the kernel kill the process group when the pipe closes, whatever any process is busy with. */
static bool hold_lifeline(const char *text)
{
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(text, 10, 0, INT_MAX, &number, NULL))
        return false;
    struct pollfd line = {(int)number, POLLIN, 0};
    if (fcntl(line.fd, F_SETOWN, getpgrp() == getpid() ? -getpid() : getpid()) != 0 ||
        fcntl(line.fd, F_SETSIG, SIGKILL) != 0 || fcntl(line.fd, F_SETFL, O_ASYNC) != 0)
        return false;
    if (poll(&line, 1, 0) > 0) /* it closed before we were ready */
        _exit(EXIT_FAILURE);
    return true;
}

/* Reads to the end, or until `text` is longer than `limit`. */
static bool read_all(int descriptor, size_t limit, GString *text)
{
    char buffer[1 << 16];
    ssize_t count = 0;
    while (text->len <= limit && (count = read(descriptor, buffer, sizeof buffer)) > 0)
        g_string_append_len(text, buffer, count);
    return count >= 0;
}

static int read_evidence(mx_request *request, GString *evidence, const char *descriptor)
{
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(descriptor, 10, 0, INT_MAX, &number, NULL) ||
        !read_all((int)number, MX_MAX_EVIDENCE_BYTES, evidence))
        return mx_refuse_option("evidence", "evidence: not an open file");
    if (evidence->len > MX_MAX_EVIDENCE_BYTES)
        return mx_refuse_option("evidence", "the evidence is past the limit of %u bytes",
                                MX_MAX_EVIDENCE_BYTES);
    request->evidence = evidence;
    return 0;
}

/* Returns whether `name` is one of the request's own flags, which are not options of a job. */
static bool set_own_flag(mx_request *request, const char *name, const char *value)
{
    const struct {
        const char *name, **field;
    } flags[] = {
        {"to", &request->to}, {"result", &request->result}, {"verbosity", &request->verbosity}};
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        if (!strcmp(name, flags[i].name)) {
            *flags[i].field = value;
            return true;
        }
    }
    return false;
}

static int read_flag(mx_request *request, mx_options *options, GString *evidence, const char *flag)
{
    const char *equals = strchr(flag, '=');
    if (!g_str_has_prefix(flag, "--") || !equals)
        return mx_refuse_option(flag, "expected --OPTION=VALUE, not '%s'", flag);
    g_autofree char *name = g_strndup(flag + 2, (size_t)(equals - flag - 2));
    g_autofree char *complaint = NULL;
    if (!strcmp(name, "lifeline"))
        return hold_lifeline(equals + 1) ? 0 : mx_refuse_option(name, "lifeline: not an open pipe");
    if (!strcmp(name, "evidence"))
        return read_evidence(request, evidence, equals + 1);
    if (!strcmp(name, "semantics"))
        request->semantics = equals + 1;
    return set_own_flag(request, name, equals + 1) ||
                   mx_options_set(options, name, equals + 1, &complaint)
               ? 0
               : mx_refuse_option(name, "%s", complaint);
}

static int check_names(const mx_options *options)
{
    g_autoptr(GString) known = g_string_new("");
    if (strcmp(options->engine, MX_PORTFOLIO_NAME) != 0 && !mx_engine_named(options->engine)) {
        for (const mx_engine *engine = mx_engines; engine->name; engine++)
            g_string_append_printf(known, ", %s", engine->name);
        return mx_refuse_option("engine", "unknown engine '%s'; the engines are %s%s",
                                options->engine, MX_PORTFOLIO_NAME, known->str);
    }
    const mx_engine *named = mx_engine_named(options->engine);
    if (options->explain > 0 && !(named && named->explains)) {
        for (const mx_engine *engine = mx_engines; engine->name; engine++)
            if (engine->explains)
                g_string_append_printf(known, "%s%s", known->len ? ", " : "", engine->name);
        return mx_refuse_option("explain", "explain needs one of these engines: %s", known->str);
    }
    if (options->solver && named && !named->takes_any_solver)
        return mx_refuse_option("solver", "the engine %s cannot run on another solver than its own",
                                named->name);
    if (strcmp(options->semantics, "standard") != 0 && strcmp(options->semantics, "strict") != 0)
        return mx_refuse_option("semantics", "unknown semantics '%s'; it is standard or strict",
                                options->semantics);
    if (options->format && !mx_format_named(options->format)) {
        for (const mx_format *format = mx_formats; format->name; format++)
            g_string_append_printf(known, "%s%s", known->len ? ", " : "", format->name);
        return mx_refuse_option("format", "unknown format '%s'; the formats are %s",
                                options->format, known->str);
    }
    return 0;
}

static int refuse_without_query(const mx_task *task)
{
    /* curl -d strips newlines, so that the first comment swallows the rest. */
    bool is_one_comment = strchr(task->source, ';') && !strpbrk(task->source, "\r\n");
    mx_fault fault;
    mx_fault_set(
        &fault, (uint32_t)task->length, "the task has no %s%s", task->format->queries_need,
        is_one_comment
            ? ". It is one line with a comment in it; with curl, send it with --data-binary, not -d"
            : "");
    return mx_refuse_source(task->source, &fault);
}

static int pose_questions(const command *chosen, const mx_request *request)
{
    const mx_options *options = request->options;
    mx_task *task = request->task;
    mx_posing posing = {options->ltl, options->query, options->deadlock};
    if (chosen->remove_formulas)
        chosen->remove_formulas(task->script);
    if (!mx_posing_asks(posing))
        return 0;
    const char *option = posing.ltl ? "ltl" : "deadlock";
    if (chosen->remove_formulas)
        return mx_refuse_option(option, "%s does not go with %s", option, chosen->name);
    if (posing.deadlock && g_str_equal(options->semantics, "strict"))
        return mx_refuse_option("semantics",
                                "a deadlock has no successor, and strict semantics demands one");
    mx_posing_fault fault;
    if (mx_pose(task, posing, &fault))
        return 0;
    if (!fault.option)
        return mx_refuse_source(task->source, &task->fault);
    if (!fault.column)
        return mx_refuse_option(fault.option, "%s", task->fault.message);
    mx_emit("error",
            json_pack("{s:i, s:s, s:s, s:i, s:i, s:i}", "status", 400, "detail",
                      task->fault.message, "option", fault.option, "formula", (int)fault.formula,
                      "column", (int)fault.column, "end_column", (int)fault.end_column));
    return MX_EXIT_REFUSED;
}

static int select_queries(const mx_request *request)
{
    const GPtrArray *all = request->task->script->queries;
    const char *wanted =
        mx_posing_asks(request->task->script->posing) ? NULL : request->options->query;
    if (all->len == 0) /* evidence may bring questions of its own */
        return request->evidence ? 0 : refuse_without_query(request->task);
    for (guint i = 0; i < all->len; i++)
        if (mx_query_is_wanted(all->pdata[i], wanted))
            g_ptr_array_add(request->queries, all->pdata[i]);
    return request->queries->len ? 0
                                 : mx_refuse_option("query", "the task has no query '%s'", wanted);
}

static int run_on_source(const command *chosen, mx_request request, const GString *source)
{
    const char *format = request.options->format;
    g_auto(mx_task) task = {0};
    g_autoptr(GPtrArray) queries = g_ptr_array_new();
    if (!mx_task_read(&task, source->str, source->len, format ? mx_format_named(format) : NULL))
        return mx_refuse_source(task.source, &task.fault);
    request.task = &task;
    request.queries = queries;
    /* A library of systems has no query, but a task with no command at all is a mistake. */
    bool may_be_library = chosen->reads == TASK && task.commands.count && task.format->is_moxi;
    int status = pose_questions(chosen, &request);
    status = status || may_be_library ? status : select_queries(&request);
    status = status ? status : mx_request_check_bands(&request);
    return status ? status : chosen->run(&request);
}

static int run_on_task(const command *chosen, mx_request request)
{
    g_autoptr(GString) source = g_string_new("");
    if (!read_all(STDIN_FILENO, MX_MAX_TASK_BYTES, source)) {
        perror(MX_ENGINE_PROGRAM ": cannot read the task");
        return EXIT_FAILURE;
    }
    if (source->len > MX_MAX_TASK_BYTES) {
        mx_fault fault;
        mx_fault_set(&fault, 0, "the task is past the limit of %u bytes", MX_MAX_TASK_BYTES);
        return mx_refuse_source(source->str, &fault);
    }
    int cause = mx_solvers_confine();
    if (cause) {
        fprintf(stderr, MX_ENGINE_PROGRAM ": cannot load its seccomp filter: %s\n",
                g_strerror(cause));
        return EXIT_FAILURE;
    }
    mx_arena arena = {0};
    mx_sexp fields = {0};
    request.fields = &fields;
    int status = chosen->reads == TASK_IN_REQUEST ? mx_step_unwrap(&arena, source, &fields) : 0;
    status = status ? status : run_on_source(chosen, request, source);
    mx_arena_clear(&arena);
    return status;
}

int main(int argc, char **argv)
{
    mx_options options;
    mx_request request = {.options = &options, .started = g_get_monotonic_time()};
    const command *chosen = NULL;
    for (size_t i = 0; argc > 1 && i < G_N_ELEMENTS(commands); i++)
        if (!strcmp(argv[1], commands[i].name))
            chosen = &commands[i];
    if (!chosen) {
        fputs("usage: " MX_ENGINE_PROGRAM " COMMAND [--OPTION=VALUE]... < TASK\n"
              "This program works for moxid and moxi. To check a file, run: moxi check FILE\n",
              stderr);
        return MX_EXIT_REFUSED;
    }
    mx_options_init(&options);
    g_autoptr(GString) evidence = g_string_new("");
    int status = 0;
    for (int i = 2; i < argc && !status; i++)
        status = read_flag(&request, &options, evidence, argv[i]);
    status = status ? status : check_names(&options);
    if (!status && chosen->run != mx_command_render) /* a job's evidence outlasts its solvers */
        status = mx_solvers_choose(options.solver, options.check_with);
    if (!status)
        status = chosen->reads == NO_TASK ? chosen->run(&request) : run_on_task(chosen, request);
    mx_options_clear(&options);
    return status;
}
