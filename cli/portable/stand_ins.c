// What the portable program has in place of two things that only a shared library can give.
#include <stddef.h>

// The linker sends every call of dlopen() here. The other system's libraries, such as hwloc's
// plug-ins, were built for its own C library, and would crash beside ours.
void* __wrap_dlopen(const char* file, int flags) {
  (void)file;
  (void)flags;
  return NULL;
}

// hwloc asks udev about disks, which we never look at, and does without it if this fails. build.sh
// gives the other udev functions this address too.
void* udev_new(void) { return NULL; }
