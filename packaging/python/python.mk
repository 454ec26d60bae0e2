# make wheel        the Python package, in build/, with the tool. auditwheel, if it is to be had, adds the libraries
# make test-wheel   installs it in each way that the manual gives, and uses it with the newest pandas and polars

WHEEL = $(BUILD)/wheel
AUDITWHEEL ?= $(if $(shell command -v auditwheel),,scripts/with_conda.sh wheel 'auditwheel patchelf') auditwheel
BUILD_WHEEL = $(PYTHON) -m pip wheel --quiet --no-index --no-deps --no-build-isolation --wheel-dir
# Two libraries are linked in. The shared libarchive would bring 35 MB of XML and Unicode libraries
# that ttt never calls, and auditwheel takes zlib for a part of every system.
WHEEL_LIBRARIES = $(filter-out -larchive -lz,$(LIBRARIES)) -l:libarchive.a -l:libz.a -llzma -lbz2 -lnettle
WHEEL_PACKAGES = $(addsuffix -dev,libsqlite3 libcsv libyajl libarchive zlib1g libzstd libxxhash libutf8proc \
	liblzma libbz2 nettle)

.PHONY: wheel test-wheel

$(WHEEL)/ttt: $(BUILD)/tool/pipeline/main.o $(TOOL_OBJECTS)
	@mkdir -p $(@D)
	$(LINK) -s -Wl,--as-needed -o $@ $^ $(WHEEL_LIBRARIES)

wheel:
	@scripts/packages.sh install wheel
	@rm -rf $(BUILD)/tttext-*.whl $(WHEEL)/*.whl packaging/python/*.egg-info
	@echo 'Building...'
ifeq ($(shell command -v auditwheel || command -v micromamba),)
	@$(BUILD_WHEEL) $(BUILD) .
	@echo "This wheel uses the system's libraries. With auditwheel or micromamba on the PATH, it would carry them."
else
	@scripts/packages.sh install portable
	@$(SUBMAKE) -s $(WHEEL)/ttt
	@{ echo "The libraries in this wheel are built from these sources, which Debian's apt-get source fetches:"; \
		dpkg-query -W -f '  $${source:Package}=$${source:Version}\n' $(WHEEL_PACKAGES) && echo && \
		tail -n +1 $(WHEEL_PACKAGES:%=/usr/share/doc/%/copyright) \
		$(addprefix /usr/share/common-licenses/,LGPL-2.1 LGPL-3 GPL-3); } >$(WHEEL)/NOTICE
	@TTTEXT_PORTABLE=$(WHEEL) $(BUILD_WHEEL) $(WHEEL) .
	@$(AUDITWHEEL) repair --wheel-dir $(BUILD) $(WHEEL)/*.whl >$(WHEEL)/log 2>&1 || { cat $(WHEEL)/log; exit 1; }
endif
	@ls $(BUILD)/tttext-*.whl

test-wheel: wheel
	@scripts/packages.sh install test
	@$(SUBMAKE) -s all
	@$(RUN_TESTS) tests/platforms/test_wheel.py tests/platforms/test_git_url.py
	@scripts/with_conda.sh frames 'pandas polars' python -B tests/run.py tests/packaging/test_audit.py
