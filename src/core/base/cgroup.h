/* The limit that a Linux control group, such as a container's, sets on processor time. */
#ifndef MF_BASE_CGROUP_H
#define MF_BASE_CGROUP_H

/* Returns the number of processors that the quota pays for, rounded up, or LONG_MAX if there is no
 * quota. `root` is put before every path, and is "" for the real system. */
long mf_processor_quota(const char *root);

#endif
