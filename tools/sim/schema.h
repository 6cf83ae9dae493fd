/* The JSON Schema of scene files, made from the table of settings. */
#ifndef MF_SIM_SCHEMA_H
#define MF_SIM_SCHEMA_H

#include "moodflock/base.h"

mf_status schema_print(mf_error *error);

#endif
