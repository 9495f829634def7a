#include "engine/search/unrolling.h"

mx_unrolling *mx_unrolling_new(mx_search *search, mx_origin origin)
{
    return (mx_search_circuit(search) ? mx_bit_unrolling_new : mx_word_unrolling_new)(search,
                                                                                      origin);
}

void mx_unrolling_free(mx_unrolling *path)
{
    if (path)
        path->free(path);
}

void mx_unrolling_conclude(mx_unrolling *path, uint32_t length)
{
    g_auto(mx_trace) choices = {0};
    mx_oracle chooser = {0};
    if (path->read_choices(path, length, &choices, &chooser))
        mx_search_reached(path->search, &choices, chooser);
    else
        mx_search_give_up(path->search, "incomplete",
                          "the solver's model has a value with no SMT-LIB term");
}
