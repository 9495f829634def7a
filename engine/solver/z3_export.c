/* The model's sorts and terms as Z3's. */
#include "engine/solver/z3_terms.h"

#include "engine/solver/ledger.h"

#include "engine/model/walk.h"

#include <stdlib.h>

mx_z3 *mx_z3_of(mx_context *context)
{
    mx_ledger_note(MX_Z3_NAME);
    if (context->z3)
        return context->z3;
    Z3_toggle_warning_messages(false);
    Z3_global_param_set("model.compact", "false"); /* or arrays come back as lambdas */
    Z3_config config = Z3_mk_config();
    context->z3 = g_new(mx_z3, 1);
    *context->z3 = (mx_z3){.context = Z3_mk_context(config),
                           .terms = context->terms,
                           .asts = g_ptr_array_new(),
                           .z3_sorts = g_hash_table_new(NULL, NULL),
                           .own_sorts = g_hash_table_new(NULL, NULL),
                           .functions = g_hash_table_new(NULL, NULL),
                           .symbols = g_hash_table_new(NULL, NULL)};
    Z3_del_config(config);
    Z3_set_error_handler(context->z3->context, NULL); /* the default one exits */
    return context->z3;
}

void mx_z3_free(mx_z3 *z3)
{
    if (!z3)
        return;
    Z3_del_context(z3->context);
    mx_map_clear(&z3->position_of);
    g_ptr_array_unref(z3->asts);
    g_hash_table_unref(z3->z3_sorts);
    g_hash_table_unref(z3->own_sorts);
    g_hash_table_unref(z3->functions);
    g_hash_table_unref(z3->symbols);
    g_free(z3);
}

/* Users' names never reach Z3, so none can clash with its own. */
static Z3_symbol name_for(const mx_z3 *z3, char kind, uint32_t first, uint32_t second)
{
    char name[32];
    g_snprintf(name, sizeof name, "%c%u_%u", kind, first, second);
    return Z3_mk_string_symbol(z3->context, name);
}

static void remember_sort(mx_z3 *z3, const mx_sort *sort, Z3_sort made)
{
    g_hash_table_insert(z3->z3_sorts, (gpointer)sort, made);
    if (made)
        g_hash_table_insert(z3->own_sorts, made, (gpointer)sort);
}

/* The datatypes that Z3 lacks among `sort` and, at any depth, its fields. */
static GPtrArray *new_datatypes(const mx_z3 *z3, const mx_sort *sort)
{
    GPtrArray *group = g_ptr_array_new();
    g_ptr_array_add(group, (gpointer)sort);
    for (guint at = 0; at < group->len; at++) {
        const mx_sort *member = group->pdata[at];
        for (uint32_t i = 0; i < member->constructor_count; i++) {
            for (uint32_t j = 0; j < member->constructors[i].field_count; j++) {
                const mx_sort *field = member->constructors[i].fields[j].sort;
                if (field->kind == MX_SORT_DATATYPE && !g_hash_table_lookup(z3->z3_sorts, field) &&
                    !g_ptr_array_find(group, field, NULL))
                    g_ptr_array_add(group, (gpointer)field);
            }
        }
    }
    return group;
}

static Z3_constructor make_constructor(mx_z3 *z3, GPtrArray *group, const mx_sort *sort,
                                       uint32_t index)
{
    const mx_constructor *constructor = &sort->constructors[index];
    g_autofree Z3_symbol *names = g_new(Z3_symbol, constructor->field_count);
    g_autofree Z3_sort *sorts = g_new(Z3_sort, constructor->field_count);
    g_autofree unsigned *members = g_new0(unsigned, constructor->field_count);
    for (uint32_t i = 0; i < constructor->field_count; i++) {
        names[i] = name_for(z3, 'f', sort->id, mx_field_index(index, i));
        sorts[i] = g_hash_table_lookup(z3->z3_sorts, constructor->fields[i].sort);
        if (!sorts[i])
            g_ptr_array_find(group, constructor->fields[i].sort, &members[i]);
    }
    return Z3_mk_constructor(z3->context, name_for(z3, 'c', sort->id, index),
                             name_for(z3, 't', sort->id, index), constructor->field_count, names,
                             sorts, members);
}

static void declare_datatypes(mx_z3 *z3, GPtrArray *group)
{
    g_autofree Z3_symbol *names = g_new(Z3_symbol, group->len);
    g_autofree Z3_sort *made = g_new0(Z3_sort, group->len);
    g_autofree Z3_constructor_list *lists = g_new(Z3_constructor_list, group->len);
    g_autoptr(GPtrArray) constructors = g_ptr_array_new();
    for (guint i = 0; i < group->len; i++) {
        const mx_sort *sort = group->pdata[i];
        guint first = constructors->len;
        for (uint32_t j = 0; j < sort->constructor_count; j++)
            g_ptr_array_add(constructors, make_constructor(z3, group, sort, j));
        names[i] = name_for(z3, 'D', sort->id, 0);
        lists[i] = Z3_mk_constructor_list(z3->context, sort->constructor_count,
                                          (Z3_constructor *)constructors->pdata + first);
    }
    Z3_mk_datatypes(z3->context, group->len, names, made, lists);
    for (guint i = 0; i < group->len; i++) {
        remember_sort(z3, group->pdata[i], made[i]);
        Z3_del_constructor_list(z3->context, lists[i]);
    }
    for (guint i = 0; i < constructors->len; i++)
        Z3_del_constructor(z3->context, constructors->pdata[i]);
}

/* NOLINTNEXTLINE(misc-no-recursion): mx_z3_sort enters each sort once */
static Z3_sort make_datatype(mx_z3 *z3, const mx_sort *sort)
{
    g_autoptr(GPtrArray) before = new_datatypes(z3, sort);
    for (guint at = 0; at < before->len; at++) {
        const mx_sort *member = before->pdata[at];
        for (uint32_t i = 0; i < member->constructor_count; i++) {
            for (uint32_t j = 0; j < member->constructors[i].field_count; j++) {
                const mx_sort *field = member->constructors[i].fields[j].sort;
                if (field->kind != MX_SORT_DATATYPE && !mx_z3_sort(z3, field))
                    return NULL;
            }
        }
    }
    /* An array among the fields may have brought some of them in. */
    g_autoptr(GPtrArray) group = new_datatypes(z3, sort);
    declare_datatypes(z3, group);
    return g_hash_table_lookup(z3->z3_sorts, sort);
}

/* NOLINTNEXTLINE(misc-no-recursion): it enters each sort once */
Z3_sort mx_z3_sort(mx_z3 *z3, const mx_sort *sort)
{
    Z3_sort made = NULL;
    if (g_hash_table_lookup_extended(z3->z3_sorts, sort, NULL, (gpointer *)&made))
        return made;
    /* A datatype that holds an array of itself meets this NULL: Z3's API cannot declare it. */
    remember_sort(z3, sort, NULL);
    switch (sort->kind) {
    case MX_SORT_BOOL:
        made = Z3_mk_bool_sort(z3->context);
        break;
    case MX_SORT_INT:
        made = Z3_mk_int_sort(z3->context);
        break;
    case MX_SORT_REAL:
        made = Z3_mk_real_sort(z3->context);
        break;
    case MX_SORT_BITS:
        made = Z3_mk_bv_sort(z3->context, sort->width);
        break;
    case MX_SORT_ARRAY: {
        Z3_sort index = mx_z3_sort(z3, sort->index), element = mx_z3_sort(z3, sort->element);
        made = index && element ? Z3_mk_array_sort(z3->context, index, element) : NULL;
        break;
    }
    case MX_SORT_DECLARED:
        made = Z3_mk_uninterpreted_sort(z3->context, name_for(z3, 'S', sort->id, 0));
        break;
    case MX_SORT_DATATYPE:
        made = make_datatype(z3, sort);
    }
    remember_sort(z3, sort, made);
    return made;
}

static Z3_func_decl declare(mx_z3 *z3, mx_term term, Z3_sort range, const Z3_ast *args)
{
    mx_node node = mx_node_of(z3->terms, term);
    gpointer symbol = (gpointer)mx_symbol_of(z3->terms, term);
    Z3_func_decl function = node.arity ? g_hash_table_lookup(z3->functions, symbol) : NULL;
    if (function)
        return function;
    g_autofree Z3_sort *domain = g_new0(Z3_sort, (size_t)node.arity + 1);
    for (uint32_t i = 0; i < node.arity; i++)
        domain[i] = Z3_get_sort(z3->context, args[i]);
    function = Z3_mk_func_decl(z3->context, Z3_mk_int_symbol(z3->context, (int)term), node.arity,
                               domain, range);
    g_hash_table_insert(z3->symbols, function, GUINT_TO_POINTER(term));
    if (node.arity)
        g_hash_table_insert(z3->functions, symbol, function);
    return function;
}

static Z3_ast make_algebraic(Z3_context context, const char *text)
{
    /* The API has no other way to name a root. */
    g_autofree char *script = g_strdup_printf("(declare-const r Real) (assert (= r %s))", text);
    Z3_ast_vector parsed = Z3_parse_smtlib2_string(context, script, 0, NULL, NULL, 0, NULL, NULL);
    if (Z3_get_error_code(context) != Z3_OK)
        return NULL;
    Z3_ast_vector_inc_ref(context, parsed);
    Z3_app equation = Z3_to_app(context, Z3_ast_vector_get(context, parsed, 0));
    Z3_ast root = Z3_simplify(context, Z3_get_app_arg(context, equation, 1));
    Z3_ast_vector_dec_ref(context, parsed);
    return root;
}

static Z3_ast make_number(Z3_context context, mpq_srcptr number, Z3_sort sort)
{
    char *digits = mpq_get_str(NULL, 10, number);
    Z3_ast made = Z3_mk_numeral(context, digits, sort);
    free(digits);
    return made;
}

static Z3_ast make_operator(Z3_context context, mx_node node, const Z3_ast *args)
{
    static Z3_ast (*const unary[MX_STORE + 1])(Z3_context, Z3_ast) = {
        [MX_NOT] = Z3_mk_not,
        [MX_TO_REAL] = Z3_mk_int2real,
        [MX_TO_INT] = Z3_mk_real2int,
        [MX_BV_NOT] = Z3_mk_bvnot,
    };
    static Z3_ast (*const binary[MX_STORE + 1])(Z3_context, Z3_ast, Z3_ast) = {
        [MX_EQUAL] = Z3_mk_eq,       [MX_DIVIDE] = Z3_mk_div,     [MX_DIV] = Z3_mk_div,
        [MX_MOD] = Z3_mk_mod,        [MX_AT_MOST] = Z3_mk_le,     [MX_LESS] = Z3_mk_lt,
        [MX_BV_AND] = Z3_mk_bvand,   [MX_BV_OR] = Z3_mk_bvor,     [MX_BV_XOR] = Z3_mk_bvxor,
        [MX_BV_ADD] = Z3_mk_bvadd,   [MX_BV_SUB] = Z3_mk_bvsub,   [MX_BV_MUL] = Z3_mk_bvmul,
        [MX_BV_UDIV] = Z3_mk_bvudiv, [MX_BV_UREM] = Z3_mk_bvurem, [MX_BV_SHL] = Z3_mk_bvshl,
        [MX_BV_LSHR] = Z3_mk_bvlshr, [MX_BV_ASHR] = Z3_mk_bvashr, [MX_BV_ULT] = Z3_mk_bvult,
        [MX_BV_SLT] = Z3_mk_bvslt,   [MX_CONCAT] = Z3_mk_concat,  [MX_SELECT] = Z3_mk_select,
    };
    static Z3_ast (*const nary[MX_STORE + 1])(Z3_context, unsigned, const Z3_ast[]) = {
        [MX_AND] = Z3_mk_and, [MX_OR] = Z3_mk_or, [MX_ADD] = Z3_mk_add, [MX_MULTIPLY] = Z3_mk_mul};
    if (nary[node.op])
        return nary[node.op](context, node.arity, args);
    if (unary[node.op])
        return unary[node.op](context, args[0]);
    if (binary[node.op])
        return binary[node.op](context, args[0], args[1]);
    return (node.op == MX_ITE ? Z3_mk_ite : Z3_mk_store)(context, args[0], args[1], args[2]);
}

static Z3_ast make(mx_z3 *z3, mx_term term, Z3_sort sort, const Z3_ast *args)
{
    Z3_context context = z3->context;
    mx_node node = mx_node_of(z3->terms, term);
    Z3_func_decl function = NULL;
    switch (node.op) {
    case MX_BOOL:
        return term == MX_TRUE ? Z3_mk_true(context) : Z3_mk_false(context);
    case MX_NUMBER:
        return make_number(context, mx_number_of(z3->terms, term), sort);
    case MX_ALGEBRAIC:
        return make_algebraic(context, mx_symbol_of(z3->terms, term)->name);
    case MX_ELEMENT: /* only a model's own elements have translations */
        return NULL;
    case MX_CONST_ARRAY:
        return Z3_mk_const_array(context, Z3_get_array_sort_domain(context, sort), args[0]);
    case MX_EXTRACT:
        return Z3_mk_extract(context, node.index + node.sort->width - 1, node.index, args[0]);
    case MX_SIGN_EXTEND:
        return Z3_mk_sign_ext(
            context, node.sort->width - mx_sort_of(z3->terms, node.args[0])->width, args[0]);
    case MX_VARIABLE:
    case MX_NEXT:
    case MX_APPLY:
        function = declare(z3, term, sort, args);
        break;
    case MX_CONSTRUCT:
        function = Z3_get_datatype_sort_constructor(context, sort, node.index);
        break;
    case MX_IS:
        function =
            Z3_get_datatype_sort_recognizer(context, Z3_get_sort(context, args[0]), node.index);
        break;
    case MX_FIELD:
        function = Z3_get_datatype_sort_constructor_accessor(context, Z3_get_sort(context, args[0]),
                                                             node.index / MX_MAX_FIELDS,
                                                             node.index % MX_MAX_FIELDS);
        break;
    default:
        return make_operator(context, node, args);
    }
    return function ? Z3_mk_app(context, function, node.arity, args) : NULL;
}

static uint32_t visit(void *context, mx_term term, const uint32_t *positions)
{
    mx_z3 *z3 = context;
    mx_node node = mx_node_of(z3->terms, term);
    g_autofree Z3_ast *args = g_new0(Z3_ast, MAX(node.arity, 3));
    for (uint32_t i = 0; i < node.arity; i++)
        args[i] = z3->asts->pdata[positions[i] - 1];
    Z3_sort sort = mx_z3_sort(z3, node.sort);
    Z3_ast made = sort ? make(z3, term, sort, args) : NULL;
    if (!made)
        return 0;
    g_ptr_array_add(z3->asts, made);
    return z3->asts->len;
}

Z3_ast mx_z3_export(mx_z3 *z3, mx_term term)
{
    uint32_t position = mx_walk(z3->terms, term, &z3->position_of, visit, z3);
    return position ? z3->asts->pdata[position - 1] : NULL;
}

void mx_z3_bind(mx_z3 *z3, mx_term term, Z3_ast ast)
{
    g_ptr_array_add(z3->asts, ast);
    mx_map_put(&z3->position_of, term, z3->asts->len);
}
