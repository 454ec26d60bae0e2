/* ttt report: writes the HTML report, and harms no file that ttt did not write. */
#include "pipeline/ask/report.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utf8proc.h>

#include "pipeline/ask/findings.h"
#include "pipeline/base/text.h"
#include "pipeline/commands/questions.h"
#include "pipeline/print/page.h"
#include "pipeline/print/terminal.h"

#define INDEX_FILE "index.html"

enum { LONGEST_STEM = 100, SIGNED_END = 100 };

static bool is_our_page(const char *path) {
    char end[SIGNED_END];
    FILE *file = fopen(path, "rb");
    bool is_ours = file && fseek(file, -SIGNED_END, SEEK_END) == 0 &&
                   fread(end, sizeof end, 1, file) &&
                   memmem(end, sizeof end, PAGE_SIGNATURE, strlen(PAGE_SIGNATURE));
    if (file)
        fclose(file);
    return is_ours;
}

/* Only a page of ours, or an empty file, is ever overwritten. */
static bool check_target(const char *path, Error *error) {
    struct stat status;
    return stat(path, &status) != 0 || !S_ISREG(status.st_mode) || !status.st_size ||
           is_our_page(path) ||
           fail(error,
                "%s: it exists and ttt did not write it, so it was left untouched; move it, or "
                "give -o another name",
                path);
}

/* `old`, unless NULL, is of the file whose place it will take. */
static bool write_all(int file, Span page, const struct stat *old) {
    for (ssize_t done = 0; page.len; page = span_after(page, (size_t)done))
        if ((done = write(file, page.at, page.len)) < 0)
            return false;
    bool keeps_group = old && (fchown(file, old->st_uid, old->st_gid) == 0 ||
                               fchown(file, (uid_t)-1, old->st_gid) == 0);
    return !old || fchmod(file, old->st_mode & (keeps_group ? 07777U : 07707U)) == 0;
}

/* The draft has no name until it is whole, on a file system that allows that. */
static bool write_draft(const char *draft, Span page, const struct stat *old) {
    char name[PATH_MAX + 32];
    const char *slash = strrchr(draft, '/');
    snprintf(name, sizeof name, "%.*s.", slash ? (int)(slash + 1 - draft) : 0, draft);
    int file = open(name, O_TMPFILE | O_WRONLY, 0666);
    snprintf(name, sizeof name, "/proc/self/fd/%d", file);
    bool is_unnamed = file >= 0 && access(name, F_OK) == 0;
    if (file >= 0 && !is_unnamed)
        close(file);
    if (!is_unnamed && (file = open(draft, O_CREAT | O_EXCL | O_WRONLY, old ? 0600 : 0666)) < 0)
        return false;
    bool ok = write_all(file, page, old) &&
              (!is_unnamed || linkat(AT_FDCWD, name, AT_FDCWD, draft, AT_SYMLINK_FOLLOW) == 0);
    return close(file) == 0 && ok;
}

/* Through a new file, so that a full disk leaves the old page whole. Signals wait until it is in
 * place. */
static bool replace(const char *path, Span page, const struct stat *old) {
    char real[PATH_MAX], draft[PATH_MAX + 32];
    sigset_t all, before;
    path = old && realpath(path, real) ? real : path;
    snprintf(draft, sizeof draft, "%s.%ld.part", path, (long)getpid());
    signal(SIGXFSZ, SIG_IGN);
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    bool ok = write_draft(draft, page, old) && rename(draft, path) == 0;
    int cause = errno;
    if (!ok && cause != EEXIST)
        unlink(draft);
    sigprocmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return ok;
}

static bool save(const char *path, Span page, Error *error) {
    struct stat old;
    bool exists = stat(path, &old) == 0, ok = false;
    if (exists && !S_ISREG(old.st_mode)) { /* such as a pipe */
        int file = open(path, O_WRONLY);
        ok = file >= 0 && write_all(file, page, NULL) && close(file) == 0;
    } else {
        ok = replace(path, page, exists ? &old : NULL);
    }
    return ok ||
           fail(error, "%s: cannot write it: %s; give -o a file in a folder that you may write to",
                path, strerror(errno));
}

static bool write_page(Report *report, const char *path, Error *error) {
    Buffer page = {0};
    bool ok = report_write(report, &page, error);
    if (ok && strcmp(path, "-") == 0)
        fputs(buffer_text(&page), stdout);
    else
        ok = ok && save(path, buffer_span(&page), error);
    buffer_destroy(&page);
    return ok;
}

/* The pages of --each-player. */
typedef struct {
    const char *folder;
    Picks *games;     /* by player */
    Buffer *findings; /* likewise */
    Dict files;       /* from each one's name to its player, an int */
    Dict stems; /* those taken, with letter case folded away, to how many wanted each, an int */
    const Scope *scope;
    Buffer path;
} Site;

static bool is_letter_mark_or_digit(int32_t code) {
    utf8proc_category_t category = utf8proc_category(code);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND;
}

static void write_stem(Span name, Buffer *stem) {
    while (name.len && stem->len < LONGEST_STEM) {
        int32_t code = -1;
        ssize_t size = utf8proc_iterate((const uint8_t *)name.at, (ssize_t)name.len, &code);
        Span character = {name.at, size > 0 ? (size_t)size : 1};
        bool is_safe = size > 0 && (is_letter_mark_or_digit(code) || (code == '-' && stem->len));
        buffer_add_span(stem, is_safe ? character : span_of("_"));
        name = span_after(name, character.len);
    }
}

/* The index's, and those that Windows takes for devices. */
static bool is_reserved(Span stem) {
    return span_is_any(stem, "index|con|prn|aux|nul") ||
           (stem.len == 4 && is_digit(stem.at[3]) && span_is_any((Span){stem.at, 3}, "com|lpt"));
}

/* A name that is safe on any system, and in a link. One that is taken gets -2, -3 and so on. */
static void add_file(Site *site, const Paths *paths, int player) {
    Span name = dict_key(&site->scope->league.players, player);
    Buffer shown = {0}, stem = {0}, folded = {0};
    int *wanted = NULL;
    paths_hide(paths, name, &shown);
    write_stem(buffer_span(&shown), &stem);
    do {
        if (wanted)
            buffer_printf(&stem, "-%d", *wanted);
        folded.len = 0;
        text_add_folded(&folded, buffer_span(&stem));
        wanted = dict_put(&site->stems, buffer_span(&folded));
        *wanted += !*wanted && is_reserved(buffer_span(&stem)) ? 2 : 1;
    } while (*wanted > 1);
    buffer_add_text(&stem, ".html");
    *(int *)dict_put(&site->files, buffer_span(&stem)) = player;
    buffer_destroy(&shown);
    buffer_destroy(&stem);
    buffer_destroy(&folded);
}

static void share_game(void *context, const ScopeGame *game) {
    Site *site = context;
    for (int side = 0; side < 2; side++)
        if (game->players[side] >= 0)
            picks_add_game(&site->games[game->players[side]], site->scope, game);
}

static const char *path_of(Site *site, Span file) {
    site->path.len = 0;
    buffer_printf(&site->path, "%s%s%.*s", site->folder,
                  site->folder[strlen(site->folder) - 1] == '/' ? "" : "/", SPAN_ARGS(file));
    return buffer_text(&site->path);
}

/* Nothing is written until all may be. */
static bool prepare(Site *site, Report *report, Error *error) {
    const League *league = &site->scope->league;
    struct stat status;
    if (!scope_scan(site->scope, SCAN_GAMES, share_game, site, error) ||
        !findings_share_out(report->inquiry, site->findings, error))
        return false;
    for (int player = 0; player < league->players.count; player++)
        if (site->games[player].count && !league_is_bye(league, player))
            add_file(site, &report->paths, player);
    if (!site->files.count)
        return fail(error, "--each-player: no game names a player; load the log again with --map "
                           "x=COLUMN --map o=COLUMN");
    if (mkdir(site->folder, 0777) != 0 &&
        (errno != EEXIST || stat(site->folder, &status) != 0 || !S_ISDIR(status.st_mode)))
        return fail(error,
                    "%s: cannot make this folder: %s; give -o a folder that you may write to",
                    site->folder, strerror(errno));
    for (int i = 0; i < site->files.count; i++)
        if (!check_target(path_of(site, dict_key(&site->files, i)), error))
            return false;
    return check_target(path_of(site, span_of(INDEX_FILE)), error);
}

/* The old index tells which pages were written with it. Others of ours may be there to stay. */
static int remove_old_pages(Site *site) {
    FILE *index = fopen(path_of(site, span_of(INDEX_FILE)), "rb");
    char *line = NULL;
    int removed = 0;
    for (size_t size = 0; index && getline(&line, &size, index) > 0;)
        for (const char *at = line; (at = strstr(at, PAGE_LINK));) {
            at += strlen(PAGE_LINK);
            Span file = {at, strcspn(at, "\"/#")};
            if (at[file.len] == '"' && dict_find(&site->files, file) < 0 &&
                is_our_page(path_of(site, file)))
                removed += unlink(buffer_text(&site->path)) == 0;
        }
    if (index)
        fclose(index);
    free(line);
    return removed;
}

static bool write_pages(Site *site, Report *report, Error *error) {
    Inquiry *inquiry = report->inquiry;
    Buffer links = {0};
    int removed = remove_old_pages(site);
    bool ok = true;
    for (int i = 0; ok && i < site->files.count; i++) {
        int player = inquiry->scope.player = *(const int *)dict_value(&site->files, i);
        inquiry->scope.games = &site->games[player];
        inquiry->findings = &site->findings[player];
        buffer_printf(&links, "%s%c%s%c", dict_key(&site->files, i).at, '\0',
                      inquiry_name(inquiry, player).text.at, '\0');
        ok = write_page(report, path_of(site, dict_key(&site->files, i)), error);
    }
    inquiry->scope = *site->scope;
    inquiry->findings = NULL;
    report->links = links;
    if (!ok || !write_page(report, path_of(site, span_of(INDEX_FILE)), error))
        return false;
    if (removed)
        terminal_say(stdout, "Removed %s page%s of players who are gone\n", COUNTED(removed));
    terminal_say(stdout,
                 "Wrote a page for each of %s player%s, and the report that links to them: %s\n",
                 COUNTED(site->files.count), buffer_text(&site->path));
    return true;
}

static bool write_site(Report *report, const char *folder, Error *error) {
    const Scope *whole = &report->inquiry->selection.whole;
    size_t players = (size_t)whole->league.players.count;
    Site site = {folder,
                 memory_new(players * sizeof(Picks)),
                 memory_new(players * sizeof(Buffer)),
                 DICT_OF(int),
                 DICT_OF(int),
                 .scope = whole};
    bool ok = prepare(&site, report, error) && write_pages(&site, report, error);
    for (size_t player = 0; player < players; player++) {
        buffer_destroy(&site.games[player].bytes);
        buffer_destroy(&site.findings[player]);
    }
    free(site.games);
    free(site.findings);
    dict_destroy(&site.files);
    dict_destroy(&site.stems);
    buffer_destroy(&site.path);
    return ok;
}

static bool write_report(Inquiry *inquiry, Format format, const void *first_operand, Error *error) {
    const char *path = flags_find(inquiry->flags, "output"),
               *title = flags_find(inquiry->flags, "title"), *slash = strrchr(first_operand, '/');
    bool is_site = flags_find(inquiry->flags, "each-player");
    Report report;
    (void)format;
    bool ok = report_start(&report, inquiry,
                           title               ? title
                           : slash && slash[1] ? slash + 1
                                               : first_operand,
                           error) &&
              (is_site ? write_site : write_page)(&report, path, error);
    if (ok && !is_site && strcmp(path, "-") != 0)
        terminal_say(stdout, "Wrote the report to %s\n", path);
    report_destroy(&report);
    return ok;
}

static bool check_output(const Arguments *arguments, Error *error) {
    const char *path = arguments_flag(arguments, "output");
    if (!arguments_flag(arguments, "each-player"))
        return path && *path
                   ? check_target(path, error)
                   : fail(error,
                          "say where to write the report, as in: ttt report %s -o report.html",
                          arguments->operands[0]);
    if (!path || !*path || strcmp(path, "-") == 0)
        return fail(error,
                    "--each-player writes many files, so name a folder, as in: ttt report %s "
                    "--each-player -o pages",
                    arguments->operands[0]);
    return !arguments_flag(arguments, "player") ||
           fail(error,
                "give --player for one player's page, or --each-player for all, but not both");
}

static Exit run(const Arguments *arguments, Error *error) {
    return check_output(arguments, error)
               ? questions_run(arguments, COUNTS_RESULTS | COUNTS_MOVES, write_report,
                               arguments->operands[0], error)
               : EXIT_NOT_DONE;
}

static const Flag FLAGS[] = {
    {"output", "FILE", "where to write the page; - is standard output", 'o'},
    {"title", "TEXT", "its heading (default: the name of the database or log)", 0},
    {"player", "NAME",
     "write this player's own page: results by opponent and by side, mistakes, and faulty games",
     0},
    {"each-player", NULL,
     "write every player's page into the folder that -o names, with the whole report as index.html",
     0},
    {"all", NULL, "list refused attempts too, and more than 12 findings of a kind", 0},
    {0},
};

const Command REPORT = {
    .name = "report",
    .operands = "DB -o FILE",
    .summary = "write it all as one HTML page",
    .details =
        "Writes the audit's verdict, the games to settle, the standings, ratings, crosstable, "
        "accuracy, mistakes and openings as one page that needs no network and no script. "
        "With a numeric --by it has curves. It is made to be handed out, so it shows no "
        "absolute path and no row of a log. It overwrites only a page that ttt wrote.",
    .example = "ttt report cup.db -o cup.html",
    .least = 1,
    .most = 1,
    .groups = {FLAGS, ANCHOR_FLAGS, FIT_FLAGS, WHERE_FLAGS, SLICING_FLAGS},
    .takes_logs = true,
    .run = run,
};
