# Joins the extension's sources into one C file, on standard output.
#   awk -f amalgamate.awk ext/tttext.c OTHER.c...
# Each of the project's headers is written where it is first included. What the files share becomes
# private, so that it cannot clash with the program that takes the file in. That relies on
# clang-format: only declarations at file scope start in the first column.

function is_shared(line) {
    return line ~ /^[A-Za-z_].*[(=;[]/ &&
        line !~ /^(static |typedef |enum |struct [A-Za-z_]+( \{|;)|extern "C"|_Static_assert|TTTEXT_API |SQLITE_)/
}

function copy(path,    line, status, parts) {
    if (seen[path]++)
        return
    print "/* ---- " path " ---- */"
    while ((status = (getline line <path)) > 0) {
        if (line ~ /^#include "ext\//) {
            split(line, parts, "\"")
            copy(parts[2])
        } else if (line == "SQLITE_EXTENSION_INIT3") {
            print "#ifndef SQLITE_CORE\nTTT_PRIVATE const sqlite3_api_routines *sqlite3_api;\n#endif"
        } else if (is_shared(line) || line ~ /^static inline /) {
            sub(/^(extern|static) /, "", line)
            print "TTT_PRIVATE " line
        } else if (line != "SQLITE_EXTENSION_INIT1") {
            print line
        }
    }
    if (status < 0) {
        print "amalgamate.awk: cannot read " path >"/dev/stderr"
        exit 1
    }
    close(path)
}

BEGIN {
    print "/*"
    print " * tttext, a tic-tac-toe referee for SQLite, in one file. `make amalgamation` writes it from ext/."
    print " *"
    print " *     cc -std=c11 -O2 -shared -fPIC tttext.c -o tttext.so     to load"
    print " *     cc -std=c11 -O2 -DSQLITE_CORE -c tttext.c               to link in; see tttext.h"
    print " */"
    print "#ifdef __GNUC__\n#define TTT_PRIVATE static __attribute__((unused))"
    print "#else\n#define TTT_PRIVATE static\n#endif"
    for (i = 1; i < ARGC; i++)
        copy(ARGV[i])
}
