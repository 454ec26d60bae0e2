# Turns text files into C strings. With part=h it prints their declarations, otherwise their text.
# In a .sql file, each "-- name: foo" starts the string SQL_FOO. Any other file is one string,
# named after it: report.css gives REPORT_CSS.

function start(name) {
    if (part == "h")
        print "extern const char " toupper(name) "[];"
    else
        print (started ? ";\n" : "") "const char " toupper(name) "[] = \"\""
    started = inside = 1
}

FNR == 1 {
    inside = 0
    is_sql = FILENAME ~ /\.sql$/
    if (!is_sql) {
        name = FILENAME
        sub(/.*\//, "", name)
        sub(/\./, "_", name)
        start(name)
    }
}

is_sql && /^-- name: / { start("sql_" $3); next }
is_sql && /^(--.*)?$/ { next }

inside && part != "h" {
    gsub(/[\\"?]/, "\\\\&")
    print "\"" $0 "\\n\""
}

END { if (part != "h") print ";" }
