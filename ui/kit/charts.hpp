#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "ui/kit/layout.hpp"

namespace kindling::ui {

/// A measurement with its interval, whose ends are NaN if it has none.
struct Estimate {
  double value = NAN;
  double low = NAN;
  double high = NAN;
};

struct Series {
  std::string name;
  Color color = 0;
  std::vector<Estimate> estimates{};  ///< one a position; NaN leaves it out
};

struct Chart {
  std::string id;
  std::string title;
  std::string x_label;
  Texts positions{};  ///< spaced evenly, as the values of a search usually are on a logarithmic scale
  std::vector<Series> series{};
  float height = 170;
};

/// Lines, with their intervals as bands.
void line_chart(Column& column, const Chart& chart);
/// The first series as bars. Those after the first `kept` lie beyond a cut, and are grey.
void cut_bar_chart(Column& column, const Chart& chart, int kept);

struct NamedEstimate {
  std::string name;
  Estimate estimate;
  Color color = 0;
  bool strong = false;
};

/// A row an estimate: a dot with error bars, on one shared axis.
void interval_chart(Column& column, const std::vector<NamedEstimate>& rows, int decimals);

/// A row a value: bars to the left and right of zero.
void signed_bars(Column& column, const std::string& id, const std::string& label, const Texts& names,
                 const std::vector<double>& values);

}  // namespace kindling::ui
