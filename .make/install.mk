# Installing and packaging.

.PHONY: install uninstall dist deb

PREFIX ?= /usr/local
VERSION = $(shell sed -n 's/.*define BOBBIN_VERSION "\(.*\)"/\1/p' runtime-lib/boot.h)
TARGET = $(DESTDIR)$(PREFIX)
SHARED = $(TARGET)/share/bobbin
MANUALS := share/man/man1
LAYERS := classfile threads vm native runtime-lib
COMPLETIONS := share/bash-completion/completions

$(BUILD)/bobbin.1: $(BUILD)/bobbin .make/man-page
	$(call say,MAN) $< --help | .make/man-page $(VERSION) >$@

# The debug information names sources relative to the tree, so gdb's `directory` finds them under share/bobbin/src.
# share/bobbin/build stands in for the build folder, which the lessons name.
install: all $(BUILD)/bobbin.1
	rm -rf "$(SHARED)"
	install -d "$(SHARED)/src" "$(SHARED)/build" "$(TARGET)/$(COMPLETIONS)"
	install -D -t "$(TARGET)/bin" $(addprefix $(BUILD)/,$(PROGRAMS))
	install -D -m 644 -t "$(TARGET)/$(MANUALS)" $(BUILD)/bobbin.1
	for program in $(PROGRAMS); do \
	    install -m 644 .make/completion.bash "$(TARGET)/$(COMPLETIONS)/$$program" && \
	    ln -s ../../../bin/$$program "$(SHARED)/build" || exit; done
	for program in $(filter-out bobbin,$(PROGRAMS)); do \
	    echo .so man1/bobbin.1 | install -m 644 /dev/stdin "$(TARGET)/$(MANUALS)/$$program.1" || exit; done
	cp -R $(BUILD)/bobbin.jar $(wildcard *.md) docs samples "$(SHARED)"
	cp -R $(BUILD)/samples "$(SHARED)/build"
	ln -s ../bobbin.jar "$(SHARED)/build"
	cp -R $(LAYERS) "$(SHARED)/src"
	find "$(SHARED)" '(' -name __pycache__ -o -name .compiled ')' -prune -exec rm -r {} +
	chmod -R u=rwX,go=rX "$(SHARED)"

uninstall:
	for program in $(PROGRAMS); do \
	    rm -f "$(TARGET)/bin/$$program" "$(TARGET)/$(COMPLETIONS)/$$program" "$(TARGET)/$(MANUALS)/$$program.1"; done
	rm -rf "$(SHARED)"

dist:
	tar --create --gzip --file build/bobbin-$(VERSION).tar.gz --transform 's,^\./,bobbin-$(VERSION)/,S' --sort name \
	    --owner 0 --group 0 --exclude ./build --exclude ./.git --exclude __pycache__ --exclude .mypy_cache ./* ./.[!.]*

PACKAGE := $(BUILD)/package
deb: all
	rm -rf $(PACKAGE)
	umask 022 && $(MAKE) install DESTDIR=$(PACKAGE) PREFIX=/usr
	gzip -9n $(PACKAGE)/usr/$(MANUALS)/*.1
	install -d $(PACKAGE)/DEBIAN
	sed "s/@VERSION@/$(VERSION)/; s/@ARCHITECTURE@/$$(dpkg --print-architecture)/; \
	    s/@GLIBC@/$$(getconf GNU_LIBC_VERSION | cut -d ' ' -f 2)/" .make/debian-control >$(PACKAGE)/DEBIAN/control
	dpkg-deb --root-owner-group --build $(PACKAGE) $(BUILD)
