/* libFuzzer's entry point. A target aborts when a promise is broken. */
#ifndef MF_TESTS_FUZZ_H
#define MF_TESTS_FUZZ_H

#include "moodflock/base.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool promise)
{
    if (!promise)
        abort();
}

/* Whether a call worked. One that did not must have said why. */
static inline bool worked(mf_status status, const mf_error *error)
{
    require(status == MF_OK || error->message[0]);
    return status == MF_OK;
}

#endif
