/* What a compiled caller has taken from the headers: offsets, sizes and values. */
#ifndef MF_TESTS_LAYOUT_H
#define MF_TESTS_LAYOUT_H

typedef struct fact {
    const char *name; /* NULL after the last */
    double value;
} fact;

/* The same facts, by a release's headers and by the live ones. */
extern const fact kept_facts[], live_facts[];

#endif
