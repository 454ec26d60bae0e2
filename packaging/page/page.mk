# make page        build/ttt.html: the whole tool in one web page
# make test-page   builds it, and uses it in headless Chromium and Firefox; BROWSERS=chromium picks one

PAGE = $(BUILD)/page
EMCC ?= emcc
BROWSERS ?= chromium firefox
# Debian has Firefox, but not its driver.
WITH_firefox = $(if $(shell command -v geckodriver),,scripts/with_conda.sh gecko geckodriver)

include packaging/page/libraries.mk

PAGE_C = pipeline/main.c $(filter-out pipeline/flow/progress.c,$(PIPELINE)) $(EXTENSION) \
	$(wildcard packaging/page/*.c packaging/page/system/*.c)
PAGE_OBJECTS = $(PAGE_C:%.c=$(PAGE)/tool/%.o) $(PAGE)/tool/$(BUILD)/embedded.o
PAGE_LINK_FLAGS = -O2 --js-library packaging/page/system/imports.js $(addprefix -s,ENVIRONMENT=worker \
	MODULARIZE EXPORT_NAME=createTool INVOKE_RUN=0 DYNAMIC_EXECUTION=0 WASM_BIGINT ALLOW_MEMORY_GROWTH \
	TOTAL_STACK=8MB INITIAL_MEMORY=64MB EXIT_RUNTIME EXPORTED_RUNTIME_METHODS=FS,callMain)
PAGE_NOTICES = $(SOURCE_PACKAGES:%=$(SOURCES)/%/debian/copyright) /usr/share/doc/emscripten/copyright \
	/usr/share/common-licenses/LGPL-2.1

.PHONY: page test-page

page:
	@scripts/packages.sh install page
	@echo 'Building...'
	@$(SUBMAKE) -s $(BUILD)/ttt.html

test-page: page
	@scripts/packages.sh install test page-test $(BROWSERS)
	@$(SUBMAKE) -s all $(GENERATOR)
	@$(foreach name,$(BROWSERS),echo '$(name):' && $(WITH_$(name)) env TTT_BROWSER=$(name) $(RUN_TESTS) tests/page &&) true

$(PAGE)/tool/%.o: %.c $(SOURCES)/fetched | $(BUILD)/embedded.h
	@mkdir -p $(@D)
	$(EMCC) $(LANGUAGE) -O2 -Werror=implicit-function-declaration -DSQLITE_CORE $(LIBRARY_INCLUDES) \
		-Ipackaging/page/system -include packaging/page/system/missing.h $(RENAME) -MMD -MP -c -o $@ $<

$(PAGE)/tool/pipeline/main.o: RENAME = -Dmain=tool_main

# Emscripten needs modules from Debian, which only Debian's own Node finds without NODE_PATH.
$(PAGE)/ttt.js: $(PAGE_OBJECTS) $(LIBRARY_OBJECTS) packaging/page/system/imports.js
	NODE_PATH=/usr/share/nodejs $(EMCC) $(PAGE_LINK_FLAGS) -o $@ $(filter %.o,$^)

$(BUILD)/ttt.html: $(PAGE)/ttt.js datasets/faulty.csv $(wildcard packaging/page/*.py packaging/page/web/*)
	$(PYTHON) packaging/page/assemble.py $(PAGE) $(PAGE_NOTICES) >$@
	@echo "Wrote $@. Open it in a browser."

-include $(wildcard $(PAGE_OBJECTS:.o=.d))
