# shellcheck shell=bash
# What .ci/run and .ci/release share. Sourcing it enters the project's root.
set -euo pipefail
cd "$(dirname "$0")/.."
top=$PWD
jobs=$(nproc)
work=$(mktemp -d)
chmod 755 "$work"
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT

step() {
    printf '\n== %s (after %d s)\n' "$*" "$SECONDS"
}

# The linters, and the tools without which some tests are skipped.
install_tools() {
    local -a missing=() root=()
    local pair
    for pair in clang-format:clang-format clang-tidy:clang-tidy shellcheck:shellcheck git:git \
        mandoc:mandoc zsh:zsh parallel:parallel systemd-analyze:systemd \
        gdb:gdb valgrind:valgrind fakeroot:fakeroot strace:strace sqlite3:sqlite3 \
        musl-gcc:musl-tools tmux:tmux; do
        command -v "${pair%:*}" >/dev/null || missing+=("${pair#*:}")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || root=(sudo)
    "${root[@]}" apt-get update -qq
    "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

count() {
    cat tests/*/*.trs 2>/dev/null | grep -cE "^:test-result: ($1)" || true
}

summarise() {
    local skipped
    skipped=$(count SKIP)
    printf '%s passed, %s failed' "$(count PASS)" "$(count 'FAIL|ERROR|XPASS')"
    if ((skipped)); then echo ", $skipped skipped"; else echo; fi
}

# Automake's own report buries them among the logs of the tests that were skipped.
show_failures() {
    grep -slE '^:test-result: (FAIL|ERROR|XPASS)' tests/*/*.trs | sed 's/trs$/log/' |
        xargs -r tail -v -n 100 || true
}

# Root may do what users may not, so it has `nobody` run the tests.
as_user() {
    local -a become=()
    ((EUID != 0)) || become=(setpriv --reuid=nobody --regid=nogroup --clear-groups)
    "${become[@]}" env HOME="$work" "$@"
}

# Enters a copy of the sources that belongs to that user.
enter_copy() {
    mkdir "$work/$1"
    git -C "$top" ls-files -z | tar -C "$top" --null -T - -c | tar -C "$work/$1" -x
    ((EUID != 0)) || chown -R nobody: "$work/$1"
    cd "$work/$1"
}

# The quick start installs what the build needs, for which the user of the tests has no right.
install_libraries() {
    git clone -q "file://$top" "$work/quickstart"
    CFLAGS=-O0 "$work/quickstart/quickstart.sh" --help >/dev/null
}

# Shows what a command printed only if it fails.
quietly() {
    "$@" >"$work/step.log" 2>&1 || { tail -n 300 "$work/step.log" && show_failures && exit 1; }
}

# Installs from the sources in a folder, removes them, and plays a match to its end.
install_and_play() {
    local sources=$1 configure=$2 prefix=$1-prefix
    (cd "$sources" && "$configure" --quiet --prefix="$prefix" "${@:3}" && make -s -j"$jobs" install) >/dev/null
    rm -rf "$sources"
    (
        export PATH=$prefix/bin:$PATH GAMED_STATE_DIR=$prefix/state
        trap 'gamectl stop' EXIT
        gamectl new oregon -q && gamectl solve | gamectl move -q - && gamectl is won
    )
}

# Configures the copy that was entered, with leak checks on for the rest of the shell's life.
configure_sanitizers() {
    export G_SLICE=always-malloc UBSAN_OPTIONS=print_stacktrace=1:exitcode=99
    # A worker that reaches its limit on memory must see malloc() fail, as it does without them.
    export ASAN_OPTIONS=detect_leaks=1:exitcode=99:allocator_may_return_null=1
    quietly as_user ./autogen.sh CFLAGS='-g -O1 -fsanitize=address,undefined -fno-sanitize-recover=all'
}

# Prints the flags with which any source file compiles outside the build.
compiler_flags() {
    echo "$(pkg-config --cflags glib-2.0 | sed 's/-I/-isystem /g')" \
        -std=c11 -D_GNU_SOURCE -DHAVE_VTERM -DNCURSES_WIDECHAR -Iinclude -Idaemon -Ictl -Iplugins \
        -D{PACKAGE_VERSION,BINDIR,PLUGINDIR,PKGLIBEXECDIR,BUNDLED_PLUGINS,ABS_SRCDIR,ABS_BUILDDIR}'="/lint"'
}
