# A daemon that is slow, and one that is stuck.

## stop-by-force (slow)
# The stand-in holds the lock and the socket, and ignores SIGTERM.
$ cat >stuck.pl <<'END'
> use Fcntl; use IO::Socket::UNIX; $SIG{TERM} = 'IGNORE'; $| = 1;
> open $lock, '>>', 'state/lock'; fcntl $lock, F_SETLK, $range = pack('s x62', F_WRLCK) or die;
> $socket = IO::Socket::UNIX->new(Local => 'state/socket', Listen => 5) or die;
> print "$$\n"; close STDOUT; sleep 300;
> END
$ gamectl new ninja -q; gamectl stop; pid=$(perl stuck.pl 2>/dev/null &)
$ gamectl stop --timeout 0.2
gamectl: the daemon (pid ...) did not stop in 0.2 seconds; `gamectl stop --force` kills it, and loses nothing that it has answered
[3]
$ gamectl stop --force --timeout 0.2 --socket state/socket --state-dir other; kill -0 "$pid"
gamectl: the daemon gave no answer in 0.2 seconds; ...
$ gamectl stop --force --json; gamectl stop --force --json; gamectl list -q
{"stopped":true}
{"stopped":false}
ninja-1
$ kill -STOP "$(gamectl status --format '{pid}')"; gamectl stop --force --socket state/socket --state-dir other; gamectl status 2>/dev/null
[3]

## a-paused-daemon-named-by-its-socket
$ unset GAMED_STATE_DIR; pause() { pid=$(gamectl start --format '{pid}' "$@"); kill -STOP $pid; }
$ stop() { gamectl stop --json "$@" || kill -9 $pid; }
$ pause --state-dir a --socket s; stop --force --timeout 0.2 --socket s; gamectl status --socket s
{"stopped":true}
gamectl: no daemon is running on ...
[3]
$ pause --state-dir a; GAMED_SOCKET=a/socket stop --force --timeout 0.2
{"stopped":true}
$ pause; stop --socket ./.local/state/gamed/socket --timeout 5
{"stopped":true}

## busy-is-not-dead (slow)
# The stand-in answers a request only after that many connections have asked for its status, and
# then falls silent.
$ cat >busy.pl <<'END'
> use IO::Socket::UNIX; $| = 1; alarm 300;
> $server = IO::Socket::UNIX->new(Local => 's', Listen => 5) or die; print "$$\n"; close STDOUT;
> sub greet { my $c = $server->accept; <$c>; print $c qq({"result":{"protocol":1}}\n); $c }
> $first = greet(); <$first>; greet() for 1 .. 2; print $first qq({"result":{"plugins":[]}}\n);
> $second = greet(); greet(); sleep;
> END
$ pid=$(perl busy.pl 2>/dev/null &); export GAMED_ISOLATE=
$ gamectl reload --socket s --timeout 2 --json
{"plugins":[]}
$ gamectl reload --socket s --timeout 2; kill "$pid"
gamectl: the daemon gave no answer in 2 seconds; is it paused? ...
