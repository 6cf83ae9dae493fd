# Programs look for the bundled scenes and models in ../share/moodflock, so the build has that
# folder too.

set(bundle ${PROJECT_BINARY_DIR}/share/moodflock)
add_custom_target(moodflock_bundle ALL
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/data ${bundle}/data
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/models ${bundle}/models
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/docs/gallery
        ${bundle}/docs/gallery
    COMMENT "Copying the bundled scenes and models")
