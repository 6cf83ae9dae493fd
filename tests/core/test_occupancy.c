/* The map that spares most questions a walk through the terrain's tree. */
#include "base/random.h"
#include "geometry/occupancy.h"
#include "harness/check.h"

#define BOXES 60U

static mf_box random_box(uint64_t seed, uint64_t n, float scale)
{
    float draws[4];
    for (uint64_t d = 0; d < 4; d++)
        draws[d] = mf_random_unit(mf_mix(seed, 4 * n + d));
    mf_vec2 low = {scale * (draws[0] - 0.3F), scale * (draws[1] - 0.3F)};
    float most = n % 9 == 0 ? 0 : scale / (n % 20 == 1 ? 2.0F : 30.0F);
    return (mf_box){low, {low.x + most * draws[2], low.y + most * draws[3]}};
}

static bool find_colliders(mf_box a, mf_box b)
{
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

TEST(it_never_misses_a_box_and_rules_out_most_open_ground)
{
    static mf_occupancy bitmap;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        float scale = (float)(1U << (2 * seed)) / 16;
        mf_tree_item items[BOXES];
        mf_tree_node nodes[BOXES];
        mf_tree tree = {items, nodes, 0, BOXES};
        for (uint32_t n = 0; n < BOXES; n++)
            items[n] = (mf_tree_item){random_box(seed, n, scale), n, 0};
        mf_tree_build(&tree, BOXES);
        mf_occupancy_build(&bitmap, &tree);
        uint32_t open = 0;
        uint32_t ruled_out = 0;
        for (uint64_t n = 0; n < 2000; n++) {
            mf_box asked = random_box(seed, n, scale); /* the first few are the boxes themselves */
            bool meets = false;
            for (uint32_t b = 0; b < BOXES; b++)
                meets |= find_colliders(asked, items[b].box);
            bool may = mf_occupancy_may_overlap(&bitmap, mf_to_double(asked.low),
                                                mf_to_double(asked.high));
            assert_true(may || !meets);
            open += !meets;
            ruled_out += !may;
        }
        assert_between(ruled_out, 0.85 * open, open);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_never_misses_a_box_and_rules_out_most_open_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
