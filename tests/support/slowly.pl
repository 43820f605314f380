#!/usr/bin/perl
# slowly.pl DESCRIPTOR COMMAND...: runs the command with that standard descriptor on a small pipe
# that does not block, and carries its bytes across one at a time.
use strict;
use warnings;
use Fcntl;
use constant F_SETPIPE_SZ => 1031;

my $fd = shift;
pipe my $reader, my $writer or die "pipe: $!\n";
my ($theirs, $ours) = $fd == 0 ? ($reader, $writer) : ($writer, $reader);
fcntl $theirs, F_SETPIPE_SZ, 4096 or die "fcntl: $!\n";
fcntl $theirs, F_SETFL, O_NONBLOCK or die "fcntl: $!\n";

my $stream = (\*STDIN, \*STDOUT, \*STDERR)[$fd];
my $pid = fork // die "fork: $!\n";
if ($pid == 0) {
    open $stream, $fd == 0 ? '<&' : '>&', $theirs or die "dup: $!\n";
    exec @ARGV or die "$ARGV[0]: $!\n";
}
close $theirs;
$SIG{PIPE} = 'IGNORE';
my ($from, $to) = $fd == 0 ? ($stream, $ours) : ($ours, $stream);
while (sysread $from, my $byte, 1) {
    syswrite $to, $byte;
}
close $ours;
waitpid $pid, 0;
exit $? >> 8;
