#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "kindling/data.hpp"
#include "kindling/model.hpp"
#include "kindling/options.hpp"
#include "kindling/progress.hpp"
#include "kindling/report.hpp"
#include "kindling/results.hpp"

namespace kindling {

// The adapter for callers that speak in names, such as the command line and JavaScript: it reads files, calls the
// typed API, and puts the results into words and tables.

/// A named run of bytes, or ratings that need no reading. It is cheap to copy.
class File {
 public:
  File() = default;
  File(std::string name, std::string bytes)
      : name_(std::move(name)), bytes_(std::make_shared<const std::string>(std::move(bytes))) {}
  explicit File(Ratings ratings) : name_(ratings.name), ratings_(std::make_shared<const Ratings>(std::move(ratings))) {}

  const std::string& name() const { return name_; }
  std::string_view bytes() const { return bytes_ ? *bytes_ : std::string_view(); }
  /// Null for bytes.
  const Ratings* ratings() const { return ratings_.get(); }

 private:
  std::string name_;
  std::shared_ptr<const std::string> bytes_;
  std::shared_ptr<const Ratings> ratings_;
};

/// A whole job.
struct Request {
  std::string task;                      ///< "fit coldstart", "recommend"
  std::map<std::string, File> inputs{};  ///< by the input's name: "interactions"
  Json options = Json::object();         ///< by the command line's names: "min-rating", "target-layout"
  std::shared_ptr<const Model> model{};  ///< the one to ask; for a fit, an earlier one whose work it may reuse
  Wording wording = as_flag;             ///< how errors, notes and the summary name options
};

struct Response {
  Report report;
  std::shared_ptr<const Model> model{};  ///< the one fitted, or the one that was asked
};

/// A file that a task reads.
struct InputSpec {
  std::string name;    ///< "attributes"
  std::string prefix;  ///< "attribute-", which puts a reading option to this file alone: "attribute-columns"
  std::string help;
  bool required = true;
};

enum class ModelUse : std::uint8_t { none, makes, reads, reads_and_makes };

struct Call;

struct Task {
  std::string name;
  std::string help;  ///< one line
  ModelUse model_use = ModelUse::none;
  std::vector<InputSpec> inputs{};
  std::vector<OptionSpec> options{};
  std::function<Response(const Call&)> body{};  ///< empty for a question, which each kind of model answers in its way

  bool reads_model() const { return model_use == ModelUse::reads || model_use == ModelUse::reads_and_makes; }
  bool makes_model() const { return model_use == ModelUse::makes || model_use == ModelUse::reads_and_makes; }

  /// One of its own options, or one that says how to read its inputs.
  bool takes_option(const std::string& option) const;
};

/// Every task there is.
const std::vector<Task>& tasks();

/// Throws a `UsageError` that lists them.
const Task& find_task(const std::string& name);

/// How to read an input. Each takes these as they are, and with its own prefix.
const std::vector<OptionSpec>& reading_options();

/// What every task takes besides its own options and those of reading.
struct RunOptions {
  int threads = 0;

  void declare(Options& options) {
    options.integer("threads", threads, {0, 1024}, "Threads to use; 0 is one a core. Results do not depend on it");
  }
};

/// Throws `UsageError`, `DataError` or `Cancelled`.
Response run(const Request& request, const Progress& progress = {});

/// A model's summary as a report.
Report describe(const Model& model);

/// A comparison's verdict, which it must have, in words.
std::string verdict_in_words(const Comparison& comparison);

}  // namespace kindling
