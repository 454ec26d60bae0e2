/* A file name for each player's page that is safe on any system, and in a link. */
#ifndef TTT_PLAYER_FILES_H
#define TTT_PLAYER_FILES_H

#include "pipeline/base/dict.h"

#define INDEX_FILE "index.html"

typedef struct {
    Dict files; /* from each file's name to its player, an int */
    Dict stems; /* those taken, with letter case folded away, to how many wanted each, an int */
} PlayerFiles;

#define NO_PLAYER_FILES ((PlayerFiles){DICT_OF(int), DICT_OF(int)})

/* Letters, digits, - and _ are kept, and all else becomes _. A name that is taken gets -2, -3... */
bool player_files_add(PlayerFiles *files, int player, Span name, Error *error);
void player_files_destroy(PlayerFiles *files);

#endif
