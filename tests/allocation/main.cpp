// Every fit must survive the failure of any large allocation. The sanitizers are the judges.

#include <cstdio>

#include "core/random.hpp"
#include "core/text.hpp"
#include "kindling/task.hpp"
#include "tests/allocation/failing_allocations.hpp"

namespace kindling {
namespace {

constexpr int users = 70;
constexpr int items = 20;
constexpr int classes = 7;

File lines(std::string text, int count, const std::function<std::string(int)>& line) {
  for (int index = 0; index < count; ++index) text += line(index);
  return {"file", std::move(text)};
}

File ratings(int seed) {
  Random random(seed);
  return lines("user,item,rating\n", users * items, [&](int cell) {
    const int user = cell / items;
    const int rating = (user % 2 == cell % 2 ? 4 : 1) + random.below(2);
    return random.below(2) == 0 ? format("u{},i{},{}\n", user, cell % items, rating) : "";
  });
}

std::vector<Request> every_fit() {
  using Inputs = std::map<std::string, File>;
  const Inputs two_domains{{"source", ratings(1)}, {"target", ratings(2)}};
  const Inputs people{
      {"interactions", ratings(3)},
      {"attributes",
       lines("user,age,job\n", users, [](int n) { return format("u{},{},j{}\n", n, 20 + n % 31, n % 4); })},
      {"links", lines("user,friend\n", users, [](int n) { return format("u{},u{}\n", n, (n + 2) % users); })},
      {"tags", lines("user,tag\n", users, [](int n) { return format("u{},t{}\n", n, n % 6); })}};
  const auto traits = [](int n) { return format("{},{},{}", n % 2, n / 2 % 2, n / 4); };
  const Inputs examples{
      {"features", lines("a,b,c,d\n", users, [&](int n) { return format("{},{}\n", traits(n % classes), 0.01 * n); })},
      {"labels", lines("label\n", users, [](int n) { return format("c{}\n", n % classes); })},
      {"classes", lines("class,x,y,z\n", classes, [&](int n) { return format("c{},{}\n", n, traits(n)); })}};
  return {{"fit factors", {{"ratings", ratings(1)}}},
          {"fit factors", {{"ratings", ratings(1)}}, {{"method", "mmmf"}}},
          {"fit zeroshot", examples},
          {"fit coldstart", people},
          {"fit coldstart", people, {{"preset", "paper"}}},
          {"fit transfer", two_domains, {{"preset", "paper"}, {"clustering", "spectral"}}},
          {"fit transfer", two_domains}};
}

}  // namespace
}  // namespace kindling

int main() {
  bool passed = true;
  for (kindling::Request& request : kindling::every_fit()) {
    request.options["threads"] = 1;
    const auto [tried, mishandled] = kindling::fail_each_allocation([&] { kindling::run(request); });
    std::fprintf(stderr, "%s %s: %d of %d failures mishandled\n", request.task.c_str(), request.options.dump().c_str(),
                 mishandled, tried);
    passed = passed && tried > 0 && mishandled == 0;
  }
  return passed ? 0 : 1;
}
