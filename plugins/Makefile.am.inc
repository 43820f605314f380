# The games that come with gamed. The daemon is told their names, and runs them in its own process.
plugin_LTLIBRARIES = plugins/ninja.la plugins/oregon.la

plugins_ninja_la_SOURCES = \
	plugins/ninja/generate.c \
	plugins/ninja/ninja.h \
	plugins/ninja/plugin.c \
	plugins/ninja/reader.c \
	plugins/ninja/rules.c \
	plugins/ninja/solve.c \
	plugins/ninja/text.c
plugins_ninja_la_LDFLAGS = $(PLUGIN_LDFLAGS)
plugins_ninja_la_LIBADD = $(GLIB_LIBS)

# The tests of the linked structures build on these too.
oregon_structure_sources = \
	plugins/oregon/land.c plugins/oregon/land.h \
	plugins/oregon/layout.c plugins/oregon/layout.h \
	plugins/oregon/square.c plugins/oregon/square.h \
	plugins/oregon/viewport.c plugins/oregon/viewport.h

plugins_oregon_la_SOURCES = $(oregon_structure_sources) \
	plugins/oregon/cheapest.c plugins/oregon/cheapest.h \
	plugins/oregon/generate.c \
	plugins/oregon/oregon.h \
	plugins/oregon/plugin.c \
	plugins/oregon/reader.c plugins/oregon/reader.h \
	plugins/oregon/reader-grid.c plugins/oregon/reader-header.c \
	plugins/oregon/route.c plugins/oregon/route.h \
	plugins/oregon/rules.c \
	plugins/oregon/search.c plugins/oregon/search.h \
	plugins/oregon/solve.c \
	plugins/oregon/text.c
plugins_oregon_la_LDFLAGS = $(PLUGIN_LDFLAGS)
plugins_oregon_la_LIBADD = $(GLIB_LIBS)

# Only GModule opens these, so libtool's own files have no use once installed.
install-data-hook:
	cd '$(DESTDIR)$(plugindir)' && rm -f ninja.la oregon.la
uninstall-hook:
	rm -f '$(DESTDIR)$(plugindir)/ninja.so' '$(DESTDIR)$(plugindir)/oregon.so'
