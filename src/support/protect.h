/* Keeps a program from writing over a file that it has read, under whatever name. The libraries
 * leave this off, since a game may well save over the file that it loaded. Any thread may call
 * these functions. */
#ifndef MF_SUPPORT_PROTECT_H
#define MF_SUPPORT_PROTECT_H

#include "base/error.h"

/* From now on, mf_read_file protects each file that it reads. */
void mf_protect_inputs(void);

/* Protects a file, or standard input for "-". It does nothing before mf_protect_inputs. */
void mf_protect_file(const char *path);

/* Lifts the protection, for a save that the user has asked for. */
void mf_unprotect_file(const char *path);

/* Fails if writing to `path`, or to standard output for "-", would change a protected file. */
mf_status mf_check_unprotected(const char *path, mf_error *error);

#endif
