# All but main(), so that tests and fuzzers can link it.
noinst_LIBRARIES += ctl/libctl.a
ctl_libctl_a_SOURCES = \
	ctl/complete.c ctl/complete.h \
	ctl/help.c ctl/help.h \
	ctl/table.c ctl/table.h \
	ctl/cli/command.c ctl/cli/command.h \
	ctl/cli/fields.c ctl/cli/fields.h \
	ctl/cli/files.c ctl/cli/files.h \
	ctl/cli/invocation.c ctl/cli/invocation.h \
	ctl/cli/legend.c ctl/cli/legend.h \
	ctl/cli/options.c ctl/cli/options.h \
	ctl/cli/prose.c ctl/cli/prose.h \
	ctl/cli/style.c ctl/cli/style.h \
	ctl/client/channel.c ctl/client/channel.h \
	ctl/client/client.c ctl/client/client.h \
	ctl/client/launch.c ctl/client/launch.h \
	ctl/client/skim.c ctl/client/skim.h \
	ctl/commands/batch.c \
	ctl/commands/chart.c ctl/commands/chart.h \
	ctl/commands/commands.h \
	ctl/commands/daemon.c \
	ctl/commands/daily.c ctl/commands/daily.h \
	ctl/commands/exports.c \
	ctl/commands/games.c \
	ctl/commands/matches.c \
	ctl/commands/move.c \
	ctl/commands/playing.c \
	ctl/commands/playout.c ctl/commands/playout.h \
	ctl/commands/costs.c ctl/commands/costs.h \
	ctl/commands/report.c \
	ctl/commands/review.c \
	ctl/commands/store.c \
	ctl/eval/baseline.c ctl/eval/baseline.h \
	ctl/eval/bot.c ctl/eval/bot.h \
	ctl/eval/cause.c ctl/eval/cause.h \
	ctl/eval/eval.c ctl/eval/eval.h \
	ctl/eval/handin.c ctl/eval/handin.h \
	ctl/eval/interrupt.c ctl/eval/interrupt.h \
	ctl/eval/journal.c ctl/eval/journal.h \
	ctl/eval/keeper.c ctl/eval/keeper.h \
	ctl/eval/outcome.c ctl/eval/outcome.h \
	ctl/eval/paths.c ctl/eval/paths.h \
	ctl/eval/players.c ctl/eval/players.h \
	ctl/eval/reach.c ctl/eval/reach.h \
	ctl/eval/referee.c ctl/eval/referee.h \
	ctl/eval/relay.c ctl/eval/relay.h \
	ctl/eval/report.c ctl/eval/report.h \
	ctl/eval/rows.c ctl/eval/rows.h \
	ctl/eval/run.c ctl/eval/run.h \
	ctl/eval/saving.c ctl/eval/saving.h \
	ctl/eval/schedule.c ctl/eval/schedule.h \
	ctl/eval/seeds.c ctl/eval/seeds.h \
	ctl/eval/summary.c ctl/eval/summary.h \
	ctl/eval/tally.c ctl/eval/tally.h \
	ctl/eval/tempmatch.c ctl/eval/tempmatch.h \
	ctl/eval/setup.h \
	ctl/streams/input.c ctl/streams/input.h \
	ctl/streams/messages.c ctl/streams/messages.h \
	ctl/streams/output.c ctl/streams/output.h
ctl_libs = ctl/libctl.a daemon/libcommon.a $(GLIB_LIBS) $(JANSSON_LIBS) -lm

bin_PROGRAMS += gamectl
gamectl_SOURCES = ctl/main.c
gamectl_LDADD = $(ctl_libs)

include ctl/play/Makefile.am.inc
include ctl/keeper/Makefile.am.inc
