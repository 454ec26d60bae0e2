/* ttt report: writes the HTML report. */
#include "pipeline/ask/html/report.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "pipeline/ask/player_files.h"
#include "pipeline/base/text.h"
#include "pipeline/commands/results.h"
#include "pipeline/print/terminal.h"

/* Only a web page, or an empty file, is ever overwritten. */
static bool check_target(const char *path, Error *error) {
    struct stat status;
    char start[sizeof REPORT_START] = {0};
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || !status.st_size)
        return true;
    FILE *file = fopen(path, "rb");
    bool is_a_page =
        file && fread(start, 1, sizeof start - 1, file) && span_is(span_of(start), REPORT_START);
    if (file)
        fclose(file);
    return is_a_page || fail(error,
                             "%s: it exists and is not a report, so it was left untouched; give -o "
                             "another name, such as report.html",
                             path);
}

static bool write_to(const char *path, Span page) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    bool ok = fwrite(page.at, 1, page.len, file) == page.len;
    return fclose(file) == 0 && ok;
}

/* Through a new file, so that a full disk leaves the old report whole. */
static bool save(const char *path, Span page, Error *error) {
    struct stat status;
    char draft[PATH_MAX + 32];
    snprintf(draft, sizeof draft, "%s.%ld.part", path, (long)getpid());
    bool is_plain_file = lstat(path, &status) != 0 || S_ISREG(status.st_mode);
    bool ok =
        is_plain_file ? write_to(draft, page) && rename(draft, path) == 0 : write_to(path, page);
    if (!ok)
        error_set(error, 0,
                  "%s: cannot write it: %s; give -o a file in a folder that you may write to", path,
                  strerror(errno));
    if (!ok && is_plain_file)
        unlink(draft);
    return ok;
}

static bool write_page(const Report *report, const char *path, Error *error) {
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
    PlayerShare *shares; /* by player */
    PlayerFiles files;
    Buffer path;
} Site;

static bool find_players(Site *site, const Scope *whole, Error *error) {
    const League *league = &whole->league;
    bool ok = scope_share_out(whole, site->shares, error);
    for (int player = 0; ok && player < league->players.count; player++)
        if (site->shares[player].games.len && !league_is_bye(league, player))
            ok = player_files_add(&site->files, player, dict_key(&league->players, player), error);
    return ok && (site->files.files.count ||
                  fail(error, "--each-player: no game names a player; load the log again with "
                              "--map x=COLUMN --map o=COLUMN"));
}

/* Sets the site's path to one of its files. The index comes after the players' pages. */
static bool set_path(Site *site, int file, Error *error) {
    const Dict *files = &site->files.files;
    site->path.len = 0;
    buffer_printf(&site->path, "%s%s%s", site->folder,
                  site->folder[strlen(site->folder) - 1] == '/' ? "" : "/",
                  file < files->count ? dict_key(files, file).at : INDEX_FILE);
    return buffer_check(&site->path, error);
}

/* Nothing is written until all may be. */
static bool prepare_folder(Site *site, Error *error) {
    struct stat status;
    if (mkdir(site->folder, 0777) != 0 &&
        (errno != EEXIST || stat(site->folder, &status) != 0 || !S_ISDIR(status.st_mode)))
        return fail(error,
                    "%s: cannot make this folder: %s; give -o a folder that you may write to",
                    site->folder, strerror(errno));
    for (int i = 0; i <= site->files.files.count; i++)
        if (!set_path(site, i, error) || !check_target(buffer_text(&site->path), error))
            return false;
    return true;
}

static bool write_pages(Site *site, Report *report, Error *error) {
    Scope *scope = &report->selection->whole, whole = *scope;
    const Dict *files = &site->files.files;
    bool ok = true;
    for (int i = 0; ok && i < files->count; i++) {
        scope->player = *(const int *)dict_value(files, i);
        scope->games = &site->shares[scope->player].games;
        scope->findings = &site->shares[scope->player].findings;
        ok = set_path(site, i, error) && write_page(report, buffer_text(&site->path), error);
    }
    *scope = whole;
    report->player_files = files;
    return ok && set_path(site, files->count, error) &&
           write_page(report, buffer_text(&site->path), error);
}

static bool write_site(Report *report, const char *folder, Error *error) {
    const Scope *whole = &report->selection->whole;
    int players = whole->league.players.count;
    Site site = {folder, calloc((size_t)players + 1, sizeof(PlayerShare)), NO_PLAYER_FILES, {0}};
    if (!site.shares)
        return fail_memory(error);
    bool ok = find_players(&site, whole, error) && prepare_folder(&site, error) &&
              write_pages(&site, report, error);
    if (ok)
        terminal_say(
            stdout, "Wrote a page for each of %s player%s, and the report that links to them: %s\n",
            COUNTED(site.files.files.count), buffer_text(&site.path));
    report->player_files = NULL;
    for (int player = 0; player < players; player++) {
        buffer_destroy(&site.shares[player].games);
        buffer_destroy(&site.shares[player].findings);
    }
    free(site.shares);
    player_files_destroy(&site.files);
    buffer_destroy(&site.path);
    return ok;
}

static bool write_report(Results *results, Error *error) {
    const Arguments *arguments = results->arguments;
    const char *path = arguments_flag(arguments, "output"),
               *title = arguments_flag(arguments, "title");
    const char *slash = strrchr(arguments->operands[0], '/');
    bool is_site = arguments_flag(arguments, "each-player");
    Report report = {&results->selection, &results->judge,
                     .title = title               ? title
                              : slash && slash[1] ? slash + 1
                                                  : arguments->operands[0]};
    bool ok = results_keep_to_player(results, error) &&
              results_rating_choices(results, &report.choices, error) &&
              report_start(&report, error) &&
              (is_site ? write_site(&report, path, error) : write_page(&report, path, error));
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
               ? results_run(arguments, COUNTS_RESULTS | COUNTS_MOVES, write_report, error)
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
    {0},
};

const Command REPORT = {
    .name = "report",
    .operands = "DB -o FILE",
    .summary = "write it all as one HTML page",
    .details = "Writes the audit's verdict, the standings, ratings, crosstable, accuracy, "
               "mistakes, openings "
               "and findings as one page that needs no network and no script. "
               "With a numeric --by it opens with curves. It never overwrites a file that is not a "
               "web page.",
    .example = "ttt report cup.db -o cup.html",
    .least = 1,
    .most = 1,
    .groups = {FLAGS, ANCHOR_FLAGS, FIT_FLAGS, WHERE_FLAGS, SLICING_FLAGS},
    .takes_logs = true,
    .run = run,
};
