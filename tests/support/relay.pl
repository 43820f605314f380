#!/usr/bin/perl
# relay.pl SOCKET [NAME...] -- COMMAND...: runs the command against a relay to the daemon at
# SOCKET, which refuses those parameters and methods as a daemon from before them does. It lists
# the methods that it passed on in the file `relayed`.
use strict;
use warnings;
use IO::Socket::UNIX;

my ($path, @unknown) = shift;
push @unknown, shift while $ARGV[0] ne '--';
shift;
unlink 'relay';
my $listener = IO::Socket::UNIX->new(Local => 'relay', Listen => 1) or die "relay: $!\n";
my $pid = fork // die "fork: $!\n";
if ($pid) {
    local $ENV{GAMED_SOCKET} = 'relay';
    system @ARGV;
    my $status = $? >> 8;
    kill 'TERM', $pid;
    waitpid $pid, 0;
    exit $status;
}

sub refuse {
    my ($client, $id, $name, $message) = @_;
    print $client qq({"jsonrpc":"2.0","id":$id,"error":{"code":1,"message":"$message",),
      qq("data":{"name":"$name"}}}\n);
}

open my $log, '>', 'relayed' or die "relayed: $!\n";
$log->autoflush;
while (my $client = $listener->accept) {
    my $daemon = IO::Socket::UNIX->new($path) or die "$path: $!\n";
    while (my $request = <$client>) {
        my ($id, $method) = $request =~ /"id":(\d+),"method":"(\w+)"/;
        if (grep { $_ eq $method } @unknown) {
            refuse($client, $id, 'no-such-method', "there is no method '$method'");
            next;
        }
        if (my ($name) = grep { $request =~ /"$_":/ } @unknown) {
            refuse($client, $id, 'usage', "$method has no parameter '$name'");
            next;
        }
        print $log "$method\n";
        print $daemon $request;
        my $reply = <$daemon>;
        print $client $reply =~ s/"version":"[^"]*"/"version":"0.1.0"/r;
    }
}
