#pragma once

#include <optional>

#include "kindling/task.hpp"
#include "reading/input.hpp"

namespace kindling {

/// A checked request, as a task's body sees it.
struct Call {
  const Request& request;
  std::map<std::string, Input, std::less<>> inputs;
  Progress progress;
  Notes& notes;

  /// Null where an optional input was not given.
  const Input* find(std::string_view name) const;
  const Input& input(std::string_view name) const { return *find(name); }

  template <class Struct>
  Struct options() const {
    return parse_options<Struct>(request.options);
  }

  /// The data set that `reader` makes of an input, under its file's name. Nothing where it was not given.
  template <class Data>
  std::optional<Data> read(std::string_view name, Data (*reader)(const Input&, Notes&)) const {
    const Input* const file = find(name);
    if (file == nullptr) return std::nullopt;
    progress.report("Reading", 0);
    Data data = reader(*file, notes);
    data.name = file->name;
    return data;
  }

  /// The rest of the job, once the inputs are read.
  Progress after_reading() const { return progress.part(0.05, 1); }
};

/// How one kind of model does a task that reads a model.
struct Answer {
  std::string task;
  std::string_view kind;
  std::function<Response(const Model&, const Call&)> body;
};

template <class Kind, class Body>
Answer answer_of(std::string task, Body body) {
  return {std::move(task), Kind::kind_name, [body](const Model& model, const Call& call) {
            return Response{body(dynamic_cast<const Kind&>(model), call)};
          }};
}

/// What one method adds to the product. Listed in registry.cpp, it appears on the command line.
struct Family {
  std::vector<Task> tasks{};
  std::vector<Answer> answers{};
};

Family coldstart_family();
Family transfer_family();
Family zeroshot_family();
Family query_family();
Family inspect_family();

/// Throws a `UsageError` that names the kinds that can do it.
Response ask_model(const Model& model, const std::string& task, const Call& call);

}  // namespace kindling
