#!/bin/sh
# Builds the fuzzer with clang and runs targets:  tests/fuzz/run.sh [SECONDS [TARGET...]]
# New inputs and anything that crashes go to _build/fuzz. JOBS targets run at once.
set -eu
cd "$(dirname "$0")/../.."
seconds=${1:-300}
[ $# -eq 0 ] || shift
# shellcheck disable=SC2046 # the names have no spaces
[ $# -gt 0 ] || set -- $(ls tests/fuzz/corpus)
out=_build/fuzz
mkdir -p "$out"

compile() {
    # shellcheck disable=SC2046 # flags
    clang -g -O1 -D_GNU_SOURCE -DPACKAGE_VERSION='"fuzz"' -DBINDIR='"/"' -DPLUGINDIR='"/"' \
        -DPKGLIBEXECDIR='"/"' -DBUNDLED_PLUGINS='""' \
        -Iinclude -Idaemon -Ictl -fsanitize=address,undefined -fno-sanitize-recover=all "$@" \
        $(pkg-config --cflags --libs gmodule-no-export-2.0 jansson sqlite3 zlib) -lm
}

for game in ninja oregon; do
    compile -fsanitize=fuzzer-no-link -shared -fPIC -fvisibility=hidden -o "$out/$game.so" \
        "plugins/$game"/*.c "plugins/$game"/*/*.c
done
compile -fsanitize=fuzzer -o "$out/fuzzer" tests/fuzz/libfuzzer.c tests/fuzz/restore.c tests/fuzz/targets.c \
    daemon/*/*.c ctl/help.c ctl/table.c ctl/cli/*.c ctl/commands/*.c ctl/eval/*.c ctl/client/*.c \
    ctl/streams/*.c

# shellcheck disable=SC2016 # for the inner shell
printf '%s\n' "$@" | G_SLICE=always-malloc xargs -P "${JOBS:-1}" -I{} sh -c '
    mkdir -p "$1/$3"
    FUZZ_TARGET=$3 "$1/fuzzer" -max_total_time="$2" -timeout=20 -artifact_prefix="$1/$3-" \
        "$1/$3" "tests/fuzz/corpus/$3" >"$1/$3.log" 2>&1
    status=$?
    echo "$3: $(tail -n 1 "$1/$3.log")"
    exit $status' sh "$out" "$seconds" {}
