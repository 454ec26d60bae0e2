# make test            unit tests, then the tool from outside
# make test-long       the sampled tests in full: every allocation failed, all of 4x4, 5,000 layouts, 1 GB logs
# make test-sanitized  the tests under AddressSanitizer and UBSan, and a load under ThreadSanitizer
# make test-browser    the report in headless Chromium
# make test-spark      the Spark job, if micromamba is there to fetch Spark
# make test-sqlite     the extension in the newest SQLite, likewise
# make test-aarch64    the rules, cross-built and run under qemu
# make test-amalgamation  the extension's tests on the one-file form, under gcc and clang
# make test-npm, test-windows, test-macos  those packages; each fetches its tools by micromamba
# make lint, make coverage, make fuzz, make bench

FUZZ_SECONDS ?= 600
SANITIZE = -O1 -g -fno-omit-frame-pointer -fno-sanitize-recover=all

test_programs = $(patsubst %.c,$(BUILD)/%,$(wildcard $(1)))
RULES_TESTS = $(call test_programs,tests/ext/rules/test_*.c)
EXTENSION_TESTS = $(call test_programs,tests/ext/test_*.c)
PIPELINE_TESTS = $(call test_programs,$(sort $(shell find tests/pipeline -name 'test_*.c')))
# The tests that take long under the sanitizer are left out there.
OUT_OF_MEMORY = $(BUILD)/tests/pipeline/test_out_of_memory
LEFT_OUT = $(if $(TTT_SANITIZED),%/test_exhaustive %/test_intervals $(OUT_OF_MEMORY))
UNIT_TESTS = $(filter-out $(LEFT_OUT),$(RULES_TESTS) $(EXTENSION_TESTS) $(PIPELINE_TESTS))
FUZZERS = $(call test_programs,tests/fuzz/*.c)
SOLVING_BENCH = $(BUILD)/solving_baseline $(BUILD)/solving_hunt
SOLVER_TEST = $(BUILD)/tests/ext/rules/test_solver
SUPPORT = $(BUILD)/tool/tests/support
RUN_TESTS = TTT=$(OUT)/ttt TTT_EXTENSION=$(OUT)/tttext.so TTT_GENERATE=$(GENERATOR) $(PYTHON) -B tests/run.py

.PHONY: test test-long test-programs test-sanitized test-browser test-spark test-sqlite test-aarch64 \
	test-amalgamation test-npm test-windows test-macos run-tests run-rules-tests lint coverage fuzz run-fuzzers bench

$(RULES_TESTS): $(BUILD)/%: $(BUILD)/tool/%.o $(SUPPORT)/brute_force.o $(RULES_OBJECTS)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ -lcmocka

$(EXTENSION_TESTS): $(BUILD)/%: $(BUILD)/tool/%.o $(SUPPORT)/brute_force.o $(SUPPORT)/sql.o $(SUPPORT)/allocations.o
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ -lcmocka -lsqlite3

$(PIPELINE_TESTS): $(BUILD)/%: $(BUILD)/tool/%.o $(SUPPORT)/allocations.o $(BUILD)/tool/datasets/bots.o $(TOOL_OBJECTS)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ -lcmocka $(LIBRARIES) $(WRAP)

$(OUT_OF_MEMORY): WRAP = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup

$(FUZZERS): $(BUILD)/%: $(BUILD)/tool/%.o $(TOOL_OBJECTS)
	@mkdir -p $(@D)
	$(LINK) -fsanitize=fuzzer -o $@ $^ $(LIBRARIES)

# The baseline may use this processor's own instructions, which the portable solver may not.
$(BUILD)/solving_baseline: tests/bench/solving_baseline.c
	$(CC) -std=c11 $(WARNINGS) -O2 -march=native -o $@ $<

$(BUILD)/solving_hunt: $(BUILD)/tool/tests/bench/solving_hunt.o $(RULES_OBJECTS)
	$(LINK) -o $@ $^

test-programs: $(SOLVING_BENCH) all $(BUILD)/libtttext.a $(GENERATOR) $(UNIT_TESTS)

run-tests: test-programs
	@$(RUN_TESTS) $(UNIT_TESTS) $(SUITES)

test:
	@scripts/packages.sh install test
	@echo 'Building...'
	@$(SUBMAKE) -s run-tests SUITES='tests/ext tests/pipeline tests/docs tests/packaging tests/bench'

test-long:
	@scripts/packages.sh install test
	@$(SUBMAKE) -s all $(GENERATOR) $(OUT_OF_MEMORY) $(SOLVER_TEST)
	TTT_LONG=1 $(SOLVER_TEST)
	TTT_LONG=1 $(OUT_OF_MEMORY)
	TTT_LAYOUTS=5000 $(PYTHON) -B -m unittest tests.pipeline.detect.test_layouts tests.pipeline.detect.test_faults
	TTT_LONG=1 $(PYTHON) -B -m unittest tests.pipeline.store.test_random_changes tests.pipeline.ask.test_accuracy \
		tests.pipeline.read.test_limits tests.pipeline.ask.test_causes

test-sanitized:
	@scripts/packages.sh install test
	@$(SUBMAKE) -s tttext.so
	@TTT_SANITIZED=1 $(SUBMAKE) -s run-tests BUILD=build/asan OUT=build/asan LTO= SUITES=tests/pipeline \
		CFLAGS='$(SANITIZE) -fsanitize=address,undefined'
	@$(SUBMAKE) -s build/tsan/ttt BUILD=build/tsan OUT=build/tsan LTO= CFLAGS='-O0 -g -fsanitize=thread'
	@TTT_SANITIZED=1 TTT=build/tsan/ttt TTT_GENERATE=build/asan/generate setarch -R $(PYTHON) -B tests/run.py tests/pipeline/test_threads.py

test-browser:
	@scripts/packages.sh install test browser
	@$(SUBMAKE) -s all $(GENERATOR)
	@$(RUN_TESTS) tests/browser

test-spark:
	@$(SUBMAKE) -s all $(GENERATOR)
	@scripts/with_conda.sh spark 'pyspark openjdk=17' env $(RUN_TESTS) tests/spark

test-sqlite:
	@$(SUBMAKE) -s all $(EXTENSION_TESTS)
	@scripts/with_conda.sh sqlite sqlite sh -c \
		'sqlite3 --version && LD_LIBRARY_PATH=$$CONDA_PREFIX/lib $(RUN_TESTS) $(EXTENSION_TESTS)'

test-amalgamation:
	@scripts/packages.sh install test clang
	@$(SUBMAKE) -s all amalgamation $(EXTENSION_TESTS)
	@for cc in gcc clang; do \
		mkdir -p $(BUILD)/one-$$cc && echo "$$cc:" && \
		$$cc -std=c11 -pedantic $(WARNINGS) -Werror -O1 -shared -fPIC $(AMALGAMATION) -o $(BUILD)/one-$$cc/tttext.so && \
		TTT_EXTENSION=$(BUILD)/one-$$cc/tttext.so $(PYTHON) -B tests/run.py $(EXTENSION_TESTS) tests/ext || exit; \
	done

test-npm:
	@scripts/packages.sh install extension npm
	@scripts/with_conda.sh node24 nodejs=24 env $(RUN_TESTS) tests/platforms/test_npm.py

test-windows: windows
	@scripts/packages.sh install wine
	@CONDA_SUBDIR=win-64 scripts/with_conda.sh windows sqlite env $(RUN_TESTS) tests/platforms/test_windows.py

test-macos: macos
	@$(RUN_TESTS) tests/platforms/test_macos.py

run-rules-tests: $(RULES_TESTS)
	@for program in $^; do $(EMULATOR) $$program || exit; done

test-aarch64:
	@dpkg --print-foreign-architectures | grep -q arm64 || dpkg --add-architecture arm64
	@scripts/packages.sh install build cross
	@mkdir -p build/aarch64 && touch build/aarch64/has-build
	@$(SUBMAKE) -s run-rules-tests BUILD=build/aarch64 CC=aarch64-linux-gnu-gcc EMULATOR=qemu-aarch64

lint:
	@scripts/packages.sh install test lint clang
	@$(SUBMAKE) -s all build/gcc/generate build/gcc/libtttext.a BUILD=build/gcc OUT=build/gcc LTO= CFLAGS='-O2 -Werror'
	@$(SUBMAKE) -s all BUILD=build/clang OUT=build/clang CC=clang CFLAGS='-O0 -Werror'
	@scripts/lint.sh $(LANGUAGE) -Ibuild/gcc

coverage:
	@scripts/packages.sh install test coverage
	@$(SUBMAKE) -s tttext.so
	@find build/coverage -name '*.gcda' -delete 2>/dev/null || true
	@TTT_SANITIZED=1 $(SUBMAKE) -s run-tests BUILD=build/coverage OUT=build/coverage LTO= SUITES=tests/pipeline \
		CFLAGS='-O0 -g --coverage -fprofile-update=atomic'
	@gcovr --filter ext/ --filter pipeline/ --print-summary -o build/coverage/lines.txt build/coverage
	@echo 'Each file is in build/coverage/lines.txt'

fuzz:
	@scripts/packages.sh install build clang
	@$(SUBMAKE) -s run-fuzzers BUILD=build/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link,address,undefined'

run-fuzzers: $(FUZZERS:%=%.run)

$(BUILD)/tests/fuzz/%.run: $(BUILD)/tests/fuzz/%
	@mkdir -p $<.corpus
	@$< -max_total_time=$(FUZZ_SECONDS) -timeout=5 -max_len=4096 -dict=tests/fuzz/words.dict -artifact_prefix=$<- \
		$<.corpus tests/logs >$<.log 2>&1 || { tail -n 40 $<.log; exit 1; }
	@echo "$*: $$(tail -n 1 $<.log)"

bench:
	@scripts/packages.sh install bench
	@$(SUBMAKE) -s all $(GENERATOR) $(SOLVING_BENCH)
	@scripts/with_conda.sh peers 'duckdb-cli sqlite' true
	@$(PYTHON) -B -m tests.bench.bench $(BENCH_FLAGS)
