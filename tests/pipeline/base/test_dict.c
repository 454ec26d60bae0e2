/* A short key is held in its slot in pieces, and a long one is hashed, so each length is a case. */
#include "tests/support/unit.h"

#include "pipeline/base/dict.h"

enum { LONGEST = 40 };

/* NULs, but for a 1 at `place`; all NULs if that is past the end. */
static Span key_with(char text[LONGEST + 1], size_t len, size_t place) {
    memset(text, 0, LONGEST + 1);
    text[place] = 1;
    return (Span){text, len};
}

TEST(keys_that_differ_in_one_byte_or_in_length_stay_apart) {
    Dict dict = DICT_OF(int);
    char text[LONGEST + 1];
    for (int pass = 0; pass < 2; pass++) {
        int number = 0;
        for (size_t len = 0; len <= LONGEST; len++)
            for (size_t place = 0; place <= len; place++, number++) {
                Span key = key_with(text, len, place);
                assert_int_equal(dict_find(&dict, key), pass ? number : -1);
                assert_int_equal(dict_add(&dict, key), number);
                assert_true(span_equal(dict_key(&dict, number), key));
                assert_int_equal((*(int *)dict_value(&dict, number))++, pass);
            }
    }
    dict_clear(&dict);
    assert_int_equal(dict_find(&dict, key_with(text, 3, 0)), -1);
    assert_int_equal(*(int *)dict_put(&dict, key_with(text, 3, 0)), 0);
    dict_destroy(&dict);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_that_differ_in_one_byte_or_in_length_stay_apart)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
