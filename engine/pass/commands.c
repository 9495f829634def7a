/* With few inputs, each case of their values is a command, and that is exact.
 *
 * A protocol has a Boolean input for each action, too many for that, and stands still if none is
 * on. Each action alone then gives a command. That is a guess, since a step may fire several. The
 * conditions that hold with every action off are the actions' own guards. The others only say that
 * the encoding is in order, at ten times the cost, so the boldest guess drops them. */
#include "engine/pass/commands.h"

#include "engine/model/features.h"
#include "engine/model/sheet.h"
#include "engine/model/walk.h"
#include "engine/pass/simplify.h"
#include "engine/pass/split.h"

enum { FEWEST_ACTIONS = 3, FEWEST_ACTIONS_TO_GUESS = 7, MOST_INPUT_BITS = 24 };

static void list_nexts(const mx_problem *problem, mx_list *nexts)
{
    for (uint32_t i = 0; i < problem->latches.count; i++)
        mx_list_push(nexts, mx_map_get(&problem->next, problem->latches.items[i]));
}

static mx_term guard_of(const mx_problem *problem)
{
    return mx_simple_and(problem->terms, problem->constraint, problem->step);
}

static mx_guarded *without_commands(const mx_problem *problem)
{
    mx_guarded *system = mx_guarded_new(problem->terms, &problem->latches);
    system->start = mx_problem_start(problem);
    system->target = mx_simple_and(problem->terms, problem->constraint, problem->goal);
    return system;
}

mx_guarded *mx_whole_command(const mx_problem *problem)
{
    mx_guarded *system = without_commands(problem);
    g_auto(mx_list) nexts = {0};
    list_nexts(problem, &nexts);
    mx_guarded_add(system, guard_of(problem), nexts.items);
    system->is_open = true;
    return system;
}

typedef struct {
    mx_sheet sheet;
    mx_list nexts, conditions, guards;
} actions;

static void clear_actions(actions *found)
{
    mx_sheet_clear(&found->sheet);
    mx_list_clear(&found->nexts);
    mx_list_clear(&found->conditions);
    mx_list_clear(&found->guards);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(actions, clear_actions)

/* Leaves every action off. */
static bool is_protocol(const mx_problem *problem, actions *found)
{
    for (uint32_t i = 0; i < problem->inputs.count; i++)
        if (mx_sort_of(problem->terms, problem->inputs.items[i])->kind != MX_SORT_BOOL)
            return false;
    g_auto(mx_list) values = {0};
    list_nexts(problem, &found->nexts);
    mx_conjuncts(problem->terms, guard_of(problem), &found->conditions);
    mx_list_assign(&values, &found->nexts);
    mx_list_append(&values, found->conditions.items, found->conditions.count);
    mx_sheet_init(&found->sheet, problem->terms, &values, mx_simplify_node);
    for (uint32_t i = 0; i < problem->inputs.count; i++)
        mx_sheet_set(&found->sheet, problem->inputs.items[i], MX_FALSE);
    mx_sheet_read(&found->sheet, &found->nexts, &values);
    for (uint32_t i = 0; i < values.count; i++)
        if (values.items[i] != problem->latches.items[i])
            return false;
    mx_sheet_read(&found->sheet, &found->conditions, &values);
    for (uint32_t i = 0; i < values.count; i++)
        if (values.items[i] == MX_TRUE)
            mx_list_push(&found->guards, found->conditions.items[i]);
    return found->guards.count && problem->inputs.count >= FEWEST_ACTIONS;
}

static void add_actions(mx_guarded *system, const mx_list *inputs, actions *found,
                        const mx_list *guards)
{
    g_auto(mx_list) values = {0};
    for (uint32_t i = 0; i < inputs->count; i++) {
        mx_sheet_set(&found->sheet, inputs->items[i], MX_TRUE);
        mx_sheet_read(&found->sheet, guards, &values);
        mx_term guard = mx_simple_all(system->terms, &values);
        mx_sheet_read(&found->sheet, &found->nexts, &values);
        mx_guarded_command *command = mx_guarded_add(system, guard, values.items);
        command->action = inputs->items[i];
        mx_map_put(&command->inputs, command->action, MX_TRUE);
        mx_sheet_set(&found->sheet, inputs->items[i], MX_FALSE);
    }
    system->is_guess = true;
}

static void add_case(void *system, const mx_list *roots, const mx_map *inputs)
{
    mx_map_merge(&mx_guarded_add(system, roots->items[0], roots->items + 1)->inputs, inputs);
}

static bool add_cases(mx_guarded *system, const mx_problem *problem)
{
    uint64_t bits = 0;
    for (uint32_t i = 0; i < problem->inputs.count; i++)
        bits += mx_sort_bit_count(mx_sort_of(problem->terms, problem->inputs.items[i]));
    g_auto(mx_list) roots = {0};
    mx_list_push(&roots, guard_of(problem));
    list_nexts(problem, &roots);
    return bits <= MOST_INPUT_BITS &&
           mx_split(problem->terms, &roots, &problem->inputs, add_case, system);
}

mx_guarded *mx_recover_commands(const mx_problem *problem, mx_caution caution, bool needs_protocol)
{
    g_autoptr(mx_guarded) system = without_commands(problem);
    g_auto(actions) found = {0};
    bool has_actions = is_protocol(problem, &found);
    if (needs_protocol && !has_actions)
        return NULL;
    if (has_actions && caution != MX_GUESS_NOTHING &&
        problem->inputs.count >= FEWEST_ACTIONS_TO_GUESS)
        add_actions(system, &problem->inputs, &found,
                    caution == MX_DROP_GUARDS ? &found.guards : &found.conditions);
    else if (!add_cases(system, problem))
        return NULL;
    system->target = mx_split_exists(problem->terms, system->target, &problem->inputs);
    return system->target ? g_steal_pointer(&system) : NULL;
}
