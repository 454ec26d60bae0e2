#include "pipeline/detect/advice.h"

#include "pipeline/base/text.h"

void advice_write_command(const char *command, const Reading *reading, Buffer *out) {
    Request request = *reading->request;
    Reading exact = *reading;
    request.as_given = true;
    memset(request.map, 0, sizeof request.map);
    exact.request = &request;
    buffer_add_text(out, command);
    reading_write(&exact, FLAGS_SHELL, out);
}

void advice_write_tally(const Evidence *evidence, Buffer *out) {
    static const char *const VERDICTS[STATUS_COUNT] = {
        "with no moves or board", "won by X", "won by O", "drawn", "unfinished", "illegal"};
    const char *gap = ": ";
    buffer_printf(out, "%s game%s", COUNTED(evidence->games));
    for (int i = 1; i <= STATUS_COUNT; i++) {
        int64_t count = evidence->verdicts[i % STATUS_COUNT];
        if (count)
            buffer_printf(out, "%s%s %s", gap, count_text(count).text, VERDICTS[i % STATUS_COUNT]);
        gap = count ? ", " : gap;
    }
    if (evidence->verdicts[STATUS_NONE] == evidence->games && evidence->claims)
        buffer_printf(out, "; the log gives %s to X and %s to O",
                      count_text(evidence->claimed[STATUS_X]).text,
                      count_text(evidence->claimed[STATUS_O]).text);
    if (evidence->claims_wrong)
        buffer_printf(out, "; %s wrong result%s", COUNTED(evidence->claims_wrong));
    if (evidence->unreadable_rows)
        buffer_printf(out, "; %s unreadable row%s", COUNTED(evidence->unreadable_rows));
}

/* Splits off the first of these flags, each of which starts with " --". */
static Span take_flag(Span *flags) {
    const char *next = memmem(flags->at + 1, flags->len - 1, " --", 3);
    Span flag = next ? span_between(flags->at, next) : *flags;
    *flags = span_after(*flags, flag.len);
    return flag;
}

static bool has_flag(const Reading *reading, Span flag, Buffer *scratch) {
    scratch->len = 0;
    advice_write_command("ttt", reading, scratch);
    for (Span flags = buffer_span(scratch); flags.len;)
        if (span_equal(take_flag(&flags), flag))
            return true;
    return false;
}

static void write_own_flags(const Candidate *own, const Candidate *candidates, int count,
                            Buffer *out) {
    Buffer command = {0}, scratch = {0};
    advice_write_command("ttt", &own->reading, &command);
    buffer_add_text(out, "\n  With");
    size_t start = out->len;
    for (Span flags = buffer_span(&command); flags.len;) {
        Span flag = take_flag(&flags);
        bool is_shared = true;
        for (const Candidate *other = candidates; other < candidates + count; other++)
            is_shared &= has_flag(&other->reading, flag, &scratch);
        buffer_add(out, flag.at, is_shared ? 0 : flag.len);
    }
    buffer_add_text(out, out->len > start ? ":" : " only the flags that they share:");
    out->failed |= command.failed || scratch.failed;
    buffer_destroy(&command);
    buffer_destroy(&scratch);
}

void advice_write_choices(const char *command, const Candidate *candidates, int count,
                          Buffer *out) {
    for (const Candidate *candidate = candidates; candidate < candidates + count; candidate++) {
        if (count > 1)
            write_own_flags(candidate, candidates, count, out);
        buffer_add_text(out, "\n  ");
        advice_write_command(command, &candidate->reading, out);
        buffer_add_text(out, "\n    gives ");
        advice_write_tally(&candidate->evidence, out);
    }
}
