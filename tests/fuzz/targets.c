#include "targets.h"

#include "cli/fields.h"
#include "cli/files.h"
#include "common/conffile.h"
#include "common/settings.h"
#include "game/descriptor.h"
#include "game/view.h"
#include "link/skim.h"
#include "match/export.h"
#include "rpc/session.h"
#include "table.h"

enum {
    MOST_STEPS = 60,
};

static Catalog *catalog;

void fuzz_prepare(const char *plugin_dir)
{
    static const char *const files[] = {"ninja.so", "oregon.so"};

    catalog = catalog_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = g_build_filename(plugin_dir, files[i], NULL);
        g_autoptr(GError) error = NULL;
        const GamedGame *game = descriptor_open(path, &error);

        g_assert_no_error(error);
        catalog_add(catalog, game);
    }
}

static json_t *parse_or_abort(const char *text, gsize length)
{
    json_t *value = json_loadb(text, length, 0, NULL);

    if (!value)
        g_error("not JSON: %.*s", (int)length, text);
    return value;
}

static char *view_of(Replay *replay)
{
    GString *view = g_string_new(NULL);

    g_assert_true(view_write(view, replay, "fuzz", GAMED_DRAW_FULL, NULL));
    json_decref(parse_or_abort(view->str, view->len));
    return g_string_free(view, FALSE);
}

static Replay *begin(const char *name, const char *map, GError **error)
{
    const GamedGame *game = catalog_find(catalog, name, NULL);
    g_autoptr(Record) record =
        record_new(name, game->rules, 1, NULL, map ? map : game->builtin_map);

    return replay_new(game, record, error);
}

/* A map is refused as a bad map, or else it plays, and its solver's moves are legal. */
static void try_map(const char *game, const char *bytes)
{
    static const gint cancelled = FALSE;
    g_autofree char *map = g_utf8_make_valid(bytes, -1);
    g_autoptr(GError) error = NULL;
    g_autoptr(Replay) replay = begin(game, map, &error);
    g_autoptr(GString) moves = g_string_new(NULL);
    GamedSolution solution;

    if (!replay) {
        g_assert_error(error, FAILURE, FAILURE_BAD_MAP);
        return;
    }

    g_autoptr(Replay) solved = begin(game, map, NULL);
    replay_solve(solved, 0.002, &cancelled, moves, &solution, NULL);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(moves->str), "\n", -1);
    for (char **move = lines; *move; move++)
        g_assert_true(replay_move(replay, *move, NULL));
    if (replay->record->progress.status == STATUS_WON)
        g_assert_cmpfloat((double)replay->record->progress.score, ==, solution.expected_score);
    g_free(view_of(replay));
}

static void fuzz_ninja_map(const char *bytes, G_GNUC_UNUSED gsize length)
{
    try_map("ninja", bytes);
}

static void fuzz_oregon_map(const char *bytes, G_GNUC_UNUSED gsize length)
{
    try_map("oregon", bytes);
}

static void fuzz_decoder(const char *bytes, gsize length)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = files_decode((const guchar *)bytes, length, &error);

    g_assert_true(text ? g_utf8_validate(text, -1, NULL) : error != NULL);
    if (text)
        map_lines_free(map_lines_read(text, NULL));
}

/* A refused move changes nothing. */
static void fuzz_moves(const char *bytes, G_GNUC_UNUSED gsize length)
{
    g_auto(GStrv) moves = g_strsplit(bytes, "\n", MOST_STEPS);

    for (guint i = 0; i < catalog_games(catalog)->len; i++) {
        const GamedGame *game = catalog_games(catalog)->pdata[i];
        g_autoptr(Replay) replay = begin(game->name, NULL, NULL);
        g_autofree char *before = view_of(replay);

        for (char **move = moves; *move; move++) {
            const gboolean played = replay_move(replay, *move, NULL);
            char *after = view_of(replay);

            g_assert_cmpint(played, !=, g_str_equal(before, after));
            g_free(before);
            before = after;
        }
    }
}

/* Whatever the short cut reads, Jansson must read the same way. */
static void compare_readers(const char *line)
{
    g_autofree char *copy = g_strdup(line);
    Request plain = {0};
    Request parsed = {0};

    if (!request_from_plain_line(&plain, copy, strlen(copy)))
        return;

    g_autoptr(json_t) json = parse_or_abort(line, strlen(line));
    g_assert_true(request_from_json(&parsed, json, NULL));
    g_assert_cmpstr(plain.method, ==, parsed.method);
    g_assert_true(plain.id == parsed.id || json_equal(plain.id, parsed.id));
    g_assert_cmpuint(plain.n_arguments, ==, parsed.n_arguments);
    for (guint i = 0; i < plain.n_arguments; i++) {
        g_assert_cmpstr(plain.arguments[i].name, ==, parsed.arguments[i].name);
        g_assert_true(json_equal(plain.arguments[i].value, parsed.arguments[i].value));
    }
    request_clear(&plain);
    request_clear(&parsed);
}

static void ignore_wake(G_GNUC_UNUSED gpointer data)
{
}

static void answer(Session *session, const char *line)
{
    session_receive(session, line, strlen(line));
    for (int step = 0; session->is_busy; step++) {
        if (session_is_waiting(session) || step > MOST_STEPS)
            session_skip_request(session);
        else
            session_step(session, G_MAXINT64);
    }
}

/* Every line that comes back is JSON. The store is in memory, and so is no match between requests.
 */
static void fuzz_request(const char *bytes, G_GNUC_UNUSED gsize length)
{
    const Places places = {.state_dir = (char *)"/nowhere", .socket = (char *)"/nowhere"};
    g_auto(GStrv) lines = g_strsplit(bytes, "\n", MOST_STEPS);
    g_autoptr(Service) service =
        service_new(&places, catalog, database_open(":memory:", FALSE, NULL), 0);
    Session session;

    session_init(&session, service, ignore_wake, NULL);
    for (char **line = lines; *line; line++) {
        compare_readers(*line);
        if (!strstr(*line, "reload")) /* it would look at this machine's plugins */
            answer(&session, *line);
    }
    commit_finish(service->commit);
    for (const char *reply = session.outbox.bytes->str; *reply; reply = strchr(reply, '\n') + 1)
        json_decref(parse_or_abort(reply, strcspn(reply, "\n")));
    session_clear(&session);
}

/* What is accepted can be exported and accepted again. */
static void fuzz_import(const char *bytes, gsize length)
{
    g_autoptr(json_t) document = jsontext_parse(bytes, length, NULL, NULL);
    g_autoptr(Record) record = document ? export_read(document, NULL) : NULL;
    const GamedGame *game = record ? catalog_find(catalog, record->game, NULL) : NULL;
    g_autoptr(Replay) replay = game ? replay_new(game, record, NULL) : NULL;
    g_autoptr(GString) text = g_string_new(NULL);

    if (!replay || !replay_follow(replay, record, record->progress.turn, G_MAXINT64, NULL))
        return;
    export_write(text, replay->record);

    g_autoptr(json_t) again = parse_or_abort(text->str, text->len);
    g_autoptr(Record) copy = export_read(again, NULL);
    g_assert_nonnull(copy);
    g_assert_cmpstr(copy->moves->str, ==, replay->record->moves->str);
    g_assert_true(replay_check_result(replay, copy, NULL));
}

/* A template gives one safe line. The same bytes also make a line of a batch. */
static void fuzz_template(const char *bytes, G_GNUC_UNUSED gsize length)
{
    g_autoptr(Replay) replay = begin("ninja", NULL, NULL);
    g_autofree char *text = view_of(replay);
    g_autoptr(json_t) view = parse_or_abort(text, strlen(text));
    g_autoptr(GString) line = g_string_new(NULL);
    g_auto(GStrv) words = invocation_split(bytes);
    g_auto(Invocation) invocation = {0};

    if (template_fill(line, bytes, view, NULL)) {
        g_assert_true(template_check(bytes, NULL));
        g_assert_true(text_is_printable(g_strdelimit(line->str, "\t", ' ')));
    }
    invocation_parse(&invocation, commands, words, NULL);
}

/* A file is refused with a reason, or else gives settings that `status` can show. */
static void fuzz_settings(const char *bytes, gsize length)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GKeyFile) file = conffile_parse(bytes, length, &error);
    g_autoptr(json_t) status = json_object();
    g_auto(Settings) settings = {0};

    settings_init(&settings);
    if (!file || !settings_apply_file(&settings, file, &error)) {
        g_assert_error(error, FAILURE, FAILURE_USAGE);
        return;
    }
    settings_describe(&settings, status);
    g_assert_cmpuint(json_object_size(status), ==, N_SETTINGS);
    g_assert_cmpfloat(settings.plugin_timeout, >, 0);
    for (char **dir = settings.plugin_dirs; *dir; dir++)
        g_assert_true(g_path_is_absolute(*dir));
}

static char *line_or_error(const char *template, const json_t *view)
{
    g_autoptr(GError) error = NULL;
    GString *line = g_string_new(NULL);

    if (!template_fill(line, template, view, &error))
        g_string_assign(line, error->message);
    return g_string_free(line, FALSE);
}

/* A template, a newline, and a reply. What is skimmed fills it in as what Jansson reads does. */
static void fuzz_reply(const char *bytes, gsize length)
{
    g_autofree char *template = g_strndup(bytes, strcspn(bytes, "\n"));
    const gsize start = MIN(strlen(template) + 1, length);
    g_autofree char *reply = g_memdup2(bytes + start, MAX(length - start, 1)); /* with no NUL */
    g_auto(GStrv) keys = template_keys(template);
    g_autoptr(json_t) skimmed = skim_result(reply, length - start, (const char *const *)keys);
    g_autoptr(json_t) whole = json_loadb(reply, length - start, JSON_REJECT_DUPLICATES, NULL);

    if (!skimmed || !whole || !template_check(template, NULL))
        return;
    g_assert_true(json_is_object(json_object_get(whole, "result")));

    g_autofree char *quick = line_or_error(template, skimmed);
    g_autofree char *expected = line_or_error(template, json_object_get(whole, "result"));
    g_assert_cmpstr(quick, ==, expected);
}

const FuzzTarget fuzz_targets[] = {
    {"ninja-map", fuzz_ninja_map}, {"oregon-map", fuzz_oregon_map},
    {"decoder", fuzz_decoder},     {"moves", fuzz_moves},
    {"request", fuzz_request},     {"import", fuzz_import},
    {"template", fuzz_template},   {"reply", fuzz_reply},
    {"settings", fuzz_settings},   {0},
};
