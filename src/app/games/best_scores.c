/* The file has one line for each score: the game's name, the level from 1, and the score. All games
 * share it, so a save reads it again and changes only the lines of its own game. */
#include "app/games/best_scores.h"

#include "support/input.h"
#include "support/output.h"
#include "support/protect.h"

#include <SDL.h>
#include <errno.h>
#include <string.h>

#define FILE_NAME "best-scores.txt"

/* Returns whether the line is a score of this game, and takes it if it is better. */
static bool take_line(best_scores *best, const char *line)
{
    fixed_string copy = formatted("%s", line);
    char *cursor = copy.text;
    const char *name = mf_take_word(&cursor);
    uint32_t level = 0;
    uint32_t score = 0;
    if (!name || strcmp(name, best->game) != 0 || !mf_parse_count(mf_take_word(&cursor), &level) ||
        !mf_parse_count(mf_take_word(&cursor), &score) || mf_take_word(&cursor) || level < 1 ||
        level > GAME_LEVELS)
        return false;
    best->of_level[level - 1] = SDL_max(best->of_level[level - 1], (int)score);
    return true;
}

/* Takes this game's scores from the file, and appends all other lines to `others`. A damaged line
 * is among those, so that its owner can still mend it. */
static mf_status merge_file(best_scores *best, mf_text *others, mf_error *error)
{
    const char *path = best->path.text;
    struct stat file;
    if (stat(path, &file) != 0) {
        return errno == ENOENT
                   ? MF_OK
                   : MF_FAIL(error, MF_ERROR_IO, "%s: cannot read: %s", path, strerror(errno));
    }
    if (!S_ISREG(file.st_mode))
        return MF_FAIL(error, MF_ERROR_IO, "%s is not a regular file", path);
    mf_text text = {0};
    mf_status status = mf_read_file(path, MF_MIB, &text, error);
    mf_unprotect_file(path);
    for (size_t i = 0; i < text.size; i++)
        if (text.bytes[i] == '\0' || text.bytes[i] == '\r')
            text.bytes[i] = '\n';
    char *cursor = text.bytes;
    for (const char *line = NULL; cursor && (line = mf_take_line(&cursor));)
        if (*line && !take_line(best, line))
            mf_text_print(others, "%s\n", line);
    mf_text_free(&text);
    return status;
}

/* A file that cannot be read is not replaced, because it may hold other scores. */
static mf_status save(best_scores *best, mf_error *error)
{
    if (!best->path.text[0])
        return MF_FAIL(error, MF_ERROR_IO, "the data folder cannot be created");
    mf_text text = {0};
    MF_TRY(merge_file(best, &text, error));
    for (int level = 0; level < GAME_LEVELS; level++)
        if (best->of_level[level] > 0)
            mf_text_print(&text, "%s %d %d\n", best->game, level + 1, best->of_level[level]);
    return mf_write_text(best->path.text, &text, error);
}

void best_scores_load(best_scores *best, const char *game_name)
{
    *best = (best_scores){.game = game_name};
    char *folder = SDL_GetPrefPath("", "moodflock");
    if (!folder)
        return;
    best->path = formatted("%s" FILE_NAME, folder);
    SDL_free(folder);
    mf_text others = {0};
    mf_error ignored; /* a save meets the same fault, and reports it */
    (void)merge_file(best, &others, &ignored);
    mf_text_free(&others);
}

bool best_scores_offer(best_scores *best, int level, int score)
{
    if (score <= best->of_level[level])
        return false;
    best->of_level[level] = score;
    if (best->game && save(best, &best->error) == MF_OK)
        best->error.status = MF_OK;
    return best->of_level[level] == score;
}
