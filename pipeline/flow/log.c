#include "pipeline/flow/log.h"

bool log_open(Log *log, Input *input, const Request *request, Error *error) {
    LogFile *file = &log->file;
    PassPlan plan = {request, "ttt load DB LOG", NULL};
    log->pass = (Pass){0};
    if (!log_file_open(file, input, &request->dialect, error))
        return false;
    if (pass_open(&log->pass, &file->source, &plan, error))
        return true;
    /* What looked like the delimiter may only split a board or moves. The first refusal is the one
     * to tell. */
    while (!error->out_of_memory && file->delimiters[++file->choice]) {
        Error later = {0};
        pass_close(&log->pass);
        if (file->source.restart(&file->source, &later) &&
            pass_open(&log->pass, &file->source, &plan, &later) && pass_has_play(&log->pass))
            return true;
        if (later.out_of_memory)
            *error = later;
    }
    return false;
}

void log_close(Log *log) {
    pass_close(&log->pass);
    log_file_close(&log->file);
}

void log_write_flags(const Log *log, FlagStyle style, Buffer *out) {
    log_file_write_flags(&log->file, style, out);
    pass_write_flags(&log->pass, style, out);
}
