# Static, so that the build tree's programs are real programs and not libtool's wrapper scripts.
noinst_LIBRARIES += daemon/libcommon.a daemon/libdaemon.a

# What both programs need.
daemon_libcommon_a_SOURCES = \
	daemon/common/conffile.c daemon/common/conffile.h \
	daemon/common/failure.c daemon/common/failure.h \
	daemon/common/jsontext.c daemon/common/jsontext.h \
	daemon/common/linebuffer.c daemon/common/linebuffer.h \
	daemon/common/lock.c daemon/common/lock.h \
	daemon/common/places.c daemon/common/places.h \
	daemon/common/protocol.c daemon/common/protocol.h \
	daemon/common/settings.c daemon/common/settings.h \
	daemon/common/stdfds.c daemon/common/stdfds.h \
	daemon/common/text.c daemon/common/text.h \
	daemon/common/textfile.c daemon/common/textfile.h

# All but main(), so that tests and fuzzers can link it.
daemon_libdaemon_a_SOURCES = \
	daemon/background.c daemon/background.h \
	daemon/commandline.c daemon/commandline.h \
	daemon/log.c daemon/log.h \
	daemon/check/check.c daemon/check/check.h \
	daemon/check/tester.c daemon/check/tester.h \
	daemon/check/trials.c daemon/check/trials.h \
	daemon/engine/catalog.c daemon/engine/catalog.h \
	daemon/engine/child.c daemon/engine/child.h \
	daemon/engine/engine.c daemon/engine/engine.h \
	daemon/engine/frames.c daemon/engine/frames.h \
	daemon/engine/job.c daemon/engine/job.h \
	daemon/engine/worker.c daemon/engine/worker.h \
	daemon/engine/workermain.c daemon/engine/workermain.h \
	daemon/game/advice.c daemon/game/advice.h \
	daemon/game/create.c daemon/game/create.h \
	daemon/game/dice.c daemon/game/dice.h \
	daemon/game/host.c daemon/game/host.h \
	daemon/game/maplines.c daemon/game/maplines.h \
	daemon/game/maptidy.c daemon/game/maptidy.h \
	daemon/game/options.c daemon/game/options.h \
	daemon/game/order.c daemon/game/order.h \
	daemon/game/perform.c daemon/game/perform.h \
	daemon/game/plugin.c daemon/game/plugin.h \
	daemon/game/record.c daemon/game/record.h \
	daemon/game/replay.c daemon/game/replay.h \
	daemon/game/verify.c daemon/game/verify.h \
	daemon/loop/loop.c daemon/loop/loop.h \
	daemon/loop/outbox.c daemon/loop/outbox.h \
	daemon/match/commit.c daemon/match/commit.h \
	daemon/match/export.c daemon/match/export.h \
	daemon/match/registry.c daemon/match/registry.h \
	daemon/match/watchers.c daemon/match/watchers.h \
	daemon/methods/advice.c \
	daemon/methods/call.c daemon/methods/call.h \
	daemon/methods/control.c \
	daemon/methods/create.c \
	daemon/methods/games.c \
	daemon/methods/matches.c \
	daemon/methods/methods.h \
	daemon/methods/play.c \
	daemon/methods/request.c daemon/methods/request.h \
	daemon/methods/service.c daemon/methods/service.h \
	daemon/rpc/dispatch.c daemon/rpc/dispatch.h \
	daemon/rpc/listener.c daemon/rpc/listener.h \
	daemon/rpc/server.c daemon/rpc/server.h \
	daemon/store/backup.c daemon/store/backup.h \
	daemon/store/check.c daemon/store/check.h \
	daemon/store/database.c daemon/store/database.h \
	daemon/store/files.c daemon/store/files.h \
	daemon/store/legacy.c daemon/store/legacy.h \
	daemon/store/maintenance.c daemon/store/maintenance.h \
	daemon/store/pages.c daemon/store/pages.h \
	daemon/store/removal.c daemon/store/removal.h \
	daemon/store/salvage.c daemon/store/salvage.h \
	daemon/store/scan.c daemon/store/scan.h \
	daemon/store/store.c daemon/store/store.h \
	daemon/store/storefile.c daemon/store/storefile.h \
	daemon/store/workdir.c daemon/store/workdir.h
daemon_libs = daemon/libdaemon.a daemon/libcommon.a $(GMODULE_LIBS) $(JANSSON_LIBS) $(SQLITE_LIBS) \
	$(ZLIB_LIBS)

bin_PROGRAMS += gamed
gamed_SOURCES = daemon/main.c
gamed_LDADD = $(daemon_libs)
