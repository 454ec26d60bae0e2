#include "pipeline/read/flag_writer.h"

#include <stdlib.h>

#include "pipeline/base/text.h"

void flag_write(Buffer *out, FlagStyle style, const char *flag, Span value) {
    if (style == FLAGS_SHELL) {
        buffer_printf(out, "%s--%s%s", out->len ? " " : "", flag, value.len ? " " : "");
        if (value.len)
            text_add_shell_word(out, value);
        return;
    }
    buffer_printf(out, "%s ", flag);
    for (size_t i = 0; i < value.len; i++) {
        unsigned char c = (unsigned char)value.at[i];
        if (c < ' ' || c == 0x7f || c == '%' || c == ';')
            buffer_printf(out, "%%%02X", c);
        else
            buffer_add_char(out, (char)c);
    }
    buffer_add_char(out, ';');
}

bool flag_take_saved(char **saved, const char **flag, const char **value) {
    char *text = strsep(saved, ";\x1e");
    if (!text || !*text)
        return false;
    *flag = strsep(&text, " ");
    *value = text ? text : "";
    for (char *from = text; text && (*text = *from++); text++)
        if (*text == '%' && from[0] && from[1]) {
            *text = (char)strtol((char[]){from[0], from[1], '\0'}, NULL, 16);
            from += 2;
        }
    return true;
}
