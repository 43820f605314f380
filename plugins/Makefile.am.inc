# The games that come with gamed. The daemon is told their names, and runs them in its own process.
plugin_LTLIBRARIES = plugins/ninja.la plugins/oregon.la

plugins_ninja_la_SOURCES = \
	plugins/ninja/ninja.h \
	plugins/ninja/plugin.c \
	plugins/ninja/rules.c \
	plugins/ninja/view.c \
	plugins/ninja/scene.c \
	plugins/ninja/mapfile.c \
	plugins/ninja/generate.c \
	plugins/ninja/solve.c \
	plugins/ninja/prospect.h \
	plugins/ninja/hint/belief.c plugins/ninja/hint/belief.h \
	plugins/ninja/hint/player.c \
	plugins/ninja/hint/shown.c plugins/ninja/hint/shown.h
plugins_ninja_la_LDFLAGS = $(PLUGIN_LDFLAGS)
plugins_ninja_la_LIBADD = $(GLIB_LIBS)

# The tests of the linked structures and of the search build on these too.
oregon_structure_sources = \
	plugins/oregon/layout.c plugins/oregon/layout.h \
	plugins/oregon/map.c plugins/oregon/map.h \
	plugins/oregon/squares.c plugins/oregon/squares.h \
	plugins/oregon/viewport.c plugins/oregon/viewport.h
oregon_search_sources = \
	plugins/oregon/paths/cheapest.c plugins/oregon/paths/cheapest.h \
	plugins/oregon/paths/queue.c plugins/oregon/paths/queue.h \
	plugins/oregon/solver/search.c plugins/oregon/solver/search.h

plugins_oregon_la_SOURCES = $(oregon_structure_sources) $(oregon_search_sources) \
	plugins/oregon/oregon.h \
	plugins/oregon/plugin.c \
	plugins/oregon/rules.c \
	plugins/oregon/view.c \
	plugins/oregon/scene.c \
	plugins/oregon/generator/generate.c \
	plugins/oregon/generator/terrain.h \
	plugins/oregon/hint/belief.c plugins/oregon/hint/belief.h \
	plugins/oregon/hint/costs.c plugins/oregon/hint/costs.h \
	plugins/oregon/hint/player.c \
	plugins/oregon/hint/shown.c plugins/oregon/hint/shown.h \
	plugins/oregon/hint/zone.c plugins/oregon/hint/zone.h \
	plugins/oregon/mapfile/grid.c \
	plugins/oregon/mapfile/header.c \
	plugins/oregon/mapfile/mapfile.c \
	plugins/oregon/mapfile/reader.h \
	plugins/oregon/solver/solve.c
plugins_oregon_la_LDFLAGS = $(PLUGIN_LDFLAGS)
plugins_oregon_la_LIBADD = $(GLIB_LIBS) -lm

# Only GModule opens these, so libtool's own files have no use once installed.
install-data-hook:
	cd '$(DESTDIR)$(plugindir)' && rm -f ninja.la oregon.la
uninstall-hook:
	rm -f '$(DESTDIR)$(plugindir)/ninja.so' '$(DESTDIR)$(plugindir)/oregon.so'
