/* Compiled twice: as kept_facts with a release's headers, and as live_facts with the live ones.
 * layout.cmake writes the two headers below from the release's. */
#include "layout.h"

/* These declare each call again, so one whose signature has changed does not compile. */
#include <declarations.h>

#define OFFSET(type, field) {"the offset of " #type "." #field, offsetof(type, field)},
#define WIDTH(type, field) {"the size of " #type "." #field, sizeof(((type *)0)->field)},
#define VALUE(name) {#name, (double)(name)},

const fact FACTS[] = {
#include <facts.h>

    /* No call is told the size of these two, so they cannot grow. */
    {"the size of mf_error", sizeof(mf_error)},
    {"the size of mf_predictor", sizeof(mf_predictor)},
    {NULL, 0},
};
