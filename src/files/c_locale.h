/* Decimal points whatever the host's locale: puts this thread in the C locale for a while. */
#ifndef MF_FILES_C_LOCALE_H
#define MF_FILES_C_LOCALE_H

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
