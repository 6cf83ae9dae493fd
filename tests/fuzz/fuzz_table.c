#include "fuzz.h"
#include "moodflock/validation.h"

static void read_warning(const char *message, void *context)
{
    (void)context;
    require(message[0]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    mf_error error = {0};
    mf_dataset *dataset = NULL;
    mf_label_need labels = (mf_label_need)(size % 2);
    if (!worked(mf_dataset_parse((const char *)data, size, "fuzz", labels, &dataset, &error),
                &error))
        return 0;
    for (uint32_t i = 0; i < mf_dataset_count(dataset); i++) {
        const mf_example *example = mf_dataset_at(dataset, i);
        require((example->label == MF_NO_LABEL) == (labels == MF_LABELS_IGNORED));
        for (int s = 0; s < MF_SCORE_COUNT; s++)
            require(example->scores[s] >= 0 && example->scores[s] <= 100);
    }
    require(mf_dataset_review(dataset, read_warning, NULL, &error) == MF_OK);
    mf_dataset_destroy(dataset);
    return 0;
}
