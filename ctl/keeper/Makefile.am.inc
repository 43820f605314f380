pkglibexec_PROGRAMS += ctl/gamectl-keeper
ctl_gamectl_keeper_LDADD = daemon/libcommon.a $(GLIB_LIBS)
ctl_gamectl_keeper_SOURCES = \
	ctl/keeper/contract.h \
	ctl/keeper/keeper.c \
	ctl/keeper/nproc.c ctl/keeper/nproc.h
