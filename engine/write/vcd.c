#include "engine/write/vcd.h"

#include "engine/model/evaluate.h"
#include "engine/model/smtlib.h"
#include "engine/model/value.h"

enum { INTEGER_BITS = 64, MAX_CELLS_TO_SHOW = 256 };

typedef struct {
    mx_list values; /* by time; MX_NO_TERM where there is none */
    uint32_t width; /* 0 for a string */
    bool is_integer;
} waveform;

typedef struct {
    GString *out;
    const mx_flat *flat;
    const mx_design *design;
    const mx_trace *trace;
    uint32_t times;
    GArray *waveforms;
    mx_map number_of; /* from a variable to its waveform's position + 1 */
} dump;

/* `number` counts from 1. */
static void write_code(GString *out, uint32_t number)
{
    enum { GRAPHIC_CHARACTERS = '~' - '!' + 1 };
    for (; number; number /= GRAPHIC_CHARACTERS)
        g_string_append_c(out, (char)('!' + --number % GRAPHIC_CHARACTERS));
}

/* A name ends at white space, $ starts a keyword and [ a range of bits. Such bytes become %XX, so
 * a % before anything else marks a name that is not the user's. In a design's names, brackets mean
 * what they do in Verilog, and stay. */
static char *escape_name(const dump *vcd, const char *name)
{
#define PLAIN "!\"#&'()*+,/:;<=>?@^`{}"
    return *name ? g_uri_escape_string(name, vcd->design ? PLAIN "[]" : PLAIN, TRUE)
                 : g_strdup("%");
#undef PLAIN
}

static bool all_fit_integer(const mx_terms *terms, const mx_list *values)
{
    for (uint32_t i = 0; i < values->count; i++)
        if (values->items[i] &&
            mpz_sizeinbase(mpq_numref(mx_number_of(terms, values->items[i])), 2) >= INTEGER_BITS)
            return false;
    return true;
}

/* Takes `values`, and returns the waveform's position + 1. */
static uint32_t add_waveform(dump *vcd, const mx_sort *sort, mx_list values)
{
    waveform wave = {values, sort->kind == MX_SORT_BOOL ? 1 : sort->width,
                     sort->kind == MX_SORT_INT && all_fit_integer(vcd->flat->terms, &values)};
    if (wave.is_integer)
        wave.width = INTEGER_BITS;
    g_array_append_val(vcd->waveforms, wave);
    return vcd->waveforms->len;
}

static void declare(const dump *vcd, uint32_t number, const char *name)
{
    const waveform *wave = &g_array_index(vcd->waveforms, waveform, number - 1);
    const char *type = wave->is_integer ? "integer" : wave->width ? "wire" : "string";
    g_autofree char *escaped = escape_name(vcd, name);
    g_string_append_printf(vcd->out, "$var %s %u ", type, MAX(wave->width, 1));
    write_code(vcd->out, number);
    g_string_append_printf(vcd->out, " %s", escaped);
    /* Without a range of its own, a word of a memory would be taken for one bit. */
    if (wave->width > 1 && g_str_has_suffix(escaped, "]"))
        g_string_append_printf(vcd->out, " [%u:0]", wave->width - 1);
    g_string_append(vcd->out, " $end\n");
}

static const mx_map *state_at(const dump *vcd, uint32_t time)
{
    return time < vcd->trace->length ? &vcd->trace->states[time] : &vcd->trace->successor;
}

/* A port shares the waveform of the variable that it is bound to. */
static void declare_variable(dump *vcd, mx_term variable, const char *name)
{
    if (!mx_map_get(&vcd->number_of, variable)) {
        mx_list values = {0};
        for (uint32_t time = 0; time < vcd->times; time++)
            mx_list_push(&values, mx_map_get(state_at(vcd, time), variable));
        mx_map_put(&vcd->number_of, variable,
                   add_waveform(vcd, mx_sort_of(vcd->flat->terms, variable), values));
    }
    declare(vcd, mx_map_get(&vcd->number_of, variable), name);
}

static void declare_instances(dump *vcd)
{
    const mx_flat *flat = vcd->flat;
    g_auto(mx_list) open = {0};
    for (guint at = 0; at < flat->scopes->len; at++) {
        const mx_scope *scope = &g_array_index(flat->scopes, mx_scope, at);
        for (; open.count && mx_list_last(&open) != scope->parent; open.count--)
            g_string_append(vcd->out, "$upscope $end\n");
        mx_list_push(&open, at);
        g_autofree char *name = escape_name(vcd, scope->name);
        g_string_append_printf(vcd->out, "$scope module %s $end\n", name);
        const mx_list *own = &scope->system->variables;
        for (uint32_t i = 0; i < own->count; i++)
            declare_variable(vcd, scope->variables[i],
                             at == 0 ? mx_flat_name(flat, own->items[i])
                                     : mx_symbol_of(flat->terms, own->items[i])->name);
    }
    for (; open.count; open.count--)
        g_string_append(vcd->out, "$upscope $end\n");
}

/* Lists a signal, or each word of a small memory, with a name that `names` owns. */
static void list_signal(mx_terms *terms, mx_term term, const char *name, mx_list *shown,
                        GPtrArray *names)
{
    const mx_sort *sort = mx_sort_of(terms, term);
    uint32_t cells = sort->kind == MX_SORT_ARRAY ? mx_sort_count(sort->index) : 0;
    if (cells == 0 || cells > MAX_CELLS_TO_SHOW) {
        mx_list_push(shown, term);
        g_ptr_array_add(names, g_strdup(name));
        return;
    }
    for (uint32_t cell = 0; cell < cells; cell++) {
        mx_list_push(shown,
                     mx_binary(terms, MX_SELECT, term, mx_value_at(terms, sort->index, cell)));
        g_ptr_array_add(names, g_strdup_printf("%s[%u]", name, cell));
    }
}

/* A trace has no wires, so they are worked out here, a state at a time. */
static void declare_design(dump *vcd)
{
    const mx_flat *flat = vcd->flat;
    g_auto(mx_list) shown = {0};
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t i = 0; i < flat->variables.count; i++)
        list_signal(flat->terms, flat->variables.items[i],
                    mx_flat_name(flat, flat->variables.items[i]), &shown, names);
    for (guint i = 0; i < vcd->design->wires->len; i++) {
        const mx_signal *wire = mx_signal_at(vcd->design->wires, i);
        list_signal(flat->terms, wire->term, wire->symbol, &shown, names);
    }
    g_autofree mx_list *values = g_new0(mx_list, shown.count);
    g_auto(mx_map) rigid = {0};
    for (uint32_t time = 0; time < vcd->times; time++) {
        g_auto(mx_evaluator) evaluator = {.terms = flat->terms, .rigid = &rigid};
        mx_map_merge(&evaluator.values, state_at(vcd, time));
        for (uint32_t i = 0; i < shown.count; i++)
            mx_list_push(&values[i], mx_evaluate(&evaluator, shown.items[i]));
    }
    g_string_append_printf(vcd->out, "$scope module %s $end\n", flat->query->check->system->name);
    for (uint32_t i = 0; i < shown.count; i++)
        declare(vcd, add_waveform(vcd, mx_sort_of(flat->terms, shown.items[i]), values[i]),
                names->pdata[i]);
    g_string_append(vcd->out, "$upscope $end\n");
}

static void declare_constants(dump *vcd)
{
    const mx_list *rigids = &vcd->flat->script->rigids;
    bool is_open = false;
    for (uint32_t i = 0; i < rigids->count; i++) {
        const mx_symbol *symbol = mx_symbol_of(vcd->flat->terms, rigids->items[i]);
        if (symbol->arity)
            continue;
        g_string_append(vcd->out, is_open ? "" : "$scope module %constants $end\n");
        is_open = true;
        mx_list values = {0};
        mx_list_push(&values, mx_map_get(&vcd->trace->rigid, rigids->items[i]));
        declare(vcd, add_waveform(vcd, symbol->sort, values), symbol->name);
    }
    g_string_append(vcd->out, is_open ? "$upscope $end\n" : "");
}

/* A wire that is high from `start` on. */
static void declare_marker(dump *vcd, const char *name, uint32_t start)
{
    mx_list values = {0};
    for (uint32_t time = 0; time < vcd->times; time++)
        mx_list_push(&values, mx_bool(time >= start));
    declare(vcd, add_waveform(vcd, vcd->flat->terms->sorts.boolean, values), name);
}

static void declare_shape(dump *vcd)
{
    mx_terms *terms = vcd->flat->terms;
    mx_list steps = {0};
    for (uint32_t time = 0; time < vcd->times; time++)
        mx_list_push(&steps, mx_small(terms, terms->sorts.integer, time));
    g_string_append(vcd->out, "$scope module %trace $end\n");
    declare(vcd, add_waveform(vcd, terms->sorts.integer, steps), "step");
    if (vcd->trace->has_loop)
        declare_marker(vcd, "loop", vcd->trace->loop);
    if (vcd->trace->has_successor)
        declare_marker(vcd, "successor", vcd->trace->length);
    g_string_append(vcd->out, "$upscope $end\n");
}

static void write_string(GString *out, mx_terms *terms, mx_term value)
{
    g_autoptr(GString) text = g_string_new("");
    if (mx_op_of(terms, value) == MX_NUMBER) {
        mpq_srcptr number = mx_number_of(terms, value);
        g_string_set_size(text, (gsize)gmp_snprintf(NULL, 0, "%Qd", number));
        gmp_snprintf(text->str, text->len + 1, "%Qd", number);
    } else {
        mx_write_value(text, terms, value);
    }
    for (const char *at = text->str; *at; at++) {
        if (g_ascii_isgraph(*at) && *at != '\\')
            g_string_append_c(out, *at);
        else
            g_string_append_printf(out, "\\%03o", (unsigned char)*at);
    }
}

static void write_change(const dump *vcd, const waveform *wave, mx_term value)
{
    mx_terms *terms = vcd->flat->terms;
    if (wave->width == 0) {
        g_string_append_c(vcd->out, 's');
        write_string(vcd->out, terms, value);
    } else if (mx_op_of(terms, value) == MX_BOOL) {
        g_string_append_c(vcd->out, value == MX_TRUE ? '1' : '0');
    } else {
        g_string_append(vcd->out, wave->width > 1 ? "b" : "");
        for (uint32_t bit = wave->width; bit-- > 0;)
            g_string_append_c(vcd->out,
                              mpz_tstbit(mpq_numref(mx_number_of(terms, value)), bit) ? '1' : '0');
    }
    g_string_append(vcd->out, wave->width == 1 ? "" : " ");
}

static void write_time(const dump *vcd, uint32_t time)
{
    g_string_append_printf(vcd->out, "#%u\n", time);
    for (guint i = 0; i < vcd->waveforms->len; i++) {
        const waveform *wave = &g_array_index(vcd->waveforms, waveform, i);
        const mx_term *values = wave->values.items;
        if (time >= wave->values.count || !values[time] ||
            (time && values[time] == values[time - 1]))
            continue;
        write_change(vcd, wave, values[time]);
        write_code(vcd->out, i + 1);
        g_string_append_c(vcd->out, '\n');
    }
}

static void clear_waveform(void *wave)
{
    mx_list_clear(&((waveform *)wave)->values);
}

void mx_write_vcd(GString *out, const mx_flat *flat, const mx_design *design, const mx_trace *trace)
{
    g_autoptr(GArray) waveforms = g_array_new(FALSE, FALSE, sizeof(waveform));
    g_array_set_clear_func(waveforms, clear_waveform);
    dump vcd = {out, flat, design, trace, trace->length + trace->has_successor, waveforms, {0}};
    g_string_append(out, "$version moxid " MX_VERSION " $end\n$timescale 1 ns $end\n");
    g_autofree char *assumed = mx_flat_assumed_bands(flat);
    if (assumed) /* a $ in a name could end the comment */
        g_string_append_printf(out, "$comment This rests on assumed bounds: %s $end\n",
                               g_strdelimit(assumed, "$", '_'));
    (design ? declare_design : declare_instances)(&vcd);
    declare_constants(&vcd);
    declare_shape(&vcd);
    g_string_append(out, "$enddefinitions $end\n");
    /* The extra time gives the last state a width on the screen. */
    for (uint32_t time = 0; time <= vcd.times; time++)
        write_time(&vcd, time);
    mx_map_clear(&vcd.number_of);
}
