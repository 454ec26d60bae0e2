#include "pipeline/base/quoted.h"

bool quoted_take_shell_word(Span *command, Buffer *word) {
    size_t start = 0;
    while (start < command->len && command->at[start] == ' ')
        start++;
    size_t at = start;
    word->len = 0;
    for (bool in_quotes = false; at < command->len; at++) {
        char c = command->at[at];
        if (c == '\'')
            in_quotes = !in_quotes;
        else if (!in_quotes && (c == ' ' || c == '\n'))
            break;
        else if (!in_quotes && c == '\\' && at + 1 < command->len)
            buffer_add_char(word, command->at[++at]);
        else
            buffer_add_char(word, c);
    }
    if (at)
        *command = span_after(*command, at);
    return at > start;
}
