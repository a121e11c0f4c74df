/* What Graphviz's configure script would find with MinGW. */
#define HAVE_EXPAT 1
#define HAVE_EXPAT_H 1
#define HAVE_FCNTL_H 1
#define HAVE_INTPTR_T 1
#define HAVE_SSIZE_T 1
#define HAVE_STRCASECMP 1
#define HAVE_STRINGS_H 1
#define HAVE_STRNCASECMP 1
#define HAVE_SYS_STAT_H 1
#define HAVE_SYS_TYPES_H 1
#define HAVE_UNISTD_H 1
#define HAVE_VSNPRINTF 1
#define DEFAULT_DPI 96
#define GVPLUGIN_CONFIG_FILE "config6"
#define PACKAGE_VERSION "2.42"
#define BUILDDATE ""
