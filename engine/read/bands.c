#include "engine/read/bands.h"

#include <string.h>

/* One item of an option's list while it is read. */
typedef struct {
    const mx_task *task;
    mx_flat *flat;
    GHashTable *symbols; /* the flat system's, by name */
    const char *option, *item;
    mx_fault *fault;
    mpq_t first, second;
} reading;

#define refuse(in, format, ...)                                                                    \
    mx_fail((in)->fault, 0, "%s '%.100s': " format, (in)->option, (in)->item, __VA_ARGS__)

/* The first `mark` that is not in bars, or the end of the text. */
static char *find_mark(char *text, char mark)
{
    for (bool is_quoted = false; *text && (is_quoted || *text != mark); text++)
        is_quoted ^= *text == '|';
    return text;
}

static char *without_bars(const char *text)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    g_auto(GStrv) parts = g_strsplit(trimmed, "|", -1);
    return g_strjoinv("", parts);
}

static bool parse_decimal(const char *text, mpq_ptr value)
{
    g_autoptr(GRegex) shape =
        g_regex_new("^(?:\\+|(-))?(?=\\.?[0-9])([0-9]*)(?:\\.([0-9]+))?(?:[eE]([-+]?[0-9]{1,4}))?$",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(shape, text, 0, &match))
        return false;
    g_autofree char *digits = g_match_info_expand_references(match, "\\1\\2\\3", NULL);
    g_autofree char *fraction = g_match_info_expand_references(match, "\\3", NULL);
    g_autofree char *power = g_match_info_expand_references(match, "\\4", NULL);
    gint64 exponent = g_ascii_strtoll(power, NULL, 10) - (gint64)strlen(fraction);
    mpq_t scale;
    mpq_init(scale);
    mpq_set_str(value, digits, 10);
    mpz_ui_pow_ui(mpq_numref(scale), 10, (unsigned long)ABS(exponent));
    (exponent < 0 ? mpq_div : mpq_mul)(value, value, scale);
    mpq_clear(scale);
    return true;
}

/* A number with no `/`, in the first `length` bytes. */
static bool parse_plain(const char *text, size_t length, mpq_ptr value)
{
    g_autofree char *own = g_strstrip(g_strndup(text, length));
    if (!g_regex_match_simple("^#(b[01]+|x[0-9a-f]+)$", own, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return parse_decimal(own, value);
    return mpq_set_str(value, own + 2, g_ascii_tolower(own[1]) == 'b' ? 2 : 16) == 0;
}

/* Reads a number or a fraction, and leaves `*text` at the end or at a `/` that no number follows.
 */
static bool read_number(reading *in, const char **text, mpq_ptr value)
{
    size_t length = strcspn(*text, "/");
    if (!parse_plain(*text, length, value))
        return refuse(in, "'%.*s' is not a number", (int)MIN(length, 100), *text);
    *text += length;
    mpq_t divisor;
    mpq_init(divisor);
    length = **text ? strcspn(*text + 1, "/") : 0;
    bool is_fraction = **text && parse_plain(*text + 1, length, divisor);
    bool is_defined = !is_fraction || mpq_sgn(divisor) != 0;
    if (is_fraction && is_defined) {
        mpq_div(value, value, divisor);
        *text += 1 + length;
    }
    mpq_clear(divisor);
    return is_defined || refuse(in, "%s", "it divides by zero");
}

static bool read_end(reading *in, const char *text, mpq_ptr value)
{
    const char *rest = text;
    return read_number(in, &rest, value) &&
           (!*rest || refuse(in, "'%.100s' is not a number", text));
}

static bool check_sort(reading *in, const char *name, mx_term term)
{
    const mx_sort *sort = mx_sort_of(in->flat->terms, term);
    return mx_sort_has_order(sort) ||
           refuse(in, "'%.100s' has the sort %.100s, not Int, Real or a bit-vector", name,
                  sort->text);
}

static bool read_interval(reading *in, mx_band *band, char *text)
{
    char *dots = strstr(text, "..");
    if (!dots)
        return refuse(in, "expected %s", "VARIABLE:LOW..HIGH");
    *dots = '\0';
    if (!read_end(in, text, in->first) || !read_end(in, dots + 2, in->second))
        return false;
    if (mpq_cmp(in->first, in->second) > 0)
        return refuse(in, "LOW, %.100s, is above HIGH, %.100s", text, dots + 2);
    bool had_one = band->low != MX_NO_TERM;
    return mx_band_add_interval(in->flat->terms, band, in->first, in->second) ||
           refuse(in, "no value of the sort %s lies in it%s",
                  mx_sort_of(in->flat->terms, band->variable)->text,
                  had_one ? " and in the variable's other intervals" : "");
}

/* A variable, or a constant that is declared or defined. */
static mx_term find_duration(const reading *in, const char *name)
{
    mx_term symbol = GPOINTER_TO_UINT(g_hash_table_lookup(in->symbols, name));
    if (symbol)
        return mx_symbol_of(in->flat->terms, symbol)->arity ? MX_NO_TERM : symbol;
    const mx_global *global = g_hash_table_lookup(in->task->reader.globals, name);
    return global && global->kind == MX_GLOBAL_DEFINED && !global->parameter_count ? global->term
                                                                                   : MX_NO_TERM;
}

static bool read_gradient(reading *in, mx_band *band, char *text)
{
    const char *rest = text;
    if (!read_number(in, &rest, in->first))
        return false;
    if (mpq_sgn(in->first) < 0)
        return refuse(in, "%s", "a gradient cannot be negative");
    mx_term duration = MX_NO_TERM;
    if (*rest) {
        g_autofree char *name = without_bars(rest + 1);
        duration = find_duration(in, name);
        if (!duration)
            return refuse(in, "there is no variable or constant '%.100s'", name);
        if (!check_sort(in, name, duration))
            return false;
    }
    mx_band_add_gradient(in->flat->terms, band, in->first, duration);
    return true;
}

static mx_band *band_of(mx_flat *flat, mx_term variable)
{
    for (guint i = 0; i < flat->bands->len; i++)
        if (mx_band_at(flat, i)->variable == variable)
            return mx_band_at(flat, i);
    mx_band band = {.variable = variable, .within = MX_TRUE, .gentle = MX_TRUE};
    g_array_append_val(flat->bands, band);
    return mx_band_at(flat, flat->bands->len - 1);
}

typedef struct {
    const char *name, *form, *text;
    bool (*read)(reading *in, mx_band *band, char *text);
} option;

static bool read_item(reading *in, const option *kind)
{
    g_autofree char *text = g_strdup(in->item);
    char *colon = find_mark(text, ':');
    if (!*colon)
        return refuse(in, "expected %s", kind->form);
    *colon = '\0';
    g_autofree char *name = without_bars(text);
    mx_term variable = GPOINTER_TO_UINT(g_hash_table_lookup(in->symbols, name));
    if (!variable || mx_has(in->flat->terms, variable, MX_HAS_RIGID))
        return refuse(in, "the query '%.100s' of the system '%.100s' has no variable '%.100s'",
                      in->flat->query->name, in->flat->query->check->system->name, name);
    return check_sort(in, name, variable) && kind->read(in, band_of(in->flat, variable), colon + 1);
}

static bool read_list(reading *in, const option *kind)
{
    g_autofree char *list = g_strdup(kind->text);
    in->option = kind->name;
    for (char *item = list, *next = NULL; item; item = next) {
        char *end = find_mark(item, ',');
        next = *end ? end + 1 : NULL;
        *end = '\0';
        in->item = g_strstrip(item);
        if (!read_item(in, kind))
            return false;
    }
    return true;
}

const char *mx_bands_read(const mx_task *task, mx_flat *flat, mx_band_options options,
                          mx_fault *fault)
{
    flat->band_options = options;
    if (!mx_band_options_any(&options)) {
        flat->band_options.are_assumed = false;
        return NULL;
    }
    g_autoptr(GHashTable) symbols = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter names;
    g_hash_table_iter_init(&names, flat->names);
    for (gpointer symbol, name; g_hash_table_iter_next(&names, &symbol, &name);)
        g_hash_table_insert(symbols, name, symbol);
    const option kinds[] = {
        {"interval", "VARIABLE:LOW..HIGH", options.interval, read_interval},
        {"gradient", "VARIABLE:D or VARIABLE:D/DT", options.gradient, read_gradient},
    };
    reading in = {.task = task, .flat = flat, .symbols = symbols, .fault = fault};
    mpq_inits(in.first, in.second, NULL);
    const char *refused = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds) && !refused; i++)
        refused = read_list(&in, &kinds[i]) ? NULL : kinds[i].name;
    mpq_clears(in.first, in.second, NULL);
    return refused;
}
