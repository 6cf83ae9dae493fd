/* A pixel that has not changed since it was last written is transparent, which keeps a file small.
 */
#include "screen/film.h"

#include "files/output.h"
#include "screen/palette.h"

#include <gif_lib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TRANSPARENT PALETTE_COLORS
#define LEAST_DELAY 2 /* hundredths of a second; viewers slow a shorter one down */

struct film {
    char *path;
    mf_output output;
    GifFileType *gif;
    picture last;
    uint8_t *row;
    double owed; /* hundredths that rounding has left over */
    palette palette;
};

static int write_bytes(GifFileType *gif, const GifByteType *bytes, int size)
{
    return (int)fwrite(bytes, 1, (size_t)size, ((film *)gif->UserData)->output.file);
}

mf_status film_begin(const char *path, film **begun, mf_error *error)
{
    film *f = *begun = calloc(1, sizeof *f);
    if (f)
        f->path = strdup(path);
    if (!f || !f->path)
        return MF_FAIL_MEMORY(error);
    MF_TRY(mf_output_open(&f->output, f->path, error));
    f->gif = EGifOpen(f, write_bytes, NULL);
    return f->gif ? MF_OK : MF_FAIL_MEMORY(error);
}

static bool write_head(film *f)
{
    static const uint8_t for_ever[] = {1, 0, 0};
    EGifSetGifVersion(f->gif, true);
    return EGifPutScreenDesc(f->gif, (int)f->last.width, (int)f->last.height, 8, 0, NULL) &&
           EGifPutExtensionLeader(f->gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(f->gif, 11, "NETSCAPE2.0") &&
           EGifPutExtensionBlock(f->gif, sizeof for_ever, for_ever) &&
           EGifPutExtensionTrailer(f->gif);
}

static bool is_new(const film *f, const picture *frame, size_t pixel, bool is_first)
{
    size_t at = pixel * PICTURE_CHANNELS;
    return is_first || memcmp(frame->pixels + at, f->last.pixels + at, PICTURE_CHANNELS) != 0;
}

static bool write_frame(film *f, const picture *frame, int delay, bool is_first)
{
    palette_clear(&f->palette);
    for (size_t pixel = 0; pixel < frame->width * frame->height; pixel++)
        if (is_new(f, frame, pixel, is_first))
            palette_count(&f->palette, frame->pixels + pixel * PICTURE_CHANNELS);
    palette_choose(&f->palette);
    GifColorType colors[PALETTE_COLORS + 1] = {{0}};
    memcpy(colors, f->palette.colors, sizeof f->palette.colors);

    GifByteType control[4];
    EGifGCBToExtension(&(GraphicsControlBlock){DISPOSE_DO_NOT, false, delay, TRANSPARENT}, control);
    bool is_written = EGifPutExtension(f->gif, GRAPHICS_EXT_FUNC_CODE, sizeof control, control) &&
                      EGifPutImageDesc(f->gif, 0, 0, (int)frame->width, (int)frame->height, false,
                                       &(ColorMapObject){PALETTE_COLORS + 1, 8, false, colors});
    for (size_t y = 0; y < frame->height && is_written; y++) {
        for (size_t x = 0, pixel = y * frame->width; x < frame->width; x++, pixel++)
            f->row[x] =
                is_new(f, frame, pixel, is_first)
                    ? palette_color_of(&f->palette, frame->pixels + pixel * PICTURE_CHANNELS)
                    : TRANSPARENT;
        is_written = EGifPutLine(f->gif, f->row, (int)frame->width);
    }
    return is_written;
}

mf_status film_add(film *f, const picture *frame, double seconds, mf_error *error)
{
    size_t size = frame->width * frame->height * PICTURE_CHANNELS;
    bool is_first = !f->last.pixels;
    if (is_first) {
        f->last = (picture){malloc(size), frame->width, frame->height};
        f->row = malloc(frame->width);
    }
    if (!f->last.pixels || !f->row)
        return MF_FAIL_MEMORY(error);
    if (frame->width != f->last.width || frame->height != f->last.height)
        return MF_OK;
    double delay = fmin(fmax(round(f->owed + 100 * seconds), LEAST_DELAY), 1000);
    f->owed = fmin(fmax(f->owed + 100 * seconds - delay, -1), 1);
    if ((is_first && !write_head(f)) || !write_frame(f, frame, (int)delay, is_first))
        return MF_FAIL(error, MF_ERROR_IO, "%s: cannot write: %s", f->path,
                       GifErrorString(f->gif->Error));
    memcpy(f->last.pixels, frame->pixels, size);
    return MF_OK;
}

mf_status film_finish(film *f, mf_error *error)
{
    EGifCloseFile(f->gif, NULL);
    f->gif = NULL;
    return mf_output_commit(&f->output, error);
}

const char *film_path(const film *f)
{
    return f->path;
}

void film_discard(film *f)
{
    if (!f)
        return;
    if (f->gif)
        EGifCloseFile(f->gif, NULL);
    mf_output_close(&f->output);
    free(f->last.pixels);
    free(f->row);
    free(f->path);
    free(f);
}
