check_PROGRAMS = \
	tests/test-cli \
	tests/test-corpus \
	tests/test-crowd \
	tests/test-docs \
	tests/test-durability \
	tests/test-engine \
	tests/test-eval \
	tests/test-faults \
	tests/test-games \
	tests/test-hints \
	tests/test-housekeeping \
	tests/test-kills \
	tests/test-linebuffer \
	tests/test-play \
	tests/test-parts \
	tests/test-protocol \
	tests/test-screens \
	tests/test-review \
	tests/test-search \
	tests/test-service \
	tests/test-store \
	tests/test-templates \
	tests/test-terminal \
	tests/test-viewport
TESTS = $(check_PROGRAMS)
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
AM_TESTS_ENVIRONMENT = export CC='$(CC)';

# The tests link these unless they say otherwise.
LDADD = tests/libsupport.a $(ctl_libs)
check_LIBRARIES = tests/libsupport.a
tests_libsupport_a_SOURCES = \
	tests/support/peer.c tests/support/peer.h \
	tests/support/pty.c tests/support/pty.h \
	tests/support/sandbox.c tests/support/sandbox.h \
	tests/support/smalldisk.c tests/support/smalldisk.h \
	tests/support/stores.c tests/support/stores.h \
	tests/support/transcript.c tests/support/transcript.h \
	tests/support/workers.c tests/support/workers.h
tests_libsupport_a_CPPFLAGS = $(AM_CPPFLAGS) \
	-DABS_SRCDIR='"$(abs_srcdir)"' -DABS_BUILDDIR='"$(abs_builddir)"'

tests_test_engine_LDADD = tests/libsupport.a $(daemon_libs)
tests_test_parts_LDADD = tests/libsupport.a $(daemon_libs)

tests_test_corpus_SOURCES = tests/test-corpus.c tests/fuzz/targets.c tests/fuzz/targets.h \
	tests/fuzz/restore.c tests/fuzz/restore.h
tests_test_corpus_LDADD = tests/libsupport.a ctl/libctl.a $(daemon_libs) -lm
tests_test_hints_LDADD = $(LDADD) -lm

tests_test_housekeeping_LDADD = $(LDADD) $(SQLITE_LIBS)
tests_test_kills_LDADD = $(LDADD) $(SQLITE_LIBS)
tests_test_store_LDADD = tests/libsupport.a $(daemon_libs)

# Flags of its own give these objects names apart from the plugin's.
tests_test_viewport_SOURCES = tests/test-viewport.c $(oregon_structure_sources)
tests_test_viewport_CPPFLAGS = $(AM_CPPFLAGS)
tests_test_search_SOURCES = tests/test-search.c $(oregon_structure_sources) $(oregon_search_sources)
tests_test_search_CPPFLAGS = $(AM_CPPFLAGS)

# Warnings are errors in the source alone.
tests/%.o: WERROR =

EXTRA_DIST += tests/cli tests/data tests/frozen tests/plugins tests/support/build-plugin.sh \
	tests/support/relay.pl \
	tests/fuzz/corpus tests/fuzz/libfuzzer.c tests/fuzz/run.sh

# Every directory is named, so that nothing lands outside $(TO) however configure was run.
# RENAME is a sed script for the programs' names.
install-for-test:
	$(MAKE) install DESTDIR= prefix='$(TO)' exec_prefix='$(TO)' bindir='$(TO)/bin' \
		libdir='$(TO)/$(patsubst $(exec_prefix)/%,%,$(libdir))' \
		pkgconfigdir='$(TO)/lib/pkgconfig' includedir='$(TO)/include' datadir='$(TO)/share' \
		mandir='$(TO)/share/man' docdir='$(TO)/share/doc/gamed' transform='$(RENAME)' \
		systemduserunitdir='$(TO)/share/systemd/user' zshcompletiondir='$(TO)/share/zsh/site-functions' \
		bashcompletiondir='$(TO)/share/bash-completion/completions'

EXTRA_PROGRAMS = tests/bench/bench
CLEANFILES += $(EXTRA_PROGRAMS)
tests_bench_bench_SOURCES = tests/bench/bench.c \
	tests/bench/bystander.c tests/bench/bystander.h \
	tests/bench/compare.c tests/bench/compare.h \
	tests/bench/crowd.c tests/bench/crowd.h \
	tests/bench/load.c tests/bench/load.h \
	tests/bench/moves.c tests/bench/moves.h \
	tests/bench/scripts.c tests/bench/scripts.h \
	tests/bench/store.c tests/bench/store.h
tests_bench_bench_LDADD = $(LDADD) $(SQLITE_LIBS)

bench: all tests/bench/bench$(EXEEXT)
	tests/bench/bench $(PARTS)
.PHONY: bench install-for-test
