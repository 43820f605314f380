# The longest comes first, so that no job is left waiting for it at the end.
test_programs = \
	tests/project/test-manual \
	tests/daemon/test-clients \
	tests/daemon/test-crowd \
	tests/daemon/test-protocol \
	tests/eval/test-report \
	tests/fuzz/test-corpus \
	tests/games/test-choice-and-luck \
	tests/games/test-fair-players \
	tests/games/test-maps-and-solvers \
	tests/games/test-oregon-player \
	tests/games/test-oregon-search \
	tests/games/test-oregon-viewport \
	tests/play/test-endings \
	tests/play/test-flow \
	tests/play/test-home \
	tests/play/test-keys \
	tests/play/test-scenes \
	tests/play/test-screens \
	tests/play/test-terminal \
	tests/plugins/test-faults \
	tests/plugins/test-leak-check \
	tests/plugins/test-reload \
	tests/plugins/test-runs \
	tests/plugins/test-workers \
	tests/store/test-displaced \
	tests/store/test-durability \
	tests/store/test-flips \
	tests/store/test-kills \
	tests/store/test-modules \
	tests/store/test-rm \
	tests/store/test-running \
	tests/unit/test-engine \
	tests/unit/test-frames \
	tests/unit/test-linebuffer \
	tests/unit/test-loop \
	tests/unit/test-outbox \
	tests/unit/test-record \
	tests/unit/test-review-text \
	tests/unit/test-templates
transcripts = \
	tests/cli/commands.t \
	tests/cli/completion.t \
	tests/cli/daily.t \
	tests/cli/review.t \
	tests/cli/scripting.t \
	tests/cli/streams.t \
	tests/daemon/homes.t \
	tests/daemon/settings.t \
	tests/daemon/start-and-stop.t \
	tests/daemon/systemd.t \
	tests/daemon/waiting.t \
	tests/eval/class.t \
	tests/eval/grading.t \
	tests/eval/long-runs.t \
	tests/eval/marks.t \
	tests/eval/mishaps.t \
	tests/eval/resume.t \
	tests/eval/room.t \
	tests/eval/trouble.t \
	tests/games/maps.t \
	tests/games/ninja.t \
	tests/games/oregon.t \
	tests/plugins/checking.t \
	tests/plugins/isolation.t \
	tests/plugins/loading.t \
	tests/project/layers.t \
	tests/project/screenshot.t \
	tests/store/aids.t \
	tests/store/checksums.t \
	tests/store/crashes.t \
	tests/store/maintenance.t \
	tests/store/releases.t \
	tests/store/scores.t \
	tests/store/syncs.t

check_PROGRAMS = $(test_programs) tests/support/run-transcript
TESTS = $(test_programs) $(transcripts)
TEST_EXTENSIONS = .t
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
T_LOG_DRIVER = $(LOG_DRIVER)
LOG_COMPILER = $(SHELL) -c 'exec "$$0" $(TEST_OPTIONS)'
T_LOG_COMPILER = tests/support/run-transcript $(TEST_OPTIONS)
AM_TESTS_ENVIRONMENT = export CC='$(CC)';

check-all:
	$(MAKE) check TEST_OPTIONS='-m slow'

# The tests link these unless they say otherwise.
LDADD = tests/libsupport.a $(ctl_libs) $(VTERM_LIBS)
check_LIBRARIES = tests/libsupport.a
tests_libsupport_a_SOURCES = \
	tests/support/emulator.c tests/support/emulator.h \
	tests/support/peer.c tests/support/peer.h \
	tests/support/playing.c tests/support/playing.h \
	tests/support/pty.c tests/support/pty.h \
	tests/support/sandbox.c tests/support/sandbox.h \
	tests/support/smalldisk.c tests/support/smalldisk.h \
	tests/support/stores.c tests/support/stores.h \
	tests/support/transcript.c tests/support/transcript.h \
	tests/support/workers.c tests/support/workers.h
tests_libsupport_a_CPPFLAGS = $(AM_CPPFLAGS) $(VTERM_CFLAGS) \
	-DABS_SRCDIR='"$(abs_srcdir)"' -DABS_BUILDDIR='"$(abs_builddir)"'

with_daemon = tests/libsupport.a $(daemon_libs)
tests_unit_test_engine_LDADD = $(with_daemon)
tests_unit_test_frames_LDADD = $(with_daemon)
tests_unit_test_loop_LDADD = $(with_daemon)
tests_unit_test_outbox_LDADD = $(with_daemon)
tests_unit_test_record_LDADD = $(with_daemon)
tests_store_test_flips_LDADD = $(with_daemon)
tests_store_test_modules_LDADD = $(with_daemon)
tests_store_test_displaced_LDADD = $(LDADD) $(SQLITE_LIBS)
tests_store_test_rm_LDADD = $(LDADD) $(SQLITE_LIBS)
tests_store_test_running_LDADD = $(LDADD) $(SQLITE_LIBS)
tests_store_test_kills_LDADD = $(LDADD) $(SQLITE_LIBS)

tests_fuzz_test_corpus_SOURCES = tests/fuzz/test-corpus.c tests/fuzz/targets.c tests/fuzz/targets.h \
	tests/fuzz/restore.c tests/fuzz/restore.h
tests_fuzz_test_corpus_LDADD = tests/libsupport.a ctl/libctl.a $(daemon_libs) -lm

# Flags of its own give these objects names apart from the plugin's.
tests_games_test_oregon_viewport_SOURCES = tests/games/test-oregon-viewport.c $(oregon_structure_sources)
tests_games_test_oregon_viewport_CPPFLAGS = $(AM_CPPFLAGS)
tests_games_test_oregon_search_SOURCES = tests/games/test-oregon-search.c \
	$(oregon_structure_sources) $(oregon_search_sources)
tests_games_test_oregon_search_CPPFLAGS = $(AM_CPPFLAGS)

# Warnings are errors in the source alone.
tests/%.o: WERROR =

# Optimising the tests, and linking them through libtool, would take longer than it saves.
$(check_PROGRAMS): LINK = $(CCLD) $(AM_CFLAGS) $(CFLAGS) $(LDFLAGS) -o $@
$(addsuffix .o,$(test_programs)): override CFLAGS += -O0 -U_FORTIFY_SOURCE

EXTRA_DIST += $(transcripts) tests/data tests/frozen \
	tests/eval/intruder.c tests/eval/old-kernel.c \
	tests/fuzz/corpus tests/fuzz/libfuzzer.c tests/fuzz/run.sh \
	tests/plugins/counter.c tests/plugins/faulty.c tests/plugins/grid.c tests/plugins/safe.c \
	tests/plugins/towers.c \
	tests/plugins/words.c \
	tests/store/crash.sh tests/store/disk.c tests/store/share-locks.c \
	tests/support/build-plugin.sh tests/support/manager.pl tests/support/relay.pl \
	tests/support/slowly.pl

# Every directory is named, so that nothing lands outside $(TO) however configure was run.
# RENAME is a sed script for the programs' names.
install-for-test:
	$(MAKE) install DESTDIR= prefix='$(TO)' exec_prefix='$(TO)' bindir='$(TO)/bin' \
		libdir='$(TO)/$(patsubst $(exec_prefix)/%,%,$(libdir))' \
		libexecdir='$(TO)/$(patsubst $(exec_prefix)/%,%,$(libexecdir))' \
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
.PHONY: bench check-all install-for-test
