/* The engines. Each takes a prepared search and ends it with one of its conclusions. */
#ifndef MX_SEARCH_ENGINES_H
#define MX_SEARCH_ENGINES_H

#include "engine/search/search.h"

typedef struct {
    const char *name;
    const char *summary;
    bool proves;        /* it can answer `unreachable` */
    bool stores_states; /* it works on guarded commands, and can use every core */
    bool explains;      /* it tells of its deeds */
    bool takes_any_solver;
    void (*run)(mx_search *search);
} mx_engine;

/* Ends with a row that has no name. */
extern const mx_engine mx_engines[];

/* NULL if there is none. */
const mx_engine *mx_engine_named(const char *name);

void mx_run_bmc(mx_search *search);
void mx_run_kind(mx_search *search);
void mx_run_ic3(mx_search *search);
void mx_run_spacer(mx_search *search);
void mx_run_explicit(mx_search *search);
void mx_run_bdd(mx_search *search);

/* The forms of those that the portfolio picks among.  */
void mx_run_word_ic3(mx_search *search);
void mx_run_bit_ic3(mx_search *search);
void mx_run_plain_bit_ic3(mx_search *search);
void mx_run_kind_step(mx_search *search); /* leaves the base to others for as long as it can */
void mx_run_striding_bmc(mx_search *search);
void mx_run_simulation(mx_search *search);

/* On the bits of the problem without its large arrays. */
void mx_run_forgetful_bmc(mx_search *search);
void mx_run_forgetful_kind(mx_search *search);
void mx_run_forgetful_ic3(mx_search *search);

#endif
