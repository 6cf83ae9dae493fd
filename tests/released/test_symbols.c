/* The shared libraries export what the releases' lists name, and nothing else. */
#include "harness/shell.h"

/* Names that a sanitizer or a linker adds. */
#define FOREIGN                                                                                    \
    " (__(odr_|start_|stop_)?(asan|tsan|ubsan|sancov|sanitizer|_sancov).*|"                        \
    "_init|_fini|_edata|_end|__bss_start)$"

/* Writes "LIBRARY SYMBOL" lines, sorted, to the files `listed` and `exported`. */
static void list_symbols(void)
{
    assert_runs("LC_ALL=C sort -u '" SOURCE_DIR "'/tests/released/*/symbols.txt >listed");
    assert_runs("for name in libmoodflock libmoodflock_scene libmoodflock_learn; do '" NM
                "' -DP --defined-only '" LIB_DIR "'/$name.so >table || exit; "
                "sed \"s/ .*//; s/^/$name /\" table; done >all");
    assert_runs("grep -vE '%s' all | LC_ALL=C sort >exported", FOREIGN);
    assert_runs("grep -x 'libmoodflock mf_version' listed && grep ' mf_version$' exported");
}

TEST(every_listed_symbol_is_exported)
{
    list_symbols();
    assert_runs("LC_ALL=C comm -23 listed exported");
    assert_string_equal(printed, "");
}

TEST(every_exported_symbol_is_listed)
{
    list_symbols();
    assert_runs("LC_ALL=C comm -13 listed exported");
    assert_string_equal(printed, "");
}

TEST(every_exported_symbol_starts_with_mf)
{
    list_symbols();
    assert_runs("sed '/ mf_/d' exported");
    assert_string_equal(printed, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_listed_symbol_is_exported),
        cmocka_unit_test(every_exported_symbol_is_listed),
        cmocka_unit_test(every_exported_symbol_starts_with_mf),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
