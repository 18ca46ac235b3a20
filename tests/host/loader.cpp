// Loads a plugin that uses the library, runs it and unloads it, a hundred times.
#include <dlfcn.h>

#include <cstdio>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  for (int round = 0; round < 100; ++round) {
    void* const plugin = ::dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
    void* const symbol = plugin != nullptr ? ::dlsym(plugin, "plugin_counts_and_lists") : nullptr;
    if (symbol == nullptr) {
      std::puts(::dlerror());
      return 1;
    }
    if (!reinterpret_cast<bool (*)()>(symbol)() || ::dlclose(plugin) != 0) {
      std::printf("round %d failed\n", round);
      return 1;
    }
  }
}
