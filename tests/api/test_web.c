/* The IDE's files and lessons, served by a copy of the daemon that has files of the test's own. */
#include "tests/api/support/server.h"

static void write_file(const char *path, const char *text)
{
    g_autofree char *folder = g_path_get_dirname(path);
    cr_assert_eq(g_mkdir_with_parents(folder, 0700), 0);
    mx_scratch_write(path, text);
}

static void set_up(void)
{
    mx_scratch_open();
    write_file("share/moxid/web/index.html", "<p>page");
    write_file("share/moxid/web/app.js", "script");
    write_file("share/moxid/web/.hidden", "secret");
    write_file("share/moxid/web/inner/file.txt", "secret");
    write_file("share/moxid/secret.txt", "secret");
    write_file("share/moxid/lessons/2-second/lesson.md", "built in");
    write_file("share/moxid/lessons/1-first/lesson.md", "é");
    write_file("share/moxid/lessons/1-first/solution.moxi", "secret");
    write_file("teacher/README", "not a lesson");
    cr_assert_eq(g_mkdir_with_parents("bin", 0700), 0);
    MX_ASSERT_EXIT(MX_RUN("/bin/cp", MX_MOXID, mx_scratch_format("%s-engine", MX_MOXID), "bin"), 0);
    mx_server_start_with("bin/moxid", MX_WORDS("--lessons", "teacher"));
}

TestSuite(web, .init = set_up, .fini = mx_server_tear_down, .timeout = MX_TEST_SECONDS);

Test(web, page_and_its_files_come_with_their_type_and_policy)
{
    const mx_reply *page = mx_get("/?lesson=1");
    cr_assert_str_eq(page->body, "<p>page");
    MX_ASSERT_HAS(page->headers, "Content-Type: text/html; charset=utf-8\r\n");
    MX_ASSERT_HAS(page->headers, "Content-Security-Policy: default-src 'none'; script-src 'self';");
    MX_ASSERT_HAS(mx_get("/web/app.js")->headers, "Content-Type: text/javascript");
}

Test(web, file_is_sent_again_only_if_it_has_changed)
{
    const char *tag = strstr(mx_get("/web/app.js")->headers, "ETag: ") + strlen("ETag: ");
    const char *known = mx_scratch_format("If-None-Match: %.*s", (int)strcspn(tag, "\r"), tag);
    cr_assert_eq(mx_send("GET", "/web/app.js", NULL, known)->status, 304);
    write_file("share/moxid/web/app.js", "a newer script");
    cr_assert_str_eq(mx_send("GET", "/web/app.js", NULL, known)->body, "a newer script");
}

Test(web, nothing_else_is_served)
{
    for (const char **path = MX_WORDS("/web/", "/web/absent.js", "/web/.hidden", "/web/inner",
                                      "/web/inner/file.txt", "/web/..%2Fsecret.txt", "/web/%2E%2E");
         *path; path++)
        mx_expect(404, "GET", *path, NULL);
}

Test(web, teachers_lessons_join_and_replace_the_built_in_ones_without_solutions)
{
    MX_ASSERT_AT(mx_get("/v1/lessons")->json, "lessons/1/files", "{'lesson.md': 'built in'}");
    write_file("teacher/2-second/task.moxi", "mine");
    write_file("teacher/0-new/lesson.md", "new");
    write_file("teacher/0-new/Solution 2.moxi", "secret");
    write_file("teacher/0-new/.notes", "secret");
    write_file("teacher/.git/config", "secret");
    MX_ASSERT_AT(mx_get("/v1/lessons")->json, "lessons",
                 "[{'id': '0-new', 'files': {'lesson.md': 'new'}},"
                 " {'id': '1-first', 'files': {'lesson.md': 'é'}},"
                 " {'id': '2-second', 'files': {'task.moxi': 'mine'}}]");
}
