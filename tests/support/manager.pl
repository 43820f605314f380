# manager.pl SOCKET COMMAND...: holds a socket as systemd does, and runs the command whenever a
# client waits and the last run has ended. (systemd-socket-activate runs it only once.) It prints
# its pid, goes into the background, and leaves when the socket is removed.
use strict;
use warnings;
use File::Basename;
use File::Path 'make_path';
use IO::Socket::UNIX;
use POSIX;

my ($path, @command) = @ARGV;
make_path(dirname $path);
unlink $path;
pipe(my $listening, my $done) or die $!;
if (my $pid = fork) {
    close $done;
    <$listening>;
    print "$pid\n";
    exit;
}
open STDOUT, '>>', dirname($path) . '/gamed.log' or die $!;
open STDERR, '>&', \*STDOUT or die $!;
my $socket = IO::Socket::UNIX->new(Local => $path, Listen => 128) or die $!;
close $done;

while (-S $path) {
    vec(my $waiting = '', fileno $socket, 1) = 1;
    next unless select($waiting, undef, undef, 1) > 0;
    if (my $pid = fork) {
        waitpid $pid, 0;
        next;
    }
    close $listening;
    dup2(fileno $socket, 3);
    @ENV{qw(LISTEN_FDS LISTEN_PID)} = (1, $$);
    exec @command or die $!;
}
