# Under the prefix, which the directories that pkg-config knows for these are not.
systemduserunitdir = $(datadir)/systemd/user
bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions
pkgconfigdir = $(libdir)/pkgconfig
examplesdir = $(pkgdatadir)/examples
templatedir = $(pkgdatadir)/template

systemduserunit_DATA = data/gamed.service
pkgconfig_DATA = data/gamed.pc
man1_MANS = data/man/gamectl.1 data/man/gamed.1
dist_bashcompletion_DATA = data/completion/gamectl
dist_zshcompletion_DATA = data/completion/_gamectl
dist_template_DATA = data/template/pig.c
dist_examples_SCRIPTS = \
	data/examples/client.pl \
	data/examples/ninja-bot.sh \
	data/examples/oregon-bot.sh \
	data/examples/random-bot.sh \
	data/examples/random-player.sh

EXTRA_DIST += data/gamed.pc.in data/gamed.service.in data/man/gamectl.1.in data/man/gamed.1.in
CLEANFILES += $(systemduserunit_DATA) $(pkgconfig_DATA) $(man1_MANS) data/paths.sed

# Rewritten only when a path changes, so that `make install prefix=...` remakes what names one.
data/paths.sed: FORCE
	@$(MKDIR_P) data/man
	@printf 's|@%s@|%s|g\n' prefix '$(prefix)' bindir '$(bindir)' includedir '$(includedir)' \
		plugindir '$(plugindir)' pkgdatadir '$(pkgdatadir)' docdir '$(docdir)' \
		systemduserunitdir '$(systemduserunitdir)' VERSION '$(VERSION)' >$@.new
	@if cmp -s $@.new $@; then rm -f $@.new; else mv -f $@.new $@; fi
FORCE:
.PHONY: FORCE

fill_in = $(AM_V_GEN)$(SED) -f data/paths.sed $(srcdir)/$@.in >$@.new && mv -f $@.new $@

data/gamed.pc: data/gamed.pc.in data/paths.sed
	$(fill_in)
data/gamed.service: data/gamed.service.in data/paths.sed
	$(fill_in)
data/man/gamed.1: data/man/gamed.1.in data/paths.sed
	$(fill_in)

# The commands and options come from gamectl's own tables.
data/man/gamectl.1: data/man/gamectl.1.in data/paths.sed gamectl$(EXEEXT)
	$(AM_V_GEN)./gamectl __manual >$@.commands && \
	$(SED) -f data/paths.sed -e '/^@COMMANDS@$$/{r $@.commands' -e 'd;}' $(srcdir)/$@.in >$@.new && \
	mv -f $@.new $@ && rm -f $@.commands
