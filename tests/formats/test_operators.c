/* Every Btor2 operator against its SMT-LIB definition, which Z3 evaluates, on all values of one to
 * four bits. Each is tried as it is read, and again as the product writes it. */
#include "convert.h"

#include "engine/model/evaluate.h"
#include "engine/model/value.h"

#include <z3.h>

enum { MOST_BITS = 4 };

/* The line's sorts: 1 is one bit, 2 the operands' width, 3 twice that, 4 two more bits. Its
 * operands are 5 and 6, which SMT-LIB calls a and b. `ux` and `sx` extend to where nothing
 * overflows. */
static const struct {
    const char *line, *definition;
    bool takes_bits;
} operators[] = {
#define ROW(line, definition)                                                                      \
    {                                                                                              \
        line, definition, false                                                                    \
    }
    ROW("not 2 5", "(bvnot a)"),
    ROW("inc 2 5", "(bvadd a one)"),
    ROW("dec 2 5", "(bvsub a one)"),
    ROW("neg 2 5", "(bvneg a)"),
    ROW("redand 1 5", "(bvredand a)"),
    ROW("redor 1 5", "(bvredor a)"),
    ROW("redxor 1 5", "(let ((x (ux a))) (bvxor ((_ extract 0 0) x) ((_ extract 1 1) x)"
                      " ((_ extract 2 2) x) ((_ extract 3 3) x)))"),
    ROW("uext 4 5 2", "((_ zero_extend 2) a)"),
    ROW("sext 4 5 2", "((_ sign_extend 2) a)"),
    ROW("uext 2 5 0", "a"),
    ROW("slice 1 5 0 0", "((_ extract 0 0) a)"),
    ROW("concat 3 5 6", "(concat a b)"),
    {"iff 1 5 6", "(= a b)", true},
    {"implies 1 5 6", "(=> (= a #b1) (= b #b1))", true},
    {"ite 2 5 6 -6", "(ite (= a #b1) b (bvnot b))", true},
    ROW("eq 1 5 6", "(= a b)"),
    ROW("neq 1 5 6", "(distinct a b)"),
    ROW("ugt 1 5 6", "(bvugt a b)"),
    ROW("ugte 1 5 6", "(bvuge a b)"),
    ROW("ult 1 5 6", "(bvult a b)"),
    ROW("ulte 1 5 6", "(bvule a b)"),
    ROW("sgt 1 5 6", "(bvsgt a b)"),
    ROW("sgte 1 5 6", "(bvsge a b)"),
    ROW("slt 1 5 6", "(bvslt a b)"),
    ROW("slte 1 5 6", "(bvsle a b)"),
    ROW("and 2 5 6", "(bvand a b)"),
    ROW("nand 2 5 6", "(bvnand a b)"),
    ROW("or 2 5 6", "(bvor a b)"),
    ROW("nor 2 5 6", "(bvnor a b)"),
    ROW("xor 2 5 6", "(bvxor a b)"),
    ROW("xnor 2 5 6", "(bvxnor a b)"),
    ROW("rol 2 5 6", "(ext_rotate_left a b)"),
    ROW("ror 2 5 6", "(ext_rotate_right a b)"),
    ROW("sll 2 5 6", "(bvshl a b)"),
    ROW("srl 2 5 6", "(bvlshr a b)"),
    ROW("sra 2 5 6", "(bvashr a b)"),
    ROW("add 2 5 6", "(bvadd a b)"),
    ROW("sub 2 5 6", "(bvsub a b)"),
    ROW("sub 2 -5 -6", "(bvsub (bvnot a) (bvnot b))"),
    ROW("mul 2 5 6", "(bvmul a b)"),
    ROW("udiv 2 5 6", "(bvudiv a b)"),
    ROW("urem 2 5 6", "(bvurem a b)"),
    ROW("sdiv 2 5 6", "(bvsdiv a b)"),
    ROW("srem 2 5 6", "(bvsrem a b)"),
    ROW("smod 2 5 6", "(bvsmod a b)"),
    ROW("uaddo 1 5 6", "(distinct (ux (bvadd a b)) (bvadd (ux a) (ux b)))"),
    ROW("saddo 1 5 6", "(distinct (sx (bvadd a b)) (bvadd (sx a) (sx b)))"),
    ROW("usubo 1 5 6", "(distinct (ux (bvsub a b)) (bvsub (ux a) (ux b)))"),
    ROW("ssubo 1 5 6", "(distinct (sx (bvsub a b)) (bvsub (sx a) (sx b)))"),
    ROW("umulo 1 5 6", "(distinct (ux (bvmul a b)) (bvmul (ux a) (ux b)))"),
    ROW("smulo 1 5 6", "(distinct (sx (bvmul a b)) (bvmul (sx a) (sx b)))"),
    ROW("udivo 1 5 6",
        "(and (distinct b (bvsub b b)) (distinct (ux (bvudiv a b)) (bvudiv (ux a) (ux b))))"),
    ROW("sdivo 1 5 6", "(distinct (sx (bvsdiv a b)) (bvsdiv (sx a) (sx b)))"),
    ROW("zero 2", "(bvsub one one)"),
    ROW("one 2", "one"),
    ROW("ones 2", "(bvneg one)"),
    ROW("constd 4 -3",
        "(bvneg ((_ zero_extend 1) (bvor ((_ zero_extend 1) one) (concat one #b0))))"),
    ROW("consth 3 1", "(concat (bvsub one one) one)"),
    /* These come after lines that make an array, 8, with b at address a. */
    ROW("read 2 8 5", "b"),
    ROW("read 2 8 6", "(ite (= a b) b (bvsub one one))"),
    ROW("slice 2 9 WIDTH 1", "((_ extract WIDTH 1) (concat a b))"),
#undef ROW
};

static void put_width(GString *text, unsigned width)
{
    g_autofree char *number = g_strdup_printf("%u", width);
    g_string_replace(text, "WIDTH", number, 0);
}

/* The definition's values, for a and then b counting up. */
static GStrv ask_z3(Z3_context z3, const char *definition, unsigned width)
{
    g_autoptr(GString) script = g_string_new("");
    g_string_printf(script,
                    "(push) (define-sort W () (_ BitVec %u)) (define-const one W (_ bv1 %u))"
                    "(define-fun ux ((x W)) (_ BitVec 12) ((_ zero_extend %u) x))"
                    "(define-fun sx ((x W)) (_ BitVec 12) ((_ sign_extend %u) x))",
                    width, width, 12 - width, 12 - width);
    for (unsigned pair = 0; pair < 1U << (2 * width); pair++)
        g_string_append_printf(script, "(simplify (let ((a (_ bv%u %u)) (b (_ bv%u %u))) %s))",
                               pair >> width, width, pair % (1U << width), width, definition);
    g_string_append(script, "(pop)");
    put_width(script, width);
    return g_strsplit(Z3_eval_smtlib2_string(z3, script->str), "\n", 0);
}

static guint64 number_in(const char *value)
{
    if (value[0] == '#')
        return g_ascii_strtoull(value + 2, NULL, value[1] == 'x' ? 16 : 2);
    cr_assert(g_str_equal(value, "true") || g_str_equal(value, "false"), "Z3 says %s", value);
    return value[0] == 't';
}

static void expect_values(const GString *source, unsigned width, char **expected)
{
    g_auto(mx_task) task = {0};
    read_bytes(&task, source);
    mx_terms *terms = task.script->terms;
    mx_term result = mx_signal_at(task.design->wires, 0)->term;
    const mx_signal *memory = mx_signal_at(task.design->states, 0);
    for (unsigned pair = 0; pair < 1U << (2 * width); pair++) {
        g_auto(mx_evaluator) evaluator = {.terms = terms};
        mx_map_put(&evaluator.values, memory->term, memory->init);
        for (guint i = 0; i < 2; i++) {
            mx_term input = mx_signal_at(task.design->inputs, i)->term;
            mx_map_put(&evaluator.values, input,
                       mx_value_at(terms, mx_sort_of(terms, input),
                                   i ? pair % (1U << width) : pair >> width));
        }
        uint32_t actual = mx_value_position(terms, mx_evaluate(&evaluator, result));
        if (actual != number_in(expected[pair]))
            cr_assert_fail("pair %u gives %u, not %s, in\n%s", pair, actual, expected[pair],
                           source->str);
    }
}

Test(operators, agree_with_smtlib_on_all_small_values)
{
    Z3_context z3 = Z3_mk_context(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++) {
        for (unsigned width = 1; width <= (operators[i].takes_bits ? 1 : MOST_BITS); width++) {
            g_autoptr(GString) source = g_string_new("");
            g_string_printf(source,
                            "1 sort bitvec 1\n2 sort bitvec %u\n3 sort bitvec %u\n"
                            "4 sort bitvec %u\n5 input 2 a\n6 input 2 b\n"
                            "20 sort array 2 2\n21 zero 2\n7 state 20\n22 init 20 7 21\n"
                            "8 write 20 7 5 6\n9 concat 3 5 6\n"
                            "30 %s\n31 output 30 result\n32 zero 1\n33 bad 32\n",
                            width, 2 * width, width + 2, operators[i].line);
            put_width(source, width);
            g_auto(GStrv) expected = ask_z3(z3, operators[i].definition, width);
            /* Dividing by zero is no overflow, though its result differs when extended. */
            for (unsigned a = 0; g_str_has_prefix(operators[i].line, "sdivo") && a < 1U << width;
                 a++)
                g_strlcpy(expected[a << width], "#b0", 4);
            expect_values(source, width, expected);
            g_autoptr(GString) written = convert(source, "btor2");
            expect_values(written, width, expected);
        }
    }
    Z3_del_context(z3);
}
