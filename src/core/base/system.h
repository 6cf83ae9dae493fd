/* What the core asks of the machine. No result may depend on the answers. */
#ifndef MF_BASE_SYSTEM_H
#define MF_BASE_SYSTEM_H

#include <stdint.h>

/* Returns how many processors this process may use, within any container's quota: from 1 to
 * MF_MAX_THREADS. */
uint32_t mf_processor_count(void);

long mf_process_id(void);

/* Returns the seconds on a monotonic clock. */
double mf_seconds(void);

#endif
