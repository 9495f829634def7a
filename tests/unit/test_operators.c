/* The operators have four meanings here: the evaluator's, the simplifier's, the gates' and the one
 * given to Z3. Z3's own reading of the same text is the reference. */
#include "support.h"

#include "engine/pass/linear.h"
#include "engine/pass/simplify.h"
#include "engine/solver/audit.h"

#include <string.h>
#include <z3.h>

/* In these, A and B stand for the operands. */
static const char *const word_forms[] = {
    "(bvnot A)",
    "(bvneg A)",
    "(bvand A B A)",
    "(bvor A B)",
    "(bvxor A B B)",
    "(bvnand A B)",
    "(bvnor A B)",
    "(bvxnor A B)",
    "(bvadd A B A)",
    "(bvsub A B)",
    "(bvmul A B)",
    "(bvudiv A B)",
    "(bvurem A B)",
    "(bvsdiv A B)",
    "(bvsrem A B)",
    "(bvsmod A B)",
    "(bvshl A B)",
    "(bvlshr A B)",
    "(bvashr A B)",
    "(bvcomp A B)",
    "(bvult A B)",
    "(bvule A B)",
    "(bvugt A B)",
    "(bvuge A B)",
    "(bvslt A B)",
    "(bvsle A B)",
    "(bvsgt A B)",
    "(bvsge A B)",
    "(distinct A B)",
    "(concat A B A)",
    "((_ extract 3 1) (concat A B))",
    "((_ extract 1 0) (concat A B))",
    "((_ extract 5 4) (concat A B))",
    "((_ extract 2 1) ((_ sign_extend 2) A))",
    "((_ zero_extend 2) A)",
    "((_ sign_extend 3) A)",
    "((_ repeat 5) A)",
    "((_ rotate_left 4) A)",
    "((_ rotate_right 2) A)",
    "(ite (bvult A B) A B)",
    "(xor (= A B) (bvult A B) (bvslt A B))",
    "(=> (bvule A B) (bvsle A B) (= A B))",
};

static const char *const integer_forms[] = {
    "(- A B A)",
    "(- A)",
    "(* A B 3)",
    "(+ 1 (+ 2 A) (* 2 (* 3 B)))",
    "(abs A)",
    "(div A (+ (abs B) 1))",
    "(div A (- (- 1) (abs B)))",
    "(mod A (- (- 1) (abs B)))",
    "(mod A 3)",
    "(< A B 3)",
    "(<= A B)",
    "(> A B)",
    "(>= A B 0)",
    "(distinct A B 2)",
    "(to_int (/ (to_real A) 2.0))",
    "(is_int (/ (to_real A) 3.0))",
    "(/ (to_real A) (- 2.5))",
    "((_ int2bv 3) A)",
    "(bv2nat ((_ int2bv 4) B))",
};

static char *fill(const char *form, const char *a, const char *b)
{
    GString *text = g_string_new("");
    for (const char *at = form; *at; at++)
        *at == 'A' || *at == 'B' ? g_string_append(text, *at == 'A' ? a : b)
                                 : g_string_append_c(text, *at);
    return g_string_free(text, FALSE);
}

static mx_term evaluate(mx_terms *terms, mx_term term, const mx_map *values)
{
    g_auto(mx_map) rigid = {0};
    g_auto(mx_evaluator) evaluator = {.terms = terms, .rigid = &rigid};
    mx_map_merge(&evaluator.values, values);
    return mx_evaluate(&evaluator, term);
}

static mx_term compute_by_gates(mx_terms *terms, mx_term term, const mx_map *values)
{
    g_autoptr(mx_context) context = mx_context_new(terms);
    g_autoptr(mx_smt) smt = mx_smt_new(context, 0);
    mx_term result = mx_variable_new(terms, "result", mx_sort_of(terms, term));
    g_auto(mx_list) variables = {0};
    mx_map_keys(values, &variables);
    mx_smt_assert(smt, mx_binary(terms, MX_EQUAL, result, term));
    for (uint32_t i = 0; i < variables.count; i++)
        mx_smt_assert(smt, mx_binary(terms, MX_EQUAL, variables.items[i],
                                     mx_map_get(values, variables.items[i])));
    cr_assert(mx_smt_check(smt, NULL, 0) == MX_SAT);
    return mx_smt_value(smt, result);
}

/* Each operand is tried as a constant and as a variable, since each takes other short cuts. */
static void check_case(mx_task *task, mx_context *context, Z3_context reference, const char *form,
                       const char *a, const char *b)
{
    mx_terms *terms = task->script->terms;
    g_autofree char *ground = fill(form, a, b);
    g_autofree char *command = g_strdup_printf("(simplify %s)", ground);
    g_auto(mx_map) values = {0};
    mx_term expected =
        evaluate(terms, read_term(task, Z3_eval_smtlib2_string(reference, command)), &values);
    mx_map_put(&values, read_term(task, "a"), read_term(task, a));
    mx_map_put(&values, read_term(task, "b"), read_term(task, b));
    mx_oracle z3 = mx_context_oracle(context);
    cr_assert(z3.value_of(z3.context, read_term(task, ground)) == expected, "Z3: %s", ground);
    for (int open = 0; open < 4; open++) {
        g_autofree char *text = fill(form, open & 1 ? "a" : a, open & 2 ? "b" : b);
        g_auto(mx_map) memo = {0};
        mx_term term = read_term(task, text);
        cr_assert(evaluate(terms, term, &values) == expected, "evaluator: %s", ground);
        cr_assert(evaluate(terms, mx_simplify(terms, term, &memo), &values) == expected,
                  "simplifier: %s as %s", ground, text);
        if (a[0] == '#' || a[1] == '_')
            cr_assert(compute_by_gates(terms, term, &values) == expected, "gates: %s as %s", ground,
                      text);
    }
}

static void check_forms(const char *sort, const char *const *forms, size_t count,
                        const char *const *operands)
{
    g_autofree char *source =
        g_strdup_printf("(define-system s :local ((a %s) (b %s)))", sort, sort);
    g_auto(mx_task) task = {0};
    read_task(&task, source);
    g_autoptr(mx_context) context = mx_context_new(task.script->terms);
    Z3_context reference = Z3_mk_context(NULL);
    for (size_t i = 0; i < count; i++)
        for (const char *const *a = operands; *a; a++)
            for (const char *const *b = operands; *b; b++)
                check_case(&task, context, reference, forms[i], *a, *b);
    Z3_del_context(reference);
}

Test(operators, on_every_pair_of_three_bit_words)
{
    check_forms("(_ BitVec 3)", word_forms, G_N_ELEMENTS(word_forms),
                (const char *[]){"#b000", "#b001", "#b010", "#b011", "#b100", "#b101", "#b110",
                                 "#b111", NULL});
}

Test(operators, on_words_wider_than_a_machine_word)
{
    check_forms(
        "(_ BitVec 68)", word_forms, G_N_ELEMENTS(word_forms),
        (const char *[]){"(_ bv67 68)", "#x80000000000000005", "#xffffffffffffffffd", NULL});
}

Test(operators, on_integers)
{
    check_forms("Int", integer_forms, G_N_ELEMENTS(integer_forms),
                (const char *[]){"0", "1", "2", "7", "(- 1)", "(- 6)", "(- 7)",
                                 "36893488147419103233", NULL});
}

Test(operators, equal_arrays_are_one_value)
{
    g_auto(mx_task) task = {0};
    read_task(&task, "(declare-enum-sort E (p q r))(define-sort T () (Array E E))(define-system s "
                     ":local ((m T) (i E)))");
    mx_terms *terms = task.script->terms;
    g_auto(mx_map) values = {0};
    mx_map_put(
        &values, read_term(&task, "m"),
        evaluate(terms, read_term(&task, "(store (store ((as const T) p) q r) p q)"), &values));
    mx_map_put(&values, read_term(&task, "i"), read_term(&task, "r"));
    static const char *const truths[] = {
        "(= m (store (store ((as const T) q) q r) r p))",
        "(= (store (store m p r) i r) ((as const T) r))",
        "(distinct m (store m i q))",
        "(= (select m (select m i)) q)",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(truths); i++) {
        cr_expect(evaluate(terms, read_term(&task, truths[i]), &values) == MX_TRUE, "%s",
                  truths[i]);
        cr_expect(compute_by_gates(terms, read_term(&task, truths[i]), &values) == MX_TRUE, "%s",
                  truths[i]);
    }
}

Test(operators, division_by_zero_is_never_folded)
{
    g_auto(mx_task) task = {0};
    read_task(&task, "(exit)");
    static const char *const open[] = {"(div 1 0)", "(mod 1 0)", "(/ 0.0 0.0)"};
    for (size_t i = 0; i < G_N_ELEMENTS(open); i++) {
        g_auto(mx_map) memo = {0};
        mx_term term = read_term(&task, open[i]);
        cr_expect(mx_simplify(task.script->terms, term, &memo) == term);
    }
}

Test(operators, the_linear_normal_form_keeps_the_meaning)
{
    g_auto(mx_task) task = {0};
    read_task(&task, "(define-system s :local ((a Int) (b Int) (x Real) (y Real)))");
    mx_terms *terms = task.script->terms;
    static const char *const comparisons[] = {
        "(< (* 4 a) (+ 3 (* 6 b)))", "(<= (- 5 (* 2 a)) (* 2 b))",
        "(= (* 2 b) (+ a a 1))",     "(= (- 4 a) (* 3 b))",
        "(< (+ a 1) (+ a 1))",       "(< (* 0.5 x) (- (* 0.75 y) 1))",
        "(= (- x) (* 2 y))",         "(<= 1 (* x y))"};
    for (size_t i = 0; i < G_N_ELEMENTS(comparisons); i++) {
        mx_term term = read_term(&task, comparisons[i]);
        mx_node node = mx_node_of(terms, term);
        mx_term normal = mx_linear_compare(terms, node.op, node.args[0], node.args[1]);
        for (int point = 0; point < 81; point++) {
            g_auto(mx_map) values = {0};
            for (int v = 0; v < 4; v++) {
                mx_term variable = read_term(&task, (const char *[]){"a", "b", "x", "y"}[v]);
                mx_map_put(&values, variable,
                           mx_small(terms, mx_sort_of(terms, variable),
                                    (v & 1 ? point / 9 : point % 9) - 4));
            }
            cr_assert(evaluate(terms, normal, &values) == evaluate(terms, term, &values), "%s",
                      comparisons[i]);
        }
    }
}

Test(operators, gates_keep_their_truth_tables)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int round = 0; round < 300; round++) {
        mx_aig aig;
        mx_aig_init(&aig);
        g_auto(mx_list) tables = {0}; /* by node, over four sources */
        mx_list_append(&tables, (uint32_t[]){0, 0xAAAA, 0xCCCC, 0xF0F0, 0xFF00}, 5);
        while (aig.count < tables.count)
            mx_aig_source(&aig);
        for (int i = 0; i < 100; i++) {
            mx_lit a = g_rand_int(random) % (2 * aig.count),
                   b = g_rand_int(random) % (2 * aig.count);
            mx_lit made = mx_aig_and(&aig, a, b);
#define TABLE(lit) (tables.items[(lit) / 2] ^ ((lit) % 2 * 0xFFFF))
            if (aig.count > tables.count)
                mx_list_push(&tables, TABLE(aig.nodes[tables.count].left) &
                                          TABLE(aig.nodes[tables.count].right));
            cr_assert(TABLE(made) == (TABLE(a) & TABLE(b)));
        }
        mx_aig_clear(&aig);
    }
}

Test(operators, the_audit_notices_a_wrong_gate)
{
    g_auto(mx_task) task = {0};
    read_task(&task, "(define-system s :local ((a (_ BitVec 8)) (b (_ BitVec 8))))");
    mx_aig aig;
    mx_aig_init(&aig);
    mx_blaster blaster = {.terms = task.script->terms, .aig = &aig};
    mx_blast(&blaster, read_term(&task, "(bvadd a b)"));
    cr_expect(mx_audit_blaster(&blaster));
    aig.nodes[aig.count / 2].left ^= 1;
    cr_expect(!mx_audit_blaster(&blaster));
    mx_blaster_clear(&blaster);
    mx_aig_clear(&aig);
}
