/* What the C and C++ headers share. */
#ifndef NQUEENS_CONFIG_H
#define NQUEENS_CONFIG_H

/* The version of these headers. CMake and the Python package read it from here. */
#define NQUEENS_VERSION_MAJOR 2
#define NQUEENS_VERSION_MINOR 0
#define NQUEENS_VERSION_PATCH 0

/* Marks what the shared library exports. Everything else is hidden. */
#if defined(__GNUC__)
#define NQUEENS_API __attribute__((visibility("default")))
#else
#define NQUEENS_API
#endif

#endif
