/* The writers' terms are printed by the model's own printer, which the solvers use too. */
#include "engine/model/smtlib.h"
