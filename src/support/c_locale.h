/* Decimal points whatever the host's locale: puts this thread in the C locale for a while.
 *
 * Jansson must not parse or print numbers meanwhile. It calls localeconv(), whose one result all
 * threads share, so it would make Jansson abort in the host's other threads. */
#ifndef MF_SUPPORT_C_LOCALE_H
#define MF_SUPPORT_C_LOCALE_H

#include <locale.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

typedef struct mf_c_locale {
    locale_t ours, theirs;
} mf_c_locale;

mf_c_locale mf_c_locale_enter(void);
void mf_c_locale_leave(mf_c_locale scope);

#endif
