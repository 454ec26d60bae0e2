#include "pipeline/commands/receipt.h"

#include <inttypes.h>

#include "pipeline/base/text.h"
#include "pipeline/print/terminal.h"

enum { MOST_SHOWN = 5, MOST_COLUMNS = 30, WIDEST_NAME = 24 };

typedef enum { AS_RESULT, AS_NOTICE, AS_REFUSAL } Voice;

typedef struct {
    const Outcome *outcome;
    ReceiptPlace place;
    Buffer subject;    /* what the next lines are about */
    Buffer last_named; /* on a terminal */
    Dict tables;       /* that have been shown */
} Receipt;

/* Prints lines as they are, or on a terminal wrapped. */
static void put(const Receipt *receipt, Voice voice, Span text) {
    FILE *stream = voice == AS_RESULT ? receipt->place.results : stderr;
    if (stream)
        terminal_print_prose(stream, text);
    while (receipt->place.lines && voice != AS_REFUSAL && text.len) {
        buffer_add_span(receipt->place.lines, span_take(&text, '\n'));
        buffer_add_char(receipt->place.lines, '\0');
    }
}

static void speak_of(Receipt *receipt, Slice label) {
    receipt->subject.len = 0;
    buffer_add_span(&receipt->subject, outcome_text(receipt->outcome, label));
}

/* A line about the subject. A terminal gets its name only when that changes. */
__attribute__((format(printf, 3, 4))) static void say(Receipt *receipt, Voice voice,
                                                      const char *format, ...) {
    FILE *stream = voice == AS_RESULT ? receipt->place.results : stderr;
    Span subject = buffer_span(&receipt->subject);
    Buffer line = {0};
    bool is_on_screen = stream && !receipt->place.lines && terminal_is(stream);
    if (subject.len && !(is_on_screen && span_equal(subject, buffer_span(&receipt->last_named))))
        buffer_printf(&line, "%.*s: ", SPAN_ARGS(subject));
    if (is_on_screen && subject.len) {
        receipt->last_named.len = 0;
        buffer_add_span(&receipt->last_named, subject);
    }
    va_list args;
    va_start(args, format);
    buffer_vprintf(&line, format, args);
    va_end(args);
    buffer_add_char(&line, '\n');
    put(receipt, voice, buffer_span(&line));
    buffer_destroy(&line);
}

static void say_lines(Receipt *receipt, Voice voice, const char *start, Span lines) {
    while (lines.len) {
        Span line = span_take(&lines, '\n');
        say(receipt, voice, "%s%.*s", start, SPAN_ARGS(line));
    }
}

/* As ttt check shows it. */
static void put_finding(const Receipt *receipt, Slice label, int64_t line, Code code,
                        Span message) {
    Buffer text = {0};
    buffer_printf(&text, "%.*s:%" PRId64 ": %s: %.*s [%s]\n",
                  SPAN_ARGS(outcome_text(receipt->outcome, label)), line, code_severity(code),
                  SPAN_ARGS(message), code_name(code));
    put(receipt, AS_NOTICE, buffer_span(&text));
    buffer_destroy(&text);
}

static void put_findings(const Receipt *receipt, const Buffer *findings, Code code) {
    for (int i = 0; i < BUFFER_COUNT(*findings, ShownFinding); i++) {
        const ShownFinding *finding = &BUFFER_ITEMS(*findings, ShownFinding)[i];
        put_finding(receipt, finding->label, finding->line, code,
                    outcome_text(receipt->outcome, finding->message));
    }
}

/* What a user needs to mend a reading. */

static void add_cell(Buffer *out, Span text, int width) {
    buffer_printf(out, "  %.*s%*s", SPAN_ARGS(text),
                  width > text_width(text) ? width - text_width(text) : 0, "");
}

static void write_columns(const Preview *preview, Buffer *out) {
    const ShownColumn *columns = BUFFER_ITEMS(preview->columns, ShownColumn);
    int count = BUFFER_COUNT(preview->columns, ShownColumn);
    int shown = count < MOST_COLUMNS ? count : MOST_COLUMNS, widths[] = {6, 5};
    for (int i = 0; i < shown; i++) {
        int name = text_width(buffer_slice(&preview->text, columns[i].map));
        int holds = text_width(buffer_slice(&preview->text, columns[i].holds));
        widths[0] = name > widths[0] && name <= WIDEST_NAME ? name : widths[0];
        widths[1] = holds > widths[1] ? holds : widths[1];
    }
    buffer_printf(out, "  %-*s  %-*s  read as\n", widths[0], "column", widths[1], "holds");
    for (const ShownColumn *column = columns; column < columns + shown; column++) {
        add_cell(out, buffer_slice(&preview->text, column->map), widths[0]);
        add_cell(out, buffer_slice(&preview->text, column->holds), widths[1]);
        buffer_printf(out, "  %s\n", column->role ? column->role : "-");
    }
    if (count > shown)
        buffer_printf(out, "  and %d more columns\n", count - shown);
}

static void write_offer(const Offer *offer, bool is_first, Buffer *out) {
    const Yield *gives = &offer->gives;
    buffer_add_text(out, is_first ? "Try " : "Or try ");
    offer_write(offer, out);
    buffer_add_text(out,
                    gives->is_cut_short ? "\nThat gives, at the log's start, " : "\nThat gives ");
    if (gives->with_moves || gives->with_boards)
        audit_write_verdicts(gives->verdicts, out);
    else
        buffer_printf(out, "%s result%s: %s for X, %s for O and %s drawn",
                      COUNTED(gives->with_results), count_text(gives->claims[STATUS_X]).text,
                      count_text(gives->claims[STATUS_O]).text,
                      count_text(gives->claims[STATUS_DRAW]).text);
    if (gives->errors)
        buffer_printf(out, "; %s error%s", COUNTED(gives->errors));
    buffer_add_text(out, gives->leaves_a_part ? "; it leaves a part of the log out\n" : "\n");
}

static const char *how_to_mend(const LogOutcome *log) {
    if (!log->is_unchecked)
        return "If one is read wrongly, say what it is, as in: --map moves=COLUMN\n";
    return log->fate == FATE_STORED
               ? "If one holds moves or boards, say so, as in: --map moves=COLUMN\n"
               : "Say what a column is, as in: --map moves=COLUMN\nIf no flags will do, reshape it "
                 "with --query\n";
}

/* Logs with the same columns and offers share one. */
static void put_help(Receipt *receipt, Voice voice, const LogOutcome *log) {
    const Preview *preview = log->preview;
    Buffer text = {0}, key = {0};
    if (preview && preview->columns.len && preview->is_a_table) {
        write_columns(preview, &text);
        for (int i = 0; i < BUFFER_COUNT(preview->columns, ShownColumn); i++)
            buffer_add_span(&key, buffer_slice(&preview->text,
                                               BUFFER_ITEMS(preview->columns, ShownColumn)[i].map));
    }
    if (text.len && !log->offers.len)
        buffer_add_text(&text, how_to_mend(log));
    for (int i = 0; i < BUFFER_COUNT(log->offers, Offer); i++) {
        write_offer(&BUFFER_ITEMS(log->offers, Offer)[i], !i, &text);
        buffer_add_span(&key, buffer_span(&BUFFER_ITEMS(log->offers, Offer)[i].flags.words));
    }
    int known = receipt->tables.count;
    if (text.len && dict_add(&receipt->tables, buffer_span(&key)) == known)
        put(receipt, voice, buffer_span(&text));
    buffer_destroy(&text);
    buffer_destroy(&key);
}

/* An operand. */

typedef struct {
    int64_t count;
    Slice first; /* the label of the first */
} CountedLogs;

static void count_in(Dict *texts, Span text, const LogOutcome *log) {
    CountedLogs *logs = dict_put(texts, text);
    logs->first = logs->count++ ? logs->first : log->label;
}

/* Says each reading, or each note, once for all the logs that have it. */
static void say_counted(Receipt *receipt, const OperandOutcome *operand, const Dict *texts,
                        Voice voice) {
    bool is_one_log = operand->kind == FILE_SET_ONE_LOG;
    const char *start = voice == AS_NOTICE ? "note: " : "";
    for (int i = 0; i < texts->count && (i < MOST_SHOWN || is_one_log); i++) {
        const CountedLogs *logs = dict_value(texts, i);
        bool is_of_all = is_one_log || (voice == AS_RESULT && texts->count == 1);
        speak_of(receipt, is_of_all ? operand->label : logs->first);
        if (!is_of_all && logs->count > 1)
            buffer_printf(&receipt->subject, " and %s more file%s", COUNTED(logs->count - 1));
        if (is_of_all && !is_one_log)
            say(receipt, voice, "%s file%s, %s", COUNTED(logs->count), dict_key(texts, i).at);
        else
            say(receipt, voice, "%s%s", start, dict_key(texts, i).at);
    }
    speak_of(receipt, operand->label);
    if (texts->count > MOST_SHOWN && !is_one_log)
        say(receipt, voice,
            voice == AS_NOTICE ? "and %s more note%s"
                               : "and %s more reading%s; the view sources has them all",
            COUNTED(texts->count - MOST_SHOWN));
}

static void say_readings(Receipt *receipt, const OperandOutcome *operand) {
    Dict readings = DICT_OF(CountedLogs), notes = DICT_OF(CountedLogs);
    Buffer text = {0};
    for (int i = operand->first_log; i < operand->end_log; i++, text.len = 0) {
        const LogOutcome *log = outcome_log(receipt->outcome, i);
        if (log->fate == FATE_STORED) {
            buffer_printf(&text, "%s, read with\n  ", log->shape);
            buffer_add_span(&text, outcome_text(receipt->outcome, log->flags));
            count_in(&readings, buffer_span(&text), log);
        }
        for (int j = 0; j < BUFFER_COUNT(log->notes, Remark); j++)
            count_in(&notes, buffer_span(&BUFFER_ITEMS(log->notes, Remark)[j].cause), log);
    }
    say_counted(receipt, operand, &readings, AS_RESULT);
    say_counted(receipt, operand, &notes, AS_NOTICE);
    dict_destroy(&readings);
    dict_destroy(&notes);
    buffer_destroy(&text);
}

/* ttt check lists the doubts and the unreadable rows itself, and wants no counts. */
static void say_troubles(Receipt *receipt, const OperandOutcome *operand) {
    const Outcome *outcome = receipt->outcome;
    int64_t doubts = 0;
    Dict causes = DICT_OF(char);
    int64_t more_rows = operand->unreadable_rows - BUFFER_COUNT(operand->rows, ShownFinding);
    put_findings(receipt, &operand->rows, CODE_UNREADABLE_ROW);
    if (more_rows > 0)
        say(receipt, AS_NOTICE, "and %s more unreadable row%s, all kept; ttt check lists them",
            COUNTED(more_rows));
    for (int i = operand->first_log; i < operand->end_log; i++) {
        const LogOutcome *log = outcome_log(outcome, i);
        bool is_doubted = log->fate == FATE_STORED && log->trouble.cause.len;
        int shown = causes.count;
        doubts += is_doubted;
        if (is_doubted &&
            (shown == MOST_SHOWN || dict_add(&causes, buffer_span(&log->trouble.cause)) < shown))
            continue;
        if (is_doubted && outcome->wants_counts)
            put_finding(receipt, log->label, log->trouble.line, CODE_DOUBTFUL_READING,
                        buffer_span(&log->trouble.cause));
        if (is_doubted || (log->fate == FATE_STORED && log->is_unchecked))
            put_help(receipt, AS_NOTICE, log);
    }
    if (doubts > causes.count && outcome->wants_counts)
        say(receipt, AS_NOTICE, "and %s more doubtful reading%s; ttt check lists them",
            COUNTED(doubts - causes.count));
    dict_destroy(&causes);
}

static void say_passed_over(Receipt *receipt, const OperandOutcome *operand) {
    const Outcome *outcome = receipt->outcome;
    int64_t unchanged = outcome_count(outcome, operand, FATE_UNCHANGED),
            copies = outcome_count(outcome, operand, FATE_COPY), no_logs = 0;
    bool is_idle = !operand->sources.first && !outcome_count(outcome, operand, FATE_REFUSED);
    const char *ending = is_idle ? "; nothing to do" : "";
    Buffer names = {0};
    for (int i = operand->first_log; i < operand->end_log; i++)
        if (outcome_log(outcome, i)->fate == FATE_NO_GAMES && no_logs++ < MOST_SHOWN)
            buffer_printf(&names, "%s%.*s", names.len ? ", " : "",
                          SPAN_ARGS(outcome_text(outcome, outcome_log(outcome, i)->label)));
    if (unchanged)
        say(receipt, AS_RESULT, "%s file%s unchanged since the last load%s", COUNTED(unchanged),
            copies ? "" : ending);
    if (copies)
        say(receipt, AS_RESULT, "%s file%s with the same content as what is already loaded%s",
            COUNTED(copies), ending);
    if (operand->skipped_files + no_logs)
        say(receipt, AS_RESULT, "skipped %s file%s, hidden or not logs",
            COUNTED(operand->skipped_files + no_logs));
    if (no_logs)
        say(receipt, AS_NOTICE, "note: no games were found in %s%s; load a file alone to see why",
            buffer_text(&names), no_logs > MOST_SHOWN ? " and others" : "");
    say_lines(receipt, AS_NOTICE, "note: ", outcome_text(outcome, operand->notes));
    buffer_destroy(&names);
}

/* What became of an operand that is one log. */
static void say_fate(Receipt *receipt, const LogOutcome *log) {
    Span name = outcome_text(receipt->outcome, log->name);
    if (log->fate == FATE_UNCHANGED)
        say(receipt, AS_RESULT, "unchanged since it was loaded; nothing to do");
    else if (log->fate == FATE_COPY)
        say(receipt, AS_RESULT, "%s %.*s, which is already loaded; nothing to do",
            log->relation == LOG_IS_A_PART ? "its games are all in" : "it has the same content as",
            SPAN_ARGS(name));
    else if (log->has_a_new_name && receipt->outcome->wants_counts)
        say(receipt, AS_RESULT, "stored as the source %.*s", SPAN_ARGS(name));
}

static void say_counts(Receipt *receipt, const OperandOutcome *operand, const char *next) {
    const Summary *summary = &operand->counts.summary;
    int64_t stale = summary->open[CODE_STALE_RULING];
    Buffer lines = {0};
    if (operand->replaced)
        say(receipt, AS_RESULT, "replaced the %s game%s loaded before",
            COUNTED(operand->games_replaced));
    if (operand->games > 0 && !summary->games) {
        say(receipt, AS_RESULT, "its games are counted below, in the log that grew from it");
        return;
    }
    if (summary->open[CODE_UNKNOWN_RESULT])
        say(receipt, AS_RESULT,
            "%s spelling%s of the result not understood; ttt check says what to do",
            COUNTED(summary->open[CODE_UNKNOWN_RESULT]));
    if (stale)
        say(receipt, AS_RESULT,
            "%s ruling%s now stale, and not applied: the game is gone or has changed. See ttt "
            "check --code stale_ruling",
            count_text(stale).text, stale == 1 ? " is" : "s are");
    put(receipt, AS_NOTICE, span_of(next));
    if (summary->games) {
        checked_write(&operand->counts.checked, &lines);
        buffer_add_char(&lines, '\n');
    }
    summary_write_games(summary, &lines);
    buffer_add_char(&lines, '\n');
    summary_write_findings(summary, &lines);
    say_lines(receipt, AS_RESULT, "", buffer_span(&lines));
    buffer_destroy(&lines);
}

/* What is said of all the logs together comes before the last verdict. */
static void say_operand(Receipt *receipt, const OperandOutcome *operand, bool is_last) {
    const Outcome *outcome = receipt->outcome;
    say_readings(receipt, operand);
    say_troubles(receipt, operand);
    if (operand->kind != FILE_SET_ONE_LOG)
        say_passed_over(receipt, operand);
    for (int i = operand->first_log; operand->kind == FILE_SET_ONE_LOG && i < operand->end_log; i++)
        say_fate(receipt, outcome_log(outcome, i));
    if (is_last) {
        receipt->subject.len = 0;
        say_lines(receipt, AS_NOTICE, "note: ", buffer_span(&outcome->names));
        put_findings(receipt, &outcome->slips, CODE_SIMILAR_NAMES);
        put(receipt, AS_RESULT, buffer_span(&outcome->hints));
    }
    speak_of(receipt, operand->label);
    if (outcome->wants_counts && operand->sources.first)
        say_counts(receipt, operand, is_last ? receipt->place.next : NULL);
}

static void say_refusals(Receipt *receipt, const OperandOutcome *operand) {
    const Outcome *outcome = receipt->outcome;
    int64_t refused = outcome_count(outcome, operand, FATE_REFUSED);
    for (int i = operand->first_log; i < operand->end_log; i++) {
        const LogOutcome *log = outcome_log(outcome, i);
        if (!log->is_told)
            continue;
        Buffer text = {0};
        buffer_add_text(&text, "ttt: ");
        outcome_write_refusal(outcome, log, &text);
        buffer_add_char(&text, '\n');
        put(receipt, AS_REFUSAL, buffer_span(&text));
        put_help(receipt, AS_REFUSAL, log);
        buffer_destroy(&text);
    }
    speak_of(receipt, operand->label);
    receipt->last_named.len = 0;
    if (refused && operand->is_kept && operand->kind != FILE_SET_ONE_LOG)
        say(receipt, AS_NOTICE, "%s file%s refused", COUNTED(refused));
}

void receipt_print(const Outcome *outcome, ReceiptPlace place) {
    Receipt receipt = {.outcome = outcome, .place = place, .tables = DICT_OF(char)};
    int end = outcome_operand_count(outcome), last = end - 1;
    while (last >= outcome->first_pending && !outcome_operand(outcome, last)->is_kept)
        last--;
    for (int i = outcome->first_pending; i <= last; i++)
        if (outcome_operand(outcome, i)->is_kept)
            say_operand(&receipt, outcome_operand(outcome, i), i == last);
    if (place.results && place.last_words)
        put(&receipt, AS_RESULT, span_of(place.last_words));
    dict_clear(&receipt.tables);
    for (int i = outcome->first_pending; i < end; i++)
        say_refusals(&receipt, outcome_operand(outcome, i));
    buffer_destroy(&receipt.subject);
    buffer_destroy(&receipt.last_named);
    dict_destroy(&receipt.tables);
}
