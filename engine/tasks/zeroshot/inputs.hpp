#pragma once

#include <string>
#include <vector>

#include "reading/features.hpp"
#include "tasks/task.hpp"
#include "zeroshot/examples.hpp"
#include "zeroshot/settings.hpp"

namespace kindling {

/// What `fit zeroshot` and `evaluate zeroshot` are told.
struct ZeroShotTaskOptions {
  ZeroShotOptions learning;
  std::vector<std::string> unseen;

  void declare(Options& options);
};

struct ZeroShotData {
  Classes classes;
  Examples examples;
  std::vector<std::string> feature_names;  ///< empty where the file has none
  std::vector<int> unseen;                 ///< the classes to leave out and test on; none, or at least two
};

std::vector<InputSpec> zeroshot_inputs();

ZeroShotData read_zeroshot_data(const Call& call, const ZeroShotTaskOptions& options);

/// The examples of every class but `unseen`. Throws a `DataError` if nothing can be learnt from them.
Examples seen_examples(const Examples& all, const std::vector<int>& unseen);

}  // namespace kindling
