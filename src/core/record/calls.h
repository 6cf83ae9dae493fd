/* Reading a recorded call, and making it again. */
#ifndef MF_RECORD_CALLS_H
#define MF_RECORD_CALLS_H

#include "world/journal.h"
#include "world/parcel.h"

/* The call's def is in the parcel, whose points are to be released. Returns whether it is sound. */
bool mf_get_call(mf_tape *tape, const mf_allocator *allocator, mf_call *call, mf_parcel *parcel);

/* Any but a step or a check. It goes through the public calls, which refuse what does not fit. */
mf_status mf_make_call(mf_world *world, const mf_call *call, mf_error *error);

#endif
