/* A pixel that has not changed since it was last written is transparent, which keeps a file small.
 */
#include "app/gui/gif_recorder.h"

#include "app/gui/palette.h"

#include <errno.h>
#include <gif_lib.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define TRANSPARENT PALETTE_COLORS
#define MIN_DELAY 2 /* hundredths of a second; viewers slow a shorter one down */

struct gif_recorder {
    const char *path;
    FILE *file;  /* temporary, and with no name */
    void *bytes; /* that file mapped into memory, once the GIF has ended */
    size_t size;
    GifFileType *gif;
    picture last;
    uint8_t *row;
    double owed; /* hundredths that rounding has left over */
    palette palette;
};

static int write_bytes(GifFileType *gif, const GifByteType *bytes, int size)
{
    return (int)fwrite(bytes, 1, (size_t)size, ((gif_recorder *)gif->UserData)->file);
}

static FILE *open_temporary_file(const char *folder)
{
    mf_text name = {0};
    mf_text_print(&name, "%s/.moodflock-XXXXXX", folder);
    int descriptor = name.failed ? -1 : mkstemp(name.bytes);
    FILE *file = descriptor >= 0 ? fdopen(descriptor, "w+b") : NULL;
    if (descriptor >= 0)
        unlink(name.bytes);
    if (descriptor >= 0 && !file)
        close(descriptor);
    mf_text_free(&name);
    return file;
}

static mf_status cannot_write(const char *path, mf_error *error)
{
    return MF_FAIL(error, MF_ERROR_IO, "%s: cannot write its temporary file: %s", path,
                   strerror(errno));
}

mf_status gif_recorder_begin(const char *path, gif_recorder **begun, mf_error *error)
{
    gif_recorder *f = calloc(1, sizeof *f);
    if (!f)
        return MF_FAIL_MEMORY(error);
    const char *folder = getenv("TMPDIR");
    f->path = path;
    f->file = open_temporary_file(folder && *folder ? folder : "/tmp");
    f->file = f->file ? f->file : open_temporary_file(".");
    f->gif = f->file ? EGifOpen(f, write_bytes, NULL) : NULL;
    if (f->gif) {
        *begun = f;
        return MF_OK;
    }
    mf_status status = f->file ? MF_FAIL_MEMORY(error) : cannot_write(path, error);
    gif_recorder_discard(f);
    return status;
}

static bool write_head(gif_recorder *f)
{
    static const uint8_t loop_forever[] = {1, 0, 0};
    EGifSetGifVersion(f->gif, true);
    return EGifPutScreenDesc(f->gif, (int)f->last.width, (int)f->last.height, 8, 0, NULL) &&
           EGifPutExtensionLeader(f->gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(f->gif, 11, "NETSCAPE2.0") &&
           EGifPutExtensionBlock(f->gif, sizeof loop_forever, loop_forever) &&
           EGifPutExtensionTrailer(f->gif);
}

static bool is_new(const gif_recorder *f, const picture *frame, size_t pixel, bool is_first)
{
    size_t at = pixel * PICTURE_CHANNELS;
    return is_first || memcmp(frame->pixels + at, f->last.pixels + at, PICTURE_CHANNELS) != 0;
}

static bool write_frame(gif_recorder *f, const picture *frame, int delay, bool is_first)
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

static mf_status add_frame(gif_recorder *f, const picture *frame, double seconds, mf_error *error)
{
    size_t size = frame->width * frame->height * PICTURE_CHANNELS;
    bool is_first = !f->last.pixels;
    if (is_first) {
        f->last = (picture){malloc(size), frame->width, frame->height};
        f->row = malloc(frame->width);
    }
    if (!f->last.pixels || !f->row)
        return MF_FAIL_MEMORY(error);
    double delay = fmin(fmax(round(f->owed + 100 * seconds), MIN_DELAY), 1000);
    f->owed = fmin(fmax(f->owed + 100 * seconds - delay, -1), 1);
    if ((is_first && !write_head(f)) || !write_frame(f, frame, (int)delay, is_first))
        return cannot_write(f->path, error);
    memcpy(f->last.pixels, frame->pixels, size);
    return MF_OK;
}

mf_status gif_recorder_add(gif_recorder *f, const picture *frame, double seconds, mf_error *error)
{
    if (!f->last.pixels || (frame->width == f->last.width && frame->height == f->last.height))
        return add_frame(f, frame, seconds, error);
    picture fitted;
    mf_status status = picture_fit(frame, f->last.width, f->last.height, &fitted, error);
    if (status == MF_OK)
        status = add_frame(f, &fitted, seconds, error);
    free(fitted.pixels);
    return status;
}

mf_status gif_recorder_finish(gif_recorder *f, output *gif, mf_error *error)
{
    if (!f->last.pixels)
        return MF_FAIL(error, MF_ERROR_INVALID, "%s: no frame was drawn", f->path);
    if (f->gif)
        EGifCloseFile(f->gif, NULL);
    f->gif = NULL;
    if (!f->bytes) {
        if (fflush(f->file) != 0 || ferror(f->file))
            return cannot_write(f->path, error);
        f->size = (size_t)ftello(f->file);
        void *bytes = mmap(NULL, f->size, PROT_READ, MAP_PRIVATE, fileno(f->file), 0);
        if (bytes == MAP_FAILED)
            return MF_FAIL_MEMORY(error);
        f->bytes = bytes;
    }
    *gif = (output){f->path, f->bytes, f->size};
    return MF_OK;
}

void gif_recorder_discard(gif_recorder *f)
{
    if (!f)
        return;
    if (f->gif)
        EGifCloseFile(f->gif, NULL);
    if (f->bytes)
        munmap(f->bytes, f->size);
    if (f->file)
        (void)fclose(f->file);
    free(f->last.pixels);
    free(f->row);
    free(f);
}
