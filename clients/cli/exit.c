#include "clients/cli/exit.h"

mx_exit mx_exit_worse(mx_exit one, mx_exit other)
{
    static const int rank[] = {[MX_EXIT_SUCCESS] = 0,
                               [MX_EXIT_UNKNOWN] = 1,
                               [MX_EXIT_REACHABLE] = 2,
                               [MX_EXIT_BAD_INPUT] = 3,
                               [MX_EXIT_FAILURE] = 4};
    return rank[one] >= rank[other] ? one : other;
}
