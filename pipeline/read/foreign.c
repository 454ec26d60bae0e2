#include "pipeline/read/foreign.h"

#include "pipeline/read/archives.h"
#include "pipeline/read/unpacker.h"

static const char PICTURE[] = "it is a picture, and not text; check that this is the log";

static const struct {
    const char *magic, *advice;
} FORMATS[] = {
    {"\xd0\xcf\x11\xe0", FOREIGN_WORKBOOK},
    {"PAR1\x15", "it is a Parquet file, not CSV; export it as CSV first"},
    {"ARROW1", "it is an Arrow or Feather file, not CSV; export it as CSV first"},
    {"\x80\x04\x95", "it is a Python pickle, not CSV; export it as CSV first"},
    {"\x80\x05\x95", "it is a Python pickle, not CSV; export it as CSV first"},
    {"\x93NUMPY", "it is a NumPy array, not CSV; export it as CSV first"},
    {"7z\xbc\xaf\x27\x1c",
     "it is a 7z archive, which ttt cannot open; unpack it and load the folder"},
    {"Rar!\x1a\x07", "it is a RAR archive, which ttt cannot open; unpack it and load the folder"},
    {"\x04\x22\x4d\x18", "it is compressed with LZ4, which ttt cannot undo; unpack it first"},
    {"\x89PNG", PICTURE},
    {"\xff\xd8\xff", PICTURE},
    {"GIF87a", PICTURE},
    {"GIF89a", PICTURE},
    {"%PDF-", "it is a PDF document, not CSV; export the table as CSV first"},
};

bool foreign_refuse(Span start, Error *error) {
    for (int i = 0; i < COUNT_OF(FORMATS); i++)
        if (span_starts(start, FORMATS[i].magic))
            return fail(error, "%s", FORMATS[i].advice);
    if (archives_recognize(start))
        return fail(error,
                    "it is an archive or a workbook among other logs; load it by its own name");
    return !unpacker_codec_of(start) || fail(error, "%s", FOREIGN_PACKED_TWICE);
}
