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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_are_counted_as_an_editor_does),
        cmocka_unit_test(spaces_are_kept_and_quotes_undone),
        cmocka_unit_test(a_stray_quote_costs_one_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
