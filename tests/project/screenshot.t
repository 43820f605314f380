# The README's picture.

## is-of-the-real-screen (needs tmux)
# An account for builds often has a shell that runs nothing.
$ SHELL=/bin/false perl "$SRC/docs/screenshot.pl" | cmp - "$SRC/docs/screenshot.svg"

## a-failure-leaves-no-daemon
$ mkdir bin; ln -s /bin/false bin/tmux
$ printf '#!/bin/sh\necho "$1" >>%s/commands\nexec %s/gamectl "$@"\n' "$PWD" "$BUILD" >bin/gamectl; chmod +x bin/gamectl
$ PATH=$PWD/bin:$PATH perl "$SRC/docs/screenshot.pl" 2>/dev/null || tail -n 1 commands
stop

## a-failure-spares-the-users-daemon
$ mkdir File; echo 'package File::Temp; sub import { *main::tempdir = sub { die "no room\n" } } 1' >File/Temp.pm
$ gamectl start; perl -I. "$SRC/docs/screenshot.pl"; gamectl status >/dev/null
no room
