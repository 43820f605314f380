/* Runs the examples in the README and docs/ against a real installation. A `console` block is a
 * transcript, and a block marked `file=NAME` is saved under that name first. Blocks marked
 * `console needs=TOOL` make a slow test of their own, which is skipped where the tool does not
 * work. */
#include "../support/sandbox.h"
#include "../support/transcript.h"

typedef struct {
    const char *name;
    const char *trial; /* a command that succeeds if it works here */
} Tool;

static const Tool tools[] = {
    {"Landlock", HAS_LANDLOCK},
    {"parallel", "parallel --version | grep GNU"},
};

typedef struct {
    const Tool *tool; /* or NULL for the blocks that need none */
    char page[];
} Examples;

static char *prefix;

static void install(void)
{
    g_autofree char *path = NULL;
    g_autofree char *pkg_config_path = NULL;

    if (!prefix) {
        prefix = g_mkdtemp(g_strdup("/tmp/gamed-prefix-XXXXXX"));
        shell_ok("make -C \"$BUILD\" install-for-test TO=%s && make -C \"$BUILD\" all", prefix);
    }
    path = g_strconcat(prefix, "/bin:", g_getenv("PATH"), NULL);
    pkg_config_path = g_strconcat(prefix, "/lib/pkgconfig:", g_getenv("PKG_CONFIG_PATH"), NULL);
    g_setenv("PATH", path, TRUE);
    g_setenv("PKG_CONFIG_PATH", pkg_config_path, TRUE);
    g_setenv("PREFIX", prefix, TRUE);
}

static char *block_info(const Tool *tool)
{
    return tool ? g_strconcat("console needs=", tool->name, NULL) : g_strdup("console");
}

static gboolean is_known_info(const char *info)
{
    gboolean is_known = !g_str_has_prefix(info, "console ");

    for (gsize i = 0; i < G_N_ELEMENTS(tools); i++) {
        g_autofree char *known = block_info(&tools[i]);

        is_known |= g_str_equal(info, known);
    }
    return is_known;
}

static void test_page(gconstpointer data)
{
    const Examples *examples = data;
    g_autofree char *wanted = block_info(examples->tool);
    g_autofree char *path = source_path(examples->page);
    g_autofree char *text = read_file(path);
    g_auto(GStrv) pieces = g_strsplit(text, "\n```", -1);
    g_autoptr(GString) transcript = g_string_new(NULL);

    if (examples->tool && skip_as_slow())
        return;
    if (examples->tool && shell(NULL, "%s", examples->tool->trial) != 0) {
        g_test_skip_printf("needs a working %s", examples->tool->name);
        return;
    }
    sandbox_enter();
    install();
    for (guint i = 1; i < g_strv_length(pieces); i += 2) {
        g_autofree char *info = g_strndup(pieces[i], strcspn(pieces[i], "\n"));
        g_autofree char *body = g_strconcat(pieces[i] + strlen(info) + 1, "\n", NULL);
        const char *file = strstr(info, "file=");

        g_assert_true(is_known_info(info));
        if (file)
            write_file(file + strlen("file="), body);
        else if (g_str_equal(info, wanted))
            g_string_append(transcript, body);
    }
    transcript_check(transcript->str);
    sandbox_leave();
}

static void add_examples(const char *page, const char *text, const Tool *tool)
{
    g_autofree char *info = block_info(tool);
    g_autofree char *opening = g_strconcat("\n```", info, "\n", NULL);
    g_autofree char *name =
        g_strconcat("/", page, tool ? "+" : NULL, tool ? tool->name : NULL, NULL);

    if (!strstr(text, opening))
        return;

    Examples *examples = g_malloc(sizeof *examples + strlen(page) + 1);
    examples->tool = tool;
    g_stpcpy(examples->page, page);
    g_test_add_data_func_full(name, examples, test_page, g_free);
}

static void add_page_if_it_has_examples(const char *page)
{
    g_autofree char *path = source_path(page);
    g_autofree char *text = read_file(path);

    add_examples(page, text, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(tools); i++)
        add_examples(page, text, &tools[i]);
}

static void test_installed_files(void)
{
    install();
    transcript_check(
        "$ cd \"$PREFIX\" && find . -type f ! -name '*.md' ! -path '*/examples/*' | sed "
        "'s|^./lib.*/gamed/|./lib/gamed/|' | sort\n"
        "./bin/gamectl\n./bin/gamed\n./include/gamed/game.h\n"
        "./lib/gamed/gamectl-keeper\n./lib/gamed/gamectl-play\n"
        "./lib/gamed/ninja.so\n./lib/gamed/oregon.so\n./lib/pkgconfig/gamed.pc\n"
        "./share/bash-completion/completions/gamectl\n./share/gamed/template/mines.c\n./share/"
        "gamed/template/pig.c\n"
        "./share/man/man1/gamectl.1\n./share/man/man1/gamed.1\n"
        "./share/systemd/user/gamed.service\n./share/systemd/user/gamed.socket\n"
        "./share/zsh/site-functions/_gamectl\n"
        "$ gamectl reload | cut -f3 | grep -c \"^$(pkg-config --variable=plugindir gamed)/\"\n"
        "2\n");
}

/* As with --program-prefix and --program-suffix. The build tree's own gamed is on PATH. */
static void test_renamed_programs(void)
{
    shell_ok("make -C \"$BUILD\" install-for-test TO=$PWD/p RENAME='s/.*/my-&-2/' && "
             "make -C \"$BUILD\" all");
    transcript_check("$ p/bin/my-gamectl-2 play ninja --random </dev/null | tail -1\n"
                     "ninja-1 is kept; ...\n"
                     "$ readlink /proc/$(gamectl status --format '{pid}')/exe; gamectl stop\n"
                     ".../p/bin/my-gamed-2\n"
                     "$ cp p/bin/my-gamectl-2 .; PATH=$PATH:$PWD/p/bin ./my-gamectl-2 start\n"
                     "$ readlink /proc/$(gamectl status --format '{pid}')/exe; gamectl stop\n"
                     ".../p/bin/my-gamed-2\n"
                     "$ rm p/lib*/gamed/my-gamectl-play-2; p/bin/my-gamectl-2 play\n"
                     "gamectl: gamectl-play is missing from .../gamed\n[1]\n"
                     "$ readlink /proc/$(p/bin/my-gamectl-2 start --format '{pid}')/exe\n"
                     ".../p/bin/my-gamed-2\n"
                     "$ cd p/share; grep '^Exec\\|^Doc' systemd/user/gamed.service\n"
                     "Documentation=man:my-gamed-2(1)\n"
                     "ExecStart=\".../p/bin/my-gamed-2\" --take-over\n"
                     "ExecReload=\".../p/bin/my-gamectl-2\" --no-start reload\n"
                     "$ grep -h '^complete \\|^#compdef' bash*/*/my-gamectl-2 zsh/*/_my-gamectl-2\n"
                     "complete -F _gamectl my-gamectl-2\n"
                     "#compdef my-gamectl-2\n"
                     "$ cat man/man1/my-game*-2.1 | grep '^.Nm [a-z]\\|^.Sy .*(1)\\|^.Dl .* stop'\n"
                     ".Nm my-gamectl-2\n.Dl \"my-gamectl-2 stop\"\n.Sy my-gamed-2 Ns (1)\n"
                     ".Nm my-gamed-2\n.Sy my-gamectl-2 Ns (1)\n");
}

static void test_systemd_unit(void)
{
    g_autofree char *analyzer = g_find_program_in_path("systemd-analyze");

    if (!analyzer) {
        g_test_skip("needs systemd-analyze");
        return;
    }
    install();
    assert_output("", "XDG_RUNTIME_DIR=$PWD systemd-analyze --user --man=no verify "
                      "\"$PREFIX/share/systemd/user/gamed.service\" "
                      "\"$PREFIX/share/systemd/user/gamed.socket\"");
}

static void test_manual_pages(void)
{
    g_autofree char *mandoc = g_find_program_in_path("mandoc");

    if (!mandoc) {
        g_test_skip("needs mandoc");
        return;
    }
    install();
    assert_output("", "mandoc -Tlint \"$PREFIX\"/share/man/man1/*.1");
    assert_output("", "for option in $(gamed --help | grep -o -- ' --[a-z-]*'); do"
                      "  grep -q -- \"Fl ${option#-}\" \"$PREFIX/share/man/man1/gamed.1\" || echo "
                      "\"$option\"; done");
}

int main(int argc, char **argv)
{
    g_autofree char *docs = source_path("docs");
    g_autoptr(GDir) dir = g_dir_open(docs, 0, NULL);

    g_test_init(&argc, &argv, NULL);
    sandbox_add_test("/install/files", test_installed_files);
    sandbox_add_slow_test("/install/renamed-programs", test_renamed_programs);
    sandbox_add_test("/install/systemd-unit", test_systemd_unit);
    sandbox_add_test("/install/manual-pages", test_manual_pages);
    add_page_if_it_has_examples("README.md");
    for (const char *name = g_dir_read_name(dir); name; name = g_dir_read_name(dir)) {
        g_autofree char *page = g_build_filename("docs", name, NULL);

        add_page_if_it_has_examples(page);
    }

    const int status = g_test_run();
    if (prefix)
        shell_ok("rm -rf %s", prefix);
    return status;
}
