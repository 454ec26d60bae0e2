# make             builds ttt and tttext.so
# make demo        loads, audits and reports on a sample tournament
# make test        runs the tests; tests/tests.mk has the other checks
# make page        builds build/ttt.html, the tool as a web page; see packaging/page/page.mk
# make install     and the other ways to ship are in the .mk files under packaging/

CFLAGS ?= -O2 -g
BUILD ?= build
# Where ttt and tttext.so go. Other builds, such as the sanitized one, keep theirs apart.
OUT ?= .
PYTHON ?= /usr/bin/python3
# A load calls many small functions across files, which this lets the linker inline.
# Set it empty for a linker that cannot.
LTO ?= $(if $(findstring clang,$(shell $(CC) --version 2>/dev/null)),,-flto=auto)

WARNINGS = -Wall -Wextra -Wconversion -Wshadow -Wformat=2 -Wno-format-nonliteral \
	-Wstrict-prototypes -Wmissing-prototypes -Wvla -Wundef
LANGUAGE = -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I. -I$(BUILD)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -pthread -MMD -MP
LINK = $(CC) $(CFLAGS) $(LTO) -pthread $(LDFLAGS)
LIBRARIES = -lsqlite3 -lcsv -lyajl -larchive -lz -lzstd -lxxhash -lutf8proc -lm $(LDLIBS)
SUBMAKE = $(MAKE) --no-print-directory $(if $(findstring jobserver,$(MAKEFLAGS)),,-j$(shell nproc))

RULES = $(wildcard ext/rules/*.c ext/audit/*.c)
EXTENSION = $(wildcard ext/*.c) $(RULES)
PIPELINE = $(wildcard pipeline/*/*.c pipeline/*/*/*.c)
EMBEDDED = $(wildcard sql/*.sql) pipeline/print/page.css

SHARED_OBJECTS = $(EXTENSION:%.c=$(BUILD)/shared/%.o)
STATIC_OBJECTS = $(EXTENSION:%.c=$(BUILD)/static/%.o)
RULES_OBJECTS = $(RULES:%.c=$(BUILD)/tool/%.o)
TOOL_OBJECTS = $(patsubst %.c,$(BUILD)/tool/%.o,$(PIPELINE) $(EXTENSION)) $(BUILD)/embedded.o
GENERATOR = $(BUILD)/generate

.PHONY: all demo datasets clean
.DELETE_ON_ERROR:

all: $(OUT)/ttt $(OUT)/tttext.so

$(OUT)/ttt: $(BUILD)/tool/pipeline/main.o $(TOOL_OBJECTS)
	$(LINK) -o $@ $^ $(LIBRARIES)

$(OUT)/tttext.so: $(SHARED_OBJECTS)
	$(LINK) -shared -Wl,-soname,tttext.so -o $@ $^ $(LDLIBS)

$(BUILD)/libtttext.a: $(STATIC_OBJECTS)
	$(AR) rcs $@ $^

$(GENERATOR): $(patsubst %.c,$(BUILD)/tool/%.o,$(wildcard datasets/*.c))
	$(LINK) -o $@ $^ $(LDLIBS)

$(BUILD)/shared/%.o: %.c | $(BUILD)/has-extension
	@mkdir -p $(@D)
	$(COMPILE) $(LTO) -fPIC -fvisibility=hidden -c -o $@ $<

$(BUILD)/static/%.o: %.c | $(BUILD)/has-extension
	@mkdir -p $(@D)
	$(COMPILE) -DSQLITE_CORE -fPIC -fvisibility=hidden -c -o $@ $<

$(BUILD)/tool/%.o: %.c | $(BUILD)/has-build $(BUILD)/embedded.h
	@mkdir -p $(@D)
	$(COMPILE) $(LTO) $(if $(filter ext/%,$<),-DSQLITE_CORE) -c -o $@ $<

# The header is replaced only if it differs, so that editing a query recompiles nothing else.
$(BUILD)/embedded.h: $(BUILD)/embedded.c
	@awk -v part=h -f scripts/embed.awk $(EMBEDDED) >$@.new
	@cmp -s $@.new $@ || cp $@.new $@

$(BUILD)/embedded.c: scripts/embed.awk $(EMBEDDED)
	@mkdir -p $(@D)
	@awk -f scripts/embed.awk $(EMBEDDED) >$@

$(BUILD)/embedded.o: $(BUILD)/embedded.c | $(BUILD)/has-build
	$(COMPILE) -c -o $@ $<

# Headers from anywhere will do. Only if one is missing is the package manager asked why.
HEADERS_extension = sqlite3ext.h
HEADERS_build = sqlite3.h csv.h yajl/yajl_parse.h archive.h zlib.h zstd.h xxhash.h utf8proc.h
$(BUILD)/has-extension $(BUILD)/has-build: $(BUILD)/has-%:
	@$(CC) $(CPPFLAGS) $(CFLAGS) $(HEADERS_$*:%=-include %) -E -x c /dev/null >/dev/null 2>&1 \
		|| scripts/packages.sh check $*
	@mkdir -p $(@D) && touch $@

demo:
	@scripts/packages.sh install demo
	@echo 'Building...'
	@$(SUBMAKE) -s all
	@scripts/demo.sh

datasets: $(GENERATOR)
	$(GENERATOR) round-robin >datasets/round_robin.csv
	$(GENERATOR) faulty >datasets/faulty.csv

clean:
	rm -rf $(BUILD) ttt tttext.so packaging/python/*.egg-info

-include packaging/packaging.mk
-include packaging/extension.mk
-include packaging/python/python.mk
-include packaging/page/page.mk
-include tests/tests.mk
-include $(shell find $(BUILD)/shared $(BUILD)/static $(BUILD)/tool -name '*.d' 2>/dev/null)
