test_cppflags = $(AM_CPPFLAGS) -DABS_SRCDIR='"$(abs_srcdir)"' -DABS_BUILDDIR='"$(abs_builddir)"'
test_libs = tests/libsupport.a $(ctl_libs)

check_LIBRARIES = tests/libsupport.a
tests_libsupport_a_SOURCES = \
	tests/support/peer.c tests/support/peer.h \
	tests/support/sandbox.c tests/support/sandbox.h
tests_libsupport_a_CPPFLAGS = $(test_cppflags)

EXTRA_PROGRAMS = tests/bench/bench
CLEANFILES += $(EXTRA_PROGRAMS)
tests_bench_bench_SOURCES = tests/bench/bench.c tests/bench/load.c tests/bench/load.h
tests_bench_bench_LDADD = $(test_libs)

bench: all tests/bench/bench$(EXEEXT)
	tests/bench/bench
.PHONY: bench
