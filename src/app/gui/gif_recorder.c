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
#define PALETTE_BINS (1U << 18) /* the histogram keeps six bits of each channel */
#define TRANSPARENT PALETTE_COLORS
#define MIN_DELAY 2 /* in hundredths of a second; viewers slow down a shorter delay */

typedef struct palette_bin {
    uint32_t pixels;
    uint32_t error; /* the squared distance to its color in the palette */
    uint8_t sample[PICTURE_CHANNELS], color;
} palette_bin;

typedef struct palette {
    uint8_t colors[PALETTE_COLORS][PICTURE_CHANNELS];
    uint32_t used_count, used[PALETTE_BINS];
    palette_bin bins[PALETTE_BINS];
} palette;

struct gif_recorder {
    const char *path;
    FILE *file;  /* a temporary file that has no name */
    void *bytes; /* that file mapped into memory, once the GIF has ended */
    size_t size;
    GifFileType *gif;
    picture last;
    uint8_t *row;
    double delay_error; /* the hundredths of a second that rounding has left over */
    palette palette;
};

static uint32_t bin_of(const uint8_t *pixel)
{
    return (uint32_t)(pixel[0] >> 2 << 12 | pixel[1] >> 2 << 6 | pixel[2] >> 2);
}

static void palette_count(palette *p, const uint8_t *pixel)
{
    palette_bin *bin = &p->bins[bin_of(pixel)];
    if (bin->pixels++ > 0)
        return;
    p->used[p->used_count++] = bin_of(pixel);
    memcpy(bin->sample, pixel, PICTURE_CHANNELS);
    bin->error = 1U << 20;
}

/* Greedy color quantization: each new color is the sample of the bin whose pixels have the largest
 * total error so far. */
static void palette_choose(palette *p)
{
    const palette_bin *worst = &p->bins[p->used[0]];
    for (int color = 0; color < PALETTE_COLORS; color++) {
        memcpy(p->colors[color], worst->sample, PICTURE_CHANNELS);
        uint64_t max_error = 0;
        for (uint32_t u = 0; u < p->used_count; u++) {
            palette_bin *bin = &p->bins[p->used[u]];
            uint32_t error = 0;
            for (int c = 0; c < PICTURE_CHANNELS; c++)
                error += (uint32_t)((bin->sample[c] - p->colors[color][c]) *
                                    (bin->sample[c] - p->colors[color][c]));
            if (error < bin->error) {
                bin->error = error;
                bin->color = (uint8_t)color;
            }
            if ((uint64_t)bin->error * bin->pixels > max_error) {
                max_error = (uint64_t)bin->error * bin->pixels;
                worst = bin;
            }
        }
    }
}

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

static bool write_frame(gif_recorder *g, const picture *frame, int delay, bool is_first)
{
    while (g->palette.used_count > 0)
        g->palette.bins[g->palette.used[--g->palette.used_count]].pixels = 0;
    for (size_t pixel = 0; pixel < frame->width * frame->height; pixel++)
        if (has_changed(g, frame, pixel, is_first))
            palette_count(&g->palette, frame->pixels + pixel * PICTURE_CHANNELS);
    palette_choose(&g->palette);
    GifColorType colors[PALETTE_COLORS + 1] = {{0}};
    memcpy(colors, g->palette.colors, sizeof g->palette.colors);

    GifByteType control[4];
    EGifGCBToExtension(&(GraphicsControlBlock){DISPOSE_DO_NOT, false, delay, TRANSPARENT}, control);
    bool is_written = EGifPutExtension(g->gif, GRAPHICS_EXT_FUNC_CODE, sizeof control, control) &&
                      EGifPutImageDesc(g->gif, 0, 0, (int)frame->width, (int)frame->height, false,
                                       &(ColorMapObject){PALETTE_COLORS + 1, 8, false, colors});
    for (size_t y = 0; y < frame->height && is_written; y++) {
        for (size_t x = 0, pixel = y * frame->width; x < frame->width; x++, pixel++) {
            const palette_bin *bin =
                &g->palette.bins[bin_of(frame->pixels + pixel * PICTURE_CHANNELS)];
            g->row[x] = has_changed(g, frame, pixel, is_first) ? bin->color : TRANSPARENT;
        }
        is_written = EGifPutLine(g->gif, g->row, (int)frame->width);
    }
    return is_written;
}

static mf_status add_frame(gif_recorder *g, const picture *frame, double seconds, mf_error *error)
{
    size_t size = frame->width * frame->height * PICTURE_CHANNELS;
    bool is_first = !g->last.pixels;
    if (is_first) {
        g->last = (picture){malloc(size), frame->width, frame->height};
        g->row = malloc(frame->width);
    }
    if (!g->last.pixels || !g->row)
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
    free(g->row);
    free(g);
}
