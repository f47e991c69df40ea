# make              build/bobbin, bobbin-debug, bobbin-gdb, bobbin.jar and the samples
# make run          run a sample
# make test         test-unit, test-programs and test-tools; each is also a target
# make bench        time Bobbin beside HotSpot; ARGS goes to tests/bench/run
# make install      under PREFIX (/usr/local) and DESTDIR; also uninstall, dist and deb
# make lint, make fuzz, make models, make clean
#
# CC=clang, SANITIZE=address,undefined and SANITIZE=thread each build in a folder of their own under build/.
# Missing packages are installed with apt-get; with NO_INSTALL=1 they are only named.

MAKEFLAGS += --no-builtin-rules --no-print-directory $(if $(filter 0,$(MAKELEVEL)),-j$(shell nproc))
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:
.PHONY: all run clean

comma := ,
VARIANT := $(if $(findstring clang,$(CC)),/clang)$(if $(SANITIZE),/$(subst $(comma),-,$(SANITIZE)))
BUILD := build$(VARIANT)

# Looked up at each use, since this very run may install it.
JDK = $(or $(JAVA_HOME),$(patsubst %/bin/javac,%,$(realpath $(shell command -v javac))))
JAVAC = "$(JDK)/bin/javac" -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -g -encoding UTF-8

files = $(sort $(shell find $(1) -name '$(2)' 2>/dev/null))
MAIN := runtime-lib/launcher/main.c
# superinstructions.c includes the handlers.
SOURCES := $(filter-out vm/interpreter/handlers/%,$(call files,classfile threads vm native runtime-lib,*.c))
JAVA_SOURCES := $(call files,runtime-lib/java/java.base,*.java)

LANGUAGE_FLAGS := -std=gnu11 -D_GNU_SOURCE -I. -fno-strict-aliasing -fwrapv -pthread
WARNING_FLAGS := -Wall -Wextra -Wshadow -Wno-unused-parameter -Werror
JNI_FLAGS = -isystem "$(JDK)/include" -isystem "$(JDK)/include/linux"
DEBUG_FLAGS := -O0 -g3
# Handlers keep one signature and their own dispatch jump, and a vector store would delay the load that follows it.
INTERPRETER_FLAGS ?= -falign-functions=64 -fno-math-errno -fno-tree-slp-vectorize \
    $(if $(findstring clang,$(CC)),,-fno-ipa-sra -fno-ipa-cp -fno-ipa-icf -fno-crossjumping)
ifdef SANITIZE
  # Instrumented handlers do not end in jumps, so these builds use the dispatch loop.
  TARGET_FLAGS := -fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer
  RELEASE_FLAGS := -O1 -g
else
  # A fixed address saves relocations at start-up and lets code name tables directly.
  TARGET_FLAGS := -fno-pie
  TARGET_LINK_FLAGS := -no-pie
  RELEASE_FLAGS := -O2 -g -DNDEBUG -DBOBBIN_TAIL_CALLS -fno-stack-protector -fcf-protection=none -fno-plt
endif
COMPILE = $(CC) $(LANGUAGE_FLAGS) $(WARNING_FLAGS) $(JNI_FLAGS) $(TARGET_FLAGS) -MMD -MP
LINK = $(CC) $(TARGET_FLAGS) $(TARGET_LINK_FLAGS) $(LDFLAGS)
LIBRARIES := -Wl,--as-needed -lffi -lz -lm -ldl -lpthread
# The JDK's libraries ask for libjvm.so. Under that name the executable itself answers them.
EXPORTS := runtime-lib/exports.map
AS_LIBJVM := -rdynamic -Wl,-soname,libjvm.so -Wl,--version-script=$(EXPORTS)

# $(call objects,FLAVOUR,SOURCES), where the flavour is release or debug.
objects = $(patsubst %.c,$(BUILD)/$(1)/%.o,$(2))
EMBEDDED := $(BUILD)/embedded_classes.o

# $(call remember,NAME,TEXT) is a file that changes when TEXT does, so that new flags or a deleted source rebuild.
remember = $(shell mkdir -p $(BUILD) && echo '$(2)' | cmp -s - $(BUILD)/.$(1) || echo '$(2)' >$(BUILD)/.$(1))$(BUILD)/.$(1)
FLAG_LIST := $(call remember,flags,$(CC) $(LANGUAGE_FLAGS) $(TARGET_FLAGS) $(RELEASE_FLAGS) $(DEBUG_FLAGS) $(CFLAGS))
INTERPRETER_FLAG_LIST := $(call remember,interpreter-flags,$(INTERPRETER_FLAGS))
SOURCE_LIST := $(call remember,sources,$(SOURCES))
JAVA_SOURCE_LIST := $(call remember,java-sources,$(JAVA_SOURCES))

# V=1 shows each command.
say = $(if $(V),,@echo '  $(1) $@';) mkdir -p $(@D);

PROGRAMS := bobbin bobbin-debug bobbin-gdb
all: $(addprefix $(BUILD)/,$(PROGRAMS)) $(BUILD)/bobbin.jar $(BUILD)/samples/.compiled

$(BUILD)/bobbin: $(call objects,release,$(SOURCES)) $(EMBEDDED) $(EXPORTS) $(SOURCE_LIST)
	$(call say,LINK) $(LINK) $(AS_LIBJVM) -o $@ $(filter %.o,$^) $(LIBRARIES)
	$(if $(SANITIZE),,@.make/check-dispatch $@)

$(BUILD)/bobbin-debug: $(call objects,debug,$(SOURCES)) $(EMBEDDED) $(EXPORTS) $(SOURCE_LIST)
	$(call say,LINK) $(LINK) $(AS_LIBJVM) -o $@ $(filter %.o,$^) $(LIBRARIES)

$(BUILD)/bobbin-gdb: vm/gdb/bobbin-gdb | $(BUILD)/bobbin-debug
	$(call say,COPY) install -m 755 $< $@

$(BUILD)/release/%.o: %.c $(FLAG_LIST) | $(BUILD)/.tools
	$(call say,CC) $(COMPILE) $(RELEASE_FLAGS) $(FILE_FLAGS) $(CFLAGS) -c $< -o $@

$(BUILD)/debug/%.o: %.c $(FLAG_LIST) | $(BUILD)/.tools
	$(call say,CC) $(COMPILE) $(DEBUG_FLAGS) $(CFLAGS) -c $< -o $@

INTERPRETER_OBJECTS := $(call objects,release,$(filter vm/interpreter/% runtime-lib/intrinsics/%,$(SOURCES)))
$(INTERPRETER_OBJECTS): private FILE_FLAGS = $(INTERPRETER_FLAGS)
$(INTERPRETER_OBJECTS): $(INTERPRETER_FLAG_LIST)

$(foreach flavour,release debug,$(call objects,$(flavour),vm/observe/timeline_file.c)): vm/observe/timeline.html

# Bobbin's own members of java.base. They run before invokedynamic works, hence the inline concatenation.
$(BUILD)/.classes: $(JAVA_SOURCES) $(JAVA_SOURCE_LIST) | $(BUILD)/.tools
	@rm -rf $(BUILD)/classes && mkdir -p $(BUILD)/classes/bobbin
	$(if $(JAVA_SOURCES),$(call say,JAVAC) $(JAVAC) -source 17 -target 17 -Xlint:-options -XDstringConcat=inline \
	    --patch-module java.base=runtime-lib/java/java.base -d $(BUILD)/classes $(JAVA_SOURCES))
	@touch $@

$(BUILD)/embedded_classes.c: $(BUILD)/.classes .make/embed-classes
	$(call say,EMBED) .make/embed-classes $(BUILD)/classes >$@

$(EMBEDDED): $(BUILD)/embedded_classes.c $(FLAG_LIST)
	$(call say,CC) $(COMPILE) -c $< -o $@

$(BUILD)/bobbin.jar: $(BUILD)/.classes
	$(call say,JAR) "$(JDK)/bin/jar" --create --file $@ -C $(BUILD)/classes bobbin

$(BUILD)/.tools:
	@CC='$(CC)' .make/require compiler jdk libffi zlib
	@touch $@

$(BUILD)/samples/.compiled: $(wildcard samples/*.java samples/bugs/*.java) $(BUILD)/bobbin.jar
	$(call say,JAVAC) $(JAVAC) -cp $(BUILD)/bobbin.jar -d $(@D) $(filter %.java,$^)
	@touch $@

run: $(BUILD)/bobbin $(BUILD)/samples/.compiled
	@echo '$(BUILD)/bobbin -cp $(BUILD)/samples InterruptSleeper'
	@JAVA_HOME="$(JDK)" $(BUILD)/bobbin -cp $(BUILD)/samples InterruptSleeper

clean:
	rm -rf build

include .make/checks.mk .make/install.mk
-include $(call files,$(BUILD)/release $(BUILD)/debug,*.d) $(wildcard $(BUILD)/*.d)
