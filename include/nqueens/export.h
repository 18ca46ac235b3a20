#ifndef NQUEENS_EXPORT_H
#define NQUEENS_EXPORT_H

/* Marks what the shared library exports. Everything else is hidden. */
#if defined(__GNUC__)
#define NQUEENS_API __attribute__((visibility("default")))
#else
#define NQUEENS_API
#endif

#endif
