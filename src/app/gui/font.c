/* Finds a font with Fontconfig, renders lines with SDL_ttf, and caches them as textures. */
#include "app/gui/font.h"

#include "app/gui/fixed_string.h"
#include "base/error.h"
#include "support/protect.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <stdlib.h>
#include <string.h>

#define CACHED_LINES 512

typedef struct line {
    char text[FONT_MAX_LINE];
    SDL_Texture *texture;
    int width, height;
    uint64_t last_use;
} line;

struct font {
    canvas *canvas;
    TTF_Font *face;
    float size;
    float density;  /* the density that the face and the cached lines are sized for */
    int generation; /* the canvas's, when the lines were cached */
    uint64_t uses;
    line lines[CACHED_LINES];
};

/* Asks Fontconfig for the face that is nearest to a regular sans-serif: among the system's fonts if
 * `path` is NULL, and otherwise among the faces of that file. Returns NULL if there is none. */
static FcPattern *match_face(const char *path)
{
    FcConfig *config = path ? FcInitLoadConfig() : FcInitLoadConfigAndFonts();
    if (!config)
        return NULL;
    FcPattern *wanted = FcNameParse((const FcChar8 *)"sans-serif:scalable=true:lang=en");
    FcResult result = FcResultNoMatch;
    FcPattern *match = NULL;
    if (wanted && FcConfigSubstitute(config, wanted, FcMatchPattern))
        FcDefaultSubstitute(wanted);
    if (wanted && (!path || FcConfigAppFontAddFile(config, (const FcChar8 *)path)))
        match = FcFontMatch(config, wanted, &result);
    if (wanted)
        FcPatternDestroy(wanted);
    FcConfigDestroy(config);
    return match;
}

mf_status font_open(const char *path, float size, canvas *c, font **opened, mf_error *error)
{
    if (TTF_Init() != 0)
        return MF_FAIL(error, MF_ERROR_UNSUPPORTED, "cannot draw text: %s", TTF_GetError());
    font *f = *opened = calloc(1, sizeof *f);
    if (!f)
        return MF_FAIL_MEMORY(error);
    f->canvas = c;
    f->size = size;
    path = path ? path : getenv("MOODFLOCK_FONT");
    fixed_string file = formatted("%s", path ? path : "");
    FcPattern *match = match_face(*file.text ? file.text : NULL);
    int index = 0;
    if (match) {
        FcChar8 *found = NULL;
        if (!*file.text && FcPatternGetString(match, FC_FILE, 0, &found) == FcResultMatch)
            file = formatted("%s", (const char *)found);
        (void)FcPatternGetInteger(match, FC_INDEX, 0, &index);
        FcPatternDestroy(match);
    }
    if (!*file.text)
        return MF_FAIL(error, MF_ERROR_NOT_FOUND,
                       "no font is installed; install one (fonts-dejavu-core on Debian), or name "
                       "a .ttf file with --font");
    f->face = TTF_OpenFontIndex(file.text, (int)FONT_TEXT, index);
    if (!f->face)
        return MF_FAIL(error, MF_ERROR_INVALID, "%s: cannot use it as a font: %s", file.text,
                       TTF_GetError());
    mf_protect_file(file.text);
    TTF_SetFontHinting(f->face, TTF_HINTING_LIGHT_SUBPIXEL);
    return MF_OK;
}

static void clear_line(line *l)
{
    if (l->texture)
        SDL_DestroyTexture(l->texture);
    *l = (line){0};
}

void font_close(font *f)
{
    if (!f)
        return;
    for (int i = 0; i < CACHED_LINES; i++)
        clear_line(&f->lines[i]);
    TTF_CloseFont(f->face);
    TTF_Quit();
    free(f);
}

static void follow_canvas(font *f)
{
    if (f->density == f->canvas->density && f->generation == f->canvas->generation)
        return;
    f->generation = f->canvas->generation;
    f->density = f->canvas->density;
    TTF_SetFontSize(f->face, (int)lroundf(f->size * f->density));
    for (int i = 0; i < CACHED_LINES; i++)
        clear_line(&f->lines[i]);
}

/* Returns a line rendered in white. On a cache miss, it replaces the least recently used line. */
static const line *cached_line(font *f, const char *text)
{
    follow_canvas(f);
    line *found = f->lines;
    for (line *l = f->lines; l < f->lines + CACHED_LINES; l++) {
        if (l->texture && strncmp(l->text, text, FONT_MAX_LINE - 1) == 0) {
            l->last_use = ++f->uses;
            return l;
        }
        if (l->last_use < found->last_use)
            found = l;
    }
    clear_line(found);
    SDL_strlcpy(found->text, text, FONT_MAX_LINE);
    SDL_Surface *surface =
        TTF_RenderUTF8_Blended(f->face, found->text, (SDL_Color){255, 255, 255, 255});
    if (surface) {
        found->texture = SDL_CreateTextureFromSurface(f->canvas->renderer, surface);
        found->width = surface->w;
        found->height = surface->h;
        found->last_use = ++f->uses;
        SDL_FreeSurface(surface);
    }
    return found;
}

float font_width(font *f, const char *text)
{
    int width = 0;
    follow_canvas(f);
    TTF_SizeUTF8(f->face, text, &width, NULL);
    return (float)width / f->density;
}

float font_draw(font *f, point at, font_align align, SDL_Color color, const char *text)
{
    if (!*text)
        return 0;
    const line *l = cached_line(f, text);
    if (!l->texture)
        return 0;
    canvas_flush(f->canvas);
    SDL_Rect place = {(int)lroundf(at.x * f->density) - l->width * (int)align / 2,
                      (int)lroundf(at.y * f->density) - l->height / 2, l->width, l->height};
    SDL_SetTextureColorMod(l->texture, color.r, color.g, color.b);
    SDL_SetTextureAlphaMod(l->texture, color.a);
    SDL_RenderCopy(f->canvas->renderer, l->texture, NULL, &place);
    return (float)l->width / f->density;
}
