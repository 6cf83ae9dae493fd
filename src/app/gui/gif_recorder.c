/* Encodes frames with giflib. Each frame has its own palette, and a pixel that has not changed
 * since the previous frame is transparent, which keeps the file small. */
#include "app/gui/gif_recorder.h"

#include <errno.h>
#include <gif_lib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define PALETTE_COLORS 255
#define TRANSPARENT PALETTE_COLORS
#define MIN_DELAY 2 /* in hundredths of a second; viewers slow down a shorter delay */

struct gif_recorder {
    const char *path;
    FILE *file;  /* a temporary file that has no name */
    void *bytes; /* that file mapped into memory, once the GIF has ended */
    size_t size;
    GifFileType *gif;
    picture last;
    uint8_t *planes;    /* red, green, blue and palette indexes, each of the size of a frame */
    double delay_error; /* the hundredths of a second that rounding has left over */
};

static int write_bytes(GifFileType *gif, const GifByteType *bytes, int size)
{
    return (int)fwrite(bytes, 1, (size_t)size, ((gif_recorder *)gif->UserData)->file);
}

static FILE *open_temporary_file(const char *folder)
{
    fixed_string name = formatted("%s/.moodflock-XXXXXX", folder);
    int descriptor = mkstemp(name.text);
    if (descriptor < 0)
        return NULL;
    FILE *file = fdopen(descriptor, "w+b");
    unlink(name.text);
    if (!file)
        close(descriptor);
    return file;
}

static mf_status cannot_write(const char *path, mf_error *error)
{
    return MF_FAIL(error, MF_ERROR_IO, "%s: cannot write its temporary file: %s", path,
                   strerror(errno));
}

mf_status gif_recorder_begin(const char *path, gif_recorder **begun, mf_error *error)
{
    gif_recorder *g = calloc(1, sizeof *g);
    if (!g)
        return MF_FAIL_MEMORY(error);
    const char *folder = getenv("TMPDIR");
    g->path = path;
    g->file = open_temporary_file(folder && *folder ? folder : "/tmp");
    g->file = g->file ? g->file : open_temporary_file(".");
    g->gif = g->file ? EGifOpen(g, write_bytes, NULL) : NULL;
    if (g->gif) {
        *begun = g;
        return MF_OK;
    }
    mf_status status = g->file ? MF_FAIL_MEMORY(error) : cannot_write(path, error);
    gif_recorder_discard(g);
    return status;
}

static bool write_header(gif_recorder *g)
{
    static const uint8_t loop_forever[] = {1, 0, 0};
    EGifSetGifVersion(g->gif, true);
    return EGifPutScreenDesc(g->gif, (int)g->last.width, (int)g->last.height, 8, 0, NULL) &&
           EGifPutExtensionLeader(g->gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(g->gif, 11, "NETSCAPE2.0") &&
           EGifPutExtensionBlock(g->gif, sizeof loop_forever, loop_forever) &&
           EGifPutExtensionTrailer(g->gif);
}

static bool has_changed(const gif_recorder *g, const picture *frame, size_t pixel, bool is_first)
{
    size_t at = pixel * PICTURE_CHANNELS;
    return is_first || memcmp(frame->pixels + at, g->last.pixels + at, PICTURE_CHANNELS) != 0;
}

/* Chooses a palette for the pixels that have changed, and returns their indexes in it, in order.
 * giflib's median cut sees only five bits of a channel, which would leave bands in the dark
 * background. So it is given the channels' square roots, and each color then becomes the mean of
 * its pixels. */
static const uint8_t *quantize(const gif_recorder *g, const picture *frame, bool is_first,
                               GifColorType colors[PALETTE_COLORS + 1])
{
    size_t all = frame->width * frame->height;
    uint8_t *indexes = g->planes + PICTURE_CHANNELS * all;
    unsigned count = 0;
    for (size_t pixel = 0; pixel < all; pixel++) {
        if (!has_changed(g, frame, pixel, is_first))
            continue;
        for (size_t c = 0; c < PICTURE_CHANNELS; c++)
            g->planes[c * all + count] =
                (uint8_t)sqrtf(255.0F * (float)frame->pixels[pixel * PICTURE_CHANNELS + c]);
        count++;
    }
    int size = PALETTE_COLORS;
    if (count > 0 && GifQuantizeBuffer(count, 1, &size, g->planes, g->planes + all,
                                       g->planes + 2 * all, indexes, colors) != GIF_OK)
        return NULL;

    uint64_t sums[PALETTE_COLORS][PICTURE_CHANNELS + 1] = {{0}};
    for (size_t pixel = 0, next = 0; pixel < all; pixel++) {
        if (!has_changed(g, frame, pixel, is_first))
            continue;
        uint64_t *sum = sums[indexes[next++]];
        for (size_t c = 0; c < PICTURE_CHANNELS; c++)
            sum[c] += frame->pixels[pixel * PICTURE_CHANNELS + c];
        sum[PICTURE_CHANNELS]++;
    }
    for (size_t i = 0; i < PALETTE_COLORS; i++) {
        uint64_t n = sums[i][PICTURE_CHANNELS] > 0 ? sums[i][PICTURE_CHANNELS] : 1;
        colors[i] =
            (GifColorType){(uint8_t)((sums[i][0] + n / 2) / n), (uint8_t)((sums[i][1] + n / 2) / n),
                           (uint8_t)((sums[i][2] + n / 2) / n)};
    }
    return indexes;
}

static bool write_frame(gif_recorder *g, const picture *frame, int delay, bool is_first)
{
    GifColorType colors[PALETTE_COLORS + 1] = {{0}};
    const uint8_t *index = quantize(g, frame, is_first, colors);
    if (!index)
        return false;

    uint8_t *row = g->planes; /* the red plane is free again */
    GifByteType control[4];
    EGifGCBToExtension(&(GraphicsControlBlock){DISPOSE_DO_NOT, false, delay, TRANSPARENT}, control);
    bool is_written = EGifPutExtension(g->gif, GRAPHICS_EXT_FUNC_CODE, sizeof control, control) &&
                      EGifPutImageDesc(g->gif, 0, 0, (int)frame->width, (int)frame->height, false,
                                       &(ColorMapObject){PALETTE_COLORS + 1, 8, false, colors});
    for (size_t y = 0; y < frame->height && is_written; y++) {
        for (size_t x = 0; x < frame->width; x++)
            row[x] = has_changed(g, frame, y * frame->width + x, is_first) ? *index++ : TRANSPARENT;
        is_written = EGifPutLine(g->gif, row, (int)frame->width);
    }
    return is_written;
}

static mf_status add_frame(gif_recorder *g, const picture *frame, double seconds, mf_error *error)
{
    size_t size = frame->width * frame->height * PICTURE_CHANNELS;
    bool is_first = !g->last.pixels;
    if (is_first) {
        g->last = (picture){malloc(size), frame->width, frame->height};
        g->planes = malloc(frame->width * frame->height * (PICTURE_CHANNELS + 1));
    }
    if (!g->last.pixels || !g->planes)
        return MF_FAIL_MEMORY(error);
    double delay = fmin(fmax(round(g->delay_error + 100 * seconds), MIN_DELAY), 1000);
    g->delay_error = fmin(fmax(g->delay_error + 100 * seconds - delay, -1), 1);
    if ((is_first && !write_header(g)) || !write_frame(g, frame, (int)delay, is_first))
        return cannot_write(g->path, error);
    memcpy(g->last.pixels, frame->pixels, size);
    return MF_OK;
}

mf_status gif_recorder_add(gif_recorder *g, const picture *frame, double seconds, mf_error *error)
{
    if (!g->last.pixels || (frame->width == g->last.width && frame->height == g->last.height))
        return add_frame(g, frame, seconds, error);
    picture fitted;
    mf_status status = picture_fit(frame, g->last.width, g->last.height, &fitted, error);
    if (status == MF_OK)
        status = add_frame(g, &fitted, seconds, error);
    free(fitted.pixels);
    return status;
}

mf_status gif_recorder_finish(gif_recorder *g, output *gif, mf_error *error)
{
    if (!g->last.pixels)
        return MF_FAIL(error, MF_ERROR_INVALID, "%s: no frame was drawn", g->path);
    if (g->gif)
        EGifCloseFile(g->gif, NULL);
    g->gif = NULL;
    if (!g->bytes) {
        if (fflush(g->file) != 0 || ferror(g->file))
            return cannot_write(g->path, error);
        g->size = (size_t)ftello(g->file);
        void *bytes = mmap(NULL, g->size, PROT_READ, MAP_PRIVATE, fileno(g->file), 0);
        if (bytes == MAP_FAILED)
            return MF_FAIL_MEMORY(error);
        g->bytes = bytes;
    }
    *gif = (output){g->path, g->bytes, g->size};
    return MF_OK;
}

void gif_recorder_discard(gif_recorder *g)
{
    if (!g)
        return;
    if (g->gif)
        EGifCloseFile(g->gif, NULL);
    if (g->bytes)
        munmap(g->bytes, g->size);
    if (g->file)
        (void)fclose(g->file);
    free(g->last.pixels);
    free(g->planes);
    free(g);
}
