# The shared libraries, made of the static ones' objects.

# Raise this whenever a program that was compiled against the old headers could misbehave: when a
# public struct's fields move, an enum value changes, or a call goes or changes its parameters.
set(MOODFLOCK_ABI_VERSION 2)

function(moodflock_shared name output)
    add_library(moodflock_${name}_shared SHARED $<TARGET_OBJECTS:moodflock_${name}> ${ARGN})
    moodflock_target(moodflock_${name}_shared)
    set_target_properties(moodflock_${name}_shared PROPERTIES
        OUTPUT_NAME ${output} LINKER_LANGUAGE C INSTALL_RPATH "$ORIGIN"
        VERSION ${MOODFLOCK_ABI_VERSION}.${PROJECT_VERSION} SOVERSION ${MOODFLOCK_ABI_VERSION})
    if(MSVC)
        set_target_properties(moodflock_${name}_shared PROPERTIES ARCHIVE_OUTPUT_NAME ${output}.dll)
    endif()
endfunction()

find_package(Threads REQUIRED)
moodflock_shared(core moodflock ${MOODFLOCK_KERNEL_OBJECTS})
target_link_libraries(moodflock_core_shared PRIVATE Threads::Threads $<$<BOOL:${UNIX}>:m>)

if(NOT MOODFLOCK_CORE_ONLY)
    # Public calls are found in the shared core, so the static one gives only hidden helpers.
    set(below moodflock_support moodflock_core_shared moodflock_core)
    moodflock_shared(scene moodflock_scene)
    moodflock_shared(learn moodflock_learn)
    target_link_libraries(moodflock_scene_shared PRIVATE ${below}
        found::jansson found::expat found::zlib found::zstd $<$<BOOL:${UNIX}>:m>)
    target_link_libraries(moodflock_learn_shared PRIVATE ${below} found::svm found::fann found::csv)
endif()
