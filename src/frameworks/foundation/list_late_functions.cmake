# A script: writes to OUTPUT a line for late_libraries.S for each function of ICU, libxml2, zlib
# and libm that the OBJECTS call, as NM lists them.
execute_process(COMMAND ${NM} --undefined-only --format=posix ${OBJECTS}
  OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
set(maths "ceil|floor|trunc|round|rint|modf|fmod|pow|exp|exp2|exp10|log|log10|sqrt|sin|cos|sincos")
string(REGEX MATCHALL "\n(u[a-zA-Z0-9_]+_[0-9]+|(_*xml|_*html|deflate|inflate|gz)[a-zA-Z0-9_]*|${maths}) U"
  names "${listing}")
list(REMOVE_DUPLICATES names)
list(TRANSFORM names REPLACE "\n(.*) U" "LATE \\1\n")
file(WRITE ${OUTPUT} ${names})
