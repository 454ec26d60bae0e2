/*
 * How a log stands to the sources that are stored, and so which flags it is read with. Its bytes
 * mostly tell, before it is read. Where they cannot, its games do, once it is stored beside them.
 */
#ifndef TTT_RELOAD_H
#define TTT_RELOAD_H

#include "pipeline/base/namesakes.h"
#include "pipeline/store/growth.h"

/* What holds for all the logs of a command. */
typedef struct {
    const char *database; /* "" for a private one; sources are then named as they were typed */
    sqlite3 *db;          /* NULL until there is something to store; the caller closes it */
    const Flags *flags;   /* the reading flags that were given */
    const Namesakes *namesakes; /* by its aliases */
    bool replace, append;
    int64_t most_games; /* for a trial; 0 for all */
    bool shared_ids;
    const char *pipe_name; /* or NULL */
    const char *event;     /* NULL leaves a log in the event that it has, and "" takes it out */
    int64_t first_stored;  /* the sources from this id on are the command's own; 0 for none */
} Destination;

typedef enum {
    LOG_IS_NEW,
    LOG_IS_READ_ANEW, /* the source has its content, but by other flags, aliases or release */
    LOG_HAS_GROWN,    /* it begins with the whole of the source */
    LOG_HAS_CHANGED,  /* the source came from its path, and it is neither of the above */
    /* These have nothing to add: */
    LOG_IS_UNCHANGED,
    LOG_IS_A_COPY, /* the source has its content, under another name */
    LOG_IS_A_PART, /* the source begins with all its games */
} Relation;

/*
 * The files of a folder, of an archive or of a command line. Two that hold the same single game are
 * two games, so one is a copy only of a source whose own file is not among them, or beside it.
 */
typedef struct {
    Dict paths;
    Dict spares; /* for a hash, which of `ids` are such sources, and are not yet used up */
    Buffer ids;
} Neighbours;

Neighbours neighbours_start(void);
void neighbours_destroy(Neighbours *neighbours);

/* A log, as bytes. */
typedef struct {
    Input *input;
    const char *path;       /* from the database's folder; NULL for a pipe with no name */
    Neighbours *neighbours; /* or NULL */
    /*
     * A file may be several sources, each with an extract of its own: the --query, --pattern,
     * --records and --set flags that make its rows. This is NULL, or names the one to load again.
     */
    const char *extract;
} Arrival;

/* A zeroed one may be destroyed. */
typedef struct {
    Relation relation;
    const Source *source;   /* the one that the relation refers to; NULL if the log is new */
    bool is_in_place;       /* that source came from the log's own path */
    bool is_read_otherwise; /* it starts with that source's text, but the flags or the release
                               differ */
    Flags stored;           /* what that source was given, unless the log starts from none */
    Flags given;            /* those, overruled by the command's: the flags to store */
    Flags flags;            /* the flags to read it with */
    Flags forgotten;        /* --result flags that format 2 may have learned from the games */
    Dict other_extracts;    /* of the file's other sources, which are to be loaded again too */
    Heads heads;
    Sources own, others;
} Reload;

/* Before the log is read. `destination->db` may be NULL or read-only. */
bool reload_by_bytes(Reload *reload, const Destination *destination, const Arrival *log,
                     Error *error);

/*
 * Once the log is stored as a source. A new one may prove to be a part or to have grown. A
 * changed one is refused, unless it `is_rewritten` as it grows, as a JSON document or a database
 * is, and has kept its games.
 */
bool reload_by_games(Reload *reload, const Destination *destination, const Source *stored,
                     bool is_rewritten, Error *error);

/* Makes these the flags that it had before, as for a new log beside stored ones. */
void reload_inherit(Reload *reload, const Flags *stored, const Destination *destination);

/* Adds the flags that a source's user gave, as far as that is known. */
void reload_read_flags(const Source *source, Flags *flags, Flags *forgotten);

static inline bool reload_adds_nothing(const Reload *reload) {
    return reload->relation >= LOG_IS_UNCHANGED;
}

void reload_destroy(Reload *reload);

#endif
