/* Z3's values, invariants and projections as the model's terms. */
#include "engine/solver/z3_terms.h"

#include "engine/model/derived.h"

typedef struct {
    mx_z3 *z3;
    const mx_list *bound;
    Z3_model model;
} importer;

static const mx_sort *import_sort(mx_z3 *z3, Z3_sort sort)
{
    Z3_context context = z3->context;
    switch (Z3_get_sort_kind(context, sort)) {
    case Z3_INT_SORT:
        return z3->terms->sorts.integer;
    case Z3_REAL_SORT:
        return z3->terms->sorts.real;
    case Z3_BOOL_SORT:
        return z3->terms->sorts.boolean;
    case Z3_BV_SORT:
        return mx_sort_bits(&z3->terms->sorts, Z3_get_bv_sort_size(context, sort));
    default:
        return g_hash_table_lookup(z3->own_sorts, sort);
    }
}

static mx_term import_number(mx_z3 *z3, Z3_ast ast, const mx_sort *sort)
{
    mpq_t number;
    mpq_init(number);
    mx_term term = MX_NO_TERM;
    if (mpq_set_str(number, Z3_get_numeral_string(z3->context, ast), 10) == 0)
        term = mx_rational(z3->terms, sort, number);
    mpq_clear(number);
    return term;
}

static mx_term import_algebraic(mx_z3 *z3, Z3_ast ast)
{
    /* Z3 breaks a long polynomial into lines. */
    g_autoptr(GRegex) spaces = g_regex_new("\\s+", 0, 0, NULL);
    g_autofree char *text =
        g_regex_replace_literal(spaces, Z3_ast_to_string(z3->context, ast), -1, 0, " ", 0, NULL);
    mx_term term = mx_algebraic(z3->terms, text);
    mx_z3_bind(z3, term, ast);
    return term;
}

static mx_term import_symbol(const importer *import, Z3_ast ast, Z3_func_decl function,
                             const mx_sort *sort, const mx_list *args)
{
    mx_z3 *z3 = import->z3;
    mx_term known = GPOINTER_TO_UINT(g_hash_table_lookup(z3->symbols, function));
    if (known)
        return mx_term_remake(z3->terms, known, args->items);
    if (!import->model || sort->kind != MX_SORT_DECLARED || args->count)
        return MX_NO_TERM;
    mx_term element = mx_term_make(z3->terms, MX_ELEMENT, sort, z3->element_count++, NULL, 0);
    g_hash_table_insert(z3->symbols, function, GUINT_TO_POINTER(element));
    mx_z3_bind(z3, element, ast);
    return element;
}

static mx_term import_datatype(mx_z3 *z3, Z3_func_decl function, const mx_sort *sort,
                               const mx_list *args)
{
    Z3_context context = z3->context;
    bool builds = Z3_get_decl_kind(context, function) == Z3_OP_DT_CONSTRUCTOR;
    g_assert(builds || args->count == 1);
    const mx_sort *datatype = builds ? sort : mx_sort_of(z3->terms, args->items[0]);
    Z3_sort own = mx_z3_sort(z3, datatype);
    for (uint32_t i = 0; i < datatype->constructor_count; i++) {
        if (builds && function == Z3_get_datatype_sort_constructor(context, own, i))
            return mx_term_make(z3->terms, MX_CONSTRUCT, sort, i, args->items, args->count);
        if (!builds && function == Z3_get_datatype_sort_recognizer(context, own, i))
            return mx_term_make(z3->terms, MX_IS, sort, i, args->items, 1);
        for (uint32_t j = 0; !builds && j < datatype->constructors[i].field_count; j++)
            if (function == Z3_get_datatype_sort_constructor_accessor(context, own, i, j))
                return mx_term_make(z3->terms, MX_FIELD, sort, mx_field_index(i, j), args->items,
                                    1);
    }
    return MX_NO_TERM;
}

static const struct {
    Z3_decl_kind kind;
    mx_op op;
    bool swaps, negates;
    mx_term (*derived)(mx_terms *, mx_term, mx_term);
} binary_operators[] = {
    {Z3_OP_EQ, .op = MX_EQUAL},
    {Z3_OP_IFF, .op = MX_EQUAL},
    {Z3_OP_XOR, MX_EQUAL, .negates = true},
    {Z3_OP_IMPLIES, .derived = mx_implies},
    {Z3_OP_LE, .op = MX_AT_MOST},
    {Z3_OP_GE, MX_AT_MOST, .swaps = true},
    {Z3_OP_LT, .op = MX_LESS},
    {Z3_OP_GT, MX_LESS, .swaps = true},
    {Z3_OP_SUB, .derived = mx_subtract},
    {Z3_OP_DIV, .op = MX_DIVIDE},
    {Z3_OP_IDIV, .op = MX_DIV},
    {Z3_OP_MOD, .op = MX_MOD},
    {Z3_OP_BAND, .op = MX_BV_AND},
    {Z3_OP_BOR, .op = MX_BV_OR},
    {Z3_OP_BXOR, .op = MX_BV_XOR},
    {Z3_OP_BADD, .op = MX_BV_ADD},
    {Z3_OP_BSUB, .op = MX_BV_SUB},
    {Z3_OP_BMUL, .op = MX_BV_MUL},
    {Z3_OP_BUDIV, .op = MX_BV_UDIV},
    {Z3_OP_BUDIV_I, .op = MX_BV_UDIV},
    {Z3_OP_BUREM, .op = MX_BV_UREM},
    {Z3_OP_BUREM_I, .op = MX_BV_UREM},
    {Z3_OP_BSHL, .op = MX_BV_SHL},
    {Z3_OP_BLSHR, .op = MX_BV_LSHR},
    {Z3_OP_BASHR, .op = MX_BV_ASHR},
    {Z3_OP_ULT, .op = MX_BV_ULT},
    {Z3_OP_UGT, MX_BV_ULT, .swaps = true},
    {Z3_OP_UGEQ, MX_BV_ULT, .negates = true},
    {Z3_OP_ULEQ, MX_BV_ULT, .swaps = true, .negates = true},
    {Z3_OP_SLT, .op = MX_BV_SLT},
    {Z3_OP_SGT, MX_BV_SLT, .swaps = true},
    {Z3_OP_SGEQ, MX_BV_SLT, .negates = true},
    {Z3_OP_SLEQ, MX_BV_SLT, .swaps = true, .negates = true},
    {Z3_OP_CONCAT, .op = MX_CONCAT},
    {Z3_OP_SELECT, .op = MX_SELECT},
};

static mx_term import_binary(mx_terms *terms, Z3_decl_kind kind, const mx_list *args)
{
    size_t at = 0;
    while (at < G_N_ELEMENTS(binary_operators) && binary_operators[at].kind != kind)
        at++;
    if (at == G_N_ELEMENTS(binary_operators) || args->count == 0)
        return MX_NO_TERM;
    mx_term result = args->items[0];
    for (uint32_t i = 1; i < args->count; i++) {
        mx_term a = binary_operators[at].swaps ? args->items[i] : result;
        mx_term b = binary_operators[at].swaps ? result : args->items[i];
        result = binary_operators[at].derived ? binary_operators[at].derived(terms, a, b)
                                              : mx_binary(terms, binary_operators[at].op, a, b);
        result = binary_operators[at].negates ? mx_negate(terms, result) : result;
    }
    return result;
}

static mx_term import_operator(mx_z3 *z3, Z3_func_decl function, const mx_sort *sort,
                               const mx_list *args)
{
    mx_terms *terms = z3->terms;
    mx_term first = args->count ? args->items[0] : MX_NO_TERM;
    Z3_decl_kind kind = Z3_get_decl_kind(z3->context, function);
    switch (kind) {
    case Z3_OP_TRUE:
    case Z3_OP_FALSE:
        return mx_bool(kind == Z3_OP_TRUE);
    case Z3_OP_NOT:
        return mx_negate(terms, first);
    case Z3_OP_AND:
        return mx_all(terms, args);
    case Z3_OP_OR:
        return mx_any(terms, args);
    case Z3_OP_ADD:
    case Z3_OP_MUL:
        return args->count == 1 ? first
                                : mx_nary(terms, kind == Z3_OP_ADD ? MX_ADD : MX_MULTIPLY,
                                          args->items, args->count);
    case Z3_OP_ITE:
    case Z3_OP_STORE:
        return mx_nary(terms, kind == Z3_OP_ITE ? MX_ITE : MX_STORE, args->items, 3);
    case Z3_OP_UMINUS:
    case Z3_OP_BNEG:
        return mx_minus(terms, first);
    case Z3_OP_TO_REAL:
        return mx_unary(terms, MX_TO_REAL, first);
    case Z3_OP_TO_INT:
        return mx_unary(terms, MX_TO_INT, first);
    case Z3_OP_IS_INT:
        return mx_is_integer(terms, first);
    case Z3_OP_BNOT:
        return mx_unary(terms, MX_BV_NOT, first);
    case Z3_OP_EXTRACT:
        return mx_extract(terms, first,
                          (uint32_t)Z3_get_decl_int_parameter(z3->context, function, 0),
                          (uint32_t)Z3_get_decl_int_parameter(z3->context, function, 1));
    case Z3_OP_BIT2BOOL: {
        uint32_t position = (uint32_t)Z3_get_decl_int_parameter(z3->context, function, 0);
        mx_term bit = mx_extract(terms, first, position, position);
        return mx_binary(terms, MX_EQUAL, bit, mx_small(terms, mx_sort_of(terms, bit), 1));
    }
    case Z3_OP_SIGN_EXT:
    case Z3_OP_ZERO_EXT:
        return (kind == Z3_OP_SIGN_EXT ? mx_sign_extend : mx_zero_extend)(
            terms, first, sort->width - mx_sort_of(terms, first)->width);
    case Z3_OP_CONST_ARRAY:
        return mx_term_make(terms, MX_CONST_ARRAY, sort, 0, &first, 1);
    case Z3_OP_DT_CONSTRUCTOR:
    case Z3_OP_DT_RECOGNISER:
    case Z3_OP_DT_IS:
    case Z3_OP_DT_ACCESSOR:
        return import_datatype(z3, function, sort, args);
    default:
        return import_binary(terms, kind, args);
    }
}

/* An array that the model gives as a function, written as stores. NULL if it gives none. */
static Z3_ast spell_out_array(const importer *import, Z3_ast ast)
{
    Z3_context context = import->z3->context;
    Z3_func_interp table = import->model
                               ? Z3_model_get_func_interp(context, import->model,
                                                          Z3_get_as_array_func_decl(context, ast))
                               : NULL;
    if (!table)
        return NULL;
    Z3_func_interp_inc_ref(context, table);
    Z3_ast array = Z3_func_interp_get_else(context, table);
    if (array)
        array = Z3_mk_const_array(
            context, Z3_get_array_sort_domain(context, Z3_get_sort(context, ast)), array);
    for (unsigned i = 0; array && i < Z3_func_interp_get_num_entries(context, table); i++) {
        Z3_func_entry entry = Z3_func_interp_get_entry(context, table, i);
        Z3_func_entry_inc_ref(context, entry);
        array = Z3_mk_store(context, array, Z3_func_entry_get_arg(context, entry, 0),
                            Z3_func_entry_get_value(context, entry));
        Z3_func_entry_dec_ref(context, entry);
    }
    Z3_func_interp_dec_ref(context, table);
    return array;
}

static mx_term import_node(const importer *import, Z3_ast ast, const mx_list *args)
{
    mx_z3 *z3 = import->z3;
    Z3_context context = z3->context;
    Z3_ast_kind kind = Z3_get_ast_kind(context, ast);
    if (kind == Z3_VAR_AST) {
        unsigned index = Z3_get_index_value(context, ast);
        return import->bound && index < import->bound->count ? import->bound->items[index]
                                                             : MX_NO_TERM;
    }
    const mx_sort *sort = import_sort(z3, Z3_get_sort(context, ast));
    if (!sort || (kind != Z3_APP_AST && kind != Z3_NUMERAL_AST))
        return MX_NO_TERM;
    if (Z3_is_algebraic_number(context, ast))
        return import_algebraic(z3, ast);
    Z3_func_decl function = Z3_get_app_decl(context, Z3_to_app(context, ast));
    Z3_decl_kind op = Z3_get_decl_kind(context, function);
    if (op == Z3_OP_ANUM || op == Z3_OP_BNUM)
        return import_number(z3, ast, sort);
    if (op == Z3_OP_UNINTERPRETED || (op == Z3_OP_INTERNAL && sort->kind == MX_SORT_DECLARED))
        return import_symbol(import, ast, function, sort, args);
    if (op == Z3_OP_AS_ARRAY)
        return args->count ? args->items[0] : MX_NO_TERM;
    return import_operator(z3, function, sort, args);
}

static void list_operands(const importer *import, Z3_ast ast, GPtrArray *operands)
{
    Z3_context context = import->z3->context;
    g_ptr_array_set_size(operands, 0);
    if (Z3_get_ast_kind(context, ast) != Z3_APP_AST)
        return;
    Z3_ast stores = Z3_is_as_array(context, ast) ? spell_out_array(import, ast) : NULL;
    if (stores)
        g_ptr_array_add(operands, stores);
    Z3_app application = Z3_to_app(context, ast);
    for (unsigned i = 0; i < Z3_get_app_num_args(context, application); i++)
        g_ptr_array_add(operands, Z3_get_app_arg(context, application, i));
}

mx_term mx_z3_import(mx_z3 *z3, Z3_ast ast, const mx_list *bound, Z3_model model)
{
    importer import = {z3, bound, model};
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    g_auto(mx_list) args = {0};
    if (ast)
        g_ptr_array_add(open, ast);
    while (open->len) {
        Z3_ast top = open->pdata[open->len - 1];
        if (!g_hash_table_contains(done, top)) {
            list_operands(&import, top, operands);
            args.count = 0;
            for (guint i = 0; i < operands->len; i++) {
                mx_term known = GPOINTER_TO_UINT(g_hash_table_lookup(done, operands->pdata[i]));
                if (known)
                    mx_list_push(&args, known);
                else
                    g_ptr_array_add(open, operands->pdata[i]);
            }
            if (args.count < operands->len)
                continue;
            mx_term term = import_node(&import, top, &args);
            if (!term)
                return MX_NO_TERM;
            g_hash_table_insert(done, top, GUINT_TO_POINTER(term));
        }
        g_ptr_array_remove_index(open, open->len - 1);
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(done, ast));
}
