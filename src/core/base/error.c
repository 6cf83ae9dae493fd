#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Messages quote users' files, whose control characters must not reach a terminal. */
static void write_from(mf_error *error, size_t at, const char *format, va_list arguments)
    MF_PRINTF(3, 0);

static void write_from(mf_error *error, size_t at, const char *format, va_list arguments)
{
    (void)vsnprintf(error->message + at, sizeof error->message - at, format, arguments);
    for (char *c = error->message + at; *c; c++)
        if ((unsigned char)*c < ' ' || *c == '\x7f')
            *c = '?';
}

void mf_error_write(mf_error *error, mf_status status, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    error->status = status;
    write_from(error, 0, format, arguments);
    va_end(arguments);
}

void mf_error_prefix(mf_error *error, const char *format, ...)
{
    if (!error)
        return;
    mf_error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    write_from(error, 0, format, arguments);
    va_end(arguments);
    mf_error_append(error, "%s", cause.message);
}

void mf_error_append(mf_error *error, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    write_from(error, strlen(error->message), format, arguments);
    va_end(arguments);
}
