#include "scores.h"

#include "fields.h"

void scores_append_line(GString *out, const json_t *row)
{
    template_fill(out,
                  jsontext_get_integer(row, "finished") > 0
                      ? "{game}: {finished} finished, {won} won, best score {best_score} in "
                        "{best_match}"
                      : "{game}: no match finished yet",
                  row, NULL);
}
