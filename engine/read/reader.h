/* Gives S-expressions their meaning as MoXI, checking names and sorts. Shared by the files of this
 * folder. Whatever returns false, NULL or MX_NO_TERM has set the reader's fault. */
#ifndef MX_READ_READER_H
#define MX_READ_READER_H

#include "engine/model/limits.h"
#include "engine/model/script.h"
#include "engine/read/syntax.h"

enum {
    MX_THEORY_BITS = 1,
    MX_THEORY_INTEGERS = 2,
    MX_THEORY_REALS = 4,
    MX_THEORY_ARRAYS = 8,
    MX_THEORY_ALL = 15,
};

/* What a global function symbol or constant stands for. */
typedef struct {
    enum { MX_GLOBAL_RIGID, MX_GLOBAL_DEFINED, MX_GLOBAL_CONSTRUCTOR, MX_GLOBAL_SELECTOR } kind;
    mx_term term; /* the rigid symbol, or the body */
    uint32_t parameter_count;
    const mx_term *parameters;
    const mx_sort *datatype; /* over placeholders, if it has parameters */
    uint32_t index;          /* as in MX_CONSTRUCT and MX_FIELD */
} mx_global;

/* A sort's name stands for `pattern`, with its parameters in place of the placeholders. */
typedef struct {
    uint32_t parameter_count;
    const mx_sort *pattern;
} mx_sort_rule;

/* Borrows the script and the fault; the tables borrow their keys from the syntax. */
typedef struct {
    mx_script *script;
    mx_terms *terms;
    mx_fault *fault;
    unsigned theories;
    GHashTable *sorts, *globals, *systems; /* by name */
    GHashTable *variables;                 /* of the command being read */
    GHashTable *bound;                     /* by let and match */
    GHashTable *operators;
    const mx_sexp *sort_parameters; /* of the sort being defined, or NULL */
    uint32_t sorts_completed;       /* datatypes up to this id have their constructors */
    const char *no_primes_in;       /* names the place, where primes are not allowed */
    bool reads_values;              /* allows the terms that only evidence has */
    mx_map real_twins;              /* from an Int made of numerals alone to the same as a Real */
    size_t expanded;                /* terms visited to expand functions */
    uint32_t groups;
    /* Hears of each (! term :keyword ...) and its term. Without it annotations have no effect. */
    bool (*annotate)(void *annotator, const mx_sexp *annotation, mx_term term);
    void *annotator;
} mx_reader;

/* Records a fault at `sexp`, and is 0: false, MX_NO_TERM or, after a cast, NULL. */
#define mx_refuse(reader, sexp, ...) (mx_fault_set((reader)->fault, (sexp)->offset, __VA_ARGS__), 0)

/* reader.c */
void mx_reader_init(mx_reader *reader, mx_script *script, mx_fault *fault);
void mx_reader_clear(mx_reader *reader);
/* The text of an unprimed symbol. `what` is "a system", "a variable" and so on. */
const char *mx_read_name(mx_reader *reader, const mx_sexp *sexp, const char *what);
bool mx_read_numeral(mx_reader *reader, const mx_sexp *sexp, uint32_t *value);
/* Demands a list, of `count` items unless that is negative. `form` shows what is expected. */
bool mx_expect_list(mx_reader *reader, const mx_sexp *sexp, int count, const char *form);
/* A new, empty entry for a global symbol. */
mx_global *mx_declare_global(mx_reader *reader, const mx_sexp *name);
/* Reads ((name sort)...), adding a new variable for each to `variables` and to the scope. */
bool mx_read_variables(mx_reader *reader, const mx_sexp *list, mx_list *variables);

/* sorts.c */
const mx_sort *mx_read_sort(mx_reader *reader, const mx_sexp *sexp);
/* The same, while the datatypes that it may name still lack their constructors. */
const mx_sort *mx_read_open_sort(mx_reader *reader, const mx_sexp *sexp);
bool mx_complete_datatypes(mx_reader *reader, const mx_sexp *at);
const mx_sort *mx_placeholder(mx_reader *reader, uint32_t position);
const mx_sort *mx_instantiate(mx_reader *reader, const mx_sexp *at, const mx_sort *pattern,
                              const mx_sort *const *parameters);
bool mx_name_sort(mx_reader *reader, const mx_sexp *name, mx_sort_rule rule);
/* Declares a sort of its own, a datatype or not, and returns its pattern. */
mx_sort *mx_declare_sort(mx_reader *reader, const mx_sexp *name, mx_sort_kind kind, uint32_t arity);
bool mx_check_sort_parameters(mx_reader *reader, const mx_sexp *list);
bool mx_check_width(mx_reader *reader, const mx_sexp *at, uint64_t width);
bool mx_check_theory(mx_reader *reader, const mx_sexp *at, unsigned theories, const char *what);

/* literals.c */
mx_term mx_read_literal(mx_reader *reader, const mx_sexp *atom);
/* (_ bvN width) */
mx_term mx_read_indexed_literal(mx_reader *reader, const mx_sexp *list);
/* (root-obj POLY i) and (as @N S), which only evidence has. */
mx_term mx_read_algebraic(mx_reader *reader, const mx_sexp *list);
mx_term mx_read_element(mx_reader *reader, const mx_sexp *name, const mx_sort *sort);

/* operators.c */
GHashTable *mx_operator_table_new(void);
/* Whether no task may declare this name. */
bool mx_is_core_name(const char *name);
/* Applies the built-in operator at the head of `call`. May change `args`. */
mx_term mx_apply_operator(mx_reader *reader, const mx_sexp *call, mx_term *args, uint32_t count);
/* `term` as a `sort`: itself, or the Real that an Int made of numerals stands for. */
mx_term mx_coerce(mx_reader *reader, const mx_sexp *at, mx_term term, const mx_sort *sort);
/* Gives all of `args` one sort. `places` are their sources. */
bool mx_unify(mx_reader *reader, const mx_sexp *places, mx_term *args, uint32_t count);

/* datatypes.c */
bool mx_read_enum(mx_reader *reader, const mx_sexp *command);
bool mx_read_datatype(mx_reader *reader, const mx_sexp *command);
bool mx_read_datatypes(mx_reader *reader, const mx_sexp *command);
/* `sort` is the result's, from `as`, or NULL. */
mx_term mx_apply_constructor(mx_reader *reader, const mx_sexp *call, const mx_global *constructor,
                             const mx_sort *sort, mx_term *args, uint32_t count);
mx_term mx_apply_selector(mx_reader *reader, const mx_sexp *at, const mx_global *selector,
                          mx_term value);
/* The constructor of `value`'s sort that `name` names, or NULL without a fault. */
const mx_global *mx_constructor_for(mx_reader *reader, const mx_sexp *name, mx_term value);

/* terms.c */
mx_term mx_read_term(mx_reader *reader, const mx_sexp *sexp);
/* A term of this sort, which may stand in a spare pair of parentheses. */
mx_term mx_read_term_as(mx_reader *reader, const mx_sexp *sexp, const mx_sort *sort);

/* calls.c */
/* A symbol, a literal, or an indexed or qualified identifier. */
mx_term mx_read_leaf(mx_reader *reader, const mx_sexp *sexp);
mx_term mx_read_call(mx_reader *reader, const mx_sexp *call, mx_term *args, uint32_t count);
bool mx_check_arity(mx_reader *reader, const mx_sexp *call, const char *name, uint32_t count,
                    uint32_t least, uint32_t most);
bool mx_check_term_count(mx_reader *reader, const mx_sexp *at, double more);

/* systems.c, checks.c and commands.c */
bool mx_read_system(mx_reader *reader, const mx_sexp *command);
bool mx_read_check(mx_reader *reader, const mx_sexp *command);
bool mx_read_command(mx_reader *reader, const mx_sexp *command);

#endif
