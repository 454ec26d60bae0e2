/* A file's name is any bytes, but all that is stored or printed must be UTF-8. */
#ifndef TTT_FILE_NAME_H
#define TTT_FILE_NAME_H

#include "pipeline/base/buffer.h"

/* Quotes it for a shell, with each byte that is not UTF-8 as $'\xE9'. */
void file_name_add_shell_word(Buffer *out, Span name);

/* The length of the longest start of `text` that is UTF-8. */
size_t utf8_valid_length(Span text);

#endif
