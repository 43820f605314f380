/* The chance of winning is the fair player's own, so on a turn that follows it, only luck can move
 * the chance. On any other turn the choice and luck move it together, and one match cannot part
 * them. */
#include "verdict.h"

#include <math.h>

#define WORTH_MENTIONING 0.05

/* How far the chance moved; NAN if some turn has none. */
typedef struct {
    double luck;  /* over the turns that agreed */
    double mixed; /* over those that differed */
    gsize differed;
    gsize first_to_differ;
} Swings;

int verdict_percent(double chance)
{
    if (chance <= 0 || chance >= 1)
        return chance <= 0 ? 0 : 100;
    return CLAMP((int)(chance * 100 + 0.5), 1, 99);
}

static Swings add_up(const ChartPoint *points, gsize n_turns)
{
    Swings swings = {0};

    for (gsize turn = 1; turn <= n_turns; turn++) {
        const double change = points[turn].chance - points[turn - 1].chance;

        if (!points[turn].is_marked) {
            swings.luck += change;
            continue;
        }
        swings.mixed += change;
        if (swings.differed++ == 0)
            swings.first_to_differ = turn;
    }
    return swings;
}

static const char *judge(Swings swings)
{
    if (MAX(fabs(swings.luck), fabs(swings.mixed)) < WORTH_MENTIONING)
        return "it went much as expected.";
    if (swings.differed == 0)
        return swings.luck > 0 ? "sound play, and good luck." : "sound play, and bad luck.";
    if (fabs(swings.luck) >= fabs(swings.mixed))
        return swings.luck > 0 ? "mostly good luck." : "mostly bad luck.";
    return swings.mixed > 0 ? "your own way paid off, but one match cannot tell insight from luck."
                            : "the chance fell where you went your own way, but one match cannot "
                              "tell mistakes from bad luck.";
}

static void append_swings(GString *text, Swings swings, gsize n_turns)
{
    if (swings.differed < n_turns)
        g_string_append_printf(text, " Where you agreed, luck alone moved it by %+ld points.",
                               lround(swings.luck * 100));
    if (swings.differed > 0)
        g_string_append_printf(
            text, " Where you differed, your choices and luck together moved it by %+ld points.",
            lround(swings.mixed * 100));
}

char *verdict_write(const ChartPoint *points, gsize n_turns, Status status)
{
    const gsize played = n_turns - (status == STATUS_QUIT); /* giving up is judged apart */
    const Swings swings = add_up(points, played);
    const gboolean has_chances = !isnan(points[0].chance + swings.luck + swings.mixed);
    GString *text = g_string_new(NULL);

    if (played == 0)
        return g_string_free(g_string_assign(text, "Verdict: you gave up at once."), FALSE);
    g_string_printf(text, "You made the fair player's move on %zu of %zu turn%s.",
                    played - swings.differed, played, played == 1 ? "" : "s");
    if (has_chances) {
        g_string_append_printf(text, " Its chance at the start was %d%%.",
                               verdict_percent(points[0].chance));
        append_swings(text, swings, played);
    }

    g_string_append(text, status == STATUS_PLAYING ? " Verdict so far: " : " Verdict: ");
    if (has_chances && status == STATUS_QUIT)
        g_string_append_printf(text, "you gave up with a chance of %d%%.",
                               verdict_percent(points[played].chance));
    else if (has_chances)
        g_string_append(text, judge(swings));
    else if (swings.differed == 0)
        g_string_append(text, status == STATUS_QUIT ? "sound play, until you gave up."
                                                    : "sound play; the rest was up to luck.");
    else
        g_string_append_printf(text,
                               "with no chance of winning to go by, skill cannot be told from "
                               "luck. `gamectl fork --turn %zu` goes back to where you parted.",
                               swings.first_to_differ - 1);
    return g_string_free(text, FALSE);
}
