/* A formatted string that is returned by value, so that nobody has to free it. */
#ifndef MF_APP_GUI_FIXED_STRING_H
#define MF_APP_GUI_FIXED_STRING_H

#include "base/compiler.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct fixed_string {
    char text[4096 + 64]; /* longer than any path that the system accepts */
} fixed_string;

MF_PRINTF(1, 2) static inline fixed_string formatted(const char *format, ...)
{
    fixed_string result;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

#endif
