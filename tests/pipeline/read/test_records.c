/* Text to records: fields, line numbers, and what bad quoting costs. */
#include "tests/support/unit.h"

#include "pipeline/read/records.h"

/* Shows each record as "line:field|field ", with "!" after the line if its quoting is bad. */
static void expect_records(const char *text, char delimiter, const char *expected) {
    Lines lines = lines_of_text(span_of(text));
    Error error;
    Buffer got = {0};
    Records *records = records_open(&lines, delimiter, 0, &error);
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
    expect_records("a,b\n\"c,d\ne,f\ng\",h\n", ',', "1:a|b 2!:\"c|d 3:e|f 4!:g\"|h ");
    expect_records("a,b\nc,\"d", ',', "1:a|b 2!:c|\"d ");
}

/* Each is a field as it is written, and as it should be read. The first four are bare. */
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

TEST(runs_of_bare_lines_read_as_they_were_written) {
    static const char *const ENDINGS[] = {"\n", "\r\n", "\r"};
    uint64_t seed = 1;
    for (int round = 0; round < 90; round++) {
        Buffer text = {0}, shown = {0};
        for (int line = 1; line <= 1500; line++) {
            add_random_row(&seed, 2 << round % 10, line, &text, &shown);
            bool strays = round % 2 && !random_below(&seed, 50);
            buffer_add_text(&text, strays ? "\r\n" : ENDINGS[round % 3]);
        }
        expect_records(buffer_text(&text), ',', buffer_text(&shown));
        buffer_destroy(&text);
        buffer_destroy(&shown);
    }
}

TEST(the_shortest_and_widest_bare_rows_fit) {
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
        cmocka_unit_test(runs_of_bare_lines_read_as_they_were_written),
        cmocka_unit_test(the_shortest_and_widest_bare_rows_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
