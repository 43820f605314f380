pkglibexec_PROGRAMS += ctl/gamectl-keeper
ctl_gamectl_keeper_CPPFLAGS = $(AM_CPPFLAGS) $(SECCOMP_CFLAGS)
ctl_gamectl_keeper_LDADD = $(GLIB_LIBS) $(SECCOMP_LIBS)
ctl_gamectl_keeper_SOURCES = \
	ctl/keeper/contract.h \
	ctl/keeper/filter.c ctl/keeper/filter.h \
	ctl/keeper/keeper.c \
	ctl/keeper/nproc.c ctl/keeper/nproc.h \
	ctl/keeper/room.c ctl/keeper/room.h
