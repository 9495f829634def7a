/* The table of expected verdicts, as people and spreadsheets write it. */
#include "clients/cli/batch/expected.h"
#include "tests/client/support/client.h"

MX_CLIENT_SUITE(expected);

/* The table's rows as "file:query=verdict ...", or its problem as "line: detail". */
static const char *read_table(const char *text)
{
    const char *files[] = {"a.moxi", "sub/b, \"é\".moxi"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        mx_client_write(mx_scratch_format("tasks/%s", files[i]), "");
    if (text)
        mx_scratch_write("table", text);
    json_auto_t *problem = NULL;
    g_autoptr(GHashTable) table = mx_expected_read("table", "tasks/", &problem);
    if (!table)
        return mx_scratch_format("%d: %s", (int)mx_wire_integer(problem, "line"),
                                 mx_wire_text(problem, "detail"));
    const char *all = "";
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        const GArray *rows = g_hash_table_lookup(table, files[i]);
        for (guint j = 0; rows && j < rows->len; j++) {
            const mx_expectation *row = &g_array_index(rows, mx_expectation, j);
            all = mx_scratch_format("%s%c:%s=%s ", all, "ab"[i], row -> query ? row -> query : "*",
                                    row->verdict);
        }
    }
    return all;
}

Test(expected, every_spelling_gives_the_same_rows)
{
    const char *tables[] = {
        "file\tquery\texpected\na.moxi\tq\treachable\nsub/b, \"é\".moxi\t-\tunreachable\n",
        "\uFEFFfile,query,expected\r\na.moxi,q,reachable\r\n\"sub/b, \"\"é\"\".moxi\",,unreachable",
        "Expected;Query;FILE\rSAT;q;./a.moxi\r;;\rUnsat;;sub/b, \"e\u0301\".moxi\r",
        ("sep=,\nWeek 3, \"hard\" ones\n\n\"file\", \"query\", \"expected\",note\n"
         " a.moxi , q\u00A0, \"reachable\" ,\"two\nlines\"\n# a comment\n"
         "file,query,expected\n\"sub//b, \"\"é\"\".moxi\",-,unreachable\n\n"),
        ("\tfile\tquery\texpected\tnote\n1\ta.moxi\tq\treachable\t\"a stray quote\n"
         "2\tsub/b, \"é\".moxi\t\tunreachable\tand another\"\n"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        cr_assert_str_eq(read_table(tables[i]), "a:q=reachable b:*=unreachable ", "%s\n%s",
                         tables[i], read_table(tables[i]));
    cr_assert_str_eq(read_table("file,expected\na.moxi,unknown\n"), "a:*=open ");
}

Test(expected, a_bad_table_is_refused_with_its_line)
{
    const char *cases[][2] = {
        {"", "-1: expected a header row"},
        {"a.moxi,reachable\n", "-1: expected a header row"},
        {"file,expected\n\n", "-1: the table has no rows"},
        {"file,expected,note\na.moxi,open,\"x\r\ny\"\na.moxi,true\n", "4: expected reachable, "},
        {"file,expected\na.moxi\n", "2: expected reachable, "},
        {"file,expected\nc.moxi,open\n", "2: there is no file 'c.moxi'"},
        {"file,expected\n../table,open\n", "2: there is no file '../table'"},
        {"file,expected\n,open\n", "2: there is no file ''"},
        {"file,expected\na.moxi,sat\na.moxi,unsat\n", "3: line 2 expects 'a.moxi' to be reachable"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        cr_assert(g_str_has_prefix(read_table(cases[i][0]), cases[i][1]), "%s",
                  read_table(cases[i][0]));
    cr_assert(g_file_set_contents("table",
                                  "\xff\xfe"
                                  "f\0i\0",
                                  6, NULL));
    MX_ASSERT_HAS(read_table(NULL), "UTF-8");
}
