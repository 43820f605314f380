#include "scores.h"

static void score_free(gpointer score)
{
    g_free(((Score *)score)->best_match);
    g_free(score);
}

GHashTable *scores_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, score_free);
}

gboolean scores_add_row(const Row *row, gpointer scores)
{
    Score *score = g_hash_table_lookup(scores, row->game);

    if (!score) {
        score = g_new0(Score, 1);
        g_hash_table_insert(scores, g_strdup(row->game), score);
    }
    if (row->status == STATUS_PLAYING)
        return TRUE;
    if (score->finished++ == 0 || row->score > score->best_score) {
        score->best_score = row->score;
        g_free(score->best_match);
        score->best_match = g_strdup(row->name);
    }
    score->won += row->status == STATUS_WON;
    return TRUE;
}
