#include "harness/shell.h"

#include "support/input.h"
#include "support/output.h"

#include <locale.h>
#include <sys/wait.h>
#include <unistd.h>

const char *printed = "";
const char *complained = "";

static mf_text folder;
static mf_text streams[2];

static int run_command(const char *command)
{
    pid_t child = fork();
    if (child == 0) {
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child)
        return -1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int enter_scratch_folder(void **state)
{
    (void)state;
    const char *temporary = getenv("TMPDIR");
    const char *path = getenv("PATH");
    mf_text search = {0};
    mf_text_print(&folder, "%s/moodflock-test-XXXXXX", temporary ? temporary : "/tmp");
    mf_text_print(&search, BIN_DIR ":%s", path ? path : "");
    bool failed =
        !mkdtemp(folder.bytes) || chdir(folder.bytes) != 0 || setenv("PATH", search.bytes, 1) != 0;
    mf_text_free(&search);
    return failed;
}

int leave_scratch_folder(void **state)
{
    (void)state;
    mf_text command = {0};
    mf_text_print(&command, "rm -r '%s'", folder.bytes);
    int status = chdir("/") == 0 ? run_command(command.bytes) : -1;
    mf_text_free(&command);
    return status;
}

int shell(const char *format, ...)
{
    char typed[2048];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(typed, sizeof typed, format, arguments);
    va_end(arguments);
    assert_in_range(length, 1, sizeof typed - 1);

    mf_text command = {0};
    mf_text_print(&command, "(%s) </dev/null >.stdout 2>.stderr", typed);
    int status = run_command(command.bytes);
    mf_text_free(&command);
    for (int s = 0; s < 2; s++) {
        mf_text_free(&streams[s]);
        assert_ok(mf_read_file(s ? ".stderr" : ".stdout", MF_MAX_DATA_SIZE, &streams[s], &fault));
    }
    printed = streams[0].bytes;
    complained = streams[1].bytes;

    /* A sanitizer's exit status can be mistaken for that of bad input. */
    if (strstr(complained, "Sanitizer") || strstr(complained, "runtime error"))
        fail_msg("%s\n%.900s", typed, complained);
    return status;
}

void check_exit(int status, int wanted, const char *words, const char *file, int line)
{
    if (status != wanted) {
        print_error("exit status %d, not %d: %.400s%.400s\n", status, wanted, complained, printed);
        _fail(file, line);
    }
    check_contains(complained, words, file, line);
}

void write_text(const char *path, const char *text)
{
    assert_ok(mf_write_file(path, text, strlen(text), &fault));
}

char *read_text(const char *path)
{
    mf_text text;
    assert_ok(mf_read_file(path, MF_MAX_DATA_SIZE, &text, &fault));
    return text.bytes;
}

char *replaced(const char *text, const char *old, const char *new)
{
    assert_contains(text, old);
    const char *at = strstr(text, old);
    mf_text result = {0};
    mf_text_print(&result, "%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
    return result.bytes;
}

size_t count_of(const char *text, const char *words)
{
    size_t count = 0;
    size_t length = strlen(words);
    for (; *text; text++)
        count += *text == *words && strncmp(text, words, length) == 0;
    return count;
}

void use_decimal_commas(void)
{
#ifdef __GLIBC__
    assert_runs("test -d comma || localedef -i de_DE -f ISO-8859-1 ./comma");
    setenv("LOCPATH", folder.bytes, 1);
    setenv("LC_ALL", "comma", 1);
#else
    setenv("LC_ALL", "de_DE.UTF-8", 1);
#endif
    assert_non_null(setlocale(LC_ALL, ""));
    assert_string_equal(localeconv()->decimal_point, ",");
}

void use_decimal_points(void)
{
    assert_string_equal(localeconv()->decimal_point, ",");
    unsetenv("LOCPATH");
    unsetenv("LC_ALL");
    assert_non_null(setlocale(LC_ALL, "C"));
}
