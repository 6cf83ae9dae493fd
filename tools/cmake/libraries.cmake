# The system's libraries, each as found::NAME. The core needs none of them.

function(moodflock_find name header library package)
    find_path(MOODFLOCK_${name}_INCLUDE ${header} PATH_SUFFIXES ${ARGN})
    find_library(MOODFLOCK_${name}_LIBRARY ${library})
    if(NOT MOODFLOCK_${name}_INCLUDE OR NOT MOODFLOCK_${name}_LIBRARY)
        message(FATAL_ERROR "${name} is missing (${package} on Debian). tools/run installs what "
                            "is needed, and -DMOODFLOCK_CORE_ONLY=ON builds without it.")
    endif()
    add_library(found::${name} UNKNOWN IMPORTED)
    set_target_properties(found::${name} PROPERTIES
        IMPORTED_LOCATION ${MOODFLOCK_${name}_LIBRARY}
        INTERFACE_INCLUDE_DIRECTORIES ${MOODFLOCK_${name}_INCLUDE})
endfunction()

# Stops if a library's header lacks a name that came with the oldest version that will do.
function(moodflock_require name version header symbol)
    get_target_property(CMAKE_REQUIRED_INCLUDES found::${name} INTERFACE_INCLUDE_DIRECTORIES)
    list(APPEND CMAKE_REQUIRED_INCLUDES ${ARGN})
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    set(CMAKE_REQUIRED_QUIET ON)
    check_symbol_exists(${symbol} ${header} MOODFLOCK_${name}_IS_RECENT)
    if(NOT MOODFLOCK_${name}_IS_RECENT)
        unset(MOODFLOCK_${name}_IS_RECENT CACHE)
        message(FATAL_ERROR "${version} or later is needed, and the ${header} in "
                            "${MOODFLOCK_${name}_INCLUDE} is older.")
    endif()
endfunction()

find_package(Threads REQUIRED)
find_package(Iconv REQUIRED)
moodflock_find(jansson jansson.h jansson libjansson-dev)
moodflock_require(jansson "Jansson 2.13" jansson.h json_object_update_new)
moodflock_find(magic magic.h magic libmagic-dev)
moodflock_find(expat expat.h expat libexpat1-dev)
moodflock_find(zlib zlib.h z zlib1g-dev)
moodflock_find(zstd zstd.h zstd libzstd-dev)
moodflock_find(svm svm.h svm libsvm-dev libsvm)
moodflock_find(fann floatfann.h floatfann libfann-dev) # LGPL: the shared library is preferred
moodflock_find(csv csv.h csv libcsv-dev)
moodflock_find(popt popt.h popt libpopt-dev)

if(MOODFLOCK_WINDOW)
    find_package(SDL2 2.0.18 CONFIG REQUIRED)
    moodflock_find(ttf SDL_ttf.h SDL2_ttf libsdl2-ttf-dev SDL2)
    moodflock_require(ttf "SDL2_ttf 2.0.18" SDL_ttf.h TTF_HINTING_LIGHT_SUBPIXEL ${SDL2_INCLUDE_DIRS})
    moodflock_find(fontconfig fontconfig/fontconfig.h fontconfig libfontconfig-dev)
    moodflock_find(gif gif_lib.h gif libgif-dev)
    moodflock_require(gif "giflib 5.2.2" gif_lib.h GifQuantizeBuffer)
    moodflock_find(png png.h png libpng-dev)
    find_path(MOODFLOCK_stb_INCLUDE stb_textedit.h PATH_SUFFIXES stb)
    if(NOT MOODFLOCK_stb_INCLUDE)
        message(FATAL_ERROR "stb_textedit.h is missing (libstb-dev on Debian). tools/run installs "
                            "what is needed, and -DMOODFLOCK_WINDOW=OFF builds without it.")
    endif()
endif()
if(MOODFLOCK_TESTS)
    moodflock_find(cmocka cmocka.h cmocka libcmocka-dev)
endif()
