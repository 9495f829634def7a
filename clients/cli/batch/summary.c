#include "clients/cli/batch/summary.h"

#include "clients/cli/abstraction.h"
#include "clients/cli/columns.h"
#include "clients/cli/terminal.h"
#include "proto/wire.h"

typedef struct {
    guint count, reachable, unreachable;
    guint outcomes[MX_OUTCOME_COUNT];
    double seconds;
} engine_totals;

static engine_totals totals_of(const mx_plan *plan, const GArray *scores, guint engine)
{
    engine_totals totals = {0};
    for (guint i = engine; i < scores->len; i += plan->engines->len) {
        const mx_score *score = mx_score_at(scores, i);
        totals.count++;
        totals.outcomes[score->outcome]++;
        totals.reachable += g_str_equal(score->verdict, "reachable");
        totals.unreachable += g_str_equal(score->verdict, "unreachable");
        totals.seconds += mx_score_seconds(score);
    }
    return totals;
}

static bool is_cached(const mx_score *score)
{
    return json_is_true(json_object_get(score->job, "cached"));
}

static bool rests_on_bounds(const mx_score *score)
{
    return json_object_get(score->result, "assumes");
}

static void add_verdict(mx_columns *table, const mx_score *score)
{
    const char *mark = score->outcome == MX_OUTCOME_WRONG ? "WRONG: " : "";
    if (!score->result)
        mx_columns_add(table, "%s%s", mark, score->verdict);
    else if (g_str_equal(score->verdict, "unknown"))
        mx_columns_add(table, "%sunknown (%s)", mark, mx_wire_text(score->result, "reason"));
    else
        mx_columns_add(table, "%s%s (%.2f s%s%s)", mark, score->verdict, mx_score_seconds(score),
                       is_cached(score) ? ", cached" : "",
                       rests_on_bounds(score) ? ", bounds assumed" : "");
}

static void write_totals(FILE *stream, const mx_plan *plan, const GArray *scores)
{
    g_autoptr(mx_columns) table = mx_columns_new();
    mx_columns_add(table, "engine");
    mx_columns_add(table, "reachable");
    mx_columns_add(table, "unreachable");
    for (mx_outcome outcome = MX_OUTCOME_UNKNOWN; outcome < MX_OUTCOME_COUNT; outcome++)
        mx_columns_add(table, "%s", mx_outcome_names[outcome]);
    mx_columns_add(table, "seconds");
    mx_columns_end_row(table);
    for (guint i = 0; i < plan->engines->len; i++) {
        engine_totals totals = totals_of(plan, scores, i);
        mx_columns_add(table, "%s", (char *)plan->engines->pdata[i]);
        mx_columns_add(table, "%u", totals.reachable);
        mx_columns_add(table, "%u", totals.unreachable);
        for (mx_outcome outcome = MX_OUTCOME_UNKNOWN; outcome < MX_OUTCOME_COUNT; outcome++)
            mx_columns_add(table, "%u", totals.outcomes[outcome]);
        mx_columns_add(table, "%.2f", totals.seconds);
        mx_columns_end_row(table);
    }
    mx_columns_print(table, stream);
}

void mx_summary_write_table(FILE *stream, const mx_plan *plan, const GArray *scores)
{
    g_autoptr(mx_columns) table = mx_columns_new();
    mx_columns_add(table, "file");
    mx_columns_add(table, "query");
    if (plan->expected)
        mx_columns_add(table, "expected");
    for (guint i = 0; i < plan->engines->len; i++)
        mx_columns_add(table, "%s", (char *)plan->engines->pdata[i]);
    mx_columns_end_row(table);
    for (guint first = 0; first < scores->len; first += plan->engines->len) {
        const mx_score *row = mx_score_at(scores, first);
        mx_columns_add(table, "%s", row->file);
        mx_columns_add(table, "%s", *row->query ? row->query : "-");
        if (plan->expected)
            mx_columns_add(table, "%s", *row->expected ? row->expected : "-");
        for (guint i = 0; i < plan->engines->len; i++)
            add_verdict(table, &row[i]);
        mx_columns_end_row(table);
    }
    mx_columns_print(table, stream);
    fputc('\n', stream);
    write_totals(stream, plan, scores);
}

/* Whether a spreadsheet would take this for a formula, a number, a date or a truth value, or would
 * drop its first character. */
static bool needs_apostrophe(const char *text)
{
    text += strspn(text, " ");
    return *text &&
           (strchr("=+-@'", *text) || !g_ascii_strcasecmp(text, "true") ||
            !g_ascii_strcasecmp(text, "false") ||
            (strpbrk(text, "0123456789") && !text[strspn(text, "0123456789eE+-.,:/%$() ")]));
}

static void write_text_cell(FILE *stream, const char *text, const char *end)
{
    g_autofree char *escaped = mx_terminal_escape(text);
    g_autoptr(GString) cell = g_string_new(escaped);
    g_string_replace(cell, "\"", "\"\"", 0);
    fprintf(stream, "\"%s%s\"%s", needs_apostrophe(escaped) ? "'" : "", cell->str, end);
}

void mx_summary_write_csv(FILE *stream, G_GNUC_UNUSED const mx_plan *plan, const GArray *scores)
{
    fputs("file,system,query,engine,verdict,expected,outcome,found_by,seconds,length,cached,job,"
          "detail\r\n",
          stream);
    for (guint i = 0; i < scores->len; i++) {
        const mx_score *score = mx_score_at(scores, i);
        const char *texts[] = {score->file,
                               mx_wire_text(score->result, "system"),
                               score->query,
                               score->engine,
                               score->verdict,
                               score->expected,
                               mx_outcome_names[score->outcome],
                               mx_wire_text(score->result, "engine")};
        for (size_t column = 0; column < G_N_ELEMENTS(texts); column++)
            write_text_cell(stream, texts[column], ",");
        if (json_object_get(score->result, "seconds"))
            fprintf(stream, "%.3f", mx_score_seconds(score));
        fputc(',', stream);
        if (json_object_get(score->result, "length"))
            fprintf(stream, "%" G_GINT64_FORMAT, mx_wire_integer(score->result, "length"));
        fprintf(stream, ",%s,", is_cached(score) ? "true" : "false");
        write_text_cell(stream, mx_wire_text(score->job, "id"), ",");
        g_autofree char *proviso = mx_abstraction_proviso(score->result);
        g_autofree char *detail = g_strconcat(score->detail ? score->detail : "", proviso, NULL);
        write_text_cell(stream, score->detail ? detail : g_strchug(detail), "\r\n");
    }
}

static void write_attribute(FILE *stream, const char *name, const char *text)
{
    g_autofree char *printable = mx_terminal_escape(text);
    g_autofree char *escaped = g_markup_escape_text(printable, -1);
    fprintf(stream, " %s=\"%s\"", name, escaped);
}

static void write_case(FILE *stream, const mx_score *score)
{
    static const char *const elements[MX_OUTCOME_COUNT] = {[MX_OUTCOME_UNKNOWN] = "skipped",
                                                           [MX_OUTCOME_WRONG] = "failure",
                                                           [MX_OUTCOME_ERROR] = "error"};
    g_autofree char *proviso = mx_abstraction_proviso(score->result);
    g_autofree char *name = g_strdup_printf("%s (%s)%s", *score->query ? score->query : score->file,
                                            score->engine, proviso);
    fputs("    <testcase", stream);
    write_attribute(stream, "classname", score->file);
    write_attribute(stream, "name", name);
    fprintf(stream, " time=\"%.3f\">", mx_score_seconds(score));
    if (elements[score->outcome]) {
        fprintf(stream, "<%s", elements[score->outcome]);
        write_attribute(stream, "message", score->detail);
        fputs("/>", stream);
    }
    fputs("</testcase>\n", stream);
}

void mx_summary_write_junit(FILE *stream, const mx_plan *plan, const GArray *scores)
{
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"moxi batch\">\n", stream);
    for (guint engine = 0; engine < plan->engines->len; engine++) {
        engine_totals totals = totals_of(plan, scores, engine);
        fputs("  <testsuite", stream);
        write_attribute(stream, "name", plan->engines->pdata[engine]);
        fprintf(stream,
                " tests=\"%u\" failures=\"%u\" errors=\"%u\" skipped=\"%u\" time=\"%.3f\">\n",
                totals.count, totals.outcomes[MX_OUTCOME_WRONG], totals.outcomes[MX_OUTCOME_ERROR],
                totals.outcomes[MX_OUTCOME_UNKNOWN], totals.seconds);
        for (guint i = engine; i < scores->len; i += plan->engines->len)
            write_case(stream, mx_score_at(scores, i));
        fputs("  </testsuite>\n", stream);
    }
    fputs("</testsuites>\n", stream);
}
