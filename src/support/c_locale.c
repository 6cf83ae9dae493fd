/* Switches one thread's locale with uselocale, which leaves the rest of the process alone. */
#include "support/c_locale.h"

mf_c_locale mf_c_locale_enter(void)
{
    locale_t ours = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return (mf_c_locale){ours, uselocale(ours)};
}

void mf_c_locale_leave(mf_c_locale scope)
{
    if (!scope.ours)
        return;
    uselocale(scope.theirs);
    freelocale(scope.ours);
}
