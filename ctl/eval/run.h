/* Plays a schedule's matches on several threads. A job is a thread with a connection to the daemon,
 * and with the process of one bot at a time. */
#pragma once

#include "schedule.h"

/* Makes sure that the jobs will have the descriptors that they need. */
gboolean run_reserve_descriptors(guint jobs, GError **error);

/* Returns when the bots have gone: at the end, at the first error, or when a signal has come. Call
 * interrupt_catch() first. `model` is for the jobs' own clients. */
gboolean run_play_all(const Setup *setup, Schedule *schedule, Report *report, const Client *model,
                      GError **error);
