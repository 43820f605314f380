AC_PREREQ([2.69])
AC_INIT([gamed], [0.4.0])
AC_CONFIG_SRCDIR([include/gamed/game.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([build-aux/m4])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_CANONICAL_HOST
AS_CASE([$host_os], [linux*], [],
  [AC_MSG_ERROR([gamed runs only on Linux, whose epoll and /proc it needs, and this is $host_os.])])

dnl The value is written for make, which takes $$ for a dollar sign.
rename=`AS_ECHO(["$program_transform_name"]) | sed 's/[[$]][[$]]/$/g'`
gamed_name=`echo gamed | sed "$rename"`
AS_IF([test "$gamed_name" != gamed &&
       test "$gamed_name" != "`echo gamectl | sed "$rename;s/gamectl/gamed/"`"],
  [AC_MSG_ERROR([gamectl could not find its daemon as $gamed_name; give both names the same prefix and suffix.])])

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
PKG_CHECK_MODULES([JANSSON], [jansson >= 2.13])
PKG_CHECK_MODULES([SQLITE], [sqlite3 >= 3.37])
PKG_CHECK_MODULES([ZLIB], [zlib >= 1.2.9])
PKG_CHECK_MODULES([NCURSES], [ncursesw >= 6.1])
PKG_CHECK_MODULES([SECCOMP], [libseccomp >= 2.5])
dnl The tests of `gamectl play` read its screens through this terminal emulator, or are skipped.
PKG_CHECK_MODULES([VTERM], [vterm], [AC_DEFINE([HAVE_VTERM])], [:])

dnl GAMED_DIRECTORY(VARIABLE, WHAT, DEFAULT): --with-VARIABLE=DIR, or --without-VARIABLE.
dnl The defaults are under the prefix, which the directories that pkg-config knows are not.
AC_DEFUN([GAMED_DIRECTORY], [
  AC_ARG_WITH([$1], [AS_HELP_STRING([--with-$1=DIR], [install $2 in DIR @<:@DATADIR/$3@:>@])])
  AS_CASE([$with_$1],
    [''|yes|auto|no], [$1='${datadir}/$3'],
    [/*|'$'*], [$1=$with_$1],
    [AC_MSG_ERROR([--with-$1 needs an absolute path, not $with_$1.])])
  AC_SUBST([$1])
  AM_CONDITIONAL([WITH_]m4_toupper([$1]), [test "x$with_$1" != xno])])
GAMED_DIRECTORY([systemduserunitdir], [systemd's units], [systemd/user])
GAMED_DIRECTORY([bashcompletiondir], [bash's completion], [bash-completion/completions])
GAMED_DIRECTORY([zshcompletiondir], [zsh's completion], [zsh/site-functions])

AC_ARG_VAR([CC_FOR_BUILD], [when cross-compiling a clone, the build machine's compiler @<:@cc@:>@])
AC_ARG_VAR([PKG_CONFIG_FOR_BUILD], [likewise, its pkg-config])
: "${CC_FOR_BUILD:=cc}"
: "${PKG_CONFIG_FOR_BUILD:=env -u PKG_CONFIG_LIBDIR -u PKG_CONFIG_PATH -u PKG_CONFIG_SYSROOT_DIR pkg-config}"
AM_CONDITIONAL([CROSS_COMPILING], [test "x$cross_compiling" = xyes])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [treat warnings in the source (not the tests) as errors])])
AS_IF([test "x$enable_werror" = xyes], [WERROR=-Werror])
AC_SUBST([WERROR])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
