#include "screen/picture.h"

#include "files/output.h"

#include <png.h>
#include <stdlib.h>

void picture_shrink(picture *image, size_t factor)
{
    if (factor < 2)
        return;
    size_t width = image->width / factor;
    size_t height = image->height / factor;
    uint32_t samples = (uint32_t)(factor * factor);
    uint8_t *to = image->pixels;
    for (size_t y = 0; y < height; y++) {
        for (size_t value = 0; value < width * PICTURE_CHANNELS; value++) {
            const uint8_t *corner =
                image->pixels +
                (y * image->width + value / PICTURE_CHANNELS) * factor * PICTURE_CHANNELS +
                value % PICTURE_CHANNELS;
            uint32_t sum = samples / 2;
            for (size_t down = 0; down < factor; down++)
                for (size_t across = 0; across < factor; across++)
                    sum += corner[(down * image->width + across) * PICTURE_CHANNELS];
            *to++ = (uint8_t)(sum / samples);
        }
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
