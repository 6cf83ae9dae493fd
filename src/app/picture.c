#include "app/picture.h"

#include "files/output.h"

#include <png.h>
#include <stdlib.h>

void picture_shrink(picture *image, size_t factor)
{
    if (factor < 2)
        return;
    size_t width = image->width / factor;
    size_t height = image->height / factor;
    size_t samples = factor * factor;
    for (size_t value = 0; value < width * height * PICTURE_CHANNELS; value++) {
        size_t pixel = value / PICTURE_CHANNELS;
        size_t corner = (pixel / width * image->width + pixel % width) * factor;
        size_t sum = samples / 2;
        for (size_t s = 0; s < samples; s++) {
            size_t source = corner + s / factor * image->width + s % factor;
            sum += image->pixels[source * PICTURE_CHANNELS + value % PICTURE_CHANNELS];
        }
        image->pixels[value] = (uint8_t)(sum / factor / factor);
    }
    image->width = width;
    image->height = height;
}

mf_status picture_write(const picture *image, const char *path, mf_error *error)
{
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image->width,
                     .height = (png_uint_32)image->height,
                     .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    void *bytes = malloc(size);
    if (!bytes)
        return MF_FAIL_MEMORY(error);
    mf_status status =
        png_image_write_to_memory(&png, bytes, &size, 0, image->pixels, 0, NULL)
            ? mf_write_file(path, bytes, size, error)
            : MF_FAIL(error, MF_ERROR_IO, "%s: cannot make a PNG: %s", path, png.message);
    free(bytes);
    return status;
}
