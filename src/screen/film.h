/* A moving picture, as a GIF file that loops. */
#ifndef MF_SCREEN_FILM_H
#define MF_SCREEN_FILM_H

#include "screen/picture.h"

typedef struct film film;

/* The file replaces an old one only at film_finish. End with film_discard, also after a failure. */
mf_status film_begin(const char *path, film **begun, mf_error *error);

/* A frame of another size than the first is left out. */
mf_status film_add(film *f, const picture *frame, double seconds, mf_error *error);

mf_status film_finish(film *f, mf_error *error);

const char *film_path(const film *f);

/* NULL is allowed. */
void film_discard(film *f);

#endif
