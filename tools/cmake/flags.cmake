# The compiler flags of every target, in one place.

include(CheckSymbolExists)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

function(moodflock_target target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
        C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${target} PUBLIC
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/include>)
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
    if(MOODFLOCK_INSTALL)
        target_compile_definitions(${target} PRIVATE MF_BUILDING_SHARED)
    endif()
    if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
        return()
    endif()

    # A host that names no build type still gets a fast flock, unless its own flags choose.
    if(NOT CMAKE_C_FLAGS MATCHES "-O")
        target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O2>)
    endif()

    # These come after the host's flags, so that none of those can change a result.
    target_compile_options(${target} PRIVATE
        -fno-fast-math -ffp-contract=off -fno-math-errno -fno-trapping-math)

    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wdouble-promotion
        -Wstrict-prototypes -Wmissing-prototypes -Wcast-qual -Wwrite-strings -Wformat=2 -Wundef
        -Wvla $<$<BOOL:${MOODFLOCK_STRICT}>:-Werror>)
    if(MOODFLOCK_SANITIZE)
        target_compile_options(${target} PRIVATE
            -fsanitize=${MOODFLOCK_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
        target_link_options(${target} PUBLIC -fsanitize=${MOODFLOCK_SANITIZE})
    endif()
endfunction()

# Lets a target include the project's own headers: "base/error.h", "files/output.h".
function(moodflock_internal target)
    moodflock_target(${target})
    target_include_directories(${target} PRIVATE
        ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/core)
endfunction()

# Builds the kernels once more, for vectors of `lanes` floats. Further arguments are flags.
function(moodflock_kernels build lanes)
    set(kernels clearance.c follow.c gather.c units.c move.c sense.c solve.c steer.c steps.c)
    list(TRANSFORM kernels PREPEND ${PROJECT_SOURCE_DIR}/src/core/simd/)
    add_library(moodflock_kernels_${build} OBJECT ${kernels})
    moodflock_internal(moodflock_kernels_${build})
    target_compile_definitions(moodflock_kernels_${build} PRIVATE
        MF_BUILD=${build} MF_LANES=${lanes})
    target_compile_options(moodflock_kernels_${build} PRIVATE ${ARGN})
endfunction()
