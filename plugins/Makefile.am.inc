# The games that come with gamed. The daemon is told their names, and runs them in its own process.
plugin_LTLIBRARIES = plugins/ninja.la plugins/oregon.la

plugins_ninja_la_SOURCES = \
	plugins/ninja/belief.c plugins/ninja/belief.h \
	plugins/ninja/fair.c plugins/ninja/fair.h \
	plugins/ninja/generate.c \
	plugins/ninja/ninja.h \
	plugins/ninja/plugin.c \
	plugins/ninja/prospect.h \
	plugins/ninja/reader.c \
	plugins/ninja/rules.c \
	plugins/ninja/shown.c plugins/ninja/shown.h \
	plugins/ninja/solve.c \
	plugins/ninja/text.c
plugins_ninja_la_LDFLAGS = $(PLUGIN_LDFLAGS)
plugins_ninja_la_LIBADD = $(GLIB_LIBS)

# The tests of the linked structures and of the search build on these too.
oregon_structure_sources = \
	plugins/oregon/land.c plugins/oregon/land.h \
	plugins/oregon/layout.c plugins/oregon/layout.h \
	plugins/oregon/square.c plugins/oregon/square.h \
	plugins/oregon/viewport.c plugins/oregon/viewport.h
oregon_search_sources = \
	plugins/oregon/agenda.c plugins/oregon/agenda.h \
	plugins/oregon/cheapest.c plugins/oregon/cheapest.h \
	plugins/oregon/search.c plugins/oregon/search.h

plugins_oregon_la_SOURCES = $(oregon_structure_sources) $(oregon_search_sources) \
	plugins/oregon/chance.c plugins/oregon/chance.h \
	plugins/oregon/chart.c plugins/oregon/chart.h \
	plugins/oregon/fair.c plugins/oregon/fair.h \
	plugins/oregon/forecast.c plugins/oregon/forecast.h \
	plugins/oregon/generate.c \
	plugins/oregon/oregon.h \
	plugins/oregon/plugin.c \
	plugins/oregon/reader.c plugins/oregon/reader.h \
	plugins/oregon/reader-grid.c plugins/oregon/reader-header.c \
	plugins/oregon/reveal.c \
	plugins/oregon/route.c plugins/oregon/route.h \
	plugins/oregon/rules.c \
	plugins/oregon/solve.c \
	plugins/oregon/terrain.c plugins/oregon/terrain.h \
	plugins/oregon/text.c
plugins_oregon_la_LDFLAGS = $(PLUGIN_LDFLAGS)
plugins_oregon_la_LIBADD = $(GLIB_LIBS) -lm

# Only GModule opens these, so libtool's own files have no use once installed.
install-data-hook:
	cd '$(DESTDIR)$(plugindir)' && rm -f ninja.la oregon.la
uninstall-hook:
	rm -f '$(DESTDIR)$(plugindir)/ninja.so' '$(DESTDIR)$(plugindir)/oregon.so'
