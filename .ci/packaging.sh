#!/usr/bin/env bash
# Builds gamed as a distribution's packager would:  .ci/packaging.sh SOURCES...
# Each folder has a configure and has not been built in. All are cross-compiled; the first is also
# used for the other checks.
set -euo pipefail
jobs=$(nproc)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
target=aarch64-linux-gnu

complain() {
    echo "packaging: $*" >&2
    exit 1
}

# configure_in FOLDER SOURCES OPTION...
configure_in() {
    mkdir -p "$work/$1"
    (cd "$work/$1" && "$2/configure" --quiet CFLAGS=-O0 "${@:3}")
}

# refuses WORDS SOURCES OPTION...
refuses() {
    local said
    ! said=$(configure_in refused "${@:2}" 2>&1) || complain "configure accepted ${*:3}"
    [[ $said == "configure: error: "*"$1"* && $said != *$'\n'* ]] || complain "for ${*:3}: $said"
}

check_refusals() {
    refuses 'only on Linux' "$1" --build=x86_64-unknown-freebsd14
    refuses 'same prefix and suffix' "$1" --program-transform-name='s/^gamed$/other/'
    refuses 'absolute path' "$1" --with-systemduserunitdir=units
}

check_names_and_directories() {
    local root=$work/root file
    configure_in native "$1" --prefix=/usr --libdir=/usr/lib64 --program-prefix=my- --program-suffix=-2 \
        --with-systemduserunitdir=/units --with-bashcompletiondir=/bash --with-zshcompletiondir=/zsh
    make -s -C "$work/native" -j"$jobs" install DESTDIR="$root" >/dev/null 2>"$work/make.log" ||
        complain "$(cat "$work/make.log")"
    for file in units/gamed.{service,socket} bash/my-gamectl-2 zsh/_my-gamectl-2; do
        [[ -f $root/$file ]] || complain "$file is not installed"
    done
    [[ -x $root/usr/share/gamed/examples/ninja-bot.sh ]] || complain "the examples are renamed, or cannot be run"
    grep -q '^ExecStart="/usr/bin/my-gamed-2"' "$root/units/gamed.service" || complain "the unit is wrong"
    (
        export GAMED_STATE_DIR=$work/state
        trap '"$root/usr/bin/my-gamectl-2" stop' EXIT
        "$root/usr/bin/my-gamectl-2" play ninja --random </dev/null >/dev/null
    )
    make -s -C "$work/native" uninstall DESTDIR="$root" >/dev/null
    [[ -z $(find "$root" -type f) ]] || complain "uninstall leaves $(find "$root" -type f)"

    # In the same folder, so the programs must learn the new libdir.
    configure_in native "$1" --prefix=/usr --without-{systemduserunitdir,bashcompletiondir,zshcompletiondir}
    make -s -C "$work/native" -j"$jobs" install DESTDIR="$work/bare" >/dev/null 2>"$work/make.log" ||
        complain "$(cat "$work/make.log")"
    [[ -z $(find "$work/bare" -name 'systemd' -o -name '*completion*' -o -name zsh) ]] ||
        complain "--without-... still installs"
    [[ $("$work/bare/usr/bin/gamed" --games) == *ninja* ]] || complain "a second configure leaves old paths"
}

install_compiler() {
    local -a as_root=()
    ! command -v "$target-gcc" >/dev/null || return 0
    ((EUID == 0)) || as_root=(sudo -n)
    "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-remove \
            --no-upgrade --no-install-recommends "gcc-$target" libc6-dev-arm64-cross
}

# With package lists of its own, and unpacked in a folder: the machine's packages are not touched.
unpack_libraries() {
    local package
    local -a apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
        -o Dir::State="$work/apt" -o Dir::State::status=/dev/null -o Dir::Cache="$work/apt"
        -o APT::Sandbox::User="$(id -un)")
    mkdir -p "$work/apt/lists/partial" "$work/apt/archives/partial" &&
        "${apt[@]}" update &&
        "${apt[@]}" install -y --download-only --no-install-recommends \
            libglib2.0-dev libjansson-dev libsqlite3-dev zlib1g-dev libncurses-dev libseccomp-dev || return
    for package in "$work"/apt/archives/{lib,zlib,uuid}*.deb; do
        # The compiler brings its own C library.
        [[ $package == */libc6* ]] || dpkg-deb -x "$package" "$work/sysroot" || return
    done
}

check_cross_build() {
    local sysroot=$work/sysroot root=$work/cross-root
    rm -rf "$work/cross" "$root"
    (
        export PKG_CONFIG_SYSROOT_DIR=$sysroot PKG_CONFIG_LIBDIR=$sysroot/usr/lib/$target/pkgconfig
        configure_in cross "$1" --host=$target --prefix=/usr PKG_CONFIG=pkg-config \
            LDFLAGS="-L$sysroot/lib/$target -Wl,-rpath-link,$sysroot/usr/lib/$target:$sysroot/lib/$target"
        make -s -C "$work/cross" -j"$jobs" install DESTDIR="$root"
    ) >"$work/make.log" 2>&1 || complain "$(tail -n 50 "$work/make.log")"
    [[ $("$target-readelf" -h "$root"/usr/bin/* "$root"/usr/{lib/gamed/*.so,libexec/gamed/*} | grep -c AArch64) == 6 ]] ||
        complain "the programs and plugins are not for arm64"
    diff -r "$work/bare/usr/share/man" "$root/usr/share/man" ||
        complain "the manual pages differ from a native build's"
    echo "cross-compiled $(basename "$1") for arm64"
}

check_refusals "$1"
check_names_and_directories "$1"
echo "configure's options and refusals hold"
if ! { install_compiler && unpack_libraries; } >"$work/apt.log" 2>&1; then
    echo "not cross-compiled: Debian's arm64 compiler or libraries are not to be had"
    tail -n 3 "$work/apt.log"
    exit 0
fi
for sources; do
    check_cross_build "$sources"
done
