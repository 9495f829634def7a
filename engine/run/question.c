#include "engine/run/question.h"

#include "engine/run/events.h"
#include "engine/run/explain.h"
#include "proto/wire.h"

static const mx_query *query_of(const mx_question *asked)
{
    return asked->request->queries->pdata[asked->index];
}

void mx_question_init(mx_question *asked, const mx_request *request, guint index,
                      mx_allowance *allowance)
{
    *asked =
        (mx_question){.request = request,
                      .allowance = allowance,
                      .index = index,
                      .result = mx_unknown("timeout", "the time ran out before this query's turn"),
                      .warnings = json_array()};
    asked->group = query_of(asked)->group;
    json_object_set_new(asked->result, "safe_depth", json_integer(-1));
}

void mx_question_clear(mx_question *asked)
{
    json_decref(asked->result);
    json_decref(asked->warnings);
}

static void emit_about(const mx_question *asked, const char *kind, json_t *fields)
{
    json_t *event =
        json_pack("{s:i, s:s}", "index", (int)asked->index, "query", query_of(asked)->name);
    json_object_update_new(event, fields);
    mx_emit(kind, event);
}

static void on_progress(void *listener, json_t *progress)
{
    const mx_question *asked = listener;
    if (asked->stage) { /* the safe depth of a stage's model is not the query's */
        json_object_del(progress, "safe_depth");
        json_object_set_new(progress, "stage", json_string(asked->stage));
    }
    int64_t safe_depth =
        MAX(mx_wire_integer(progress, "safe_depth"), mx_wire_integer(asked->result, "safe_depth"));
    json_object_set_new(progress, "safe_depth", json_integer(safe_depth));
    emit_about(asked, "progress", progress);
}

void mx_question_warn(mx_question *asked, const char *kind, const char *message)
{
    for (size_t i = 0; i < json_array_size(asked->warnings); i++)
        if (mx_wire_is(json_array_get(asked->warnings, i), "message", message))
            return;
    json_t *warning = json_pack("{s:s, s:o}", "kind", kind, "message", mx_wire_string(message));
    json_array_append(asked->warnings, warning);
    emit_about(asked, "warning", warning);
}

static void on_warning(void *listener, const char *kind, const char *message)
{
    mx_question *asked = listener;
    bool is_abstract = g_strcmp0(asked->stage, MX_ABSTRACT_STAGE) == 0;
    g_autofree char *whole =
        g_strconcat(is_abstract ? "in the abstract model, " : "", message, NULL);
    mx_question_warn(asked, kind, whole);
}

static void on_deed(void *listener, const char *engine, json_t *deed)
{
    const mx_question *asked = listener;
    json_t *fields = --asked->allowance->deeds ? json_incref(deed) : mx_explain_truncation();
    json_object_set_new(fields, "engine", json_string(engine));
    emit_about(asked, "explain", fields);
}

mx_race mx_question_prepare_race(mx_question *asked, mx_flat **flats, guint count,
                                 const GArray *entrants, int64_t deadline)
{
    const mx_options *options = asked->request->options;
    return (mx_race){.attempt = {.flats = flats,
                                 .flat_count = count,
                                 .bound = options->bound,
                                 .deeds = count == 1 ? asked->allowance->deeds : 0},
                     .entrants = entrants,
                     .cores = (unsigned)options->cores,
                     .memory = (size_t)options->memory << 20,
                     .deadline = deadline,
                     .next_progress = &asked->allowance->next_progress,
                     .on_progress =
                         count == 1 ? on_progress : NULL, /* a product's depth is no one query's */
                     .on_warning = on_warning,
                     .on_deed = on_deed,
                     .listener = asked};
}

json_t *mx_question_race(mx_question *const *asked, guint count, int64_t slice, bool *was_cut_short)
{
    int64_t start = g_get_monotonic_time();
    const mx_options *options = asked[0]->request->options;
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func((GDestroyNotify)mx_flat_free);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(owned, mx_request_flatten(asked[i]->request, asked[i]->index));
    mx_flat **flats = (mx_flat **)owned->pdata;
    g_autoptr(GArray) entrants = mx_portfolio_choose(options->engine, flats, count);
    mx_race race = mx_question_prepare_race(asked[0], flats, count, entrants, start + slice);
    json_t *result = mx_race_run(&race, was_cut_short);
    for (guint i = 0; i < count; i++)
        asked[i]->spent += g_get_monotonic_time() - start;
    return result;
}

void mx_question_publish(mx_question *asked)
{
    if (!asked->result)
        return;
    json_t *result = mx_query_to_json(asked->request, asked->index);
    json_object_set(result, "verdict", json_object_get(asked->result, "verdict"));
    json_object_set_new(result, "seconds", json_real((double)asked->spent / G_USEC_PER_SEC));
    json_object_update_new(result, g_steal_pointer(&asked->result));
    if (json_array_size(asked->warnings))
        json_object_set(result, "warnings", asked->warnings);
    mx_emit("result", result);
}
