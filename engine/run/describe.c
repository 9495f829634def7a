/* What the engine can do, and what a task holds. */
#include "engine/run/commands.h"

#include "engine/run/events.h"
#include "engine/run/portfolio.h"
#include "engine/run/solvers.h"

int mx_command_describe(const mx_request *request G_GNUC_UNUSED)
{
    json_t *solvers = NULL;
    int status = mx_solvers_describe(&solvers);
    if (status)
        return status;
    json_t *engines =
        json_pack("[{s:s, s:s, s:b, s:b}]", "name", MX_PORTFOLIO_NAME, "summary",
                  "A portfolio chosen by what the model contains; the first checked answer wins",
                  "proves", true, "explains", false);
    for (const mx_engine *engine = mx_engines; engine->name; engine++)
        json_array_append_new(engines, json_pack("{s:s, s:s, s:b, s:b}", "name", engine->name,
                                                 "summary", engine->summary, "proves",
                                                 engine->proves, "explains", engine->explains));
    json_t *formats = json_array();
    for (const mx_format *format = mx_formats; format->name; format++)
        json_array_append_new(
            formats, json_pack("{s:s, s:s}", "name", format->name, "summary", format->summary));
    json_t *limits = json_pack("{s:i, s:i, s:i, s:i, s:i, s:i, s:i}", "bit_width", MX_MAX_WIDTH,
                               "terms", MX_MAX_TERMS, "variables", MX_MAX_VARIABLES, "name_bytes",
                               MX_MAX_NAME_BYTES, "sort_depth", MX_MAX_SORT_DEPTH, "sort_bytes",
                               MX_MAX_SORT_BYTES, "formula_parts", MX_MAX_FORMULA_PARTS);
    mx_emit("description",
            json_pack("{s:s, s:o, s:o, s:o, s:o}", "version", MX_VERSION, "solvers", solvers,
                      "engines", engines, "formats", formats, "limits", limits));
    return EXIT_SUCCESS;
}

static json_t *with_place(json_t *object, const mx_task *task, mx_place *place, uint32_t offset)
{
    mx_place_move(place, task->source, offset);
    json_object_set_new(object, "line", json_integer(place->line));
    json_object_set_new(object, "column", json_integer(place->column));
    return object;
}

static json_t *system_to_json(const mx_terms *terms, const mx_system *system)
{
    json_t *outline = json_pack("{s:s}", "name", system->name), *instances = json_array();
    uint32_t at = 0;
    for (mx_role role = MX_INPUT; role < MX_ROLE_COUNT; role++) {
        json_t *variables = json_array();
        for (uint32_t i = 0; i < system->role_count[role]; i++) {
            const mx_symbol *symbol = mx_symbol_of(terms, system->variables.items[at++]);
            json_array_append_new(variables, json_pack("{s:s, s:s}", "name", symbol->name, "sort",
                                                       symbol->sort->text));
        }
        json_object_set_new(outline, mx_role_name(role), variables);
    }
    for (guint i = 0; i < system->instances->len; i++) {
        const mx_instance *instance = system->instances->pdata[i];
        const uint32_t *counts = instance->system->role_count;
        json_t *arguments = json_array();
        for (uint32_t j = 0; j < counts[MX_INPUT] + counts[MX_OUTPUT]; j++)
            json_array_append_new(arguments,
                                  json_string(mx_symbol_of(terms, instance->arguments[j])->name));
        json_array_append_new(instances,
                              json_pack("{s:s, s:s, s:o}", "name", instance->name, "system",
                                        instance->system->name, "arguments", arguments));
    }
    json_object_set_new(outline, "subsystems", instances);
    return outline;
}

static json_t *query_to_json(const mx_request *request, guint index)
{
    const mx_query *query = request->queries->pdata[index];
    json_t *outline = mx_query_to_json(request, index), *conditions = json_array();
    for (guint i = 0; i < query->conditions->len; i++) {
        const mx_formula *condition = query->conditions->pdata[i];
        json_array_append_new(conditions,
                              json_pack("{s:s, s:s}", "name", condition->name, "attribute",
                                        mx_attribute_name(condition->attribute)));
    }
    json_object_set_new(outline, "conditions", conditions);
    return outline;
}

int mx_command_validate(const mx_request *request)
{
    const mx_task *task = request->task;
    json_t *systems = json_array(), *queries = json_array();
    mx_place place = {0};
    for (guint i = 0; i < task->script->systems->len; i++) {
        const mx_system *system = task->script->systems->pdata[i];
        json_array_append_new(systems, with_place(system_to_json(task->script->terms, system), task,
                                                  &place, system->offset));
    }
    for (guint i = 0; i < request->queries->len; i++) {
        const mx_query *query = request->queries->pdata[i];
        json_array_append_new(queries,
                              with_place(query_to_json(request, i), task, &place, query->offset));
    }
    mx_emit("outline", json_pack("{s:s, s:o, s:o}", "format", task->format->name, "systems",
                                 systems, "queries", queries));
    return EXIT_SUCCESS;
}
