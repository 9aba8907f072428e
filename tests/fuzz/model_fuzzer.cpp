// Sizes and checksum are repaired after each mutation, or no input would get as far as the loaders.

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstring>

#include "kindling/output.hpp"
#include "kindling/task.hpp"
#include "tests/fuzz/fuzzing.hpp"

namespace kindling {
namespace {

// From the layout in docs/model-files.md.
constexpr std::size_t file_size_at = 16;
constexpr std::size_t header_size_at = 24;
constexpr std::size_t header_at = 32;

std::string repaired(std::string bytes) {
  if (bytes.size() < header_at + 8) return bytes;
  const auto put = [&](std::size_t at, std::uint64_t value) { std::memcpy(&bytes[at], &value, sizeof value); };
  put(file_size_at, bytes.size());
  // The header ends with its list of arrays.
  const std::size_t end = bytes.find("]}", bytes.find("\"arrays\":[{\"name\"", header_at));
  if (end != std::string::npos) put(header_size_at, end + 2 - header_at);
  put(bytes.size() - 8, XXH3_64bits(bytes.data(), bytes.size() - 8));
  return bytes;
}

/// The ids are those of the models in tests/fixtures/models, which are fitted to the toy sample.
void ask_everything(const std::shared_ptr<const Model>& model) {
  const auto ask = [&](const std::string& task, Json options, std::map<std::string, File> inputs = {}) {
    options["threads"] = 1;
    allowing_refusal([&] { to_json_text(run({task, std::move(inputs), std::move(options), model}).report); });
  };
  const Report description = describe(*model);
  to_json_text(description);
  ask("matrices", Json::object());
  ask("recommend", {{"explain", true}});
  ask("recommend", {{"user", "R1"}, {"explain", true}});
  ask("recommend", {{"set", {{"age", 30}, {"job", "cook"}}}, {"explain", true}});
  ask("recommend", {{"explain", true}}, {{"links", {"links", "user,friend\nnew,R1\n"}}});
  ask("recommend", {{"explain", true}}, {{"tags", {"tags", "user,tag\nnew,calm\n"}}});
  ask("profile", {{"item", "Poems"}});
  ask("predict", Json::object());
  ask("predict", {{"explain", true}}, {{"pairs", {"pairs", "user,item\nR1,Poems\nR2,Poems\nnew,Poems\nR1,new\n"}}});
  ask("classify", Json::object(),
      {{"features", {"features", "a,b,c\n1,0,2\n0,3,1\n"}}, {"classes", {"classes", "class,p,q\nup,1,0\ndown,0,1\n"}}});
  save_model(*model);
}

}  // namespace
}  // namespace kindling

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {  // NOLINT(*-identifier-naming)
  using namespace kindling;
  const std::string bytes(as_text(data, size));
  allowing_refusal([&] { load_model("fuzz.kindling", bytes); });
  std::shared_ptr<const Model> model;
  allowing_refusal([&] { model = load_model("fuzz.kindling", repaired(bytes)); });
  if (model) ask_everything(model);
  return 0;
}
