#include "plugin.h"

#include "host.h"

#include "common/failure.h"
#include "common/protocol.h"
#include "common/text.h"

#include <errno.h>
#include <gmodule.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LONGEST_NAME = 32,
};

/* Every descriptor has at least the members of the first release. */
#define FIRST_SIZE (offsetof(GamedGame, footprint) + sizeof(void (*)(void)))

gboolean descriptor_is_name(const char *name)
{
    return name && g_ascii_islower(name[0]) && strlen(name) <= LONGEST_NAME &&
           name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-")] == '\0';
}

static gboolean is_line(const char *text)
{
    return text && *text && text_is_printable(text);
}

static gboolean is_text_or_null(const char *text)
{
    return !text || g_utf8_validate(text, -1, NULL);
}

static gboolean check_members(const GamedGame *game, GError **error)
{
    const char *const texts[] = {game->instructions, game->builtin_map, game->map_format,
                                 game->splash,       game->map_prompt,  game->win_screen,
                                 game->lose_screen,  game->exit_line,   game->score_unit};

    if (!descriptor_is_name(game->name))
        return fail(error, FAILURE_PLUGIN_FAULT,
                    "its name is not 1 to 32 of a-z 0-9 _ -, starting with a letter");
    if (!is_line(game->title) || !game->instructions || game->rules == 0)
        return fail(error, FAILURE_PLUGIN_FAULT,
                    "it needs a title (one line of UTF-8), instructions and a rules version");
    if (!game->create || !game->destroy || !game->apply || !game->list_moves || !game->outcome ||
        !game->describe || !game->draw)
        return fail(error, FAILURE_PLUGIN_FAULT,
                    "it lacks one of create, destroy, apply, list_moves, outcome, describe, draw");
    if ((game->generate || game->map_prompt) && !game->builtin_map)
        return fail(error, FAILURE_PLUGIN_FAULT, "it uses maps but has no builtin_map");
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        if (!is_text_or_null(texts[i]))
            return fail(error, FAILURE_PLUGIN_FAULT, "one of its texts is not valid UTF-8");
    return TRUE;
}

static gboolean check_tables(const GamedGame *game, GError **error)
{
    for (const GamedOption *option = game->options; option->name; option++) {
        const gint64 value =
            option->flags & GAMED_OPTION_NO_DEFAULT ? option->lowest : option->default_value;

        if (!descriptor_is_name(option->name) || !is_line(option->help) || value < option->lowest ||
            value > option->highest)
            return fail(error, FAILURE_PLUGIN_FAULT,
                        "its option '%s' needs a plain name, help and a default within its range",
                        option->name);
    }
    for (const GamedSymbol *symbol = game->legend; symbol->symbol; symbol++)
        if (!is_line(symbol->symbol) || !is_line(symbol->meaning) ||
            !is_text_or_null(symbol->style) || !is_text_or_null(symbol->pattern))
            return fail(error, FAILURE_PLUGIN_FAULT,
                        "its legend's entry '%s' needs a symbol and a meaning in UTF-8",
                        symbol->symbol);
    return TRUE;
}

static gboolean check_version(const GamedGame *declared, GError **error)
{
    if (!declared)
        return fail(error, FAILURE_PLUGIN_FAULT, "its gamed_game() returned NULL");
    if (declared->abi != GAMED_ABI)
        return fail(error, FAILURE_PLUGIN_FAULT,
                    "it is built for plugin ABI %u, and this gamed has ABI %d; rebuild it",
                    declared->abi, GAMED_ABI);
    if (declared->size < FIRST_SIZE)
        return fail(error, FAILURE_PLUGIN_FAULT, "its size is not sizeof(GamedGame)");
    return TRUE;
}

static const GamedGame *accept_descriptor(const GamedGame *declared, GError **error)
{
    static const GamedOption no_options = {0};
    static const GamedSymbol no_legend = {0};
    static GSList *accepted; /* kept for good, like their modules */
    GamedGame game = {0};

    if (!check_version(declared, error))
        return NULL;
    memcpy(&game, declared, MIN(declared->size, sizeof game));
    if (!game.options)
        game.options = &no_options;
    if (!game.legend)
        game.legend = &no_legend;
    if (!check_members(&game, error) || !check_tables(&game, error))
        return NULL;
    accepted = g_slist_prepend(accepted, g_memdup2(&game, sizeof game));
    return accepted->data;
}

const GamedGame *descriptor_open(const char *path, GError **error)
{
    callback_enter(IN_LOAD);

    /* Symbols are bound now, so that a missing one fails the load rather than a later move. */
    GModule *module = g_module_open(path, G_MODULE_BIND_LOCAL);
    const GamedGame *(*entry)(void) = NULL;

    if (!module) {
        const char *reason = g_module_error();

        /* The caller names the file, and `path` may be a private copy. */
        if (g_str_has_prefix(reason, path))
            reason += strlen(path) + strspn(reason + strlen(path), ": ");
        failure_set(error, FAILURE_PLUGIN_FAULT, "it does not load: %s", reason);
        return NULL;
    }

    /* The module is never unloaded, since a quark or a thread may still point into it. */
    g_module_make_resident(module);
    if (!g_module_symbol(module, "gamed_game", (gpointer *)&entry) || !entry) {
        failure_set(error, FAILURE_PLUGIN_FAULT, "it does not export gamed_game()");
        return NULL;
    }
    return accept_descriptor(entry(), error);
}

static json_t *describe_options(const GamedGame *game)
{
    json_t *list = json_array();

    for (const GamedOption *option = game->options; option->name; option++) {
        json_t *default_value =
            option->flags & GAMED_OPTION_NO_DEFAULT ? NULL : json_integer(option->default_value);

        json_array_append_new(list, json_pack("{ss ss sI sI so? sb}", "name", option->name, "help",
                                              option->help, "lowest", (json_int_t)option->lowest,
                                              "highest", (json_int_t)option->highest, "default",
                                              default_value, "generate_only",
                                              (option->flags & GAMED_OPTION_GENERATE_ONLY) != 0));
    }
    return list;
}

static json_t *describe_legend(const GamedGame *game)
{
    json_t *list = json_array();

    for (const GamedSymbol *symbol = game->legend; symbol->symbol; symbol++)
        json_array_append_new(list,
                              json_pack("{ss ss ss? ss? sb}", "symbol", symbol->symbol, "meaning",
                                        symbol->meaning, "style", symbol->style, "pattern",
                                        symbol->pattern, "is_player", symbol->is_player));
    return list;
}

static json_t *describe_patches(const GamedPatch *patches)
{
    json_t *list = patches ? json_array() : NULL;

    for (const GamedPatch *patch = patches; patch && patch->style; patch++)
        json_array_append_new(list, json_pack("{si si si si ss}", "line", patch->line, "column",
                                              patch->column, "lines", patch->lines, "columns",
                                              patch->columns, "style", patch->style));
    return list;
}

json_t *descriptor_describe(const GamedGame *game)
{
    json_t *rules =
        json_pack("{ss ss sI sb sb sb}", "game", game->name, "title", game->title, "rules",
                  (json_int_t)game->rules, "takes_map", game->builtin_map != NULL, "generates",
                  game->generate != NULL, "solves", game->solve != NULL);
    g_autoptr(json_t) details =
        json_pack("{ss ss? ss? so so ss? sb ss? ss? ss?}", "instructions", game->instructions,
                  "map_format", game->map_format, "builtin_map", game->builtin_map, "options",
                  describe_options(game), "legend", describe_legend(game), "splash", game->splash,
                  "has_menu", game->has_menu, "map_prompt", game->map_prompt, "win_screen",
                  game->win_screen, "lose_screen", game->lose_screen);

    json_object_update(rules, details);
    /* The manual promises that these are left out when they are false. */
    if (game->hint)
        json_object_set_new(rules, "hints", json_true());
    if (game->hint && game->move_chance)
        json_object_set_new(rules, "rates_moves", json_true());
    if (game->hint && game->move_score)
        json_object_set_new(rules, "scores_moves", json_true());
    if (game->score_unit)
        json_object_set_new(rules, "score_unit", json_string(game->score_unit));
    if (game->reveal)
        json_object_set_new(rules, "reveals", json_true());
    if (game->has_coordinates)
        json_object_set_new(rules, "has_coordinates", json_true());
    if (game->exit_line)
        json_object_set_new(rules, "exit_line", json_string(game->exit_line));
    if (game->scene)
        json_object_set_new(rules, "has_scene", json_true());
    json_object_set_new(rules, "splash_patches", describe_patches(game->splash_patches));
    json_object_set_new(rules, "win_patches", describe_patches(game->win_patches));
    json_object_set_new(rules, "lose_patches", describe_patches(game->lose_patches));
    return rules;
}

/* The private copy */

#define LARGEST_PLUGIN (256 * MIB)

/* The table of sections comes last, so a file cut anywhere lacks its end. */
static gboolean check_whole(const char *contents, gsize length, GError **error)
{
    ElfW(Ehdr) header;

    if (length < sizeof header || memcmp(contents, ELFMAG, SELFMAG) != 0)
        return fail(error, FAILURE_PLUGIN_FAULT, "it is not a shared library");
    memcpy(&header, contents, sizeof header);
    if (header.e_shoff + (gsize)header.e_shnum * header.e_shentsize > length)
        return fail(error, FAILURE_PLUGIN_FAULT, "it is truncated, or for another kind of machine");
    return TRUE;
}

int image_new(GError **error)
{
    const int image = memfd_create("plugin", MFD_CLOEXEC);

    if (image < 0)
        failure_set(error, FAILURE_LIMIT, "cannot make a copy of it: %s", g_strerror(errno));
    return image;
}

gboolean image_fill(int image, const char *path, GError **error)
{
    g_autofree char *contents = NULL;
    gsize length = 0;
    struct stat file;

    if (stat(path, &file) != 0)
        return fail(error, FAILURE_FILE, "%s", g_strerror(errno));
    if (!S_ISREG(file.st_mode) || (gsize)file.st_size > LARGEST_PLUGIN)
        return fail(error, FAILURE_FILE, "it is not an ordinary file of at most 256 MiB");
    if (!g_file_get_contents(path, &contents, &length, error)) {
        failure_recast(error, FAILURE_FILE, "%s", "");
        return FALSE;
    }
    if (!check_whole(contents, length, error))
        return FALSE;
    /* RLIMIT_FSIZE also limits memory files. An empty copy makes the loader use the original. */
    if (pwrite(image, contents, length, 0) != (gssize)length && ftruncate(image, 0) != 0)
        return fail(error, FAILURE_FILE, "cannot make a copy of it: %s", g_strerror(errno));
    return TRUE;
}

gboolean image_is_empty(int image)
{
    struct stat file;

    return fstat(image, &file) != 0 || file.st_size == 0;
}

/* The loader knows a library by its path, and would hand back old code for a descriptor's number
 * that is used again. So each path is spelled anew, with a count in it as slashes and dots. A
 * debugger opens it too, so it has the pid rather than `self`. */
static char *path_of(int image, const char *path)
{
    static guint count;

    if (image_is_empty(image))
        return g_strdup(path);

    g_autofree char *pid = g_file_read_link("/proc/self", NULL);
    GString *spelling = g_string_new(NULL);
    g_string_printf(spelling, "/proc/%s/fd/", pid ? pid : "self");
    for (guint bits = count++; bits > 0; bits >>= 1)
        g_string_append(spelling, bits & 1 ? "./" : "/");
    g_string_append_printf(spelling, "%d", image);
    return g_string_free(spelling, FALSE);
}

static GBytes *map_image(int image)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(image, FALSE, NULL);

    return file ? g_mapped_file_get_bytes(file) : NULL;
}

gboolean image_equal(int image, int other)
{
    g_autoptr(GBytes) bytes = map_image(image);
    g_autoptr(GBytes) other_bytes = map_image(other);

    return bytes && other_bytes && !image_is_empty(image) && g_bytes_equal(bytes, other_bytes);
}

const GamedGame *image_load(int image, const char *path, GError **error)
{
    g_autofree char *source = path_of(image, path);
    const GamedGame *game = descriptor_open(source, error);

    if (!game && error && strstr((*error)->message, "cannot open shared object file: No such"))
        failure_append(error, "; a plugin is loaded from a copy, so $ORIGIN finds nothing");
    return game;
}
