/* ttt report: writes the HTML report. */
#include "pipeline/report/html/report.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "pipeline/commands/results.h"
#include "pipeline/report/terminal.h"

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

static bool write_report(Results *results, Error *error) {
    const Arguments *arguments = results->arguments;
    const char *path = arguments_flag(arguments, "output"),
               *title = arguments_flag(arguments, "title");
    const char *slash = strrchr(arguments->operands[0], '/');
    title = title ? title : slash ? slash + 1 : arguments->operands[0];
    RatingChoices choices;
    Buffer page = {0};
    bool ok = results_keep_to_player(results, error) &&
              results_rating_choices(results, &choices, error) &&
              report_write(&results->selection, title, &choices, &page, error);
    if (ok && strcmp(path, "-") == 0) {
        fputs(buffer_text(&page), stdout);
    } else if (ok) {
        ok = save(path, buffer_span(&page), error);
        if (ok)
            terminal_say(stdout, "Wrote the report to %s\n", path);
    }
    buffer_destroy(&page);
    return ok;
}

static Exit run(const Arguments *arguments, Error *error) {
    const char *path = arguments_flag(arguments, "output");
    if (!path || !*path)
        return exit_of(fail(error,
                            "say where to write the report, as in: ttt report %s -o report.html",
                            arguments->operands[0]));
    return check_target(path, error)
               ? results_run(arguments, COUNTS_RESULTS | COUNTS_MOVES, write_report, error)
               : EXIT_NOT_DONE;
}

static const Flag FLAGS[] = {
    {"output", "FILE", "where to write the page; - is standard output", 'o'},
    {"title", "TEXT", "its heading (default: the database's name)", 0},
    {"player", "NAME",
     "write this player's own page: results by opponent and by side, mistakes, and faulty games",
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
               "It never overwrites a file that is not a web page.",
    .example = "ttt report cup.db -o cup.html",
    .least = 1,
    .most = 1,
    .groups = {FLAGS, ANCHOR_FLAGS, FIT_FLAGS, SLICING_FLAGS},
    .run = run,
};
