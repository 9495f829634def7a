#include "clients/cli/exit.h"

#include "proto/wire.h"

mx_exit mx_exit_worse(mx_exit one, mx_exit other)
{
    static const int rank[] = {[MX_EXIT_SUCCESS] = 0,
                               [MX_EXIT_UNKNOWN] = 1,
                               [MX_EXIT_REACHABLE] = 2,
                               [MX_EXIT_BAD_INPUT] = 3,
                               [MX_EXIT_FAILURE] = 4};
    return rank[one] >= rank[other] ? one : other;
}

mx_exit mx_exit_of_problem(const json_t *problem)
{
    int64_t status = mx_wire_integer(problem, "status");
    return status == 400 || status == 404 || status == 413 || status == 422 ? MX_EXIT_BAD_INPUT
                                                                            : MX_EXIT_FAILURE;
}
