#!/usr/bin/env perl
# Plays a match at random, straight on the socket:  client.pl SOCKET GAME
use strict;
use warnings;
use IO::Socket::UNIX;
use JSON::PP;

my ($path, $game) = @ARGV;
my $socket = IO::Socket::UNIX->new(Peer => $path) or die "cannot connect to $path: $!\n";
my $id = 0;

sub call {
    my ($method, %params) = @_;
    print $socket encode_json({jsonrpc => '2.0', id => ++$id, method => $method, params => \%params}), "\n";
    my $reply = decode_json(<$socket> // die "the daemon hung up\n");
    return $reply->{result} // die "$reply->{error}{data}{name}: $reply->{error}{message}\n";
}

my $view = call('new', game => $game, temporary => JSON::PP::true);
while (my @moves = @{$view->{moves}}) {
    $view = call('move', match => $view->{match}, move => $moves[rand @moves]);
}
print "$view->{status} with score $view->{score} after $view->{turn} moves\n";
