#include "harness/check.h"

#include "base/random.h"

mf_error fault;

void check_ok(mf_status status, const char *file, int line)
{
    if (status == MF_OK)
        return;
    print_error("the call failed: %s\n", fault.message);
    _fail(file, line);
}

void check_fails(mf_status status, mf_status wanted, const char *words, const char *file, int line)
{
    if (status != wanted) {
        print_error("status %d, not %d: %s\n", (int)status, (int)wanted,
                    status == MF_OK ? words : fault.message);
        _fail(file, line);
    }
    check_contains(fault.message, words, file, line);
}

void check_contains(const char *text, const char *words, const char *file, int line)
{
    if (strstr(text, words))
        return;
    print_error("\"%.400s\" is not in \"%.500s\"\n", words, text);
    _fail(file, line);
}

void check_between(double value, double low, double high, const char *file, int line)
{
    if (value >= low && value <= high)
        return;
    print_error("%.9g is not from %.9g to %.9g\n", value, low, high);
    _fail(file, line);
}

void *must_allocate(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    if (!memory)
        abort();
    return memory;
}

uint32_t roll(rng *d, uint32_t sides)
{
    d->state = mf_mix(d->state, 0);
    return mf_random_below(d->state, sides);
}

float roll_between(rng *d, float low, float high)
{
    return low + (high - low) * (float)roll(d, 1U << 24) * 0x1p-24F;
}
