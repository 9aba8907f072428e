// kindling-measure REPORT PROGRAM [ARGUMENT...] runs a program, and writes its time and peak memory to REPORT as JSON.

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <fstream>

int main(int count, char** arguments) {
  if (count < 3) return 2;
  const auto start = std::chrono::steady_clock::now();
  if (fork() == 0) {
    execvp(arguments[2], &arguments[2]);
    std::perror(arguments[2]);
    return 127;
  }
  int status = 0;
  rusage usage{};
  wait4(-1, &status, 0, &usage);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  std::ofstream(arguments[1]) << R"({"seconds":)" << elapsed.count() << R"(,"megabytes":)" << usage.ru_maxrss / 1024
                              << "}";
  return status == 0 ? 0 : 1;
}
