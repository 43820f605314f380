#!/usr/bin/perl
# Plays a few moves of Oregon in tmux, and prints the screen as SVG. After a change to the screen:
#
#     PATH=$PWD:$PATH perl docs/screenshot.pl >docs/screenshot.svg
use strict;
use warnings;
use File::Temp 'tempdir';
use Time::HiRes 'sleep';

my ($columns, $rows, $width, $height) = (80, 24, 9, 18);
my ($ink, $paper) = ('#d0d0d0', '#101010');
my @moves = qw(up left hunt left up up left retreat right retreat up);
my $home = tempdir(CLEANUP => 1);
my @tmux = ('tmux', '-S', "$home/tmux", '-f', '/dev/null');

$ENV{GAMED_STATE_DIR} = $home;
delete @ENV{qw(GAMED_SOCKET GAMECTL_MATCH GAMECTL_KEYS NO_COLOR)};

# This also runs if there is no directory yet, when `stop` would reach the user's own daemon.
END {
    local $?;
    if ($home) {
        system @tmux, 'kill-server';
        system qw(gamectl stop -q);
    }
}

sub run {
    system(@_) == 0 or die "@_ failed\n";
}

sub capture {
    run qw(gamectl new oregon -q);
    run qw(gamectl move -q), $_ for @moves;
    # Given several words, tmux runs the command itself and not through the user's shell.
    run @tmux, qw(new -d -x), $columns, '-y', $rows, qw(env TERM=screen-256color gamectl play);
    for (1 .. 1000) {
        my $screen = `@tmux capture-pane -p -e -N`;
        die "gamectl play ended\n" if $?;
        return $screen if $screen =~ /Ctrl-C.*leave/;
        sleep 0.02;
    }
    die "gamectl play drew no screen\n";
}

# The screen has only the greys and the cube of the 256 colours.
sub color {
    my ($index) = @_;
    return sprintf '#%02x%02x%02x', (8 + 10 * ($index - 232)) x 3 if $index >= 232;
    return sprintf '#%02x%02x%02x', map { $_ && 55 + 40 * $_ } map { int(($index - 16) / $_) % 6 } 36, 6, 1;
}

sub restyle {
    my ($style, @codes) = @_;
    while (defined(my $code = shift @codes)) {
        %$style = () if $code == 0;
        $style->{$code} = 1 if $code == 1 || $code == 2 || $code == 7;
        $style->{$code} = color((splice @codes, 0, 2)[1]) if $code == 38 || $code == 48;
        delete $style->{$code - 1} if $code == 39 || $code == 49;
    }
    return;
}

sub draw {
    my ($style, $row, $column, $text) = @_;
    my ($front, $back) = ($style->{38} // $ink, $style->{48} // $paper);
    ($front, $back) = ($back, $front) if $style->{7};
    printf qq(<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>\n),
        $column * $width, $row * $height, length($text) * $width, $height, $back
        if $back ne $paper;
    while ($text =~ /(\S+)/g) {
        my $xs = join ' ', map { ($column + $_) * $width } $-[0] .. $+[0] - 1;
        (my $word = $1) =~ s/([&<>])/'&#' . ord($1) . ';'/ge;
        printf qq(<text x="%s" y="%d" fill="%s"%s%s>%s</text>\n), $xs, $row * $height + 14, $front,
            $style->{1} ? ' font-weight="bold"' : '', $style->{2} ? ' opacity="0.5"' : '', $word;
    }
    return;
}

my @lines = split /\n/, capture();
my %style;
printf qq(<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" shape-rendering="crispEdges")
    . qq( font-family="DejaVu Sans Mono, monospace" font-size="15">\n), $columns * $width, $rows * $height;
print qq(<rect width="100%" height="100%" fill="$paper"/>\n);
for my $row (0 .. $#lines) {
    my $column = 0;
    for my $piece (grep { length } split /(\e\[[\d;]*m)/, $lines[$row]) {
        if ($piece =~ /^\e\[(.*)m/) {
            restyle(\%style, map { $_ || 0 } split /;/, $1 || 0);
        } else {
            draw(\%style, $row, $column, $piece);
            $column += length $piece;
        }
    }
}
print "</svg>\n";
