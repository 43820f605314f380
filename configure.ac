AC_PREREQ([2.69])
AC_INIT([gamed], [0.1.0])
AC_CONFIG_SRCDIR([include/gamed/game.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([build-aux/m4])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_AWK
AC_PROG_SED
AC_SYS_LARGEFILE
AM_PROG_AR
LT_INIT([disable-static])

m4_ifndef([PKG_CHECK_MODULES], [m4_fatal([pkg-config is missing; ./quickstart.sh installs it])])
PKG_CHECK_MODULES([GLIB], [glib-2.0 >= 2.72])
dnl no-export: a plugin must not be able to reach the daemon's symbols.
PKG_CHECK_MODULES([GMODULE], [gmodule-no-export-2.0 >= 2.72])
PKG_CHECK_MODULES([JANSSON], [jansson >= 2.11])
PKG_CHECK_MODULES([SQLITE], [sqlite3 >= 3.24])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [treat warnings in the source (not the tests) as errors])])
AS_IF([test "x$enable_werror" = xyes], [WERROR=-Werror])
AC_SUBST([WERROR])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
