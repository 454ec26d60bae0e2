# The extension alone, for other systems and languages. All of it goes in build/.
#
# make amalgamation   tttext.c and tttext.h
# make npm            the npm package, with this system's library; npm-all adds the three below
# make windows        lib/win32-x64/tttext.dll, by mingw-w64
# make macos          lib/darwin-{arm64,x64}/tttext.dylib, by zig

AMALGAMATION = $(BUILD)/tttext.c
WINDOWS_LIBRARY = $(BUILD)/lib/win32-x64/tttext.dll
MACOS_LIBRARIES = $(BUILD)/lib/darwin-arm64/tttext.dylib $(BUILD)/lib/darwin-x64/tttext.dylib
NPM_TARBALL = $(BUILD)/tttext-$(VERSION).tgz
# What Node calls this system.
NODE_SYSTEM = $(shell uname -sm | tr 'A-Z ' 'a-z-' | sed 's/x86_64/x64/; s/aarch64/arm64/')
SQLITE_HEADERS ?= /usr/include
ZIG ?= $(if $(shell command -v zig),,scripts/with_conda.sh zig zig) zig
CROSS_FLAGS = -std=c11 -O2 -s -shared -I$(BUILD)/sqlite-headers

.PHONY: amalgamation npm npm-all windows macos

amalgamation: $(AMALGAMATION) $(BUILD)/tttext.h

# tttext.c goes first, since it says how its header exports the entry point.
$(AMALGAMATION): scripts/amalgamate.awk $(EXTENSION) $(wildcard ext/*.h ext/*/*.h)
	@mkdir -p $(@D)
	@awk -f scripts/amalgamate.awk ext/tttext.c $(sort $(EXTENSION)) >$@

$(BUILD)/tttext.h: ext/tttext.h
	@mkdir -p $(@D)
	cp $< $@

npm: $(OUT)/tttext.so
	rm -rf $(BUILD)/npm && mkdir -p $(BUILD)/npm && cp -r packaging/npm $(BUILD)/npm/package
	sed 's/@VERSION@/$(VERSION)/' packaging/npm/package.json >$(BUILD)/npm/package/package.json
	install -D -m 644 -t $(BUILD)/npm/package/lib/$(NODE_SYSTEM) $<
	$(if $(OTHER_SYSTEMS),cp -r $(BUILD)/lib $(BUILD)/npm/package)
	tar --create --gzip --file $(NPM_TARBALL) --sort name --owner 0 --group 0 -C $(BUILD)/npm package

npm-all: windows macos
	@$(SUBMAKE) npm OTHER_SYSTEMS=yes

# A cross compiler must see SQLite's two headers, and none of this system's others.
$(BUILD)/sqlite-headers: | $(BUILD)/has-extension
	install -D -m 644 -t $@ $(SQLITE_HEADERS)/sqlite3.h $(SQLITE_HEADERS)/sqlite3ext.h

windows: $(WINDOWS_LIBRARY)

$(WINDOWS_LIBRARY): $(AMALGAMATION) $(BUILD)/sqlite-headers
	@scripts/packages.sh install windows
	@mkdir -p $(@D)
	x86_64-w64-mingw32-gcc $(CROSS_FLAGS) -static-libgcc -o $@ $<

macos: $(MACOS_LIBRARIES)

$(MACOS_LIBRARIES): $(BUILD)/lib/darwin-%/tttext.dylib: $(AMALGAMATION) $(BUILD)/sqlite-headers
	@mkdir -p $(@D)
	$(ZIG) cc -target $(if $(filter x64,$*),x86_64,aarch64)-macos.11.0 $(CROSS_FLAGS) -o $@ $<
	@test -e $@ || { echo 'This needs zig on the PATH, or micromamba to fetch it.' >&2; exit 1; }
