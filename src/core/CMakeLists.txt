add_library(moodflock_core STATIC
    base/batch.c base/cgroup.c base/error.c base/memory.c base/numbers.c base/pool.c base/spelling.c base/system.c
    base/tape.c
    space/corners.c space/districts.c space/footprint.c space/grid.c space/outline.c space/probe.c
    space/queue.c space/routes.c space/slide.c space/terrain.c space/tree.c
    kernels/dispatch.c
    emotion/arousal.c emotion/baked.c emotion/causes.c emotion/contagion.c emotion/effects.c
    emotion/excite.c emotion/patterns.c emotion/predictor.c emotion/zones.c
    roles/colony.c roles/following.c roles/formation.c roles/goal.c roles/guard.c roles/intent.c
    roles/leaders.c roles/planner.c roles/predator.c roles/task.c roles/troupe.c roles/wish.c
    steering/contact.c steering/courtesy.c steering/feelers.c steering/forces.c steering/rules.c
    steering/sight.c steering/touch.c steering/walls.c
    world/acting.c world/agents.c world/casts.c world/columns.c world/control.c world/crowd.c
    world/derived.c world/events.c world/feelings.c world/fields.c world/groups.c world/hash.c
    world/insight.c
    world/journal.c world/metrics.c world/motion.c world/nearby.c world/obstacles.c world/orders.c
    world/parcel.c world/passes.c world/paths.c world/predictors.c world/rays.c world/readings.c
    world/roster.c world/scatter.c world/schedule.c world/settings_table.c world/stimuli.c
    world/tick.c world/ways.c world/world.c world/zones.c
    record/agents.c record/calls.c record/envelope.c record/plans.c record/queues.c
    record/recording.c record/replay.c record/roles.c record/scenery.c record/snapshot.c)
add_library(moodflock::core ALIAS moodflock_core)
set_target_properties(moodflock_core PROPERTIES OUTPUT_NAME moodflock)
moodflock_internal(moodflock_core)

find_package(Threads REQUIRED)
target_link_libraries(moodflock_core PUBLIC Threads::Threads $<$<BOOL:${UNIX}>:m>)

set(builds scalar)
moodflock_kernels(scalar 1)
check_symbol_exists(__x86_64__ stddef.h MOODFLOCK_FOR_X86_64)
check_symbol_exists(__aarch64__ stddef.h MOODFLOCK_FOR_AARCH64)
if(MOODFLOCK_FOR_X86_64 AND CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    # On Windows, gcc does not align the stack for the vectors that it puts there.
    set(unaligned $<$<AND:$<BOOL:${WIN32}>,$<C_COMPILER_ID:GNU>>:-Wa,-muse-unaligned-vector-move>)
    list(APPEND builds sse2 avx2 avx512)
    moodflock_kernels(sse2 4 -msse2)
    moodflock_kernels(avx2 8 -mavx2 ${unaligned})
    moodflock_kernels(avx512 16 -mavx512f ${unaligned})
    target_compile_definitions(moodflock_core PRIVATE MF_X86_KERNELS)
elseif(MOODFLOCK_FOR_AARCH64 AND CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    list(APPEND builds neon)
    moodflock_kernels(neon 4)
    target_compile_definitions(moodflock_core PRIVATE MF_NEON_KERNELS)
endif()
list(TRANSFORM builds REPLACE ".+" "$<TARGET_OBJECTS:moodflock_kernels_\\0>")
target_sources(moodflock_core PRIVATE ${builds})
set(MOODFLOCK_KERNEL_OBJECTS ${builds} PARENT_SCOPE)
