# The libraries that ttt links to, compiled to WebAssembly from Debian's sources. They are fetched
# and compiled once, into $(SOURCES) and $(PAGE)/libraries.

SOURCES = $(PAGE)/sources
SOURCE_PACKAGES = sqlite3 libcsv yajl utf8proc xxhash libarchive zlib libzstd xz-utils bzip2
LIBRARY_INCLUDES = $(addprefix -isystem $(SOURCES)/,sqlite3 libcsv yajl utf8proc xxhash \
	libarchive/libarchive zlib libzstd/lib xz-utils/src/liblzma/api bzip2)

# Of each library, only the parts that read.
FILES_sqlite3 = sqlite3
FILES_libcsv = libcsv
FILES_utf8proc = utf8proc
FILES_xxhash = xxhash
FILES_yajl = src/yajl $(addprefix src/yajl_,alloc buf encode lex parser)
FILES_zlib = adler32 crc32 inffast inflate inftrees zutil
FILES_bzip2 = blocksort bzlib compress crctable decompress huffman randtable
FILES_libzstd = $(addprefix lib/common/,entropy_common error_private fse_decompress xxhash zstd_common) \
	$(addprefix lib/decompress/,huf_decompress zstd_ddict zstd_decompress zstd_decompress_block)
FILES_xz-utils = $(addprefix src/liblzma/,lz/lz_decoder lzma/lzma_decoder lzma/lzma2_decoder \
	$(addprefix check/,check crc32_small crc64_small sha256) \
	$(addprefix common/,alone_decoder block_decoder block_header_decoder block_util common filter_common \
		filter_decoder filter_flags_decoder index_hash stream_decoder stream_flags_common \
		stream_flags_decoder vli_decoder vli_size))
FILES_libarchive = $(addprefix libarchive/archive_,acl check_magic cryptor entry entry_sparse entry_xattr \
	hmac options ppmd8 rb read read_add_passphrase read_set_options string string_sprintf util virtual \
	$(addprefix read_support_,filter_bzip2 filter_xz format_empty format_raw format_tar format_zip))

# SQLite has the limits and the SQL functions of Debian's build, so that a query means the same in both.
FLAGS_sqlite3 = $(addprefix -DSQLITE_,THREADSAFE=0 OMIT_LOAD_EXTENSION MAX_VARIABLE_NUMBER=250000 USE_URI \
	LIKE_DOESNT_MATCH_BLOBS SOUNDEX $(addprefix ENABLE_,COLUMN_METADATA FTS4 FTS5 MATH_FUNCTIONS RTREE))
FLAGS_libzstd = -DZSTD_DISABLE_ASM -DZSTD_LEGACY_SUPPORT=0
FLAGS_xz-utils = $(addprefix -DHAVE_,STDBOOL_H STDINT_H INTTYPES_H SMALL DECODERS DECODER_LZMA1 DECODER_LZMA2 \
	CHECK_CRC32 CHECK_CRC64 CHECK_SHA256) $(addprefix -I$(SOURCES)/xz-utils/src/,common \
	$(addprefix liblzma/,common check lz lzma rangecoder delta simple))
FLAGS_libarchive = -DPLATFORM_CONFIG_H='"packaging/page/system/archive_config.h"' -I.

LIBRARY_OBJECTS = $(foreach name,$(SOURCE_PACKAGES),$(FILES_$(name):%=$(PAGE)/libraries/$(name)/%.o))

$(SOURCES)/fetched:
	@scripts/debian_sources.sh $(SOURCES) $(SOURCE_PACKAGES)
	@cd $(SOURCES)/sqlite3 && (./configure --disable-tcl && MAKEFLAGS= make sqlite3.c) >build.log 2>&1 \
		|| { tail build.log; exit 1; }
	@ln -s src/api $(SOURCES)/yajl/yajl
	@touch $@

$(LIBRARY_OBJECTS:$(PAGE)/libraries/%.o=$(SOURCES)/%.c): | $(SOURCES)/fetched ;

$(PAGE)/libraries/%.o: $(SOURCES)/%.c
	@mkdir -p $(@D)
	$(EMCC) -O2 -w -DNDEBUG $(LIBRARY_INCLUDES) $(FLAGS_$(firstword $(subst /, ,$*))) -c -o $@ $<

$(filter $(PAGE)/libraries/libarchive/%,$(LIBRARY_OBJECTS)): packaging/page/system/archive_config.h
