/*
 * Asks questions of one database. A question's answer is a Table, which any format can print. To
 * add a question, define it in a file of its own and name it at the end of this one; then give it a
 * command in commands/questions.c, or a place in report.c, or both.
 */
#ifndef TTT_INQUIRY_H
#define TTT_INQUIRY_H

#include "pipeline/ask/judging.h"
#include "pipeline/ask/selection.h"
#include "pipeline/ask/stats/contest.h"
#include "pipeline/print/table.h"
#include "pipeline/store/ranking.h"

/* What an answer needs to have been worked out. Each of the first five has a member of Study. */
enum {
    NEEDS_MEETINGS = 1,
    NEEDS_STANDINGS = 2 | NEEDS_MEETINGS,
    NEEDS_SHARES = 4, /* in a large scope they are sought only if a sample has signs of repeats */
    NEEDS_FIT = 8 | NEEDS_SHARES | NEEDS_MEETINGS,
    NEEDS_COVARIANCE = 16 | NEEDS_FIT,
    MIXES_BOARDS = 32, /* a row may be of games on several boards, which then gets a remark */
};

/* What is known of all the players of one scope. Questions share it. Zero it but for `scope`. */
typedef struct {
    Scope scope;
    unsigned has;
    Buffer standings;             /* from ranking_of */
    Buffer shares, player_shares; /* see repetition.h */
    RatingFit fit;
} Study;

bool study_work_out(Study *study, unsigned needs, const RatingChoices *choices, Error *error);
void study_destroy(Study *study);

static inline double study_share(const Study *study, int player) {
    return player < BUFFER_COUNT(study->player_shares, double)
               ? BUFFER_ITEMS(study->player_shares, double)[player]
               : 1;
}

/* It must not move while it is in use. */
typedef struct {
    const Flags *flags;
    char *const *names; /* the players that the command names */
    int name_count;
    Selection selection;
    RatingChoices choices;
    MoveJudge judge;
    Study whole;

    /* The slice in hand, or else the whole: */
    Scope scope; /* it keeps to --player, and has no meetings */
    Study *study;
    TableSlice slice;
    bool keeps_slice; /* a question is answered for that alone, as in a report */

    Mistakes *blunders;     /* if this is set, accuracy fills it and mistakes reads it */
    const Buffer *findings; /* if this is set, the FindingKeys of all that concern the player */
    bool gate_failed;       /* so the command exits with 1 */
    const char *undecided;  /* why a gate could be neither passed nor failed */
} Inquiry;

/* `counts` is as in selection.h. It borrows the flags. Destroy the inquiry even if this fails. */
bool inquiry_init(Inquiry *inquiry, sqlite3 *db, const Flags *flags, unsigned counts, Error *error);
void inquiry_destroy(Inquiry *inquiry);

typedef struct Question {
    TableForm form;
    unsigned counts;
    bool (*ask)(Inquiry *inquiry, Table *table, Error *error);
} Question;

/* Makes each of the first `most` slices of --by the one in hand; or the whole, if there is none. */
typedef bool (*SliceVisit)(Inquiry *inquiry, void *context, Error *error);
bool inquiry_visit_slices(Inquiry *inquiry, int most, SliceVisit visit, void *context,
                          Error *error);

/* For `ask`: begins the table, and has `answer` add each slice's rows and remarks. */
typedef bool (*Answer)(Inquiry *inquiry, Table *table, void *state, Error *error);
bool inquiry_answer(Inquiry *inquiry, Table *table, unsigned needs, Answer answer, void *state,
                    Error *error);

/* The player with this name or alias. One that no log names is refused. */
bool inquiry_find_player(const Inquiry *inquiry, const char *typed, int *player, Error *error);

static inline Value inquiry_name(const Inquiry *inquiry, int player) {
    return player < 0 ? value_null() : value_span(dict_key(&inquiry->scope.league.players, player));
}

/* Each adds a line, if there is anything to say. */
bool inquiry_write_boards(const Inquiry *inquiry, Buffer *out, Error *error);
void inquiry_write_prior(const Inquiry *inquiry, Buffer *out);

/* Copies the ratings to `rows`, the best first within each pool. */
void ratings_in_order(const RatingFit *fit, Buffer *rows);

/* A rating or a difference, without digits that mean nothing; or NULL for NaN. */
Value ratings_value(double rating);

/* Whether --anchor names a player who has no rating in the fit in hand. */
bool ratings_lack_anchor(const Inquiry *inquiry);

/* Lines on what the differences between these ratings lack. */
void ratings_write_limits(const RatingFit *fit, Buffer *out);

extern const Question ASK_STANDINGS, ASK_CROSSTABLE, ASK_RATINGS, ASK_COMPARE, ASK_ACCURACY,
    ASK_MISTAKES, ASK_GAMES, ASK_OPENINGS, ASK_PLACE, ASK_OPPONENTS, ASK_SIDES, ASK_LOGS,
    ASK_RULINGS;

#endif
