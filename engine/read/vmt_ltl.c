#include "engine/read/vmt_ltl.h"

#include "engine/model/walk.h"

static const struct {
    const char *name;
    mx_ltl_op op;
    bool is_dual; /* `op` with its operands and itself negated */
} rows[] = {
    {"ltl.X", MX_LTL_NEXT, false},     {"ltl.F", MX_LTL_EVENTUALLY, false},
    {"ltl.G", MX_LTL_ALWAYS, false},   {"ltl.U", MX_LTL_UNTIL, false},
    {"ltl.R", MX_LTL_RELEASE, false},  {"ltl.V", MX_LTL_RELEASE, false},
    {"ltl.Y", MX_LTL_PREVIOUS, false}, {"ltl.Z", MX_LTL_PREVIOUS, true},
    {"ltl.O", MX_LTL_ONCE, false},     {"ltl.H", MX_LTL_HISTORICALLY, false},
    {"ltl.S", MX_LTL_SINCE, false},    {"ltl.T", MX_LTL_SINCE, true},
};

void mx_vmt_declare_operators(mx_reader *reader, mx_map *operators)
{
    const mx_sort *boolean = reader->terms->sorts.boolean;
    for (uint32_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        mx_global *global =
            mx_declare_global(reader, &(mx_sexp){MX_SEXP_SYMBOL, .text = rows[i].name});
        global->kind = MX_GLOBAL_RIGID;
        global->term =
            mx_rigid_new(reader->terms, rows[i].name, (const mx_sort *[]){boolean, boolean},
                         mx_ltl_operators[rows[i].op].arity, boolean);
        mx_map_put(operators, mx_node_of(reader->terms, global->term).index + 1, i + 1);
    }
}

void mx_vmt_forget_operators(mx_reader *reader)
{
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        g_hash_table_remove(reader->globals, rows[i].name);
}

/* Counted from 1; 0 for any other node. */
static uint32_t row_of(const mx_map *operators, mx_node node)
{
    return node.op == MX_APPLY ? mx_map_get(operators, node.index + 1) : 0;
}

bool mx_vmt_is_temporal(const mx_terms *terms, const mx_map *operators, mx_term term)
{
    g_auto(mx_map) seen = {0};
    g_auto(mx_list) parts = {0};
    if (mx_has(terms, term, MX_HAS_RIGID))
        mx_subterms(terms, term, &seen, &parts);
    while (parts.count && !row_of(operators, mx_node_of(terms, mx_list_last(&parts))))
        parts.count--;
    return parts.count > 0;
}

/* What the walk makes of a term: this, or above it the position of its part. */
enum { TIMELESS = 1, FIRST_PART };

typedef struct {
    mx_reader *reader;
    const mx_sexp *at;
    const mx_map *operators;
    GArray *parts;
} translator;

static uint32_t join(const translator *own, mx_ltl_op op, uint32_t left, uint32_t right)
{
    return mx_ltl_add(own->parts, (mx_ltl_part){op, left, .right = right});
}

static uint32_t negate_if(const translator *own, bool negates, uint32_t part)
{
    return negates ? join(own, MX_LTL_NOT, part, 0) : part;
}

static uint32_t part_of(const translator *own, mx_term term, uint32_t result)
{
    return result == TIMELESS ? mx_ltl_add(own->parts, (mx_ltl_part){MX_LTL_ATOM, .atom = term})
                              : result - FIRST_PART;
}

static uint32_t connect(const translator *own, mx_node node, const mx_list *operands)
{
    const uint32_t *part = operands->items, row = row_of(own->operators, node);
    if (row) {
        bool is_dual = rows[row - 1].is_dual;
        uint32_t left = negate_if(own, is_dual, part[0]);
        uint32_t right = node.arity == 2 ? negate_if(own, is_dual, part[1]) : 0;
        return negate_if(own, is_dual, join(own, rows[row - 1].op, left, right));
    }
    if (node.op == MX_ITE) {
        uint32_t then = join(own, MX_LTL_IMPLIES, part[0], part[1]);
        return join(own, MX_LTL_AND, then, join(own, MX_LTL_OR, part[0], part[2]));
    }
    mx_ltl_op op = node.op == MX_AND ? MX_LTL_AND : node.op == MX_OR ? MX_LTL_OR : MX_LTL_IFF;
    uint32_t whole = negate_if(own, node.op == MX_NOT, part[0]);
    for (uint32_t i = 1; i < operands->count && own->parts->len <= MX_MAX_FORMULA_PARTS; i++)
        whole = join(own, op, whole, part[i]);
    return whole;
}

static uint32_t translate(void *context, mx_term term, const uint32_t *results)
{
    const translator *own = context;
    mx_node node = mx_node_of(own->reader->terms, term);
    bool is_operator = row_of(own->operators, node), is_temporal = is_operator;
    for (uint32_t i = 0; i < node.arity; i++)
        is_temporal |= results[i] != TIMELESS;
    if (!is_temporal)
        return TIMELESS;
    bool is_connective = node.op == MX_NOT || node.op == MX_AND || node.op == MX_OR ||
                         node.op == MX_EQUAL || node.op == MX_ITE;
    if (!is_operator && (!is_connective || node.sort->kind != MX_SORT_BOOL))
        return mx_refuse(own->reader, own->at,
                         "a temporal operator may stand only under Boolean and temporal ones");
    g_auto(mx_list) operands = {0};
    for (uint32_t i = 0; i < node.arity && own->parts->len <= MX_MAX_FORMULA_PARTS; i++)
        mx_list_push(&operands, part_of(own, node.args[i], results[i]));
    bool has_all = operands.count > 0 && operands.count == node.arity;
    uint32_t whole = has_all ? connect(own, node, &operands) : 0;
    if (own->parts->len > MX_MAX_FORMULA_PARTS)
        return mx_refuse(own->reader, own->at, "the formula is past the limit of %d subformulas",
                         MX_MAX_FORMULA_PARTS);
    return whole + FIRST_PART;
}

const mx_ltl *mx_vmt_formula(mx_reader *reader, const mx_sexp *at, const mx_map *operators,
                             mx_term term)
{
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(mx_ltl_part));
    g_auto(mx_map) done = {0};
    translator own = {reader, at, operators, parts};
    uint32_t result = mx_walk(reader->terms, term, &done, translate, &own);
    return result ? mx_ltl_keep(&reader->script->arena, parts, part_of(&own, term, result), NULL)
                  : NULL;
}
