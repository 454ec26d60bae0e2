/* A list of flags comes back whole from both of the forms in which a database keeps it. */
#include "tests/support/unit.h"

#include "pipeline/base/flags.h"

static void add_awkward(Flags *flags) {
    flags_add(flags, "header", (Span){0});
    flags_add(flags, "result", span_of("it's 100%;\n--x=D"));
    flags_add(flags, "pattern", span_of("--header"));
    flags_printf(flags, "base", "%d", 1);
}

static void check_form(void (*write)(const Flags *, Buffer *), void (*read)(Flags *, const char *),
                       const char *expected) {
    Flags flags = {0}, back = {0};
    Buffer text = {0};
    add_awkward(&flags);
    write(&flags, &text);
    assert_string_equal(buffer_text(&text), expected);
    read(&back, expected);
    assert_true(flags_equal(&flags, &back));
    assert_string_equal(flags_find(&back, "base"), "1");
    assert_null(flags_find(&back, "k"));
    flags_destroy(&flags);
    flags_destroy(&back);
    buffer_destroy(&text);
}

TEST(for_a_shell) {
    check_form(flags_write_shell, flags_read_shell,
               "--header --result 'it'\\''s 100%;\n--x=D' --pattern --header --base 1");
}

TEST(as_saved) {
    check_form(flags_write_saved, flags_read_saved,
               "header ;result it's 100%25%3B%0A--x=D;pattern --header;base 1;");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(for_a_shell), cmocka_unit_test(as_saved)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
