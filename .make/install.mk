# Installing and packaging.

.PHONY: install uninstall dist deb

PREFIX ?= /usr/local
VERSION = $(shell sed -n 's/.*define BOBBIN_VERSION "\(.*\)"/\1/p' runtime-lib/boot.h)
TARGET = $(DESTDIR)$(PREFIX)
LAYERS := classfile threads vm native runtime-lib
COMPLETIONS := share/bash-completion/completions

$(BUILD)/bobbin.1: $(BUILD)/bobbin .make/man-page
	$(call say,MAN) $< --help | .make/man-page $(VERSION) >$@

# The debug information names sources relative to the tree, so gdb's `directory` finds them under share/bobbin/src.
install: all $(BUILD)/bobbin.1
	rm -rf "$(TARGET)/share/bobbin"
	install -d "$(TARGET)/share/bobbin/src"
	install -D -t "$(TARGET)/bin" $(addprefix $(BUILD)/,$(PROGRAMS))
	install -D -m 644 -t "$(TARGET)/share/man/man1" $(BUILD)/bobbin.1
	for program in $(PROGRAMS); do install -D -m 644 .make/completion.bash "$(TARGET)/$(COMPLETIONS)/$$program"; done
	cp -R $(BUILD)/bobbin.jar README.md docs samples "$(TARGET)/share/bobbin"
	cp -R $(LAYERS) "$(TARGET)/share/bobbin/src"
	chmod -R u=rwX,go=rX "$(TARGET)/share/bobbin"

uninstall:
	for program in $(PROGRAMS); do rm -f "$(TARGET)/bin/$$program" "$(TARGET)/$(COMPLETIONS)/$$program"; done
	rm -f "$(TARGET)/share/man/man1/bobbin.1"
	rm -rf "$(TARGET)/share/bobbin"

dist:
	tar --create --gzip --file build/bobbin-$(VERSION).tar.gz --transform 's,^\./,bobbin-$(VERSION)/,S' --sort name \
	    --owner 0 --group 0 --exclude ./build --exclude ./.git --exclude __pycache__ ./* ./.[!.]*

PACKAGE := $(BUILD)/package
deb: all
	rm -rf $(PACKAGE)
	$(MAKE) install DESTDIR=$(PACKAGE) PREFIX=/usr
	gzip -9n $(PACKAGE)/usr/share/man/man1/bobbin.1
	install -d $(PACKAGE)/DEBIAN
	sed "s/@VERSION@/$(VERSION)/; s/@ARCHITECTURE@/$$(dpkg --print-architecture)/; \
	    s/@GLIBC@/$$(getconf GNU_LIBC_VERSION | cut -d ' ' -f 2)/" .make/debian-control >$(PACKAGE)/DEBIAN/control
	dpkg-deb --root-owner-group --build $(PACKAGE) $(BUILD)
