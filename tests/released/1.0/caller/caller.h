/* A program written for 1.0. It uses no header of the project but the public ones. */
#ifndef MF_TESTS_CALLER_H
#define MF_TESTS_CALLER_H

#include "moodflock/moodflock.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name)                                                                                 \
    static void name##_body(mf_world *world);                                                      \
    static void name(void **state)                                                                 \
    {                                                                                              \
        name##_body(*state);                                                                       \
    }                                                                                              \
    static void name##_body(mf_world *world)

/* Gives a test a world of 800 by 600, with walls, dynamic scores and the empty group "birds". */
#define IN_A_WORLD(name) cmocka_unit_test_setup_teardown(name, make_world, destroy_world)
#define BIRDS 0

/* Declares an options struct with its defaults. */
#define DEF(type, name)                                                                            \
    type name;                                                                                     \
    type##_init(&(name), sizeof(name))

extern mf_error fault;

#define assert_ok(call) assert_string_equal((call) == MF_OK ? "done" : fault.message, "done")
#define assert_about(value, wanted) assert_float_equal((float)(value), (float)(wanted), 1e-3F)
#define assert_point(point, x, y) assert_memory_equal(point, ((float[]){x, y}), 2 * sizeof(float))

int make_world(void **state);
int destroy_world(void **state);

mf_group_id add_group(mf_world *world, const char *name);
mf_agent_id add_agent(mf_world *world, mf_group_id group, float x, float y); /* it faces +x */
mf_agent_state agent_of(mf_world *world, mf_agent_id agent);
void run(mf_world *world, int ticks);

/* Steps until an event of that type comes, and fails after 1,200 ticks. */
mf_event wait_for(mf_world *world, mf_event_type type);

/* Each returns how many of its tests failed. */
int test_worlds(void);
int test_agents(void);
int test_roles(void);
int test_records(void);
int test_learning(void);

#endif
