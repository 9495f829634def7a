/* The database: migrations, transactions, and a job that runs twice. */
#include "server/store/records.h"
#include "server/store/schema.h"
#include "server/store/views.h"
#include "tests/api/support/program.h"

MX_SUITE(store);

static mx_db *open_database(const char *const *migrations)
{
    json_t *problem = NULL;
    mx_db *db = mx_db_open("database", migrations, &problem);
    mx_scratch_json(problem);
    return db;
}

static int64_t sum_of_rows(mx_db *db)
{
    mx_db_begin(db, false);
    mx_db_rows *rows = mx_db_select(db, "SELECT total(n) FROM numbers", "");
    cr_assert(mx_db_next(db, rows));
    int64_t sum = mx_db_integer(rows, 0);
    cr_assert_null(mx_db_end(db));
    return sum;
}

#define FIRST "CREATE TABLE numbers (n UNIQUE); INSERT INTO numbers VALUES (1)"
#define SECOND "INSERT INTO numbers VALUES (10)"

Test(store, each_migration_runs_once_and_a_bad_one_changes_nothing)
{
    mx_db_close(open_database(MX_WORDS(FIRST)));
    cr_assert_null(open_database(MX_WORDS(FIRST, "INSERT INTO numbers VALUES (100)", "nonsense")));
    mx_db *db = open_database(MX_WORDS(FIRST, SECOND));
    cr_assert_eq(sum_of_rows(db), 11);
    mx_db_close(db);
}

Test(store, error_undoes_its_transaction_and_no_other)
{
    mx_db *db = open_database(MX_WORDS(FIRST));
    mx_db_begin(db, false);
    for (int64_t number = 2; number >= 0; number--)
        mx_db_change(db, "INSERT INTO numbers VALUES (?)", "i", number);
    MX_ASSERT_HAS(mx_wire_text(mx_scratch_json(mx_db_end(db)), "detail"), "UNIQUE");
    cr_assert_eq(sum_of_rows(db), 1);
    mx_db_close(db);
}

static void add_event(mx_db *db, const char *kind, int64_t result, const char *data)
{
    mx_records_add_event(db, "job", &(mx_event_record){kind, result, .data = data});
}

Test(store, job_keeps_its_first_results_in_query_order_and_each_warning_once)
{
    mx_db *db = open_database(mx_schema_migrations);
    mx_db_begin(db, false);
    mx_records_add(db, &(mx_new_record){"job", "", "{}", "[{}, {}]", .position = 1});
    add_event(db, "result", 1, "\"second\"");
    add_event(db, "warning", -1, "\"b\"");
    add_event(db, "warning", -1, "\"a\"");
    add_event(db, "warning", -1, "\"b\"");
    add_event(db, "result", 1, "\"again\"");
    add_event(db, "result", 0, "\"first\"");
    g_autoptr(mx_batch) batch = mx_view_job(db, "job", &(mx_cursor){0});
    cr_assert_null(mx_db_end(db));
    mx_db_close(db);

    json_t *job = mx_parse(batch->text->str);
    MX_ASSERT_AT(job, "results", "['first', 'second']");
    MX_ASSERT_AT(job, "warnings", "['b', 'a']");
}
