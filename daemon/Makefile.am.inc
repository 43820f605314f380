# Static, so that the build tree's programs are real programs and not libtool's wrapper scripts.
noinst_LIBRARIES += daemon/libcommon.a daemon/libdaemon.a

# What both programs need.
daemon_libcommon_a_SOURCES = \
	daemon/common/conffile.c daemon/common/conffile.h \
	daemon/common/failure.c daemon/common/failure.h \
	daemon/common/formats.c daemon/common/formats.h \
	daemon/common/jsontext.c daemon/common/jsontext.h \
	daemon/common/linebuffer.c daemon/common/linebuffer.h \
	daemon/common/lock.c daemon/common/lock.h \
	daemon/common/places.c daemon/common/places.h \
	daemon/common/protocol.c daemon/common/protocol.h \
	daemon/common/settings.c daemon/common/settings.h \
	daemon/common/stdfds.c daemon/common/stdfds.h \
	daemon/common/text.c daemon/common/text.h

# All but main(), so that tests and fuzzers can link it.
daemon_libdaemon_a_SOURCES = \
	daemon/check/check.c daemon/check/check.h \
	daemon/check/trials.c daemon/check/trials.h \
	daemon/check/witness.c daemon/check/witness.h \
	daemon/game/callback.c daemon/game/callback.h \
	daemon/game/catalog.c daemon/game/catalog.h \
	daemon/game/create.c daemon/game/create.h \
	daemon/game/descriptor.c daemon/game/descriptor.h \
	daemon/game/dice.c daemon/game/dice.h \
	daemon/game/host.c daemon/game/host.h \
	daemon/game/mapfaults.c daemon/game/mapfaults.h \
	daemon/game/maplines.c daemon/game/maplines.h \
	daemon/game/maptidy.c daemon/game/maptidy.h \
	daemon/game/samemap.c daemon/game/samemap.h \
	daemon/game/options.c daemon/game/options.h \
	daemon/game/plugin.c daemon/game/plugin.h \
	daemon/match/commit.c daemon/match/commit.h \
	daemon/match/export.c daemon/match/export.h \
	daemon/game/record.c daemon/game/record.h \
	daemon/match/registry.c daemon/match/registry.h \
	daemon/game/replay.c daemon/game/replay.h \
	daemon/match/solver.c daemon/match/solver.h \
	daemon/game/view.c daemon/game/view.h \
	daemon/match/watchers.c daemon/match/watchers.h \
	daemon/methods/call.c daemon/methods/call.h \
	daemon/methods/control.c \
	daemon/methods/games.c \
	daemon/methods/history.c \
	daemon/methods/matches.c \
	daemon/methods/playing.c \
	daemon/methods/table.c \
	daemon/rpc/connection.c daemon/rpc/connection.h \
	daemon/rpc/listener.c daemon/rpc/listener.h \
	daemon/rpc/outbox.c daemon/rpc/outbox.h \
	daemon/rpc/request.c daemon/rpc/request.h \
	daemon/rpc/server.c daemon/rpc/server.h \
	daemon/rpc/session.c daemon/rpc/session.h \
	daemon/store/checkpoint.c \
	daemon/store/database.c daemon/store/database.h \
	daemon/store/disk.c daemon/store/disk.h \
	daemon/store/draft.c daemon/store/draft.h \
	daemon/store/errand.c daemon/store/errand.h \
	daemon/store/header.c daemon/store/header.h \
	daemon/store/idset.c daemon/store/idset.h \
	daemon/store/internal.h \
	daemon/store/maintenance.c daemon/store/maintenance.h \
	daemon/store/opening.c \
	daemon/store/pages.c daemon/store/pages.h \
	daemon/store/removal.c daemon/store/removal.h \
	daemon/store/rewrite.c daemon/store/rewrite.h \
	daemon/store/salvage.c daemon/store/salvage.h \
	daemon/store/scan.c daemon/store/scan.h \
	daemon/store/scores.c daemon/store/scores.h \
	daemon/store/snapshot.c daemon/store/snapshot.h \
	daemon/store/store.c daemon/store/store.h \
	daemon/store/storefile.c daemon/store/storefile.h \
	daemon/store/upkeep.c daemon/store/upkeep.h \
	daemon/store/verdict.c daemon/store/verdict.h \
	daemon/store/verify.c daemon/store/verify.h \
	daemon/store/wal.c daemon/store/wal.h \
	daemon/methods/methods.h \
	daemon/commandline.c daemon/commandline.h \
	daemon/log.c daemon/log.h \
	daemon/process.c daemon/process.h \
	daemon/service.c daemon/service.h
daemon_libs = daemon/libdaemon.a daemon/libcommon.a $(GMODULE_LIBS) $(JANSSON_LIBS) $(SQLITE_LIBS)

bin_PROGRAMS += gamed
gamed_SOURCES = daemon/main.c
gamed_LDADD = $(daemon_libs)
