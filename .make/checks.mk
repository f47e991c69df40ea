# Tests, benchmarks, linters, fuzzers and models.

.PHONY: test test-unit test-programs test-tools unit-tests test-packages bench lint fuzz run-fuzzers models

# What tests are told: the JDK to run on, and the folder that holds the binaries under test.
TEST_ENVIRONMENT = JAVA_HOME="$(JDK)" BOBBIN_BUILD="$(abspath $(BUILD))"

# Each tests/unit/DIR/NAME_test.c is a program. It links with the other files of its folder and with DIR's layer.
# UNIT=threads picks one folder.
UNIT_SOURCES := $(wildcard tests/unit/$(or $(UNIT),*)/*_test.c)
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(UNIT_SOURCES))
unit_support = $(call objects,debug,$(filter-out %_test.c,$(wildcard tests/unit/$(1)/*.c)))

$(BUILD)/classfile.a: $(call objects,debug,$(filter classfile/% vm/verify/%,$(SOURCES)))
$(BUILD)/threads.a: $(call objects,debug,$(filter threads/%,$(SOURCES)))
$(BUILD)/vm.a: $(call objects,debug,$(filter-out $(MAIN),$(SOURCES))) $(EMBEDDED)
$(BUILD)/classfile.a $(BUILD)/threads.a $(BUILD)/vm.a: $(SOURCE_LIST)
	$(call say,AR) rm -f $@ && $(AR) qcs $@ $(filter %.o,$^)

# Tests of the VM take its whole archive: the JDK's libraries need exports that no test names.
WHOLE_VM := -Wl,--whole-archive $(BUILD)/vm.a -Wl,--no-whole-archive $(AS_LIBJVM)
$(UNIT_TESTS): $(BUILD)/tests/unit/%: $(BUILD)/debug/tests/unit/%.o $$(call unit_support,$$(*D)) $(BUILD)/$$(*D).a
	$(call say,LINK) $(LINK) -o $@ $(patsubst $(BUILD)/vm.a,$(WHOLE_VM),$^) $$(pkg-config --libs check) $(LIBRARIES)

$(call objects,debug,$(wildcard tests/unit/*/*.c)): | $(BUILD)/.check

$(BUILD)/.check: | $(BUILD)/.tools
	@CC='$(CC)' .make/require check pkg-config
	@touch $@

test-packages: | $(BUILD)/.check
	@.make/require python gdb rhino h2 junit

RUN_UNIT = status=0; for test in $(UNIT_TESTS); do $(TEST_ENVIRONMENT) $$test || status=1; done; exit $$status
RUN_PROGRAMS = $(TEST_ENVIRONMENT) tests/programs/run $(ARGS)
RUN_TOOLS = $(TEST_ENVIRONMENT) tests/run-tools $(ARGS)

unit-tests: $(UNIT_TESTS)

test: all unit-tests test-packages
	@$(RUN_UNIT)
	@$(RUN_PROGRAMS)
	@$(RUN_TOOLS)

test-unit: unit-tests
	@$(RUN_UNIT)

test-programs: $(BUILD)/bobbin $(BUILD)/bobbin.jar test-packages
	@$(RUN_PROGRAMS)

test-tools: all test-packages
	@$(RUN_TOOLS)

bench: $(BUILD)/bobbin $(BUILD)/bobbin.jar
	@.make/require python time rhino h2
	@BOBBIN_BUILD="$(abspath $(BUILD))" tests/bench/run $(ARGS)

# See tests/bench/sequences/choose.
$(BUILD)/bobbin-counting: $(call objects,release,$(SOURCES) tests/bench/sequences/counter.c) $(EMBEDDED)
	$(call say,LINK) $(LINK) $(AS_LIBJVM) -o $@ $^ $(LIBRARIES)

lint: | $(BUILD)/.check
	@.make/require python clang-format clang-tidy flake8 mypy shellcheck
	@.make/lint $(LANGUAGE_FLAGS) $(WARNING_FLAGS) $(JNI_FLAGS)

# Each tests/fuzz/NAME_fuzzer.c is a libFuzzer target. tests/fuzz/run makes seeds and runs each for FUZZ_SECONDS.
FUZZ_SECONDS ?= 600
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/*_fuzzer.c))
FUZZ_SUPPORT := $(call objects,release,$(filter-out %_fuzzer.c,$(wildcard tests/fuzz/*.c)))

$(BUILD)/fuzzed.a: $(call objects,release,$(filter-out $(MAIN),$(SOURCES))) $(EMBEDDED) $(SOURCE_LIST)
	$(call say,AR) rm -f $@ && $(AR) qcs $@ $(filter %.o,$^)

$(FUZZERS): $(BUILD)/%: $(BUILD)/release/%.o $(FUZZ_SUPPORT) $(BUILD)/fuzzed.a
	$(call say,LINK) $(LINK) -fsanitize=fuzzer -Wl,--wrap=exit,--wrap=throw_new -o $@ $^ $(LIBRARIES)

fuzz:
	@.make/require clang libfuzzer
	@$(MAKE) CC=clang SANITIZE=fuzzer-no-link,address,undefined run-fuzzers

run-fuzzers: $(FUZZERS)
	@$(TEST_ENVIRONMENT) tests/fuzz/run $(FUZZ_SECONDS) $^

models:
	@.make/require compiler spin
	@tests/models/run
