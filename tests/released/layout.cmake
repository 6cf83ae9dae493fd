# Reads the headers in `from`, and writes declarations.h and facts.h for layout.c into `to`.
function(moodflock_list_layout from to)
    file(GLOB headers RELATIVE ${from} CONFIGURE_DEPENDS ${from}/moodflock/*.h)
    foreach(header IN LISTS headers)
        string(APPEND declarations "#include \"${header}\"\n")
        file(READ ${from}/${header} text)
        string(REGEX REPLACE "/\\*[^*]*\\*+([^/*][^*]*\\*+)*/" "" text "${text}")
        string(REPLACE ";" "@" text "${text}") # which would part a list

        string(REGEX MATCHALL "\n(MF_API |typedef [^{@(]*\\()[^@]*@" calls "${text}")
        string(APPEND declarations ${calls} "\n")

        # Limits and the simulation's version may rise.
        string(REGEX MATCHALL "MF_[A-Z0-9_]+ =|define MF_[A-Z0-9_]+ [0-9(UM]" names "${text}")
        list(FILTER names EXCLUDE REGEX "MF_MAX_|MF_SIMULATION_VERSION")
        list(TRANSFORM names REPLACE ".*(MF_[A-Z0-9_]+) .*" "VALUE(\\1)\n")
        string(APPEND facts ${names})

        string(REGEX REPLACE "\\[[A-Z0-9_]*\\]" "" text "${text}")
        string(REGEX MATCHALL "struct mf_[a-z_]+ {[^}]*}" structs "${text}")
        foreach(struct IN LISTS structs)
            string(REGEX MATCH "mf_[a-z_]+" type "${struct}")
            string(REGEX MATCHALL "[a-z0-9_]+[,@]" fields "${struct}")
            list(TRANSFORM fields REPLACE "(.+)." "OFFSET(${type}, \\1) WIDTH(${type}, \\1)\n")
            string(APPEND facts ${fields})
        endforeach()
    endforeach()
    string(REPLACE "@" ";" declarations "${declarations}")
    file(CONFIGURE OUTPUT ${to}/declarations.h CONTENT "${declarations}" @ONLY)
    file(CONFIGURE OUTPUT ${to}/facts.h CONTENT "${facts}" @ONLY)
endfunction()
