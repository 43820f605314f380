/* SQLite's own way to the files, but that a frame goes into the log in one write. SQLite writes its
 * header and its page apart, and the second system call is a fifth of the cost of a commit. */
#pragma once

/* The name to open a database with. */
const char *vfs_name(void);
