pkgconfigdir = $(libdir)/pkgconfig
examplesdir = $(pkgdatadir)/examples
templatedir = $(pkgdatadir)/template

# The names that the programs are installed under.
gamed_name = $(shell echo gamed | $(SED) '$(transform)')
gamectl_name = $(shell echo gamectl | $(SED) '$(transform)')

units = data/gamed.service data/gamed.socket
if WITH_SYSTEMDUSERUNITDIR
systemduserunit_DATA = $(units)
endif
pkgconfig_DATA = data/gamed.pc
man1_MANS = data/man/gamectl.1 data/man/gamed.1
dist_template_DATA = data/template/mines.c data/template/pig.c
# As scripts they would be renamed with the programs.
dist_examples_DATA = \
	data/examples/client.pl \
	data/examples/ninja-bot.sh \
	data/examples/oregon-bot.sh \
	data/examples/random-bot.sh \
	data/examples/random-player.sh

EXTRA_DIST += data/gamed.pc.in data/gamed.service.in data/gamed.socket.in \
	data/man/gamectl.1.in data/man/gamed.1.in data/completion/gamectl data/completion/_gamectl
CLEANFILES += $(units) $(pkgconfig_DATA) $(man1_MANS) data/paths.sed data/man/commands.mdoc

# Rewritten only when a path changes, so that `make install prefix=...` remakes what names one.
data/paths.sed: FORCE
	@$(MKDIR_P) data/man
	@printf 's|@%s@|%s|g\n' prefix '$(prefix)' bindir '$(bindir)' includedir '$(includedir)' \
		plugindir '$(plugindir)' pkgdatadir '$(pkgdatadir)' docdir '$(docdir)' \
		systemduserunitdir '$(systemduserunitdir)' VERSION '$(VERSION)' \
		gamed '$(gamed_name)' gamectl '$(gamectl_name)' >$@.new
	@if cmp -s $@.new $@; then rm -f $@.new; else mv -f $@.new $@; fi
FORCE:
.PHONY: FORCE

fill_in = $(AM_V_GEN)$(SED) -f data/paths.sed $(srcdir)/$@.in >$@.new && mv -f $@.new $@

data/gamed.pc: data/gamed.pc.in data/paths.sed
	$(fill_in)
data/gamed.service: data/gamed.service.in data/paths.sed
	$(fill_in)
data/gamed.socket: data/gamed.socket.in data/paths.sed
	$(fill_in)
data/man/gamed.1: data/man/gamed.1.in data/paths.sed
	$(fill_in)

data/man/gamectl.1: data/man/gamectl.1.in data/man/commands.mdoc data/paths.sed
	$(AM_V_GEN)$(SED) -e '/^@COMMANDS@$$/{r data/man/commands.mdoc' -e 'd;}' $(srcdir)/$@.in | \
		$(SED) -e 's/gamectl /@gamectl@ /g' -f data/paths.sed >$@.new && mv -f $@.new $@

# The commands and options come from gamectl's own tables. A cross build cannot run its gamectl, so
# it takes what the tarball brings, or else makes a gamectl for the build machine.
data/man/commands.mdoc: gamectl$(EXEEXT)
	@$(MKDIR_P) data/man
if CROSS_COMPILING
	$(AM_V_GEN)if test -f $(srcdir)/$@.dist; then cat $(srcdir)/$@.dist; else \
		$(CC_FOR_BUILD) -std=c11 -D_GNU_SOURCE -DPACKAGE_VERSION='"$(VERSION)"' -DBINDIR='"/"' \
			-DPKGLIBEXECDIR='"/"' -I$(srcdir)/include -I$(srcdir)/daemon -I$(srcdir)/ctl -o $@.maker \
			$(addprefix $(srcdir)/,$(filter %.c,$(gamectl_SOURCES) $(ctl_libctl_a_SOURCES) \
				$(daemon_libcommon_a_SOURCES))) \
			$$($(PKG_CONFIG_FOR_BUILD) --cflags --libs glib-2.0 jansson) -lm && \
		$@.maker __manual && rm -f $@.maker; fi >$@.new && mv -f $@.new $@
else
	$(AM_V_GEN)./gamectl __manual >$@.new && mv -f $@.new $@
endif

dist-hook: data/man/commands.mdoc
	rm -f $(distdir)/data/man/commands.mdoc.dist
	cp data/man/commands.mdoc $(distdir)/data/man/commands.mdoc.dist

# A shell finds a completion by the command's name, so these go by the installed one.
bash_completion = $(DESTDIR)$(bashcompletiondir)/$(gamectl_name)
zsh_completion = $(DESTDIR)$(zshcompletiondir)/_$(gamectl_name)
install_renamed = $(MKDIR_P) "$$(dirname '$(2)')" && rm -f '$(2)' && \
	$(SED) -E 's/^(complete .*|.compdef) gamectl$$/\1 $(gamectl_name)/' \
		$(srcdir)/data/completion/$(1) >'$(2)' && chmod 644 '$(2)'

install-data-local:
if WITH_BASHCOMPLETIONDIR
	$(call install_renamed,gamectl,$(bash_completion))
endif
if WITH_ZSHCOMPLETIONDIR
	$(call install_renamed,_gamectl,$(zsh_completion))
endif

install-data-hook: make-examples-executable
.PHONY: make-examples-executable
make-examples-executable:
	cd '$(DESTDIR)$(examplesdir)' && chmod 755 $(notdir $(dist_examples_DATA))

uninstall-local:
if WITH_BASHCOMPLETIONDIR
	rm -f '$(bash_completion)'
endif
if WITH_ZSHCOMPLETIONDIR
	rm -f '$(zsh_completion)'
endif
