# make install, make uninstall   honour PREFIX (or prefix) and DESTDIR
# make dist                      a source tarball, in build/
# make deb                       a Debian package, in build/

prefix ?= /usr/local
PREFIX ?= $(prefix)
# Under /usr this is a folder that the dynamic loader searches, so `.load tttext` needs no path.
LIBDIR ?= $(PREFIX)/lib$(if $(filter /usr /usr/,$(PREFIX)),$(addprefix /,$(shell $(CC) -print-multiarch)))
VERSION := $(shell sed -n 's/^.define TTTEXT_VERSION "\(.*\)"/\1/p' ext/tttext.h)
SHIPPED = .ci .clang-format .clang-tidy Makefile $(wildcard *.md) datasets docs ext packaging pipeline scripts setup.py \
	sql tests tttext
TARGET = $(DESTDIR)$(PREFIX)

.PHONY: install installable uninstall dist deb

$(BUILD)/ttt.1: $(OUT)/ttt packaging/man_page.sh
	packaging/man_page.sh $(OUT)/ttt >$@

installable: all $(BUILD)/libtttext.a $(BUILD)/ttt.1

install: installable
	install -D -m 755 -t '$(TARGET)/bin' $(OUT)/ttt
	install -D -m 644 -t '$(DESTDIR)$(LIBDIR)' $(OUT)/tttext.so $(BUILD)/libtttext.a
	install -D -m 644 -t '$(TARGET)/include' ext/tttext.h
	install -D -m 644 -t '$(TARGET)/share/ttt/recipes' sql/recipes/*.sql
	install -D -m 644 -t '$(TARGET)/share/ttt' pipeline/spark/audit_logs.py
	install -D -m 644 -t '$(TARGET)/share/doc/ttt' packaging/NOTICE
	install -D -m 644 -t '$(TARGET)/share/man/man1' $(BUILD)/ttt.1
	install -D -m 644 packaging/completion.bash '$(TARGET)/share/bash-completion/completions/ttt'
	@echo 'In the sqlite3 shell, type: .load $(if $(filter /usr /usr/,$(PREFIX)),,$(LIBDIR)/)tttext'

uninstall:
	rm -f '$(TARGET)/bin/ttt' '$(DESTDIR)$(LIBDIR)/tttext.so' '$(DESTDIR)$(LIBDIR)/libtttext.a' \
		'$(TARGET)/include/tttext.h' '$(TARGET)/share/man/man1/ttt.1' '$(TARGET)/share/ttt/audit_logs.py' \
		'$(TARGET)/share/bash-completion/completions/ttt' '$(TARGET)/share/doc/ttt/NOTICE' \
		$(patsubst sql/%,'$(TARGET)/share/ttt/%',$(wildcard sql/recipes/*.sql))
	rmdir '$(TARGET)/share/ttt/recipes' '$(TARGET)/share/ttt' '$(TARGET)/share/doc/ttt' 2>/dev/null || true

dist:
	@mkdir -p $(BUILD)
	tar --create --gzip --file $(BUILD)/ttt-$(VERSION).tar.gz --transform 's,^,ttt-$(VERSION)/,' \
		--sort name --owner 0 --group 0 --exclude __pycache__ --exclude '*.egg-info' $(SHIPPED)

deb: dist
	@scripts/packages.sh install build deb
	rm -rf $(BUILD)/deb && mkdir $(BUILD)/deb && tar -xf $(BUILD)/ttt-$(VERSION).tar.gz -C $(BUILD)/deb
	cd $(BUILD)/deb/ttt-$(VERSION) && cp -r packaging/debian . && cat packaging/NOTICE >>debian/copyright \
		&& MAKEFLAGS= dpkg-buildpackage -b -us -uc
	cp $(BUILD)/deb/ttt_$(VERSION)_*.deb $(BUILD)/
	lintian $(BUILD)/ttt_$(VERSION)_*.deb
