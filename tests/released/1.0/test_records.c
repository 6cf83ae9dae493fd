/* A snapshot and a replay of every bundled scene, as 1.0 wrote them, open whole. */
#include "harness/shell.h"

#define UNPACK "tar -xJf '" SOURCE_DIR "/tests/released/1.0/records.tar.xz' && "
#define SAME_COLUMNS "cut -d, -f1-15"

TEST(each_snapshot_holds_the_agents_that_were_saved)
{
    assert_runs(UNPACK "for s in *.snapshot; do grep -v ^180, ${s%%.*}.csv >saved && "
                       "moodflock-sim --load $s --ticks 0 --trajectory now && " SAME_COLUMNS
                       " now | cmp - saved || exit; done");
    assert_int_equal(count_of(printed, "\"ticks\": 150"), 21);
}

/* Agents with tasks or dynamic scores, or among obstacles or solid bodies, now go other ways. The
 * few starlings in their huge world are sorted into another grid. So of those scenes only the roll
 * call is compared.
 */
TEST(each_replay_plays_to_its_end_as_it_was_recorded)
{
    assert_runs(UNPACK "for r in *.replay; do "
                       "f=1-15; ! grep -qE 'solid|obstacles|task|dynamic|starlings' '" SOURCE_DIR
                       "/data/scenes/'${r%%.*}.json || f=1-3; "
                       "cut -d, -f$f ${r%%.*}.csv >then; "
                       "moodflock-sim --replay $r --trajectory now --every 30; test $? = 3 && "
                       "cut -d, -f$f now | cmp - then || exit; done");
    assert_int_equal(count_of(printed, "\"ticks\": 180"), 21);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_snapshot_holds_the_agents_that_were_saved),
        cmocka_unit_test(each_replay_plays_to_its_end_as_it_was_recorded),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
