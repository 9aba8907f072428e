#pragma once

#include "kindling/zeroshot.hpp"
#include "zeroshot/classifier.hpp"
#include "zeroshot/settings.hpp"

namespace kindling {

struct ZeroShotParts {
  Classifier classifier{};
  Classes classes{};
  std::vector<std::string> feature_names{};  ///< one a feature, or none
  std::vector<int> unseen{};                 ///< the classes of which no example was learnt from
  Rows decoder{};                            ///< attributes x features; empty for the baselines
  Floats singular_values{};
  Floats objective{};
  ZeroShotSummary summary{};
};

/// A data set with its labels matched to its classes.
struct LabelledExamples {
  Classes classes;  ///< sorted by name
  Examples examples;
  std::vector<int> unseen;  ///< in rising order
};

/// Throws a `DataError` unless `values` is finite, with `rows` rows and a column for each name, if there are any.
void require_labelled(const Rows& values, Index rows, const std::vector<std::string>& columns, const std::string& name);

LabelledExamples match_labels(const ZeroShotData& data);

/// The examples of every class but `unseen`. Throws a `DataError` if nothing can be learnt from them.
Examples seen_examples(const Examples& all, const std::vector<int>& unseen);

std::vector<std::string> class_names(const Classes& classes, const std::vector<int>& chosen);

/// The options that would fit the same model with no tuning: those that the method and the preset use.
ZeroShotOptions tuned_options(const ZeroShotSettings& settings, const ZeroShotOptions& given);

}  // namespace kindling
