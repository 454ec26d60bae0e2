/* The short cut for plain JSON makes the nodes that yajl makes, and takes nothing that yajl
 * refuses. */
#include "tests/support/unit.h"

#include "pipeline/read/json/tree.h"

// NOLINTNEXTLINE(misc-no-recursion): no deeper than `depth`
static void add_value(uint64_t *seed, int depth, Buffer *text) {
    static const char *const SCALARS[] = {"0",    "-12",     "3.50",    "-0.1",
                                          "\"\"", "\"a ]\"", "null",    "true",
                                          "1e3",  "false",   "\"\\n\"", "\"\xc3\xa9\""};
    int kind = random_below(seed, depth ? 3 : 1);
    buffer_add_text(text,
                    kind ? kind == 1 ? "[" : "{" : SCALARS[random_below(seed, LENGTH(SCALARS))]);
    for (int left = kind ? random_below(seed, 4) : 0; left--;) {
        if (kind == 2)
            buffer_printf(text, "\"k%d\":%s", left, left % 2 ? " " : "");
        add_value(seed, depth - 1, text);
        buffer_add_text(text, !left ? "" : random_below(seed, 2) ? "," : " ,\n");
    }
    buffer_add_text(text, !kind ? "" : kind == 1 ? "]" : "}");
}

static void assert_same_nodes(const JsonNode *ours, const JsonNode *theirs) {
    for (int i = 0; theirs && i < theirs->size; i++) {
        assert_int_equal(ours[i].type, theirs[i].type);
        assert_int_equal(ours[i].size, theirs[i].size);
        assert_true(span_equal(ours[i].text, theirs[i].text));
        FOR_EACH_CHILD(member, theirs + i)
        assert_true(theirs[i].type != NODE_OBJECT ||
                    span_equal(member->key, ours[member - theirs].key));
    }
}

TEST(sound_and_damaged_values_are_parsed_alike) {
    static const char DAMAGE[] = "{}[],:\"\\-.0 aL\t";
    uint64_t seed = 1;
    int taken = 0, refused = 0;
    JsonTree ours = {0}, theirs = {0};
    for (int round = 0; round < 40000; round++) {
        Buffer text = {0};
        Error error;
        add_value(&seed, 3, &text);
        if (round % 2)
            text.data[random_below(&seed, (int)text.len)] =
                DAMAGE[random_below(&seed, LENGTH(DAMAGE))];
        text.len -= round % 7 == 0 && text.len > 1;
        if (!json_is_opener(text.data[0]))
            text.data[0] = '[';
        const JsonNode *root = json_tree_parse(&theirs, buffer_span(&text), 1, &error);
        refused += !root;
        if (json_tree_parse_plain(&ours, buffer_span(&text))) {
            taken++;
            assert_non_null(root);
            assert_same_nodes(BUFFER_ITEMS(ours.nodes, JsonNode), root);
        }
        buffer_destroy(&text);
    }
    assert_true(taken > 5000 && refused > 5000);
    json_tree_destroy(&ours);
    json_tree_destroy(&theirs);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(sound_and_damaged_values_are_parsed_alike)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
