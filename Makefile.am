ACLOCAL_AMFLAGS = -I build-aux/m4
ARFLAGS = cr

plugindir = $(libdir)/gamed

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/include -I$(srcdir)/daemon -I$(srcdir)/ctl \
	-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_72 -DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_72 \
	-DBINDIR='"$(bindir)"' -DPLUGINDIR='"$(plugindir)"' -DPKGLIBEXECDIR='"$(pkglibexecdir)"' \
	-DBUNDLED_PLUGINS='"$(notdir $(plugin_LTLIBRARIES:.la=.so))"' \
	$(GMODULE_CFLAGS) $(JANSSON_CFLAGS) $(SQLITE_CFLAGS) $(ZLIB_CFLAGS)
BASE_CFLAGS = -std=c11 -fvisibility=hidden -Wall -Wextra -Wshadow -Wformat=2 -Wvla -Wundef \
	-Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings
AM_CFLAGS = $(BASE_CFLAGS) $(WERROR)
PLUGIN_LDFLAGS = -module -avoid-version -shared -Wl,-z,defs

manual_pages = docs/architecture.md docs/commands.md docs/daemon.md docs/games.md docs/maps.md \
	docs/installing.md docs/performance.md docs/playing.md docs/protocol.md docs/scripting.md \
	docs/store.md \
	docs/writing-a-game.md

pkginclude_HEADERS = include/gamed/game.h
bin_PROGRAMS =
noinst_LIBRARIES =
EXTRA_DIST = autogen.sh quickstart.sh docs/screenshot.pl docs/screenshot.svg
dist_doc_DATA = README.md NEWS.md $(manual_pages)
CLEANFILES =

include plugins/Makefile.am.inc
include daemon/Makefile.am.inc
include ctl/Makefile.am.inc
include data/Makefile.am.inc
include tests/Makefile.am.inc

# The directories and the version are compiled in, and another run of configure may change them.
$(daemon_libcommon_a_OBJECTS) $(daemon_libdaemon_a_OBJECTS) $(gamed_OBJECTS) \
	$(ctl_libctl_a_OBJECTS) $(gamectl_OBJECTS): config.status
