#include "fuzz.h"
#include "moodflock/model.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    mf_error error = {0};
    mf_model *model = NULL;
    if (!worked(mf_model_parse((const char *)data, size, "fuzz", &model, &error), &error))
        return 0;
    mf_emotion answer = mf_model_predict(model, (const double[]){30, 50, 70, 40});
    require(answer >= MF_ANGER && answer <= MF_UNDETERMINED);
    mf_model_destroy(model);
    return 0;
}
