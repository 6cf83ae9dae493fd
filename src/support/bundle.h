/* Finds the bundle: the scenes and models that come with Moodflock. It is in $MOODFLOCK_DATA if
 * that is set, and otherwise in ../share/moodflock relative to the running program or library. */
#ifndef MF_SUPPORT_BUNDLE_H
#define MF_SUPPORT_BUNDLE_H

#include "support/text.h"

/* Appends the path of a file or folder in the bundle, such as "models". The bundle has the layout
 * of the source tree, so a scene's relative paths work in both. */
mf_status mf_bundle_path(const char *inside, mf_text *path, mf_error *error);

/* The file in the bundle of the model called "svm" or "nn"; NULL for any other name. */
const char *mf_bundled_model(const char *name);

/* Appends the path of the model that a user means by `name`. `file` is where a file of that name
 * would be. It is an error if there is both such a file and a built-in predictor of that name. */
mf_status mf_locate_model(const char *name, const char *file, mf_text *path, mf_error *error);

#endif
