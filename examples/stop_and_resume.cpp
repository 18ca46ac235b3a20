// Stops a count, and then resumes it from its checkpoint.
#include <filesystem>
#include <iostream>
#include <nqueens/nqueens.hpp>
#include <stop_token>

int main() {
  const std::filesystem::path checkpoint = "stop_and_resume.ckpt";

  // Any thread may request the stop. Here the progress callback does, at its first report.
  std::stop_source stop;
  try {
    nqueens::count(17, {.checkpoint = checkpoint,
                        .stop = stop.get_token(),
                        .progress = [&](const nqueens::Progress&) { stop.request_stop(); }});
  } catch (const nqueens::Cancelled&) {
    std::cout << "stopped, with no total\n";
  }

  // The same call does only the tasks that the file lacks.
  std::cout << "resumed: " << nqueens::count(17, {.checkpoint = checkpoint}) << '\n';
  std::filesystem::remove(checkpoint);
}
