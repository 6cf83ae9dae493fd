# File handling that the scene and learning libraries and the programs share. It has no public API.
add_library(moodflock_support STATIC
    bundle.c c_locale.c input.c output.c paths.c protect.c text.c)
moodflock_internal(moodflock_support)
target_link_libraries(moodflock_support PUBLIC moodflock_core
    PRIVATE found::magic Iconv::Iconv Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(moodflock_support PRIVATE
    MF_INSTALLED_BUNDLE="${CMAKE_INSTALL_PREFIX}/share/moodflock")
