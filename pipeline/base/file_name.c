#include "pipeline/base/file_name.h"

#include <utf8proc.h>

#include "pipeline/base/text.h"

size_t utf8_valid_length(Span text) {
    size_t valid = 0;
    while (valid < text.len && (valid += text_ascii_length(span_after(text, valid))) < text.len) {
        int32_t code = 0;
        utf8proc_ssize_t len = utf8proc_iterate((const uint8_t *)text.at + valid,
                                                (utf8proc_ssize_t)(text.len - valid), &code);
        if (len <= 0)
            break;
        valid += (size_t)len;
    }
    return valid;
}

void file_name_add_shell_word(Buffer *out, Span name) {
    while (name.len) {
        size_t valid = utf8_valid_length(name);
        if (valid)
            text_add_shell_word(out, (Span){name.at, valid});
        else
            buffer_printf(out, "$'\\x%02X'", (unsigned char)name.at[0]);
        name = span_after(name, valid ? valid : 1);
    }
}
