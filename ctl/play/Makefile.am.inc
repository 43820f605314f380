pkglibexec_PROGRAMS = ctl/gamectl-play
ctl_gamectl_play_CPPFLAGS = $(AM_CPPFLAGS) $(NCURSES_CFLAGS)
ctl_gamectl_play_LDADD = $(ctl_libs) $(NCURSES_LIBS)
ctl_gamectl_play_SOURCES = \
	ctl/play/board.c ctl/play/board.h \
	ctl/play/body.c ctl/play/body.h \
	ctl/play/canvas.c ctl/play/canvas.h \
	ctl/play/controls.c ctl/play/controls.h \
	ctl/play/dialog.c ctl/play/dialog.h \
	ctl/play/editor.c ctl/play/editor.h \
	ctl/play/ending.c ctl/play/ending.h \
	ctl/play/frontend.h \
	ctl/play/home.c ctl/play/home.h \
	ctl/play/layout.c ctl/play/layout.h \
	ctl/play/main.c \
	ctl/play/mapfile.c ctl/play/mapfile.h \
	ctl/play/opening.c ctl/play/opening.h \
	ctl/play/panel.c ctl/play/panel.h \
	ctl/play/paths.c ctl/play/paths.h \
	ctl/play/plain.c \
	ctl/play/play.c ctl/play/play.h \
	ctl/play/result.c ctl/play/result.h \
	ctl/play/review.c ctl/play/review.h \
	ctl/play/scene.c ctl/play/scene.h \
	ctl/play/screen.c \
	ctl/play/scroll.h \
	ctl/play/terminal.c ctl/play/terminal.h \
	ctl/play/turns.c ctl/play/turns.h \
	ctl/play/watch.c ctl/play/watch.h
