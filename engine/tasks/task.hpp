#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "kindling/message.hpp"
#include "kindling/options.hpp"
#include "kindling/progress.hpp"
#include "kindling/report.hpp"
#include "reading/input.hpp"
#include "tasks/input_spec.hpp"

namespace kindling {

class Model;

/// A named run of bytes, cheap to copy.
class File {
 public:
  File() = default;
  File(std::string name, std::string bytes)
      : name_(std::move(name)), bytes_(std::make_shared<const std::string>(std::move(bytes))) {}

  const std::string& name() const { return name_; }
  std::string_view bytes() const { return bytes_ ? *bytes_ : std::string_view(); }

 private:
  std::string name_;
  std::shared_ptr<const std::string> bytes_;
};

/// A whole job, as the command line, JavaScript and the UI all state it.
struct Request {
  std::string task;                      ///< "fit coldstart", "recommend"
  std::map<std::string, File> inputs{};  ///< by the input's name: "interactions"
  Json options = Json::object();         ///< by the command line's names: "min-rating", "target-layout"
  std::shared_ptr<const Model> model{};  ///< the one to ask; for a fit, an earlier one whose work it may reuse
  Wording wording = as_flag;             ///< how errors, notes and the summary name options
};

struct Response {
  Report report;
  std::shared_ptr<const Model> model{};  ///< the one fitted, or the one that the report's tables draw on
};

/// A checked request, as a task's body sees it.
struct Call {
  std::map<std::string, Input, std::less<>> inputs;
  const Json& values;
  const Model* model;
  Progress progress;
  Notes& notes;

  /// Null where an optional input was not given.
  const Input* find(std::string_view name) const;
  const Input& input(std::string_view name) const;

  template <class Struct>
  Struct options() const {
    return parse_options<Struct>(values);
  }
};

enum class ModelUse : std::uint8_t { none, makes, reads, reads_and_makes };

struct Task {
  std::string name;
  std::string help;     ///< one line
  std::string example;  ///< a whole command
  ModelUse model_use = ModelUse::none;
  std::vector<InputSpec> inputs;
  std::vector<OptionSpec> options;
  std::function<Response(const Call&)> body;

  bool reads_model() const { return model_use == ModelUse::reads || model_use == ModelUse::reads_and_makes; }
  bool makes_model() const { return model_use == ModelUse::makes || model_use == ModelUse::reads_and_makes; }

  /// One of its own options, or one that says how to read its inputs.
  bool takes_option(const std::string& option) const;
};

/// Every task there is.
const std::vector<Task>& tasks();

/// Throws a `UsageError` that lists them.
const Task& find_task(const std::string& name);

/// What every task takes besides its own options. Reading options are `describe_options<ReadOptions>()`.
struct RunOptions {
  int threads = 0;

  void declare(Options& options) {
    options.integer("threads", threads, {0, 1024}, "Threads to use; 0 is one a core. Results do not depend on it");
  }
};

/// Throws `UsageError`, `DataError` or `Cancelled`.
Response run(const Request& request, const Progress& progress = {});

}  // namespace kindling
