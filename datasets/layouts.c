#include "datasets/layouts.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "datasets/gomoku.h"

typedef struct {
    char text[128];
} Label;

static Label id_of(const GeneratedGame *game) {
    Label id;
    if (game->random_id)
        snprintf(id.text, sizeof id.text, "%016" PRIx64, game->noise);
    else
        snprintf(id.text, sizeof id.text, "%ld", game->id);
    return id;
}

static Label label_of(const GeneratedGame *game) {
    Label label = id_of(game);
    size_t len = strlen(label.text);
    snprintf(label.text + len, sizeof label.text - len, ",%ld,bot%03d,bot%03d",
             1 + game->place / 100, game->x, game->o);
    return label;
}

static char mark_at(int ply) {
    return ply % 2 ? 'O' : 'X';
}

static int milliseconds(Dice *dice) {
    return 20 + dice_below(dice, 9980);
}

void layout_print_plain(const char *label, const Played *game) {
    char moves[19] = {0};
    for (size_t i = 0; i < (size_t)game->count; i++) {
        moves[2 * i] = (char)('0' + game->squares[i]);
        moves[2 * i + 1] = (char)(i + 1 < (size_t)game->count ? ' ' : 0);
    }
    printf("%s,%s,%s,%c\n", label, moves, game->board, game->result);
}

static void print_plain(const GeneratedGame *game) {
    layout_print_plain(label_of(game).text, &game->play);
}

static void print_row_a_move(const GeneratedGame *game) {
    const Played *play = &game->play;
    Label label = label_of(game);
    for (int i = 0; i < play->count; i++)
        printf("%s,%d,%c,%d,%.*s\n", label.text, i + 1, mark_at(i), play->squares[i],
               i + 1 == play->count, &play->result);
}

static void print_pandas(const GeneratedGame *game) {
    enum { MARCH_2026 = 1772323200, SECONDS_A_GAME = 7 };
    const Played *play = &game->play;
    Dice dice = {game->noise};
    uint64_t id = dice_roll(&dice);
    time_t time = MARCH_2026 + SECONDS_A_GAME * (game->place + 1);
    char timestamp[32];
    strftime(timestamp, sizeof timestamp, "%F %T", gmtime(&time));
    printf("%08x-%04x-%04x-%08x,%s,bot_%03d,bot_%03d,\"[", (unsigned)(id >> 32),
           (unsigned)(id >> 16 & 0xffff), (unsigned)(id & 0xffff), (unsigned)dice_roll(&dice),
           timestamp, game->x, game->o);
    for (int i = 0; i < play->count; i++)
        printf("%s(%d, %d)", i ? ", " : "", play->squares[i] / 3, play->squares[i] % 3);
    int duration = 500 + dice_below(&dice, 600000);
    const char *winner = play->result == 'X' ? "X wins" : "O wins";
    printf("]\",%s,%d.%03d\n", play->result == 'D' ? "Draw" : winner, duration / 1000,
           duration % 1000);
}

static void print_timed_moves(const GeneratedGame *game) {
    const Played *play = &game->play;
    Dice dice = {game->noise};
    Label id = id_of(game);
    for (int i = 0; i < play->count; i++)
        printf("%s,%d,bot_%03d,%c,%d,%d,%d,%.*s\n", id.text, i + 1, i % 2 ? game->o : game->x,
               mark_at(i), play->squares[i] / 3, play->squares[i] % 3, milliseconds(&dice),
               i + 1 == play->count, &play->result);
}

static void print_json_line(const GeneratedGame *game) {
    const Played *play = &game->play;
    Dice dice = {game->noise};
    printf("{\"game_id\": \"%s\", \"players\": {\"X\": \"bot_%03d\", \"O\": \"bot_%03d\"}, "
           "\"moves\": [",
           id_of(game).text, game->x, game->o);
    for (int i = 0; i < play->count; i++)
        printf("%s{\"mark\": \"%c\", \"row\": %d, \"col\": %d, \"latency_ms\": %d}", i ? ", " : "",
               mark_at(i), play->squares[i] / 3, play->squares[i] % 3, milliseconds(&dice));
    printf("], \"winner\": \"%c\"}\n", play->result);
}

static void print_json_item(const GeneratedGame *game) {
    fputs(game->place ? "," : " ", stdout);
    print_json_line(game);
}

/* This one plays a game of its own, in place of the 3x3 game that it is given. */
static void print_gomoku(const GeneratedGame *game) {
    Gomoku play = gomoku_play(&(Dice){game->noise});
    printf("%s,", label_of(game).text);
    for (int i = 0; i < play.count; i++)
        printf("%s%d", i ? " " : "", play.squares[i]);
    printf(",%c\n", play.result);
}

static const LogLayout LAYOUTS[] = {
    {"plain", "game_id,round,player_x,player_o,moves,board,result\n", "", print_plain},
    {"row-a-move", "game_id,round,player_x,player_o,ply,mark,move,result\n", "", print_row_a_move},
    {"pandas", "game_id,timestamp,player_x,player_o,moves,result,seconds\n", "", print_pandas},
    {"timed-moves", "game_id,move_number,player,mark,row,col,latency_ms,winner\n", "",
     print_timed_moves},
    {"jsonl", "", "", print_json_line},
    {"json", "[\n", "]\n", print_json_item},
    {"gomoku", "game_id,round,player_x,player_o,moves,result\n", "", print_gomoku},
};

const LogLayout *layout_named(const char *name) {
    for (size_t i = 0; i < sizeof LAYOUTS / sizeof LAYOUTS[0]; i++)
        if (strcmp(name, LAYOUTS[i].name) == 0)
            return &LAYOUTS[i];
    return NULL;
}
