/* Text to records: fields, line numbers, and what bad quoting costs. */
#include "tests/support/unit.h"

#include "pipeline/read/csv/records.h"

/* Shows each record as "line:field|field ", with "!" after the line if its quoting is bad. */
static void expect_records(const char *text, char delimiter, const char *expected) {
    Lines lines = lines_of_text(span_of(text));
    Error error;
    Buffer got = {0};
    Records *records = records_open(&lines, delimiter, 0);
    for (const Record *record = NULL; records_next(records, &record, &error) && record;) {
        buffer_printf(&got, "%d%s:", (int)record->line, record->bad_quoting ? "!" : "");
        for (int i = 0; i < record->count; i++)
            buffer_printf(&got, "%.*s%s", SPAN_ARGS(record->fields[i].padded),
                          i + 1 < record->count ? "|" : " ");
    }
    assert_string_equal(buffer_text(&got), expected);
    buffer_destroy(&got);
    records_close(records);
}

TEST(lines_are_counted_as_an_editor_does) {
    expect_records("a,b\r\n\r\nc,d\re,f\n,\n \ng,h", ',', "1:a|b 3:c|d 4:e|f 7:g|h ");
    expect_records("a,b\n\"one\r\ntwo\n\",c\nd,e\n", ',', "1:a|b 2:one\r\ntwo\n|c 5:d|e ");
}

TEST(spaces_are_kept_and_quotes_undone) {
    expect_records("a,b\nc,d\n X O ,e\nf,g\n", ',', "1:a|b 2:c|d 3: X O |e 4:f|g ");
    expect_records("a,b\n \"x,\"\"y\"\"\" ,\"\"\n", ',', "1:a|b 2:x,\"y\"| ");
    expect_records("a\t\tb\n\t \tc\n[\"X\",\"O\"]\t\t\n", '\t', "1:a||b 2:| |c 3:[\"X\",\"O\"]|| ");
}

TEST(a_stray_quote_costs_one_row) {
    expect_records("a,b\n\"c,d\ne,f\n", ',', "1:a|b 2!:\"c|d 3:e|f ");
    expect_records("a,b\n\"c,d\ne,\"f\"\n", ',', "1:a|b 2!:\"c|d 3:e|f ");
    expect_records("a,b\nc\",d\ne,f\n", ',', "1:a|b 2!:c\"|d 3:e|f ");
    expect_records("a,b\nc,\"d", ',', "1:a|b 2!:c|\"d ");
}

TEST(valid_csv_is_never_taken_for_stray_quotes) {
    expect_records("a,b\n\"c,d\ne,f\ng\",h\n", ',', "1:a|b 2:c,d\ne,f\ng|h ");
    expect_records("a,b\n\"c,d\ne\"\n", ',', "1:a|b 2:c,d\ne ");
    expect_records("a,b\n\"C:\\\",\"D:\\\\\"\n", ',', "1:a|b 2:C:\\|D:\\\\ ");
}

TEST(a_backslash_escapes_a_quote_where_the_row_is_not_valid_otherwise) {
    expect_records("\"say \\\"a\\\", \\\\\",b\nc,d\n", ',', "1:say \"a\", \\|b 2:c|d ");
    expect_records("\"5\\\"\",b\n\"6\\\"\",d\n", ',', "1:5\"|b 2:6\"|d ");
    expect_records("\"a\n\\\"b\",c\nd,e\n", ',', "1:a\n\"b|c 3:d|e ");
}

/* A text's first line always goes through libcsv. */
TEST(a_plain_row_is_split_as_libcsv_splits_it) {
    static const char *const PIECES[] = {",",    ",",  ";",         "\t",       " ",
                                         " ",    "a",  "0 4 8",     "\\",       "\v",
                                         "'",    "",   "\xc3\xa9",  "\xc2\xa0", "XO..X.O.X",
                                         "\x01", "\"", "\"a, b;\"", ",\" \",",  "\"\""};
    static Field fields[RECORD_MAX_FIELDS];
    uint64_t seed = 2;
    int with_quotes = 0;
    for (int round = 0; round < 30000; round++) {
        Buffer text = {0};
        char delimiter = ",;\t "[round % 4];
        for (int left = random_below(&seed, 24); left--;) {
            const char *piece = PIECES[random_below(&seed, LENGTH(PIECES))];
            buffer_add(&text, piece, *piece ? strlen(piece) : 1);
        }
        buffer_printf(&text, "z%s%20s", round % 3 ? "\n" : "\r\n", "");
        Lines lines = lines_of_text(buffer_span(&text));
        Error error;
        Records *records = records_open(&lines, delimiter, 0);
        Record ours = {0};
        const Record *theirs = NULL;
        assert_true(records_next(records, &theirs, &error));
        bool has_quotes = span_has(buffer_span(&text), '"');
        if (plain_row_split(buffer_span(&text), delimiter, &ours, fields)) {
            with_quotes += has_quotes;
            assert_false(theirs->bad_quoting);
            assert_int_equal(ours.count, theirs->count);
            assert_int_equal(ours.raw.len, theirs->raw.len);
            assert_int_equal(ours.is_ascii, theirs->is_ascii);
            assert_memory_equal(fields, theirs->fields, (size_t)ours.count * sizeof *fields);
        } else {
            assert_true(has_quotes);
        }
        records_close(records);
        buffer_destroy(&text);
    }
    assert_true(with_quotes > 300);
}

/* Each is a field as it is written, and as it should be read. The first four are plain. */
static const char *const FIELDS[][2] = {{"a", "a"},
                                        {"", ""},
                                        {"0 4 8", "0 4 8"},
                                        {"XO..X.O.X", "XO..X.O.X"},
                                        {" a", " a"},
                                        {"a\t", "a\t"},
                                        {" ", " "},
                                        {"a\v", "a\v"},
                                        {"\"a\"", "a"},
                                        {"\"a,b\"", "a,b"},
                                        {"\xc3\xa9", "\xc3\xa9"}};

static void add_random_row(uint64_t *seed, int odd_one_in, int line, Buffer *text, Buffer *shown) {
    size_t start = shown->len;
    bool is_blank = true;
    buffer_printf(shown, "%d:", line);
    for (int left = 1 + random_below(seed, 6); left--;) {
        const char *const *field =
            FIELDS[random_below(seed, random_below(seed, odd_one_in) ? 4 : LENGTH(FIELDS))];
        buffer_printf(text, "%s%s", field[0], left ? "," : "");
        buffer_printf(shown, "%s%s", field[1], left ? "|" : " ");
        is_blank &= !field[1][strspn(field[1], " ")];
    }
    if (is_blank)
        shown->len = start;
}

TEST(runs_of_mixed_lines_read_as_they_were_written) {
    static const char *const ENDINGS[] = {"\n", "\r\n", "\r"};
    uint64_t seed = 1;
    for (int round = 0; round < 30; round++) {
        Buffer text = {0}, shown = {0};
        for (int line = 1; line <= (round % 10 ? 1500 : 30000); line++) {
            add_random_row(&seed, 2 << round % 10, line, &text, &shown);
            bool strays = round % 2 && !random_below(&seed, 50);
            buffer_add_text(&text, strays ? "\r\n" : ENDINGS[round % 3]);
        }
        expect_records(buffer_text(&text), ',', buffer_text(&shown));
        buffer_destroy(&text);
        buffer_destroy(&shown);
    }
}

TEST(the_shortest_and_widest_rows_fit) {
    Buffer text = {0}, shown = {0};
    for (int line = 1; line <= 9000; line++) {
        int empty_fields = line % 3000 ? 0 : RECORD_MAX_FIELDS - 2;
        buffer_printf(&shown, "%d:", line);
        for (int i = 0; i < empty_fields; i++) {
            buffer_add_char(&text, ',');
            buffer_add_char(&shown, '|');
        }
        buffer_add_text(&text, "a\n");
        buffer_add_text(&shown, "a ");
    }
    expect_records(buffer_text(&text), ',', buffer_text(&shown));
    buffer_destroy(&text);
    buffer_destroy(&shown);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_are_counted_as_an_editor_does),
        cmocka_unit_test(spaces_are_kept_and_quotes_undone),
        cmocka_unit_test(a_stray_quote_costs_one_row),
        cmocka_unit_test(valid_csv_is_never_taken_for_stray_quotes),
        cmocka_unit_test(a_backslash_escapes_a_quote_where_the_row_is_not_valid_otherwise),
        cmocka_unit_test(a_plain_row_is_split_as_libcsv_splits_it),
        cmocka_unit_test(runs_of_mixed_lines_read_as_they_were_written),
        cmocka_unit_test(the_shortest_and_widest_rows_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
