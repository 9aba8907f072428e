#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "kindling/fields.hpp"
#include "kindling/matrix.hpp"
#include "kindling/message.hpp"
#include "kindling/options.hpp"

namespace kindling {

// What the results of all kinds of model have in common.

/// An estimate with its 95% confidence interval, whose ends are NaN where there is none.
struct Interval {
  double value = 0;
  double low = 0;
  double high = 0;

  KINDLING_FIELDS(Interval, value, low, high)
};

/// Named parts that add up to a score: its explanation.
using Shares = std::vector<std::pair<std::string, double>>;

/// Entries that are made on demand, so that a completed matrix of millions of cells is never stored. It may outlive
/// its model, and serve several threads at once.
template <class Entry>
struct Listing {
  struct Iterator {
    const Listing* listing;
    std::int64_t index;

    Entry operator*() const { return (*listing)[index]; }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };

  std::int64_t count = 0;
  std::function<Entry(std::int64_t index)> entry{};
  Entry blank{};  ///< has the optional members that every entry has
  Notes notes{};

  std::int64_t size() const { return count; }
  Entry operator[](std::int64_t index) const { return entry(index); }
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, count}; }
};

struct ListOptions {
  int top = 10;
  bool explain = false;

  void declare(Options& options);
};

struct LabelledMatrix {
  std::vector<std::string> rows{};
  std::vector<std::string> columns{};
  Rows values{};  ///< NaN where a value is unknown

  KINDLING_FIELDS(LabelledMatrix, rows, columns, values)
};

struct MatrixSize {
  std::int64_t rows = 0;
  std::int64_t columns = 0;
  std::optional<std::int64_t> classes{};  ///< of a zero-shot model

  KINDLING_FIELDS(MatrixSize, rows, columns, classes)
};

struct MatricesOptions {
  int max_rows = 200;
  int max_columns = 200;

  void declare(Options& options);
};

enum class MethodRole : std::uint8_t { kindling, ablation, baseline };
constexpr auto spellings(MethodRole /*role*/) { return std::array{"kindling", "ablation", "baseline"}; }

struct MethodScores {
  std::string method;
  MethodRole role = MethodRole::baseline;
  std::vector<Interval> measures{};
  std::optional<double> coverage{};  ///< of a rating method's intervals, where it has any
  std::optional<double> residual{};  ///< of hard transfer: the root of Eq. 7 a known rating
  bool featured = true;              ///< false for the variants that would only crowd a chart

  KINDLING_FIELDS(MethodScores, method, role, measures, coverage, residual, featured)
};

struct CurvePoint {
  std::string curve;
  std::string series;
  double x = 0;
  double value = 0;
  double low = NAN;
  double high = NAN;

  KINDLING_FIELDS(CurvePoint, curve, series, x, value, low, high)
};

enum class Finding : std::uint8_t { helped, hurt, no_difference, too_few };
constexpr auto spellings(Finding /*finding*/) { return std::array{"helped", "hurt", "no_difference", "too_few"}; }

/// The first method against a rival, by the first measure.
struct Verdict {
  Finding outcome = Finding::no_difference;
  double difference = 0;
  double low = 0;
  double high = 0;
  std::string rival{};
  std::optional<double> shuffled{};  ///< the RMSE of a shuffled codebook that gains as much as the source's own

  KINDLING_FIELDS(Verdict, outcome, difference, low, high, rival, shuffled)
};

/// Methods on data that they have not seen. The one that the options describe comes first.
struct Comparison {
  std::string kind{};                   ///< of model
  std::vector<std::string> measures{};  ///< the headline one first
  int splits = 0;
  std::vector<MethodScores> methods{};
  std::optional<std::vector<CurvePoint>> curves{};
  std::optional<Verdict> verdict{};
  Notes notes{};

  KINDLING_FIELDS(Comparison, kind, measures, splits, methods, curves, verdict)
};

}  // namespace kindling
