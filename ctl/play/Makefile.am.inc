pkglibexec_PROGRAMS = ctl/gamectl-play
ctl_gamectl_play_LDADD = $(ctl_libs)
ctl_gamectl_play_SOURCES = ctl/playmain.c $(play_sources)
play_sources = \
	ctl/play/bars.c ctl/play/bars.h \
	ctl/play/board.c ctl/play/board.h \
	ctl/play/dialog.c ctl/play/dialog.h \
	ctl/play/editor.c ctl/play/editor.h \
	ctl/play/ending.c ctl/play/ending.h \
	ctl/play/frontend.h \
	ctl/play/keys.c ctl/play/keys.h \
	ctl/play/layout.c ctl/play/layout.h \
	ctl/play/lines.c ctl/play/lines.h \
	ctl/play/mapfile.c ctl/play/mapfile.h \
	ctl/play/opening.c ctl/play/opening.h \
	ctl/play/paths.c ctl/play/paths.h \
	ctl/play/plain.c \
	ctl/play/play.c ctl/play/play.h \
	ctl/play/screen.c \
	ctl/play/scroll.h \
	ctl/play/stack.c ctl/play/stack.h \
	ctl/play/terminal.c ctl/play/terminal.h \
	ctl/play/terminfo.c ctl/play/terminfo.h \
	ctl/play/turns.c ctl/play/turns.h \
	ctl/play/watch.c ctl/play/watch.h \
	ctl/play/wrap.c ctl/play/wrap.h
