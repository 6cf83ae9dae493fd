/* The owners of settings from MF_OWNER_TASK to this one are the parts of a cast. */
#ifndef MF_BASE_OWNERS_H
#define MF_BASE_OWNERS_H

#include "moodflock/settings.h"

#define MF_LAST_OWNER MF_OWNER_COLONY

#endif
