/* Switches the calling thread to the C locale, so that numbers have decimal points.
 *
 * Jansson must not parse or print numbers between enter and leave. It calls localeconv(), whose
 * result all threads share, and the change would make Jansson abort in the host's other threads. */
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
