/* What lets a student watch a system and an algorithm. */
#include "random_system.h"
#include "support.h"

#include "engine/search/explore.h"

static GPtrArray *explore(const mx_explorer *explorer, const mx_position *from, uint32_t limit,
                          bool is_complete)
{
    GPtrArray *found = g_ptr_array_new_with_free_func((GDestroyNotify)mx_position_free);
    cr_assert(mx_explore(explorer, from, limit, found) == is_complete);
    return found;
}

Test(teaching, exploration_counts_what_brute_force_does)
{
    for (guint32 seed = 0; seed < 30; seed++) {
        g_autoptr(random_system) system = random_system_new(seed, false);
        guint starts = 0, moves = 0, moves_found = 0;
        for (size_t from = 0; from < STATES; from++) {
            if (!system->init.holds[STATES * from] || !system->inv.holds[STATES * from])
                continue;
            starts++;
            for (size_t to = 0; to < STATES; to++)
                moves += system->trans.holds[STATES * from + to] && system->inv.holds[STATES * to];
        }
        g_auto(mx_task) task = {0};
        read_task(&task, system->source->str);
        g_autoptr(mx_flat) flat = mx_flat_new(task.script, task.script->queries->pdata[0]);
        g_autoptr(mx_context) context = mx_context_new(flat->terms);
        mx_explorer explorer = {.flat = flat, .context = context};
        g_autoptr(GPtrArray) initial = explore(&explorer, NULL, STATES, true);
        for (guint i = 0; i < initial->len; i++) {
            g_autoptr(GPtrArray) next = explore(&explorer, initial->pdata[i], STATES, true);
            moves_found += next->len;
        }
        cr_assert(initial->len == starts && moves_found == moves, "seed %u", seed);
        if (starts)
            g_ptr_array_unref(explore(&explorer, NULL, starts - 1, false));
    }
}

static void note_deed(void *story, json_t *message)
{
    const json_t *deed = json_object_get(message, "deed");
    if (deed)
        g_string_append_printf(story, "%s%s%s%s%s; ", mx_wire_text(deed, "kind"),
                               json_object_get(deed, "outcome") ? " " : "",
                               mx_wire_text(deed, "outcome"), mx_wire_text(deed, "cube"),
                               mx_wire_text(deed, "lemma"));
    json_decref(message);
}

static void expect_story(void (*run)(mx_search *search), const char *goal, int64_t deeds,
                         const char *expected)
{
    g_autofree char *source =
        g_strdup_printf("(define-system s :output ((a Bool) (b Bool) (n Int)) :init (and (not a) "
                        "(not b) (= n 0)) :trans (and (= a' b) (= b' a) (= n' (+ n 1))))"
                        "(check-system s :reachable (g %s) :query (q (g)))",
                        goal);
    g_auto(mx_task) task = {0};
    read_task(&task, source);
    g_autoptr(mx_flat) flat = mx_flat_new(task.script, task.script->queries->pdata[0]);
    g_autoptr(GString) story = g_string_new("");
    mx_attempt_run(&(mx_attempt){.flats = &flat,
                                 .flat_count = 1,
                                 .run = run,
                                 .bound = -1,
                                 .deeds = deeds,
                                 .gauge = &(mx_gauge){-1, -1, -1},
                                 .report = note_deed,
                                 .listener = story});
    cr_expect_str_eq(story->str, expected);
}

Test(teaching, engines_tell_their_steps_up_to_a_limit)
{
    expect_story(mx_run_bmc, "(= n 2)", 9, "base safe; base safe; base reached; ");
    expect_story(mx_run_bmc, "(= n 2)", 2, "base safe; base safe; ");
    expect_story(mx_run_bmc, "(= n 2)", 0, "");
    expect_story(mx_run_kind, "(< n 0)", 9, "step fails; base safe; step holds; ");
    expect_story(mx_run_ic3, "a", 99,
                 "frame; frame; obligationa; lemma(not a); frame; obligationa; obligationb; "
                 "lemma(not b); lemma(not a); frame; fixpoint; ");
}
