/* Field paths and templates, and the quick reader that fetches only what a template needs. */
#include "../support/sandbox.h"

#include "cli/fields.h"
#include "client/skim.h"
#include "common/failure.h"

#define VIEW                                                                                       \
    "{\"turn\":12,\"status\":\"won\",\"messages\":[\"a \\\"}\\\\\",\"b\"],\"none\":null,"          \
    "\"state\":{\"turn\":99,\"food\":-4,\"blank\":\"\",\"empty\":[],\"team\":[{\"x\":1.5},{}],"    \
    "\"fed\":true},\"text\":\"\\u00e9\\n\\t\\u001b\"}"

static const char reply[] = "{\"jsonrpc\":\"2.0\",\"id\":7,\"result\":" VIEW "}";

static const struct {
    const char *template;
    const char *line;
} filled[] = {
    {"{turn} {status}!", "12 won!"},
    {"{food} {state.food} {state.turn} {fed}", "-4 -4 99 true"},
    {"{food} {turn}", "-4 12"},
    {"{messages} {messages.1}", "a \"}\\,b b"},
    {"{team} {team.0} {team.0.x}", "[{\"x\":1.5},{}] {\"x\":1.5} 1.5"},
    {"{none} {blank} {empty}", "- - -"},
    {"{none.a.0} {team.2} {team.2.x} {team.99999999999999999999}", "- - - -"},
    {"{text}", "é\\n\\t\\x1b"},
    {"{{turn}} {{{turn}}} } }}", "{turn} {12} } }"},
    {"a\tb\nc\033", "a\tb\\nc\\x1b"},
};

static void assert_fills(const json_t *view, const char *template, const char *line)
{
    g_autoptr(GString) out = g_string_new("kept\n");
    g_autofree char *expected = g_strconcat("kept\n", line, NULL);

    g_assert_true(template_check(template, NULL));
    g_assert_true(template_fill(out, template, view, NULL));
    g_assert_cmpstr(out->str, ==, expected);
}

static void test_fill(void)
{
    g_autoptr(json_t) view = json_loads(VIEW, 0, NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(filled); i++)
        assert_fills(view, filled[i].template, filled[i].line);
}

static void test_bad_form(void)
{
    static const char *const templates[] = {"{", "{}", "{turn", "{a{b}", "{{{"};

    for (gsize i = 0; i < G_N_ELEMENTS(templates); i++) {
        g_autoptr(GError) error = NULL;

        g_assert_false(template_check(templates[i], &error));
        g_assert_error(error, FAILURE, FAILURE_USAGE);
    }
}

static void test_no_such_field(void)
{
    static const char *const cases[][2] = {
        {"{turn} {nope}", "'nope'; the fields are: turn, status, messages, none, state, text, "
                          "turn, food, blank"},
        {"{team.0.y}", "'team.0.y'; the fields there are: x"},
        {"{team.x}", "go by number"},
        {"{team.-1}", "go by number"},
        {"{team.}", "go by number"},
        {"{turn.0}", "a plain value has no fields"},
    };
    g_autoptr(json_t) view = json_loads(VIEW, 0, NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) out = g_string_new("kept");
        g_autoptr(GError) error = NULL;

        g_assert_false(template_fill(out, cases[i][0], view, &error));
        g_assert_error(error, FAILURE, FAILURE_NO_SUCH_FIELD);
        assert_contains(error->message, cases[i][1]);
        g_assert_cmpstr(out->str, ==, "kept");
    }
}

static json_t *skim_for(const char *template, const char *line)
{
    g_auto(GStrv) keys = template_keys(template);

    return skim_result(line, strlen(line), (const char *const *)keys);
}

static void test_skim_suffices(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(filled); i++) {
        g_autoptr(json_t) view = skim_for(filled[i].template, reply);

        g_assert_nonnull(view);
        assert_fills(view, filled[i].template, filled[i].line);
    }
}

static void test_skim_takes_no_more(void)
{
    g_autoptr(json_t) view = skim_for("{food} {status.0} {{text}}", reply);
    g_autoptr(GString) text = g_string_new(NULL);

    jsontext_value(text, view);
    g_assert_cmpstr(text->str, ==, "{\"status\":\"won\",\"state\":{\"food\":-4}}");
}

static void test_skim_repeated_field(void)
{
    g_autoptr(json_t) view = skim_for("{x}", "{\"result\":{\"state\":{\"x\":1,\"x\":2}}}");

    assert_fills(view, "{x}", "2");
}

static void test_skim_gives_up(void)
{
    g_assert_null(skim_for("{nope}", reply));
    g_assert_null(skim_for("", "{\"id\":1,\"error\":{\"result\":{},\"message\":\"no\"}}"));
    g_assert_null(skim_for("{x}", "{\"result\":{\"\\u0078\":1,\"state\":{\"x\":2}}}"));
    g_assert_null(skim_for("{x}", "{\"result\":{\"x\":9223372036854775808}}"));
    g_assert_null(skim_for("{x}", "{\"result\":{\"x\":12"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/templates/fill", test_fill);
    g_test_add_func("/templates/bad-form", test_bad_form);
    g_test_add_func("/templates/no-such-field", test_no_such_field);
    g_test_add_func("/skim/suffices", test_skim_suffices);
    g_test_add_func("/skim/takes-no-more", test_skim_takes_no_more);
    g_test_add_func("/skim/repeated-field", test_skim_repeated_field);
    g_test_add_func("/skim/gives-up", test_skim_gives_up);
    return g_test_run();
}
