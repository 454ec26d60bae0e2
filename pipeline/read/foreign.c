#include "pipeline/read/foreign.h"

static const struct {
    const char *magic, *advice;
} FORMATS[] = {
    {"PK\x03\x04",
     "it is a workbook or a zip archive, not CSV; open it and save the sheet as CSV, or unzip it"},
    {"\xd0\xcf\x11\xe0", "it is a workbook, not CSV; open it and save the sheet as CSV"},
    {"SQLite format 3",
     "it is an SQLite database, not a log; to add one database to another, use ttt merge"},
    {"PAR1\x15", "it is a Parquet file, not CSV; export it as CSV first"},
    {"\xfd"
     "7zXZ",
     "it is compressed with xz; pipe it in, as in: xzcat LOG | ttt load DB -"},
    {"BZh91AY", "it is compressed with bzip2; pipe it in, as in: bzcat LOG | ttt load DB -"},
    {"\x1f\x8b", "it is compressed twice; unpack it once and load the result"},
    {"%PDF-", "it is a PDF document, not CSV; export the table as CSV first"},
};

enum { TAR_MAGIC_AT = 257 };

bool foreign_refuse_binary(Span start, Error *error) {
    for (int i = 0; i < COUNT_OF(FORMATS); i++)
        if (span_starts(start, FORMATS[i].magic))
            return fail(error, "%s", FORMATS[i].advice);
    if (start.len > TAR_MAGIC_AT && !start.at[TAR_MAGIC_AT - 1] &&
        span_starts(span_after(start, TAR_MAGIC_AT), "ustar"))
        return fail(error, "it is a tar archive; unpack it and load the logs in it");
    return true;
}

bool foreign_refuse_json(Span start, Error *error) {
    start = span_trim(start);
    bool array = span_starts(start, "[");
    Span inside = start.len ? span_after(start, 1) : start;
    bool spread = array && inside.len && (inside.at[0] == '\n' || inside.at[0] == '\r');
    inside = span_trim(inside);
    if (array ? spread || span_starts(inside, "{")
              : span_starts(start, "{") && span_starts(inside, "\""))
        return fail(error,
                    "it is JSON, not CSV; turn it into CSV with jq, as in:\n"
                    "  jq -r%s '(.[0] | keys_unsorted) as $k | $k, (.[] | [.[$k[]] | if . == null "
                    "then \"\" else tostring end]) | @csv' LOG | ttt load DB -",
                    array ? "" : "s");
    return true;
}
