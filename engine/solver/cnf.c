#include "engine/solver/cnf.h"

static void add_clause(mx_cnf *cnf, int a, int b, int c)
{
    const int literals[] = {a, b, c};
    for (int i = 0; i < 3 && literals[i]; i++)
        mx_sat_add(cnf->sat, literals[i]);
    mx_sat_add(cnf->sat, 0);
}

void mx_cnf_init(mx_cnf *cnf, const mx_aig *aig)
{
    *cnf = (mx_cnf){.aig = aig, .sat = mx_sat_new(), .variable_count = 1};
    mx_list_push(&cnf->variable_of, 1);
    add_clause(cnf, -1, 0, 0);
}

void mx_cnf_clear(mx_cnf *cnf)
{
    mx_sat_free(cnf->sat);
    mx_list_clear(&cnf->variable_of);
    mx_map_clear(&cnf->evaluated);
    cnf->sat = NULL;
}

static int literal_of(const mx_cnf *cnf, mx_lit lit)
{
    int variable = (int)cnf->variable_of.items[mx_lit_node(lit)];
    return lit & 1 ? -variable : variable;
}

void mx_cnf_operands(const mx_aig *aig, uint32_t node, const mx_list *stops, mx_list *operands)
{
    operands->count = 0;
    mx_list_push(operands, aig->nodes[node].left);
    mx_list_push(operands, aig->nodes[node].right);
    for (uint32_t i = 0; i < operands->count;) {
        uint32_t inner = mx_lit_node(operands->items[i]);
        mx_lit choice[3];
        if ((operands->items[i] & 1) || !mx_aig_is_gate(aig, inner) ||
            aig->nodes[inner].fanout > 1 || stops->items[inner] ||
            mx_aig_is_choice(aig, inner, choice)) {
            i++;
        } else {
            operands->items[i] = aig->nodes[inner].left;
            mx_list_push(operands, aig->nodes[inner].right);
        }
    }
}

static void define_choice(mx_cnf *cnf, int gate, const mx_lit *choice)
{
    int condition = literal_of(cnf, choice[0]);
    int then = literal_of(cnf, choice[1]), otherwise = literal_of(cnf, choice[2]);
    for (int sign = -1; sign <= 1; sign += 2) {
        add_clause(cnf, -condition, -sign * then, sign * gate);
        add_clause(cnf, condition, -sign * otherwise, sign * gate);
        if (then != -otherwise) /* implied, but it propagates sooner */
            add_clause(cnf, -sign * then, -sign * otherwise, sign * gate);
    }
}

static void define_conjunction(mx_cnf *cnf, int gate, const mx_list *operands)
{
    for (uint32_t i = 0; i < operands->count; i++)
        add_clause(cnf, -gate, literal_of(cnf, operands->items[i]), 0);
    for (uint32_t i = 0; i < operands->count; i++)
        mx_sat_add(cnf->sat, -literal_of(cnf, operands->items[i]));
    add_clause(cnf, gate, 0, 0);
}

int mx_cnf_encode(mx_cnf *cnf, mx_lit lit)
{
    mx_list_resize(&cnf->variable_of, cnf->aig->count);
    if (literal_of(cnf, lit))
        return literal_of(cnf, lit);
    g_auto(mx_list) open = {0};
    g_auto(mx_list) operands = {0};
    mx_list_push(&open, mx_lit_node(lit));
    while (open.count) {
        uint32_t node = mx_list_last(&open), waiting = open.count;
        if (cnf->variable_of.items[node]) {
            open.count--;
            continue;
        }
        mx_list_resize(&operands, 3);
        bool is_gate = mx_aig_is_gate(cnf->aig, node);
        bool is_choice = is_gate && mx_aig_is_choice(cnf->aig, node, operands.items);
        if (is_gate && !is_choice)
            mx_cnf_operands(cnf->aig, node, &cnf->variable_of, &operands);
        for (uint32_t i = 0; is_gate && i < operands.count; i++)
            if (!literal_of(cnf, operands.items[i]))
                mx_list_push(&open, mx_lit_node(operands.items[i]));
        if (open.count > waiting)
            continue;
        cnf->variable_of.items[node] = (uint32_t)++cnf->variable_count;
        if (is_choice)
            define_choice(cnf, cnf->variable_count, operands.items);
        else if (is_gate)
            define_conjunction(cnf, cnf->variable_count, &operands);
    }
    return literal_of(cnf, lit);
}

void mx_cnf_require(mx_cnf *cnf, mx_lit lit)
{
    g_auto(mx_list) conjuncts = {0};
    mx_aig_conjuncts(cnf->aig, lit, &conjuncts);
    for (uint32_t i = 0; i < conjuncts.count; i++)
        add_clause(cnf, mx_cnf_encode(cnf, conjuncts.items[i]), 0, 0);
}

mx_answer mx_cnf_solve(mx_cnf *cnf, const mx_lit *assumptions, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        mx_cnf_encode(cnf, assumptions[i]);
    for (uint32_t i = 0; i < count; i++)
        mx_sat_assume(cnf->sat, literal_of(cnf, assumptions[i]));
    mx_map_reset(&cnf->evaluated);
    return mx_sat_solve(cnf->sat);
}

bool mx_cnf_value(const mx_cnf *cnf, mx_lit lit)
{
    if (mx_lit_node(lit) >= cnf->variable_of.count || !literal_of(cnf, lit))
        return lit & 1;
    return mx_sat_value(cnf->sat, literal_of(cnf, lit));
}

/* 0 if it has yet to be computed; otherwise 1 + its value. */
static uint32_t known_value(const mx_cnf *cnf, mx_lit lit)
{
    uint32_t node = mx_lit_node(lit);
    if (!mx_aig_is_gate(cnf->aig, node) || (node < cnf->variable_of.count && literal_of(cnf, lit)))
        return 1 + mx_cnf_value(cnf, lit);
    uint32_t known = mx_map_get(&cnf->evaluated, node);
    return known ? 1 + ((known - 1) ^ (lit & 1)) : 0;
}

bool mx_cnf_evaluate(mx_cnf *cnf, mx_lit lit)
{
    g_auto(mx_list) open = {0};
    if (!known_value(cnf, lit))
        mx_list_push(&open, lit);
    while (open.count) {
        mx_gate gate = cnf->aig->nodes[mx_lit_node(mx_list_last(&open))];
        uint32_t left = known_value(cnf, gate.left), right = known_value(cnf, gate.right);
        if (left && right)
            mx_map_put(&cnf->evaluated, mx_lit_node(mx_list_pop(&open)), MIN(left, right));
        else
            mx_list_push(&open, left ? gate.right : gate.left);
    }
    return known_value(cnf, lit) == 2;
}
