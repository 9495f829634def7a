#include "engine/run/targets.h"

#include "engine/run/events.h"
#include "engine/run/lowering.h"
#include "engine/write/task.h"

const mx_target mx_targets[] = {
    {"json", "application/json", .write_task = mx_write_task_json},
    {"moxi", MX_PLAIN_TEXT, .write_task = mx_write_task_text},
    {"btor2", MX_PLAIN_TEXT, NULL, mx_write_btor2, mx_btor2_obstacle, "Btor2"},
    {"aig", MX_BINARY, NULL, mx_write_aiger_binary, mx_aiger_obstacle, "AIGER"},
    {"aag", MX_PLAIN_TEXT, NULL, mx_write_aiger_ascii, mx_aiger_obstacle, "AIGER"},
    {0},
};

const mx_target *mx_target_named(const char *name)
{
    for (const mx_target *target = mx_targets; target->name; target++)
        if (g_strcmp0(target->name, name) == 0)
            return target;
    return NULL;
}

/* A design's terms have no array sort that its variables lack. */
static bool holds_own_design(const mx_target *target, const mx_task *task, const GPtrArray *queries)
{
    const mx_system *system = ((const mx_query *)queries->pdata[0])->check->system;
    bool holds = task->design && queries->len == task->script->queries->len;
    for (uint32_t i = 0; holds && i < system->variables.count; i++)
        holds = !target->obstacle(task->script->terms, system->variables.items[i]);
    return holds;
}

bool mx_target_write(const mx_target *target, GString *out, mx_task *task, const GPtrArray *queries)
{
    if (target->write_task)
        return target->write_task(out, task);
    if (queries->len == 0)
        return mx_fail(&task->fault, (uint32_t)task->length,
                       "the task has no query, and only a query says which system %s is to hold",
                       target->title);
    if (holds_own_design(target, task, queries)) {
        target->write_design(out, task->design);
        return true;
    }
    g_autoptr(mx_design) design =
        mx_lower(task->script, queries, target->obstacle, target->title, &task->fault);
    if (design)
        target->write_design(out, design);
    return design != NULL;
}
