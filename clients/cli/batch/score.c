#include "clients/cli/batch/score.h"

#include "clients/cli/batch/expected.h"
#include "clients/cli/print.h"
#include "proto/wire.h"

const char *const mx_outcome_names[] = {[MX_OUTCOME_OK] = "ok",
                                        [MX_OUTCOME_UNKNOWN] = "unknown",
                                        [MX_OUTCOME_WRONG] = "wrong",
                                        [MX_OUTCOME_ERROR] = "error"};

/* One file while it is scored. */
typedef struct {
    GArray *scores;
    const mx_plan *plan;
    const char *file;
    json_t *const *jobs;
    const mx_expectation *rows;
    guint row_count;
    bool *is_used; /* of each row */
} file_scorer;

static void clear_score(void *score)
{
    g_free(((mx_score *)score)->detail);
}

GArray *mx_scores_new(void)
{
    GArray *scores = g_array_new(FALSE, FALSE, sizeof(mx_score));
    g_array_set_clear_func(scores, clear_score);
    return scores;
}

double mx_score_seconds(const mx_score *score)
{
    return json_number_value(json_object_get(score->result, "seconds"));
}

static bool is_decisive(const char *verdict)
{
    return g_str_equal(verdict, "reachable") || g_str_equal(verdict, "unreachable");
}

/* Rows that repeat a name go to the queries of that name in turn, and the last to any left over. */
static const char *take_expectation(file_scorer *in, const char *query)
{
    const mx_expectation *named = NULL, *for_all = NULL;
    for (guint i = 0; i < in->row_count; i++) {
        if (!in->rows[i].query) {
            for_all = &in->rows[i];
        } else if (g_str_equal(in->rows[i].query, query)) {
            named = &in->rows[i];
            if (!in->is_used[i]) {
                in->is_used[i] = true;
                break;
            }
        }
    }
    return named ? named->verdict : for_all ? for_all->verdict : "";
}

static void conclude(mx_score *score, const char *verdict, mx_outcome outcome, char *detail)
{
    score->verdict = verdict;
    score->outcome = outcome;
    score->detail = detail;
}

static void judge_result(mx_score *score)
{
    const char *verdict = mx_wire_text(score->result, "verdict");
    if (g_str_equal(score->expected, "error"))
        conclude(score, verdict, MX_OUTCOME_WRONG, g_strdup("expected the task to be refused"));
    else if (!is_decisive(verdict))
        conclude(score, verdict, MX_OUTCOME_UNKNOWN,
                 g_strdup_printf("%s: %s", mx_wire_text(score->result, "reason"),
                                 mx_wire_text(score->result, "detail")));
    else if (is_decisive(score->expected) && !g_str_equal(verdict, score->expected))
        conclude(score, verdict, MX_OUTCOME_WRONG,
                 g_strdup_printf("expected %s, but it is %s", score->expected, verdict));
    else
        conclude(score, verdict, MX_OUTCOME_OK, NULL);
}

static void judge_no_result(mx_score *score)
{
    const json_t *problem = json_object_get(score->job, "error");
    if (mx_wire_is(score->job, "status", "done")) {
        conclude(score, "missing", MX_OUTCOME_WRONG, g_strdup("the task has no such query"));
    } else if (!json_is_object(problem)) {
        conclude(score, "cancelled", MX_OUTCOME_UNKNOWN, g_strdup("the job was cancelled"));
    } else {
        g_autofree char *place = mx_print_place(score->file, problem);
        bool is_expected =
            g_str_equal(score->expected, "error") && mx_wire_integer(problem, "status") == 422;
        conclude(score, mx_exit_of_problem(problem) == MX_EXIT_FAILURE ? "failed" : "error",
                 is_expected ? MX_OUTCOME_OK : MX_OUTCOME_ERROR,
                 g_strdup_printf("%s: %s", place, mx_wire_text(problem, "detail")));
    }
}

/* With nothing expected there is no telling which engine is wrong, so all are marked. */
static void mark_disagreement(mx_score *scores, guint count)
{
    bool has_reachable = false, has_unreachable = false;
    for (guint i = 0; i < count; i++) {
        if (scores[i].outcome == MX_OUTCOME_OK) {
            has_reachable = has_reachable || g_str_equal(scores[i].verdict, "reachable");
            has_unreachable = has_unreachable || g_str_equal(scores[i].verdict, "unreachable");
        }
    }
    for (guint i = 0; has_reachable && has_unreachable && i < count; i++)
        if (is_decisive(scores[i].verdict))
            conclude(&scores[i], scores[i].verdict, MX_OUTCOME_WRONG,
                     g_strdup("the engines disagree"));
}

/* Only those of a job that is done: a part of them would not line up with another engine's. */
static const json_t *results_of(const json_t *job)
{
    return mx_wire_is(job, "status", "done") ? json_object_get(job, "results") : NULL;
}

static void add_query(file_scorer *in, size_t index, const char *query, const char *expected)
{
    guint first = in->scores->len, count = in->plan->engines->len;
    for (guint i = 0; i < count; i++) {
        mx_score score = {in->file,
                          in->plan->engines->pdata[i],
                          query,
                          expected,
                          .job = in->jobs[i],
                          .result = json_array_get(results_of(in->jobs[i]), index)};
        (score.result ? judge_result : judge_no_result)(&score);
        g_array_append_val(in->scores, score);
    }
    mark_disagreement(&g_array_index(in->scores, mx_score, first), count);
}

void mx_scores_add_file(GArray *scores, const mx_plan *plan, guint file, json_t *const *jobs)
{
    file_scorer in = {scores, plan, plan->files->pdata[file], .jobs = jobs};
    const GArray *rows = plan->expected ? g_hash_table_lookup(plan->expected, in.file) : NULL;
    in.rows = rows ? &g_array_index(rows, mx_expectation, 0) : NULL;
    in.row_count = rows ? rows->len : 0;
    g_autofree bool *is_used = g_new0(bool, in.row_count + 1);
    in.is_used = is_used;

    const json_t *queries = NULL;
    for (guint i = 0; !queries && i < plan->engines->len; i++)
        queries = results_of(jobs[i]);
    if (!queries) {
        add_query(&in, 0, "", in.row_count == 1 ? in.rows[0].verdict : take_expectation(&in, ""));
        return;
    }
    for (size_t i = 0; i < json_array_size(queries); i++) {
        const char *query = mx_wire_text(json_array_get(queries, i), "query");
        add_query(&in, i, query, take_expectation(&in, query));
    }
    /* A misspelt name must not pass for a met expectation. */
    for (guint i = 0; !json_object_get(plan->options, "query") && i < in.row_count; i++)
        if (in.rows[i].query && !is_used[i])
            add_query(&in, SIZE_MAX, in.rows[i].query, in.rows[i].verdict);
}

static mx_exit exit_of_score(const mx_score *score)
{
    switch (score->outcome) {
    case MX_OUTCOME_UNKNOWN:
        return score->result && g_str_equal(score->expected, "open") ? MX_EXIT_SUCCESS
                                                                     : MX_EXIT_UNKNOWN;
    case MX_OUTCOME_WRONG:
        return MX_EXIT_WRONG;
    case MX_OUTCOME_ERROR:
        return mx_exit_of_problem(json_object_get(score->job, "error"));
    default:
        return MX_EXIT_SUCCESS;
    }
}

mx_exit mx_scores_exit(const GArray *scores)
{
    mx_exit code = MX_EXIT_SUCCESS;
    for (guint i = 0; i < scores->len; i++)
        code = mx_exit_worse(code, exit_of_score(mx_score_at(scores, i)));
    return code;
}
