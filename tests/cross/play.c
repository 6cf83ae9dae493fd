/* Plays a replay on each instruction set, which checks its hashes, and compares the last snapshot
 * byte for byte with one from another machine: play REPLAY SNAPSHOT */
#include <moodflock/moodflock.h>
#include <stdio.h>
#include <string.h>

#define ROOM (8U << 20)

static size_t read_file(const char *path, char *bytes)
{
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(bytes, 1, ROOM, file) : 0;
    if (file)
        (void)fclose(file);
    return size;
}

int main(int argc, char **argv)
{
    static char recording[ROOM];
    static char theirs[ROOM];
    static char ours[ROOM];
    if (argc != 3)
        return 2;
    size_t size = read_file(argv[1], recording);
    size_t their_size = read_file(argv[2], theirs);
    mf_world_def def;
    mf_world_def_init(&def, sizeof def);
    printf("%s:", argv[1]);
    for (def.isa = MF_ISA_SCALAR; mf_isa_name(def.isa); def.isa++) {
        if (!mf_isa_available(def.isa))
            continue;
        mf_replay *replay = NULL;
        mf_error error = {.message = "the snapshots differ"};
        size_t our_size = 0;
        bool failed = mf_replay_open(&def, recording, size, &replay, &error);
        while (!failed && !mf_replay_is_over(replay))
            failed = mf_replay_step(replay, &error);
        mf_world_clear_events(mf_replay_world(replay));
        failed = failed || mf_world_save(mf_replay_world(replay), ours, ROOM, &our_size, &error) ||
                 our_size != their_size || memcmp(ours, theirs, our_size) != 0;
        mf_replay_destroy(replay);
        printf(" %s", mf_isa_name(def.isa));
        if (failed) {
            printf(" failed: %s\n", error.message);
            return 1;
        }
    }
    printf("\n");
    return 0;
}
