# Removes the run path from the ELF file LIBRARY.
file(RPATH_REMOVE FILE "${LIBRARY}")
