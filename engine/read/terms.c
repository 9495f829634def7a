/* Reads a term of any depth with an explicit stack. `let` and `match` bind names to handles, so a
 * shared subterm is read once. */
#include "engine/read/reader.h"

#include <string.h>

typedef struct {
    const mx_sexp *sexp;
    enum { CALL, LET, MATCH, ANNOTATION } kind;
    uint32_t step;
    uint32_t first_value;   /* where its operands start in `values` */
    uint32_t first_binding; /* where its own start in `bindings` */
} frame;

typedef struct {
    const char *name;
    gpointer hidden; /* what the name meant before */
} binding;

typedef struct {
    mx_reader *reader;
    GArray *frames, *bindings;
    mx_list values;
} machine;

static void bind(machine *run, const char *name, mx_term term)
{
    binding made = {name, g_hash_table_lookup(run->reader->bound, name)};
    g_array_append_val(run->bindings, made);
    g_hash_table_insert(run->reader->bound, (char *)name, GUINT_TO_POINTER(term));
}

static void unbind(machine *run, uint32_t keep)
{
    for (uint32_t i = run->bindings->len; i-- > keep;) {
        binding undone = g_array_index(run->bindings, binding, i);
        if (undone.hidden)
            g_hash_table_insert(run->reader->bound, (char *)undone.name, undone.hidden);
        else
            g_hash_table_remove(run->reader->bound, undone.name);
    }
    g_array_set_size(run->bindings, keep);
}

static bool yield(machine *run, mx_term term)
{
    mx_list_push(&run->values, term);
    return term != MX_NO_TERM;
}

/* Checks names that are bound together. `in_pairs` if each heads a list. */
static bool check_distinct(mx_reader *reader, const mx_sexp *items, uint32_t count, bool in_pairs)
{
    g_autoptr(GHashTable) seen = count > 1 ? g_hash_table_new(g_str_hash, g_str_equal) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        const mx_sexp *name = in_pairs ? items[i].items : &items[i];
        if (!mx_read_name(reader, name, "a bound term"))
            return false;
        if (seen && !g_hash_table_add(seen, (char *)name->text))
            return mx_refuse(reader, name, "'%s' is bound twice here", name->text);
    }
    return true;
}

static bool check_pairs(mx_reader *reader, const mx_sexp *list, const char *form)
{
    if (!mx_expect_list(reader, list, -1, form))
        return false;
    for (uint32_t i = 0; i < list->count; i++)
        if (!mx_expect_list(reader, &list->items[i], 2, form))
            return false;
    return true;
}

static bool is_annotation(const mx_sexp *sexp)
{
    return mx_sexp_starts(sexp, "!") && sexp->count > 2 && sexp->items[2].kind == MX_SEXP_KEYWORD;
}

/* Yields a leaf's term, or opens a frame. */
static bool start(machine *run, const mx_sexp *sexp)
{
    mx_reader *reader = run->reader;
    while (!reader->annotate && is_annotation(sexp))
        sexp = &sexp->items[1];
    if (sexp->kind != MX_SEXP_LIST || mx_sexp_starts(sexp, "_") || mx_sexp_starts(sexp, "as"))
        return yield(run, mx_read_leaf(reader, sexp));
    if (sexp->count == 0)
        return mx_refuse(reader, sexp, "expected a term, not ()");
    if (mx_sexp_starts(sexp, "forall") || mx_sexp_starts(sexp, "exists"))
        return mx_refuse(reader, sexp, "the quantifier %s is not supported", sexp->items[0].text);
    if (reader->reads_values && mx_sexp_starts(sexp, "root-obj"))
        return yield(run, mx_read_algebraic(reader, sexp));
    frame next = {sexp, CALL, 0, run->values.count, run->bindings->len};
    if (mx_sexp_starts(sexp, "let")) {
        const char *form = "(let ((name term) ...) body)";
        if (!mx_expect_list(reader, sexp, 3, form) || !check_pairs(reader, &sexp->items[1], form) ||
            !check_distinct(reader, sexp->items[1].items, sexp->items[1].count, true))
            return false;
        next.kind = LET;
    } else if (mx_sexp_starts(sexp, "match")) {
        const char *form = "(match term ((pattern term) ...))";
        if (!mx_expect_list(reader, sexp, 3, form) || !check_pairs(reader, &sexp->items[2], form))
            return false;
        next.kind = MATCH;
    } else if (is_annotation(sexp)) {
        next.kind = ANNOTATION;
    }
    g_array_append_val(run->frames, next);
    return true;
}

static bool finish(machine *run, frame done, mx_term term)
{
    unbind(run, done.first_binding);
    run->values.count = done.first_value;
    g_array_set_size(run->frames, run->frames->len - 1);
    return yield(run, term) && mx_check_term_count(run->reader, done.sexp, 0);
}

static bool advance_call(machine *run, frame now)
{
    uint32_t count = now.sexp->count - 1;
    if (now.step < count)
        return start(run, &now.sexp->items[now.step + 1]);
    return finish(run, now,
                  mx_read_call(run->reader, now.sexp, run->values.items + now.first_value, count));
}

static bool advance_let(machine *run, frame now)
{
    const mx_sexp *pairs = &now.sexp->items[1];
    if (now.step < pairs->count)
        return start(run, &pairs->items[now.step].items[1]);
    if (now.step > pairs->count)
        return finish(run, now, mx_list_last(&run->values));
    for (uint32_t i = 0; i < pairs->count; i++)
        bind(run, pairs->items[i].items[0].text, run->values.items[now.first_value + i]);
    return start(run, &now.sexp->items[2]);
}

static bool advance_annotation(machine *run, frame now)
{
    if (now.step == 0)
        return start(run, &now.sexp->items[1]);
    mx_term term = mx_list_last(&run->values);
    return run->reader->annotate(run->reader->annotator, now.sexp, term) && finish(run, now, term);
}

static const mx_global *pattern_constructor(mx_reader *reader, const mx_sexp *pattern,
                                            mx_term value)
{
    return mx_constructor_for(reader, pattern->count ? pattern->items : pattern, value);
}

static bool bind_pattern(machine *run, const mx_sexp *pattern, mx_term value)
{
    mx_reader *reader = run->reader;
    const mx_sort *sort = mx_sort_of(reader->terms, value);
    const mx_global *constructor = pattern_constructor(reader, pattern, value);
    if (!constructor && pattern->kind == MX_SEXP_SYMBOL && !pattern->is_primed) {
        bind(run, pattern->text, value);
        return true;
    }
    if (!constructor)
        return mx_refuse(reader, pattern, "expected a constructor of %s, or a name", sort->text);
    const mx_constructor *shape = &sort->constructors[constructor->index];
    uint32_t count = pattern->count ? pattern->count - 1 : 0;
    if (!mx_check_arity(reader, pattern, shape->name, count, shape->field_count,
                        shape->field_count) ||
        (count && !check_distinct(reader, pattern->items + 1, count, false)))
        return false;
    for (uint32_t i = 0; i < count; i++)
        bind(run, pattern->items[i + 1].text,
             mx_term_make(reader->terms, MX_FIELD, shape->fields[i].sort,
                          mx_field_index(constructor->index, i), &value, 1));
    return true;
}

/* The cases as a chain of choices. `values` has the matched term, then each case's. */
static mx_term join_cases(mx_reader *reader, const mx_sexp *cases, mx_term *values)
{
    mx_terms *terms = reader->terms;
    g_auto(mx_list) covered = {0};
    bool has_default = false;
    for (uint32_t i = 0; i < cases->count; i++) {
        const mx_global *constructor =
            pattern_constructor(reader, cases->items[i].items, values[0]);
        has_default = has_default || !constructor;
        if (constructor)
            mx_list_push(&covered, constructor->index);
    }
    mx_list_sort_unique(&covered);
    if (!has_default && covered.count < mx_sort_of(terms, values[0])->constructor_count)
        return mx_refuse(reader, cases, "these cases leave out a constructor of %s",
                         mx_sort_of(terms, values[0])->text);
    if (!mx_unify(reader, cases->items, values + 1, cases->count))
        return MX_NO_TERM;
    mx_term result = values[cases->count];
    for (uint32_t i = cases->count - 1; i-- > 0;) {
        const mx_global *constructor =
            pattern_constructor(reader, cases->items[i].items, values[0]);
        mx_term applies = constructor ? mx_term_make(terms, MX_IS, terms->sorts.boolean,
                                                     constructor->index, values, 1)
                                      : MX_TRUE;
        result = mx_ternary(terms, MX_ITE, applies, values[i + 1], result);
    }
    return result;
}

static bool advance_match(machine *run, frame now)
{
    const mx_sexp *cases = &now.sexp->items[2];
    if (now.step == 0)
        return start(run, &now.sexp->items[1]);
    mx_term *values = run->values.items + now.first_value;
    if (mx_sort_of(run->reader->terms, values[0])->kind != MX_SORT_DATATYPE)
        return mx_refuse(run->reader, &now.sexp->items[1], "match needs a datatype, but this is %s",
                         mx_sort_of(run->reader->terms, values[0])->text);
    if (now.step > cases->count)
        return finish(run, now, join_cases(run->reader, cases, values));
    const mx_sexp *next = &cases->items[now.step - 1];
    unbind(run, now.first_binding);
    return bind_pattern(run, next->items, values[0]) && start(run, &next->items[1]);
}

mx_term mx_read_term(mx_reader *reader, const mx_sexp *sexp)
{
    static bool (*const advance[])(machine *, frame) = {[CALL] = advance_call,
                                                        [LET] = advance_let,
                                                        [MATCH] = advance_match,
                                                        [ANNOTATION] = advance_annotation};
    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(frame));
    g_autoptr(GArray) bindings = g_array_new(FALSE, FALSE, sizeof(binding));
    machine run = {.reader = reader, .frames = frames, .bindings = bindings};
    mx_list_reserve(&run.values, 16);
    bool ok = start(&run, sexp);
    while (ok && frames->len) {
        frame *top = &g_array_index(frames, frame, frames->len - 1);
        frame now = *top;
        top->step++;
        ok = advance[now.kind](&run, now);
    }
    unbind(&run, 0);
    mx_term term = ok ? run.values.items[0] : MX_NO_TERM;
    mx_list_clear(&run.values);
    return term;
}

mx_term mx_read_term_as(mx_reader *reader, const mx_sexp *sexp, const mx_sort *sort)
{
    while (sexp->count == 1 && !mx_sexp_starts(sexp, "and") && !mx_sexp_starts(sexp, "or"))
        sexp = sexp->items;
    mx_term term = mx_read_term(reader, sexp);
    return term ? mx_coerce(reader, sexp, term, sort) : MX_NO_TERM;
}
