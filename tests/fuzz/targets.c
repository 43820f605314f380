#include "targets.h"

#include "restore.h"
#include "table.h"

#include "cli/fields.h"
#include "client/skim.h"
#include "common/conffile.h"
#include "common/failure.h"
#include "common/settings.h"
#include "common/textfile.h"
#include "engine/engine.h"
#include "engine/frames.h"
#include "game/advice.h"
#include "game/perform.h"
#include "game/plugin.h"
#include "game/replay.h"
#include "match/export.h"
#include "rpc/dispatch.h"

enum {
    MOST_STEPS = 60,
};

static const char *const names[] = {"ninja", "oregon"};
static const GamedGame *descriptors[G_N_ELEMENTS(names)];
static Game *games[G_N_ELEMENTS(names)];
static Settings daemon_settings;

/* With no workers, so that the fuzzer sees all that runs. */
void fuzz_prepare(const char *plugin_dir)
{
    settings_init(&daemon_settings);
    daemon_settings.memory = 0;
    g_assert_true(loop_init(NULL));
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_strdup_printf("%s/%s.so", plugin_dir, names[i]);
        g_autoptr(GError) error = NULL;

        descriptors[i] = descriptor_open(path, &error);
        g_assert_no_error(error);
        games[i] = game_load_now(path, &daemon_settings, NULL, FALSE, &error);
        g_assert_no_error(error);
    }
}

static const GamedGame *find_game(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_equal(names[i], name))
            return descriptors[i];
    return NULL;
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
    GString *view = g_string_new("{");

    g_assert_true(view_write(view, replay, VIEW_FULL, NULL));
    g_string_append_c(view, '}');
    json_decref(parse_or_abort(view->str, view->len));
    return g_string_free(view, FALSE);
}

static Replay *begin(const char *name, const char *map, GError **error)
{
    const GamedGame *game = find_game(name);
    g_autoptr(Record) record =
        record_new(name, game->rules, 1, NULL, map ? map : game->builtin_map);

    return replay_new(game, record, OPTIONS_FOR_MATCH, error);
}

/* A map is refused as a bad map, or else it plays, and its solver's moves are legal. */
static void try_map(const char *game, const char *bytes)
{
    g_autofree char *map = g_utf8_make_valid(bytes, -1);
    g_autoptr(GError) error = NULL;
    g_autoptr(Replay) replay = begin(game, map, &error);
    g_autoptr(GString) text = g_string_new("{");

    if (!replay) {
        g_assert_error(error, FAILURE, FAILURE_BAD_MAP);
        return;
    }

    const gboolean is_solved = advice_solve(text, replay, 0.002, NULL);
    g_string_append_c(text, '}');

    g_autoptr(json_t) solution = is_solved ? parse_or_abort(text->str, text->len) : NULL;
    const json_t *moves = json_object_get(solution, "moves");
    for (gsize i = 0; i < json_array_size(moves); i++)
        g_assert_true(replay_move(replay, json_string_value(json_array_get(moves, i)), NULL));
    if (replay->progress.status == STATUS_WON)
        g_assert_cmpfloat((double)replay->progress.score, ==,
                          json_number_value(json_object_get(solution, "expected_score")));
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
    g_autofree char *text = textfile_decode((const guchar *)bytes, length, &error);

    g_assert_true(text ? g_utf8_validate(text, -1, NULL) : error != NULL);
    if (text)
        map_lines_free(map_lines_read(text, NULL));
}

/* A refused move changes nothing. */
static void fuzz_moves(const char *bytes, G_GNUC_UNUSED gsize length)
{
    g_auto(GStrv) moves = g_strsplit(bytes, "\n", MOST_STEPS);

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(Replay) replay = begin(names[i], NULL, NULL);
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

static void do_nothing(G_GNUC_UNUSED gpointer data)
{
}

static void answer(Call *call, const char *line)
{
    dispatch_receive(call, line, strlen(line));
    while (call->has_message && !outbox_is_full(&call->outbox)) {
        if (dispatch_step(call))
            continue;
        commit_finish(call->service->commit);
        g_main_context_iteration(NULL, TRUE);
    }
}

/* These would touch this machine's files, or take as long as they are told to, however spelled. */
static gboolean is_safe(const char *line)
{
    return !strstr(line, "reload") && !strstr(line, "backup") && !strstr(line, "\"time") &&
           !strstr(line, "\\u");
}

static void expect_json_lines(const Outbox *outbox)
{
    for (const char *reply = outbox->output->str; strchr(reply, '\n');
         reply = strchr(reply, '\n') + 1)
        json_decref(parse_or_abort(reply, strcspn(reply, "\n")));
}

/* Every line that comes back is JSON. The store is in memory, and so is no match between requests.
 */
static void fuzz_request(const char *bytes, G_GNUC_UNUSED gsize length)
{
    const Places places = {.state_dir = (char *)"/nowhere", .socket = (char *)"/nowhere"};
    g_auto(GStrv) lines = g_strsplit(bytes, "\n", MOST_STEPS);
    g_autoptr(Database) database = database_create(":memory:");
    g_autoptr(Service) service = service_new(&places, &daemon_settings, database);
    Call call;

    for (gsize i = 0; i < G_N_ELEMENTS(games); i++)
        catalog_add(service->catalog, games[i]);
    dispatch_open(&call, service, (Task){.run = do_nothing});
    for (char **line = lines; *line && !call.has_message; line++) {
        compare_readers(*line);
        if (is_safe(*line))
            answer(&call, *line);
    }
    commit_finish(service->commit);
    expect_json_lines(&call.outbox);
    dispatch_close(&call);
}

static Record *import(const json_t *document)
{
    g_autoptr(Record) record = export_read(document, NULL);
    const GamedGame *game = record ? find_game(record->game) : NULL;
    g_autoptr(Replay) replay = NULL;
    g_auto(Answer) result;

    answer_init(&result);
    if (!game)
        return NULL;

    Order order = {.kind = ORDER_IMPORT,
                   .record = record,
                   .moves = record->moves->str,
                   .length = record->moves->len};
    perform(game, &replay, &order, &result);
    if (result.error)
        return NULL;
    answer_note_outcome(&result, result.record);
    return record_ref(result.record);
}

/* What is accepted can be exported and accepted again. */
static void fuzz_import(const char *bytes, gsize length)
{
    g_autoptr(json_t) document = jsontext_parse(bytes, length, NULL, NULL);
    g_autoptr(Record) record = document ? import(document) : NULL;
    g_autoptr(GString) text = g_string_new(NULL);

    if (!record)
        return;
    export_write(text, record);

    g_autoptr(json_t) again = parse_or_abort(text->str, text->len);
    g_autoptr(Record) copy = import(again);
    g_assert_nonnull(copy);
    g_assert_cmpstr(copy->moves->str, ==, record->moves->str);
    g_assert_cmpint(copy->progress.status, ==, record->progress.status);
    g_assert_cmpint(copy->progress.score, ==, record->progress.score);
}

/* Whatever the daemon accepts from a worker fits in a line of a reply, and can be exported. */
static void check_answer(Frame frame, OrderKind kind)
{
    g_autoptr(GString) text = g_string_new("{");
    g_auto(Answer) result;

    answer_init(&result);
    if (!frame_read_answer(frame, "game", &(Order){.kind = kind}, &result))
        return;
    if (result.error) {
        outbox_write_error(text, result.error);
        g_string_append_c(text, '}');
    } else if (result.record) {
        export_write(g_string_truncate(text, 0), result.record);
    } else {
        g_assert_true(g_utf8_validate(result.fields->str, -1, NULL));
        g_assert_null(strchr(result.fields->str, '\n'));
        return;
    }
    json_decref(parse_or_abort(text->str, text->len));
}

/* Answers from a worker, read as the daemon would. */
static void fuzz_worker(const char *bytes, gsize length)
{
    g_autofree char *copy = g_memdup2(bytes, MAX(length, 1)); /* with no NUL */
    Frame stream = {.bytes = copy, .length = length};
    Frame frame;

    while (frame_take(&stream, &frame)) {
        check_answer(frame, ORDER_SHOW);
        check_answer(frame, ORDER_MOVE);
        check_answer(frame, ORDER_IMPORT);
    }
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
    {"ninja-map", fuzz_ninja_map}, {"oregon-map", fuzz_oregon_map}, {"decoder", fuzz_decoder},
    {"moves", fuzz_moves},         {"request", fuzz_request},       {"import", fuzz_import},
    {"template", fuzz_template},   {"reply", fuzz_reply},           {"settings", fuzz_settings},
    {"worker", fuzz_worker},       {"restore", fuzz_restore},       {0},
};
