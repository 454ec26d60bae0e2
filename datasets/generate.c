/* Writes tic-tac-toe logs to standard output. The same arguments always give the same log. */
#include <getopt.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "datasets/layouts.h"

static const char USAGE[] =
    "usage: generate round-robin | faulty | GAMES [--players N] [--seed N] [--first-id N]\n"
    "                [--random-ids] [--fault-every N] [--row-a-move]\n"
    "                [--layout plain|pandas|timed-moves|jsonl|json|gomoku]\n";

static const struct {
    const char *name;
    int skill;
} BOTS[] = {{"perfect", 100}, {"careful", 85}, {"steady", 70},
            {"greedy", 50},   {"sloppy", 25},  {"random", 0}};

enum { BOT_COUNT = sizeof BOTS / sizeof BOTS[0], LABEL_SIZE = 128 };

/* Each takes the place of a game. README.md says what is wrong with it. */
static const char *const PLANTED[] = {
    "4 0 8 2 6,the board fell over,X",
    ",XXXOOO...,X",
    "O4 X0 O8 X2 O1 X7 O6 X3 O5,,D",
    "4 0 4,,X",
    "4 0 12,,X",
    "X4 X0 O8,,X",
    "0 3 1 4 2 5,,X",
    "0 3 1 4 2,XXXO.O...,X",
    "4 1 0 8 6 3 2,XOXOX.X.O,O",
    "4 0 8,O...X...X,X",
    "4 0 8 2,O.O.X...X,",
    "0 3 1 4 2,XXXOO....,X,recovered from a backup",
    "0 4 1 2 8 6,XXO.O.O.X,resigned",
};

enum { PLANTED_COUNT = sizeof PLANTED / sizeof PLANTED[0], PLANT_EVERY = 4 };

static void print_round_robin(Dice *dice, int rounds, bool faulty) {
    fputs(layout_named("plain")->header, stdout);
    for (int game = 0, id = 1; game < rounds * BOT_COUNT * BOT_COUNT; game++) {
        int x = game / BOT_COUNT % BOT_COUNT, o = game % BOT_COUNT;
        if (x == o)
            continue;
        char label[LABEL_SIZE];
        snprintf(label, sizeof label, "%d,%d,%s,%s", id, 1 + game / (BOT_COUNT * BOT_COUNT),
                 BOTS[x].name, BOTS[o].name);
        Played played = bots_play(dice, BOTS[x].skill, BOTS[o].skill);
        int planted = faulty && id % PLANT_EVERY == 0 ? id / PLANT_EVERY - 1 : -1;
        if (planted >= 0 && planted < PLANTED_COUNT)
            printf("%s,%s\n", label, PLANTED[planted]);
        else
            layout_print_plain(label, &played);
        if (planted == PLANTED_COUNT)
            layout_print_plain(label, &played);
        if (planted == PLANTED_COUNT + 1) {
            printf("%s,0 3 1 4 8 5,XX.OOO..X,O\n", label);
            printf("%d,2,%s,%s,0 3 1 4 2,XXXOO....,X\n", id - 1, BOTS[0].name, BOTS[1].name);
        }
        id++;
    }
}

typedef struct {
    long games, players, seed, first_id, fault_every;
    int random_ids;
    const LogLayout *layout;
} Plan;

static void spoil(Dice *dice, Played *game) {
    switch (dice_below(dice, 4)) {
    case 0:
        game->result = game->result == 'X' ? 'O' : 'X';
        break;
    case 1:
        game->squares[game->count - 1] = game->squares[0];
        break;
    case 2:
        game->board[game->squares[0]] = '.';
        break;
    default:
        game->board[game->squares[--game->count]] = '.';
    }
}

static void print_many(const Plan *plan) {
    Dice dice = {(uint64_t)plan->seed};
    int players = (int)plan->players;
    fputs(plan->layout->header, stdout);
    for (long i = 0; i < plan->games; i++) {
        GeneratedGame game = {.place = i, .id = plan->first_id + i, .random_id = plan->random_ids};
        game.x = dice_below(&dice, players);
        game.o = (game.x + 1 + dice_below(&dice, players - 1)) % players;
        game.play = bots_play(&dice, game.x * 90 / players, game.o * 90 / players);
        game.noise = dice_roll(&dice);
        if (plan->fault_every && (i + 1) % plan->fault_every == 0)
            spoil(&dice, &game.play);
        plan->layout->print(&game);
    }
    fputs(plan->layout->footer, stdout);
}

static bool read_number(const char *text, long least, long *value) {
    char *end = NULL;
    *value = strtol(text, &end, 10);
    return end > text && !*end && *value >= least;
}

static bool read_plan(int argc, char **argv, Plan *plan) {
    const struct option options[] = {
        {"players", required_argument, NULL, 1},
        {"seed", required_argument, NULL, 2},
        {"first-id", required_argument, NULL, 3},
        {"fault-every", required_argument, NULL, 4},
        {"random-ids", no_argument, &plan->random_ids, 1},
        {"row-a-move", no_argument, NULL, 'r'},
        {"layout", required_argument, NULL, 'l'},
        {0},
    };
    long *numbers[] = {NULL, &plan->players, &plan->seed, &plan->first_id, &plan->fault_every};
    for (int code; (code = getopt_long(argc, argv, "", options, NULL)) != -1;)
        if (code == 'l' || code == 'r')
            plan->layout = layout_named(code == 'l' ? optarg : "row-a-move");
        else if (code > 4 || (code > 0 && !read_number(optarg, 0, numbers[code])))
            return false;
    return plan->layout && optind + 1 == argc && read_number(argv[optind], 0, &plan->games) &&
           plan->players >= 2 && plan->players <= 1000000;
}

int main(int argc, char **argv) {
    Plan plan = {.players = 200, .seed = 1, .first_id = 1, .layout = layout_named("plain")};
    if (argc == 2 && strcmp(argv[1], "round-robin") == 0) {
        print_round_robin(&(Dice){1}, 10, false);
    } else if (argc == 2 && strcmp(argv[1], "faulty") == 0) {
        print_round_robin(&(Dice){2}, 2, true);
    } else if (read_plan(argc, argv, &plan)) {
        print_many(&plan);
    } else {
        fputs(USAGE, stderr);
        return 2;
    }
    return fflush(stdout) ? 2 : 0;
}
