#include "engine/model/guarded.h"

#include "engine/model/walk.h"

static void clear_command(void *data)
{
    mx_guarded_command *command = data;
    mx_map_clear(&command->updates);
    mx_list_clear(&command->touched);
    mx_map_clear(&command->inputs);
}

mx_guarded *mx_guarded_new(mx_terms *terms, const mx_list *variables)
{
    mx_guarded *system = g_new0(mx_guarded, 1);
    system->terms = terms;
    mx_list_assign(&system->variables, variables);
    system->commands = g_array_new(FALSE, TRUE, sizeof(mx_guarded_command));
    g_array_set_clear_func(system->commands, clear_command);
    return system;
}

void mx_guarded_free(mx_guarded *system)
{
    if (!system)
        return;
    mx_list_clear(&system->variables);
    g_array_unref(system->commands);
    g_free(system);
}

mx_guarded_command *mx_guarded_add(mx_guarded *system, mx_term guard, const mx_term *values)
{
    mx_guarded_command command = {.guard = guard};
    g_auto(mx_map) seen = {0};
    mx_variables(system->terms, guard, &seen, &command.touched);
    for (uint32_t i = 0; i < system->variables.count; i++) {
        mx_term variable = system->variables.items[i];
        if (values[i] == variable)
            continue;
        mx_map_put(&command.updates, variable, values[i]);
        mx_variables(system->terms, variable, &seen, &command.touched);
        mx_variables(system->terms, values[i], &seen, &command.touched);
    }
    g_array_append_val(system->commands, command);
    return &g_array_index(system->commands, mx_guarded_command, system->commands->len - 1);
}
