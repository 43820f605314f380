#include "transcript.h"

#include "sandbox.h"

static const char marker[] = "\n@@ status ";

typedef struct {
    GString *command;
    GString *expected;
} Step;

static void step_clear(gpointer data)
{
    g_string_free(((Step *)data)->command, TRUE);
    g_string_free(((Step *)data)->expected, TRUE);
}

static GArray *read_steps(const char *transcript)
{
    g_auto(GStrv) lines = g_strsplit(transcript, "\n", -1);
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(Step));
    Step step = {0};

    g_array_set_clear_func(steps, step_clear);
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "$ ")) {
            step = (Step){.command = g_string_new(*line + 2), .expected = g_string_new(NULL)};
            g_array_append_val(steps, step);
        } else if (step.command && step.expected->len == 0 && g_str_has_prefix(*line, "> ")) {
            g_string_append_printf(step.command, "\n%s", *line + 2);
        } else if (step.command) {
            text_append_line(step.expected, *line);
        }
    }
    return steps;
}

static char *tidy(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

    for (char **line = lines; *line; line++)
        g_strchomp(*line);
    return g_strchomp(g_strjoinv("\n", lines));
}

static gboolean matches(const char *expected, const char *actual)
{
    g_auto(GStrv) parts = g_strsplit(expected, "...", -1);

    for (char **part = parts; *part; part++) {
        char *escaped = g_regex_escape_string(*part, -1);

        g_free(*part);
        *part = escaped;
    }

    /* An exit status is never part of "any text". */
    g_autofree char *middle = g_strjoinv("(?:(?!\\n?\\[\\d+\\]\\z).)*?", parts);
    g_autofree char *pattern = g_strconcat("\\A", middle, "\\z", NULL);
    return g_regex_match_simple(pattern, actual, G_REGEX_DOTALL | G_REGEX_RAW, 0);
}

/* Returns what follows this step's output. */
static const char *check_step(const Step *step, const char *output)
{
    const char *end = strstr(output, marker);
    char *rest = NULL;

    if (!end)
        g_error("the shell ended at: %s\n%s", step->command->str, output);

    const long status = strtol(end + strlen(marker), &rest, 10);
    g_autofree char *printed = g_strchomp(g_strndup(output, end - output));
    g_autofree char *whole =
        status ? g_strdup_printf("%s%s[%ld]", printed, *printed ? "\n" : "", status)
               : g_strdup(printed);
    g_autofree char *actual = tidy(whole);
    g_autofree char *expected = tidy(step->expected->str);
    if (!matches(expected, actual)) {
        g_test_message("$ %s\n--- expected\n%s\n--- but got\n%s", step->command->str, expected,
                       actual);
        g_test_fail();
    }
    return rest + 1;
}

void transcript_check(const char *transcript)
{
    g_autoptr(GArray) steps = read_steps(transcript);
    g_autoptr(GString) script = g_string_new(NULL);
    g_autofree char *output = NULL;

    g_assert_cmpuint(steps->len, >, 0);
    for (guint i = 0; i < steps->len; i++)
        g_string_append_printf(script, "%s\nprintf '%s%%d\\n' $?\n",
                               g_array_index(steps, Step, i).command->str, marker);
    shell(&output, "%s", script->str);

    const char *rest = output;
    for (guint i = 0; i < steps->len; i++)
        rest = check_step(&g_array_index(steps, Step, i), rest);
}
