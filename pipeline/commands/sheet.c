#include "pipeline/commands/sheet.h"

#include "pipeline/base/text.h"
#include "pipeline/read/log_file.h"

enum { ABSENT = RECORD_MAX_FIELDS };

const Flag SHEET_FLAGS[] = {
    {"encoding", "NAME", "the text encoding of that file, such as utf-16 or windows-1252", 0}, {0}};

typedef struct {
    int64_t line;
    Slice cells[SHEET_MOST_COLUMNS]; /* each is followed by a NUL */
} SheetRow;

typedef struct {
    const char *const *names;
    int required;
    int places[SHEET_MOST_COLUMNS], width;
} SheetHeader;

static bool read_header(const Record *record, SheetHeader *header, Error *error) {
    Buffer wanted = {0};
    const char *missing = NULL;
    header->width = record->count;
    for (int i = 0; header->names[i]; i++) {
        header->places[i] = ABSENT;
        for (int place = record->count; place--;)
            if (span_is(text_trim(record_text(record, place)), header->names[i]))
                header->places[i] = place;
        if (!missing && i < header->required && header->places[i] == ABSENT)
            missing = header->names[i];
        buffer_printf(&wanted, "%s%s", i ? ", " : "", header->names[i]);
    }
    bool ok = !missing ||
              fail_at(error, record->line,
                      "it has no column '%s'; its first row must name the columns, from these: %s",
                      missing, buffer_text(&wanted));
    buffer_destroy(&wanted);
    return ok;
}

static bool add_row(Sheet *sheet, const Record *record, const SheetHeader *header, Error *error) {
    bool is_too_long = false, is_blank = true;
    for (int place = header->width; place < record->count; place++)
        is_too_long |= record_text(record, place).len > 0;
    if (record->bad_quoting || is_too_long)
        return fail_at(error, record->line,
                       "it has %s; put quotes around a field that holds the delimiter, and double "
                       "any quote inside it",
                       record->bad_quoting ? "a stray quote" : "more fields than the header");
    SheetRow row = {.line = record->line};
    for (int i = 0; header->names[i]; i++) {
        row.cells[i] = buffer_keep(&sheet->text, text_trim(record_text(record, header->places[i])));
        buffer_add_char(&sheet->text, '\0');
        is_blank &= !row.cells[i].len;
    }
    if (!is_blank)
        buffer_add(&sheet->rows, &row, sizeof row);
    return true;
}

bool sheet_read(Sheet *sheet, const Arguments *arguments, const char *const *columns, int required,
                Error *error) {
    const char *path = arguments_flag(arguments, "from"),
               *encoding = arguments_flag(arguments, "encoding");
    Dialect dialect = {0};
    *sheet = (Sheet){.label = strcmp(path, "-") == 0 ? "standard input" : path};
    SheetHeader header = {.names = columns, .required = required};
    LogFile file = {0};
    Input *input = input_open((Location){.file = path}, error);
    LogFilePlan plan = {.input = input, .given = &dialect};
    bool ok = input && (!encoding || dialect_set(&dialect, "encoding", encoding, error)) &&
              log_file_open(&file, &plan, error);
    for (const Record *record = NULL; ok;) {
        ok = file.source.next(&file.source, &record, error);
        if (!ok || !record)
            break;
        ok = header.width ? add_row(sheet, record, &header, error)
                          : read_header(record, &header, error);
    }
    log_file_close(&file);
    input_close(input);
    if (!ok)
        error_locate(error, sheet->label);
    return ok;
}

void sheet_destroy(Sheet *sheet) {
    buffer_destroy(&sheet->rows);
    buffer_destroy(&sheet->text);
}

int sheet_count(const Sheet *sheet) {
    return BUFFER_COUNT(sheet->rows, SheetRow);
}

int64_t sheet_line(const Sheet *sheet, int row) {
    return BUFFER_ITEMS(sheet->rows, SheetRow)[row].line;
}

const char *sheet_cell(const Sheet *sheet, int row, int column) {
    Slice cell = BUFFER_ITEMS(sheet->rows, SheetRow)[row].cells[column];
    return cell.len ? sheet->text.data + cell.at : NULL;
}

bool sheet_blame(const Sheet *sheet, int row, Error *error) {
    error_set(error, sheet_line(sheet, row), "%s\nNo row of the sheet was applied.", error->text);
    error_locate(error, sheet->label);
    return false;
}
