/* Works out which item of a list became which after an edit, so that each keeps its own comments.
 * Equal items are paired first, then the objects that are most alike, and then neighbors. */
#include "base/random.h"
#include "scene/source.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Comparing every changed item with every other is quadratic, so it is skipped above this. */
#define MAX_COMPARED 256U

/* An equal "name" counts for more than all of an object's other keys. */
#define NAME_WEIGHT 1000U

/* 0 differs from -0, and a double equals an integer only while doubles hold integers exactly. */
static bool same_number(const json_t *first, const json_t *second)
{
    if (json_is_integer(first) && json_is_integer(second))
        return json_integer_value(first) == json_integer_value(second);
    double one = json_number_value(first);
    double other = json_number_value(second);
    return one == other && !signbit(one) == !signbit(other) &&
           (json_typeof(first) == json_typeof(second) || fabs(one) < 0x1p53);
}

/* NOLINTNEXTLINE(misc-no-recursion): a scene is at most 32 deep */
bool mf_same_json(json_t *first, json_t *second)
{
    if (json_is_number(first) && json_is_number(second))
        return same_number(first, second);
    if (json_is_array(first) && json_is_array(second)) {
        bool is_same = json_array_size(first) == json_array_size(second);
        for (size_t i = 0; is_same && i < json_array_size(first); i++)
            is_same = mf_same_json(json_array_get(first, i), json_array_get(second, i));
        return is_same;
    }
    if (!json_is_object(first) || !json_is_object(second))
        return json_equal(first, second);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (first, key, value)
        if (!mf_same_json(value, json_object_get(second, key)))
            return false;
    return json_object_size(first) == json_object_size(second);
}

static uint64_t hash_string(uint64_t hash, const char *string)
{
    for (; string && *string; string++)
        hash = mf_mix(hash, (uint8_t)*string);
    return hash;
}

/* Values that are the same have the same hash, whatever the order of their keys. */
/* NOLINTNEXTLINE(misc-no-recursion): a scene is at most 32 deep */
static uint64_t hash_value(json_t *value)
{
    uint64_t hash = 0;
    memcpy(&hash, &(double){json_number_value(value)}, sizeof hash);
    hash = mf_mix(hash, json_is_number(value) ? JSON_REAL : json_typeof(value));
    hash = hash_string(hash, json_string_value(value));
    for (size_t i = 0; i < json_array_size(value); i++)
        hash = mf_mix(hash, hash_value(json_array_get(value, i)));
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach (value, key, member)
        hash += hash_string(hash_value(member), key);
    return hash;
}

typedef struct entry {
    uint64_t hash;
    size_t index;
} entry;

/* One of the two lists. */
typedef struct side {
    json_t *list;
    size_t *partners; /* for each item, its index in the other list, or MF_NO_MATCH */
    entry *unpaired;  /* in the list's order, as of the last call of list_unpaired */
    size_t size, unpaired_count;
} side;

static void list_unpaired(side *s)
{
    s->unpaired_count = 0;
    for (size_t i = 0; i < s->size; i++)
        if (s->partners[i] == MF_NO_MATCH)
            s->unpaired[s->unpaired_count++] = (entry){.index = i};
}

static json_t *unpaired_item(const side *s, size_t rank)
{
    return json_array_get(s->list, s->unpaired[rank].index);
}

static void pair(side *old, size_t old_index, side *new, size_t new_index)
{
    old->partners[old_index] = new_index;
    new->partners[new_index] = old_index;
}

static bool pair_if_same(side *old, size_t old_index, side *new, size_t new_index)
{
    bool is_same =
        mf_same_json(json_array_get(old->list, old_index), json_array_get(new->list, new_index));
    if (is_same)
        pair(old, old_index, new, new_index);
    return is_same;
}

static void pair_common_ends(side *old, side *new)
{
    size_t shorter = old->size < new->size ? old->size : new->size;
    size_t prefix = 0;
    while (prefix < shorter && pair_if_same(old, prefix, new, prefix))
        prefix++;
    size_t suffix = 1;
    while (prefix + suffix <= shorter &&
           pair_if_same(old, old->size - suffix, new, new->size - suffix))
        suffix++;
}

static int by_hash_and_index(const void *first, const void *second)
{
    const entry *a = first;
    const entry *b = second;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static void sort_unpaired_by_hash(side *s)
{
    list_unpaired(s);
    for (size_t rank = 0; rank < s->unpaired_count; rank++)
        s->unpaired[rank].hash = hash_value(unpaired_item(s, rank));
    qsort(s->unpaired, s->unpaired_count, sizeof *s->unpaired, by_hash_and_index);
}

/* A sort-merge join on the items' hashes. */
static void pair_equal_items(side *old, side *new)
{
    sort_unpaired_by_hash(old);
    sort_unpaired_by_hash(new);
    for (size_t o = 0, n = 0; o < old->unpaired_count && n < new->unpaired_count;) {
        entry from = old->unpaired[o];
        entry to = new->unpaired[n];
        if (from.hash == to.hash)
            (void)pair_if_same(old, from.index, new, to.index);
        o += from.hash <= to.hash;
        n += to.hash <= from.hash;
    }
}

/* Scores 1 for each key that two objects share, and more if its values are equal too. */
static size_t similarity(json_t *first, json_t *second)
{
    size_t score = 0;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (first, key, value) {
        json_t *other = json_object_get(second, key);
        score += other != NULL;
        if (mf_same_json(value, other))
            score += strcmp(key, "name") == 0 ? NAME_WEIGHT : 2;
    }
    return score;
}

/* The rank in `to` of the unpaired item that is most like one in `from`. The nearest wins a tie. */
static size_t most_similar(const side *from, size_t rank, const side *to)
{
    size_t best = MF_NO_MATCH;
    size_t best_score = 0;
    for (size_t other = 0; other < to->unpaired_count; other++) {
        size_t score = similarity(unpaired_item(from, rank), unpaired_item(to, other));
        bool is_nearer = labs((long)other - (long)rank) < labs((long)best - (long)rank);
        if (score > best_score || (score > 0 && score == best_score && is_nearer)) {
            best = other;
            best_score = score;
        }
    }
    return best;
}

/* Pairs two objects if each is the other's best match. */
static void pair_similar_objects(side *old, side *new)
{
    list_unpaired(old);
    list_unpaired(new);
    if (old->unpaired_count > MAX_COMPARED || new->unpaired_count > MAX_COMPARED)
        return;
    for (size_t n = 0; n < new->unpaired_count; n++) {
        size_t o = most_similar(new, n, old);
        if (o != MF_NO_MATCH && most_similar(old, o, new) == n)
            pair(old, old->unpaired[o].index, new, new->unpaired[n].index);
    }
}

/* Pairs each remaining item with the old item that followed its predecessor's partner. */
static void pair_neighbors(side *old, side *new)
{
    size_t next = 0;
    for (size_t n = 0; n < new->size; n++) {
        if (new->partners[n] == MF_NO_MATCH && next < old->size &&
            old->partners[next] == MF_NO_MATCH)
            pair(old, next, new, n);
        if (new->partners[n] != MF_NO_MATCH)
            next = new->partners[n] + 1;
    }
}

static bool begin_side(side *s, json_t *list)
{
    *s = (side){list, .size = json_array_size(list)};
    s->partners = calloc(s->size + 1, sizeof *s->partners);
    s->unpaired = calloc(s->size + 1, sizeof *s->unpaired);
    for (size_t i = 0; s->partners && i < s->size; i++)
        s->partners[i] = MF_NO_MATCH;
    return s->partners && s->unpaired;
}

size_t *mf_match_items(json_t *original, json_t *edited)
{
    side old;
    side new;
    bool has_memory = begin_side(&old, original);
    has_memory = begin_side(&new, edited) && has_memory;

    /* The numbers of a vector, such as a position, are matched by index and not by value. */
    bool is_vector = json_is_number(json_array_get(original, 0)) && old.size == new.size;
    if (has_memory && !is_vector) {
        pair_common_ends(&old, &new);
        pair_equal_items(&old, &new);
        pair_similar_objects(&old, &new);
    }
    if (has_memory)
        pair_neighbors(&old, &new);
    else
        free(new.partners);
    free(old.partners);
    free(old.unpaired);
    free(new.unpaired);
    return has_memory ? new.partners : NULL;
}
