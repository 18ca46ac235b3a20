#include "parallel/api/settings.hpp"

#include "core/engines.hpp"
#include "parallel/run/threads.hpp"

namespace nqueens {

Simd choose_simd(std::string_view name, const NoticeSink& notice) {
  if (!name.empty() && name != "auto") return Simd::named(name);
  if (notice && Simd::best().is_scalar()) {
    if (const auto why = Simd::fallback_notice()) notice(*why);
  }
  return Simd::best();
}

CountSettings settings_for(const WorkOptions& options) {
  validate_threads(options.threads);
  CountSettings settings{
      .threads = options.threads, .memory = options.memory, .stop = options.stop};
  if (options.notice) settings.notice = std::cref(options.notice);
  settings.simd = choose_simd(options.simd, settings.notice);
  return settings;
}

ProgressSink progress_for(const WorkOptions& options, int n) {
  if (!options.progress) return {};
  return [&options, n](CountProgress progress) {
    progress.n = n;
    options.progress(progress);
  };
}

CountSettings settings_for(const CountOptions& options, int n) {
  engine_name(options.engine);  // refuses a value that names no engine
  CountSettings settings = settings_for(options.work);
  settings.engine = options.engine;
  settings.unique = options.unique;
  settings.verify = options.verify;
  settings.checkpoint = options.checkpoint;
  settings.shard = options.shard;
  settings.label = options.label;
  settings.progress = progress_for(options.work, n);
  return settings;
}

}  // namespace nqueens
