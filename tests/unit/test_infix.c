/* Reading temporal formulas. */
#include "posed.h"

#include "engine/read/posing.h"
#include "engine/write/formula.h"

static const char source[] =
    "(declare-const k Bool) (define-fun big ((n Int)) Bool (> n 9))"
    "(define-system cell :input ((in Bool)) :local ((busy Bool)))"
    "(define-system s :output ((a Bool) (b Bool) (c Bool) (n Int) (G Bool) (GO Bool) (a-b Bool)"
    " (|x,}| Bool) (\u00E9 Bool)) :subsys (left (cell a)))";

/* With every operator in parentheses. */
static void expect_shape(const char *text, const char *expected)
{
    g_auto(mx_task) task = {0};
    g_autoptr(mx_flat) flat = pose(&task, source, (mx_posing){.ltl = text});
    const mx_ltl *formula = flat->query->formula;
    g_autoptr(GPtrArray) shapes = g_ptr_array_new_with_free_func(g_free);
    for (const mx_ltl_part *part = formula->parts; part < formula->parts + formula->count; part++) {
        const mx_ltl_operator *row = &mx_ltl_operators[part->op];
        char **known = (char **)shapes->pdata;
        g_ptr_array_add(shapes, row->arity == 0 ? g_strdup(part->text)
                                : row->arity == 1
                                    ? g_strdup_printf("(%s %s)", row->spelling, known[part->left])
                                    : g_strdup_printf("(%s %s %s)", known[part->left],
                                                      row->spelling, known[part->right]));
    }
    cr_expect_str_eq(shapes->pdata[shapes->len - 1], expected);
}

Test(infix, binds_as_documented)
{
    expect_shape("a | b & c", "(a | (b & c))");
    expect_shape("a & b U c", "(a & (b U c))");
    expect_shape("G a U !b", "((G a) U (! b))");
    expect_shape("a U b S c", "(a U (b S c))");
    expect_shape("a -> b -> c", "(a -> (b -> c))");
    expect_shape("a <-> b -> c | a", "(a <-> (b -> (c | a)))");
    expect_shape("a & b & c", "((a & b) & c)");
    expect_shape("(a R b) W Y H O c", "((a R b) W (Y (H (O c))))");
}

Test(infix, takes_other_spellings)
{
    expect_shape("GF(a)&&X!b||c", "(((G (F a)) & (X (! b))) | c)");
    expect_shape("\uFEFF\u00ACa\u00A0\u2227\tb \u2228 c \u2192 a \u2194\r\nb ",
                 "(((((! a) & b) | c) -> a) <-> b)");
    expect_shape("a-b->a", "(a-b -> a)");
    expect_shape("G {G} & GO", "((G {G}) & GO)");
    expect_shape("{|x,}|} | left.busy, a", "({|x,}|} | left.busy)");
    expect_shape("k U {(big n')} & true & \u00E9'", "(((k U {(big n')}) & true) & \u00E9')");
}

static void expect_fault(const char *text, uint32_t formula, uint32_t column, uint32_t end_column,
                         const char *message)
{
    g_auto(mx_task) task = {0};
    read_task(&task, source);
    mx_posing_fault fault;
    cr_assert_not(mx_pose(&task, (mx_posing){.ltl = text}, &fault), "%.80s", text);
    cr_expect(strstr(task.fault.message, message), "%.80s: %s", text, task.fault.message);
    cr_expect(fault.formula == formula && fault.column == column && fault.end_column == end_column,
              "%.80s: formula %u, columns %u to %u", text, fault.formula, fault.column,
              fault.end_column);
}

Test(infix, names_the_cause_and_the_column)
{
    expect_fault("G (a -> F ack)", 0, 11, 14, "ltl, column 11: unknown symbol 'ack'");
    expect_fault("a,\u00E9 & {(> m 1)}", 1, 9, 10, "ltl-1, column 9: unknown symbol 'm'");
    expect_fault("G n", 0, 3, 4, "'n' is Int, not Bool");
    expect_fault("G {(+ n 1)}", 0, 4, 12, "sort mismatch");
    expect_fault("G (n = 1)", 0, 4, 5, "compare it in braces");
    expect_fault("a = b", 0, 3, 4, "unexpected '='");
    expect_fault("a b", 0, 3, 4, "expected an operator");
    expect_fault("a GF b", 0, 3, 4, "before 'G'");
    expect_fault("a & U b", 0, 5, 6, "expected a formula before 'U'");
    expect_fault("()", 0, 2, 3, "expected a formula");
    expect_fault("G (a", 0, 3, 4, "'(' is never closed");
    expect_fault("a)", 0, 2, 3, "closes nothing");
    expect_fault("F {(> n 1)", 0, 3, 4, "'{' is never closed");
    expect_fault("F {> n 1}", 0, 3, 10, "one MoXI term");
    expect_fault("a U", 0, 4, 5, "ends too soon");
    expect_fault("a, ", 1, 2, 3, "empty");
}

Test(infix, has_a_limit_on_parts_and_none_on_parentheses)
{
    g_autofree char *open = g_strnfill(8000, '('), *close = g_strnfill(8000, ')');
    g_autofree char *nested = g_strconcat(open, "a", close, NULL);
    expect_shape(nested, "a");
    g_autofree char *nots = g_strnfill(MX_MAX_FORMULA_PARTS, '!');
    g_autofree char *denied = g_strconcat(nots, "a", NULL);
    expect_fault(denied, 0, 1026, 1027, "past the limit of 1024");
}

Test(infix, lists_each_subformula_once_with_the_parentheses_it_needs)
{
    g_auto(mx_task) task = {0};
    g_autoptr(mx_flat) flat = pose(&task, source, (mx_posing){.ltl = "G((a->b)->(!(a U b)))"});
    g_autoptr(json_t) rows = mx_subformulas_to_json(flat->terms, flat->formula, &(mx_list){0});
    g_autoptr(GString) listed = g_string_new("");
    for (size_t i = 0; i < json_array_size(rows); i++)
        g_string_append_printf(listed, "%d %s; ",
                               (int)mx_wire_integer(json_array_get(rows, i), "depth"),
                               mx_wire_text(json_array_get(rows, i), "formula"));
    cr_expect_str_eq(listed->str, "0 G ((a -> b) -> !(a U b)); 1 (a -> b) -> !(a U b); 2 a -> b; "
                                  "3 a; 3 b; 2 !(a U b); 3 a U b; ");
}
