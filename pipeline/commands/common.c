#include "pipeline/commands/common.h"

#include <sys/stat.h>

#include "pipeline/base/interrupt.h"
#include "pipeline/base/text.h"
#include "pipeline/report/terminal.h"

const Flag FORMAT_FLAGS[] = {
    {"format", "table|csv|json|markdown", "how to print the rows (default table)", 0}, {0}};

bool common_format(const Arguments *arguments, Format *format, Error *error) {
    Span name = span_of(arguments_flag(arguments, "format"));
    *format = span_is(name, "csv")        ? FORMAT_CSV
              : span_is(name, "json")     ? FORMAT_JSON
              : span_is(name, "markdown") ? FORMAT_MARKDOWN
                                          : FORMAT_TABLE;
    return *format != FORMAT_TABLE || !name.at || span_is(name, "table") ||
           fail(error, "--format must be table, csv, json or markdown, not '%s'", name.at);
}

bool common_print_notes(const Buffer *notes, Format format, Error *error) {
    if (notes->len && format == FORMAT_TABLE)
        putchar('\n');
    terminal_print(common_notes_stream(format), buffer_span(notes));
    return buffer_check(notes, error);
}

bool common_name(const char *typed, Buffer *out, const char **name, Error *error) {
    text_add_name(out, span_of(typed));
    *name = typed ? buffer_text(out) : NULL;
    return buffer_check(out, error) &&
           (!typed || out->len || fail(error, "a player's name cannot be blank"));
}

Exit common_change(const Arguments *arguments, Change change, Error *error) {
    interrupt_watch();
    sqlite3 *db = database_open(arguments->operands[0], DATABASE_WRITE, error);
    Buffer said = {0};
    bool ok = db && database_begin(db, error) && change(arguments, db, &said, error) &&
              buffer_check(&said, error) && interrupt_check(error) &&
              database_commit(db, true, error);
    if (ok)
        terminal_print(stdout, buffer_span(&said));
    buffer_destroy(&said);
    database_close(db);
    return exit_of(ok);
}

bool common_same_file(const char *one, const char *other) {
    struct stat a, b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}
