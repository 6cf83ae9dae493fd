/* Format 2's sections and named values, apart from any world. */
#include "base/archive.h"
#include "harness/check.h"

typedef struct sample {
    uint32_t count;
    float place[2];
    uint64_t later;
} sample;

#define COUNT                                                                                      \
    {                                                                                              \
        "count", MF_U32, MF_AT(sample, count), .limit = 9                                          \
    }
#define PLACE                                                                                      \
    {                                                                                              \
        "place", MF_F32, MF_AT(sample, place)                                                      \
    }
#define LATER                                                                                      \
    {                                                                                              \
        "later", MF_U64, MF_AT(sample, later)                                                      \
    }

static const mf_field old_fields[] = {COUNT, PLACE, {0}};
static const mf_field new_fields[] = {LATER, PLACE, COUNT, {0}};

static void serialize(mf_archive *a, const mf_field *fields, uint32_t version, sample samples[2])
{
    mf_begin_section(a, "samples", version);
    mf_serialize_fields(a, fields, samples, sizeof *samples, 2);
    mf_end_section(a);
}

static mf_status read_back(const mf_field *written, uint32_t version, const mf_field *wanted,
                           sample from[2], sample to[2])
{
    uint8_t bytes[200];
    mf_archive out = {.out = bytes, .capacity = sizeof bytes};
    serialize(&out, written, version, from);
    mf_archive in = {MF_READING, bytes, .open = {{.end = out.size}}};
    serialize(&in, wanted, 1, to);
    fault = in.error;
    return fault.status;
}

TEST(values_are_found_by_name_and_a_missing_one_keeps_its_default)
{
    sample read[2] = {{.later = 7}, {.later = 8}};
    assert_ok(
        read_back(old_fields, 1, new_fields, (sample[]){{1, {2, 3}, 0}, {4, {5, 6}, 0}}, read));
    assert_memory_equal(read[1].place, ((float[]){5, 6}), sizeof read->place);
    assert_int_equal(read[0].count, 1);
    assert_int_equal(read[1].later, 8);
}

TEST(an_unknown_value_a_newer_section_and_a_bad_number_are_named)
{
    sample samples[2] = {{0}};
    sample read[2];
    assert_fails(read_back(new_fields, 1, old_fields, samples, read), MF_ERROR_UNSUPPORTED,
                 "\"later\"");
    assert_fails(read_back(old_fields, 2, old_fields, samples, read), MF_ERROR_UNSUPPORTED,
                 "\"samples\"");
    samples[1].place[1] = NAN;
    assert_fails(read_back(old_fields, 1, old_fields, samples, read), MF_ERROR_INVALID,
                 "bad place");
    samples[1].count = 10;
    assert_fails(read_back(old_fields, 1, old_fields, samples, read), MF_ERROR_INVALID,
                 "bad count");
}

static uint64_t hash_of(const mf_field *fields, sample samples[2])
{
    mf_archive a = {.mode = MF_HASHING};
    serialize(&a, fields, 1, samples);
    return a.hash;
}

TEST(a_new_field_changes_the_hash_only_once_it_is_used)
{
    static const mf_field longer[] = {COUNT, PLACE, LATER, {0}};
    sample samples[2] = {{1, {2, 3}, 0}, {4, {5, 6}, 0}};
    uint64_t hash = hash_of(old_fields, samples);
    assert_int_equal(hash_of(longer, samples), hash);
    samples[1].later = 1;
    assert_int_not_equal(hash_of(longer, samples), hash);
    assert_int_equal(hash_of(old_fields, samples), hash);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_found_by_name_and_a_missing_one_keeps_its_default),
        cmocka_unit_test(an_unknown_value_a_newer_section_and_a_bad_number_are_named),
        cmocka_unit_test(a_new_field_changes_the_hash_only_once_it_is_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
