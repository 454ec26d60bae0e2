# make wheel        the Python package, in build/, with the tool and the libraries that it needs
# make test-wheel   builds it, and runs it where none of those libraries can be found

WHEEL = $(BUILD)/wheel
AUDITWHEEL ?= $(if $(shell command -v auditwheel),,scripts/with_conda.sh wheel 'auditwheel patchelf') auditwheel
BUILD_WHEEL = $(PYTHON) -m pip wheel --quiet --no-index --no-deps --no-build-isolation --wheel-dir
# Two libraries are linked in. The shared libarchive would bring 35 MB of XML and Unicode libraries
# that ttt never calls, and auditwheel takes zlib for a part of every system.
WHEEL_LIBRARIES = $(filter-out -larchive -lz,$(LIBRARIES)) -l:libarchive.a -l:libz.a -llzma -lbz2 -lnettle
WHEEL_NOTICES = $(patsubst %,/usr/share/doc/%/copyright,libsqlite3-0 libcsv3 libyajl2 libarchive13 zlib1g libzstd1 \
	libxxhash0 libutf8proc2 liblzma5 libbz2-1.0 libnettle8) \
	$(addprefix /usr/share/common-licenses/,LGPL-2.1 LGPL-3 GPL-3)

.PHONY: wheel test-wheel

$(WHEEL)/ttt: $(BUILD)/tool/pipeline/main.o $(TOOL_OBJECTS)
	@mkdir -p $(@D)
	$(LINK) -s -Wl,--as-needed -o $@ $^ $(WHEEL_LIBRARIES)

wheel:
	@scripts/packages.sh install wheel
	@rm -rf $(BUILD)/tttext-*.whl $(WHEEL)/*.whl packaging/python/*.egg-info
ifeq ($(shell command -v auditwheel || command -v micromamba),)
	@echo 'This wheel will hold the extension, but not the tool: that needs auditwheel, or micromamba to fetch it.'
	$(BUILD_WHEEL) $(BUILD) .
else
	@scripts/packages.sh install build wheel-tool
	@$(SUBMAKE) -s $(WHEEL)/ttt
	@tail -n +1 $(WHEEL_NOTICES) >$(WHEEL)/NOTICE
	TTTEXT_TOOL=$(WHEEL)/ttt TTTEXT_NOTICE=$(WHEEL)/NOTICE $(BUILD_WHEEL) $(WHEEL) .
	$(AUDITWHEEL) repair --wheel-dir $(BUILD) $(WHEEL)/*.whl >$(WHEEL)/log 2>&1 || { cat $(WHEEL)/log; exit 1; }
endif
	@ls $(BUILD)/tttext-*.whl

test-wheel: wheel
	@scripts/packages.sh install test
	@$(RUN_TESTS) tests/platforms/test_wheel.py
