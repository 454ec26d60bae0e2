/* Decides what counts for one game, from all its accounts and their rulings. It needs no SQL. */
#ifndef TTT_STORE_ACCOUNTS_H
#define TTT_STORE_ACCOUNTS_H

#include "ext/rules/position.h"
#include "pipeline/base/buffer.h"

/* TEXT_SHARED_ID is the same in all the accounts of a game, and empty if ids are not shared. */
enum {
    TEXT_SHARED_ID,
    TEXT_ID,
    TEXT_SOURCE,
    TEXT_BASIS,
    TEXT_MOVES,
    TEXT_BOARD,
    TEXT_X,
    TEXT_O,
    ACCOUNT_TEXTS
};

/* One source's telling of a game, as it was logged, but with its players after aliases. */
typedef struct {
    int64_t key, source, line, kind, logged_kind, counted_key;
    Status verdict, claimed, result;
    bool is_ruled;
    Status ruling;
    bool has_void_player;
    Slice texts[ACCOUNT_TEXTS];
} Account;

/* In the order of their sources' names, so that the order of loading changes nothing. */
typedef struct {
    const Account *at;
    int count;
    const Buffer *text;
} GameAccounts;

typedef struct {
    const Account *counted; /* the one that stands for the game */
    Status result;
    Span basis;
    bool is_ruled;
    const Account *disputed; /* if accounts differ, the one that the finding is on */
} Decision;

/* If accounts differ, it adds the message of the finding to `message`. */
Decision accounts_decide(GameAccounts accounts, Buffer *message);

#endif
