# What `cmake --install` puts where, and the Debian package that `cpack` makes of it.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(libraries core)
set(headers_left_out PATTERN "*.h" PATTERN scene.h EXCLUDE PATTERN csv.h EXCLUDE
    PATTERN model.h EXCLUDE PATTERN dataset.h EXCLUDE PATTERN validation.h EXCLUDE)
if(NOT MOODFLOCK_CORE_ONLY)
    set(libraries core scene learn)
    set(headers_left_out PATTERN "*.h")
    set(programs moodflock-sim moodflock-train moodflock-bench)
    if(MOODFLOCK_WINDOW)
        list(APPEND programs moodflock)
    endif()
    install(TARGETS ${programs} moodflock_support)
    install(DIRECTORY data models DESTINATION share/moodflock)
    install(DIRECTORY docs/gallery DESTINATION share/moodflock/docs) # the window's thumbnails
endif()
foreach(library IN LISTS libraries)
    install(TARGETS moodflock_${library} moodflock_${library}_shared)
endforeach()
install(DIRECTORY src/include/moodflock TYPE INCLUDE FILES_MATCHING ${headers_left_out})
install(FILES README.md LICENSE DESTINATION share/doc/moodflock)
install(DIRECTORY docs DESTINATION share/doc/moodflock USE_SOURCE_PERMISSIONS)

# A manual page is its program's --help, so the two cannot differ.
if(NOT CMAKE_CROSSCOMPILING)
    foreach(program IN LISTS programs)
        set(page ${PROJECT_BINARY_DIR}/share/man/man1/${program}.1)
        add_custom_command(OUTPUT ${page} DEPENDS ${program} ${CMAKE_CURRENT_LIST_DIR}/man.cmake
            COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${program}> -DPAGE=${page}
                    -DVERSION=${PROJECT_VERSION} -P ${CMAKE_CURRENT_LIST_DIR}/man.cmake)
        add_custom_target(${program}-page ALL DEPENDS ${page})
        install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    endforeach()
endif()

set(package ${PROJECT_BINARY_DIR}/package)
configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/moodflock-config.cmake.in
    ${package}/moodflock-config.cmake INSTALL_DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/moodflock
    PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_BINDIR)
write_basic_package_version_file(${package}/moodflock-config-version.cmake
    COMPATIBILITY AnyNewerVersion)
install(FILES ${package}/moodflock-config.cmake ${package}/moodflock-config-version.cmake
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/moodflock)

# The files of pkg-config find the prefix from their own place, so an installation can be moved.
file(RELATIVE_PATH to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
function(moodflock_pkg_config name requires flags private_flags)
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/moodflock.pc.in ${package}/${name}.pc @ONLY)
    install(FILES ${package}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
if(UNIX AND NOT CMAKE_INSTALL_PREFIX STREQUAL "/usr")
    set(run_path " -Wl,-rpath,\${libdir}")
endif()
moodflock_pkg_config(moodflock "" "-lmoodflock${run_path}" "-lm -pthread")
if(NOT MOODFLOCK_CORE_ONLY)
    moodflock_pkg_config(moodflock-scene moodflock -lmoodflock_scene
        "-lmoodflock_support -lmagic -ljansson -lexpat -lz -lzstd")
    moodflock_pkg_config(moodflock-learn moodflock -lmoodflock_learn
        "-lmoodflock_support -lmagic -lsvm -lfloatfann -lcsv")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME moodflock)
set(CPACK_PACKAGE_CONTACT "The Moodflock project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "The libraries and headers, the window, the simulator and the trainer.")
if(MOODFLOCK_WINDOW)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
endif()
file(WRITE ${package}/triggers "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${package}/triggers)
include(CPack)
