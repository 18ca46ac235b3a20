/* The version of these headers. CMake and the Python package read it from here. */
#ifndef NQUEENS_VERSION_H
#define NQUEENS_VERSION_H

#define NQUEENS_VERSION_MAJOR 2
#define NQUEENS_VERSION_MINOR 0
#define NQUEENS_VERSION_PATCH 0

#endif
