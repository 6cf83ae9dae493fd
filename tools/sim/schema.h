/* Implements --schema, which prints the JSON Schema of scene files. */
#ifndef MF_SIM_SCHEMA_H
#define MF_SIM_SCHEMA_H

#include "moodflock/base.h"

mf_status schema_print(mf_error *error);

#endif
