#include "tests/fuzz/targets/targets.h"

#include "engine/read/claim.h"

#include <string.h>

/* More queries of one task would only repeat the work. */
enum { MOST_QUERIES = 4 };

/* With a NUL after it and not a byte more, so that ASan sees a reader that runs past the end. */
static char *exact_copy(const char *bytes, size_t size)
{
    return memcpy(g_malloc0(size + 1), bytes, size);
}

static bool refuse(const mx_task *task, const char *source, size_t length, mx_fault *fault)
{
    *fault = task->fault;
    g_assert(*fault->message && g_utf8_validate(fault->message, -1, NULL));
    g_assert(fault->offset <= length);
    mx_place_move(&(mx_place){0}, source, fault->offset);
    return false;
}

/* What a reader accepts, the next stages take on trust, so they run too. */
static void flatten(const mx_task *task)
{
    for (guint i = 0; i < MIN(task->script->queries->len, MOST_QUERIES); i++) {
        g_autoptr(mx_flat) flat = mx_flat_new(task->script, task->script->queries->pdata[i]);
        mx_safety safety;
        mx_safety_init(&safety, flat, 0);
        mx_safety_clear(&safety);
    }
}

static bool read_task(const mx_format *format, const char *input, size_t size, mx_fault *fault)
{
    g_autofree char *source = exact_copy(input, size);
    g_auto(mx_task) task = {0};
    if (!mx_task_read(&task, source, size, format))
        return refuse(&task, task.source, task.length, fault);
    flatten(&task);
    return true;
}

static bool wants_all(G_GNUC_UNUSED void *context, G_GNUC_UNUSED const mx_query *query,
                      G_GNUC_UNUSED uint32_t index)
{
    return true;
}

static void take_claim(G_GNUC_UNUSED void *context, mx_claim *claim)
{
    const mx_terms *terms = claim->flat->terms;
    if (claim->has_certificate)
        g_assert(mx_sort_of(terms, claim->certificate.invariant) == terms->sorts.boolean);
    for (uint32_t step = 0; claim->has_trace && step < claim->trace.length; step++) {
        for (uint32_t i = 0; i < claim->flat->variables.count; i++) {
            mx_term variable = claim->flat->variables.items[i];
            mx_term value = mx_map_get(&claim->trace.states[step], variable);
            g_assert(!value || mx_sort_of(terms, value) == mx_sort_of(terms, variable));
        }
    }
}

static bool read_evidence(const char *input, size_t size, mx_fault *fault)
{
    size_t task_size = strnlen(input, size), start = MIN(task_size + 1, size);
    g_autofree char *source = exact_copy(input, task_size);
    g_auto(mx_task) task = {0};
    if (!mx_task_read(&task, source, task_size, NULL))
        return refuse(&task, task.source, task.length, fault);

    g_autofree char *evidence = exact_copy(input + start, size - start);
    size_t mark = mx_byte_order_mark(evidence), length = size - start - mark;
    return mx_claims_read(&task, evidence + mark, length,
                          &(mx_claim_listener){.wants = wants_all, .take = take_claim}) ||
           refuse(&task, evidence + mark, length, fault);
}

bool mx_fuzz_read(const char *target, const char *input, size_t size, mx_fault *fault)
{
    if (g_str_equal(target, MX_FUZZ_EVIDENCE))
        return read_evidence(input, size, fault);
    const mx_format *format = mx_format_named(target);
    g_assert(format);
    return read_task(format, input, size, fault);
}
