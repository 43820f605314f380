# The README's picture.

## is-of-the-real-screen (needs tmux)
$ perl "$SRC/docs/screenshot.pl" | cmp - "$SRC/docs/screenshot.svg"
