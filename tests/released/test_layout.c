/* Every field and constant of a release's headers is as it was. */
#include "harness/check.h"
#include "layout.h"

TEST(fields_and_constants_are_as_released)
{
    int changed = 0;
    size_t count = 0;
    for (; kept_facts[count].name; count++) {
        const fact *kept = &kept_facts[count];
        if (live_facts[count].value != kept->value) {
            print_error("%s was %g, and is %g\n", kept->name, kept->value, live_facts[count].value);
            changed++;
        }
    }
    assert_int_equal(changed, 0);
    assert_true(count >= 698); /* as in 1.0, or layout.cmake has misread the headers */
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(fields_and_constants_are_as_released)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
