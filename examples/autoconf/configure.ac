AC_INIT([peaks], [1.0])
AC_PROG_CC
AC_OPENMP
AC_CHECK_HEADERS([stdio.h], [], [AC_MSG_ERROR([stdio.h is needed])])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
