#include "linalg/shifted_systems.hpp"

#include <algorithm>
#include <vector>

#include "core/parallel.hpp"

namespace kindling {
namespace {

constexpr Index panel_width = ShiftedSystems::panel_width;

/// One number a system: a row of a panel, which fills a cache line.
using PanelRow = Eigen::Array<float, 1, panel_width>;
using PanelSums = Eigen::Array<double, 1, panel_width>;

Eigen::Map<PanelRow> panel_row(Rows& panel, Index row) { return Eigen::Map<PanelRow>(&panel(row, 0)); }

/// The sum of `term(row)` over the rows, in an order that does not depend on the threads.
template <class Term>
PanelSums sum_over_rows(Index rows, const Term& term) {
  constexpr Index block = 4096;
  std::vector<PanelSums> parts((rows + block - 1) / block);
  parallel_blocks(rows, block, [&](Index first, Index size) {
    PanelRow sum = PanelRow::Zero();
    for (Index row = first; row < first + size; ++row) sum += term(row);
    parts[first / block] = sum.cast<double>();
  });
  PanelSums total = PanelSums::Zero();
  for (const PanelSums& part : parts) total += part;
  return total;
}

Rows padded_panel(const Rows& source, Index rows, Index first, Index width) {
  Rows panel = Rows::Zero(rows, panel_width);
  if (source.size() > 0) panel.leftCols(width) = source.middleCols(first, width);
  return panel;
}

/// Conjugate gradients on one panel of systems at once.
class PanelSolver {
 public:
  PanelSolver(const ShiftedSystems& systems, Index first, Index width)
      : matrix_(systems.matrix),
        most_steps_(systems.most_steps),
        scale_(static_cast<float>(systems.scale)),
        diagonal_((systems.scale * systems.matrix.squares()).cast<float>()),
        right_(padded_panel(systems.right, matrix_.cols(), first, width)) {
    shifts_.head(width) = systems.shifts.segment(first, width).cast<float>().transpose();
    regular_ = shifts_.sign();
  }

  ShiftedSolution solve(Rows w, bool from_zero, double tolerance, const Progress& progress) {
    const Index size = w.rows();
    Rows residual = right_;
    if (!from_zero) residual -= applied(w);
    Rows direction = Rows::Zero(size, panel_width);
    const PanelSums enough =
        tolerance * tolerance * sum_over_rows(size, [&](Index row) { return energy(right_, row); });
    PanelSums left = sum_over_rows(size, [&](Index row) { return energy(residual, row); });
    PanelRow carry = PanelRow::Zero();

    int step = 0;
    for (; step < most_steps_ && (left > enough).any(); ++step) {
      progress.report("Solving LLAE", 0);
      for (Index row = 0; row < size; ++row) {
        panel_row(direction, row) = preconditioned(residual, row) + carry * panel_row(direction, row);
      }
      Rows image = applied(direction);
      const PanelSums curvature =
          sum_over_rows(size, [&](Index row) { return PanelRow(panel_row(direction, row) * panel_row(image, row)); });
      // A system that is solved stands still. Steps on rounding errors would take a singular one far away.
      const Eigen::Array<bool, 1, panel_width> moving = left > enough && curvature > 0;
      if (!moving.any()) break;
      const PanelRow length = moving.select(left / curvature, 0).cast<float>();
      const PanelSums now = sum_over_rows(size, [&](Index row) {
        panel_row(w, row) += length * panel_row(direction, row);
        panel_row(residual, row) -= length * panel_row(image, row);
        return energy(residual, row);
      });
      carry = moving.select(now / left, 0).cast<float>();
      left = now;
    }
    const PanelSums gain = sum_over_rows(size, [&](Index row) {
      return PanelRow(panel_row(w, row) * (panel_row(right_, row) + panel_row(residual, row)));
    });
    const StopReason cut_short = step == most_steps_ ? StopReason::step_limit : StopReason::stalled;
    return {
        .columns = std::move(w), .gain = gain.sum(), .stop = (left > enough).any() ? cut_short : StopReason::converged};
  }

 private:
  Rows applied(Rows& panel) const {
    Rows image = scale_ == 0 ? panel : matrix_.transposed_times(matrix_.times(panel));
    for (Index row = 0; row < image.rows(); ++row) {
      panel_row(image, row) = scale_ * panel_row(image, row) + shifts_ * panel_row(panel, row);
    }
    return image;
  }

  /// Dividing by the diagonal tames hubs. It would also lead out of a singular system's range, so those go without.
  PanelRow preconditioned(Rows& panel, Index row) const {
    return panel_row(panel, row) / (shifts_ + regular_ * diagonal_[row] + (1 - regular_));
  }

  PanelRow energy(Rows& panel, Index row) const { return panel_row(panel, row) * preconditioned(panel, row); }

  const Centred& matrix_;
  int most_steps_;
  float scale_;
  Floats diagonal_;
  Rows right_;
  PanelRow shifts_ = PanelRow::Ones();
  PanelRow regular_;  ///< 1 where the shift is positive, else 0
};

}  // namespace

ShiftedSolution solve_shifted(const ShiftedSystems& systems, const Rows& guess, double tolerance,
                              const Progress& progress) {
  const Index size = systems.right.rows();
  ShiftedSolution all{.columns = Rows(size, systems.right.cols())};
  for (Index first = 0; first < systems.right.cols(); first += panel_width) {
    const Index width = std::min(panel_width, systems.right.cols() - first);
    const ShiftedSolution panel =
        PanelSolver(systems, first, width)
            .solve(padded_panel(guess, size, first, width), guess.size() == 0, tolerance, progress);
    all.columns.middleCols(first, width) = panel.columns.leftCols(width);
    all.gain += panel.gain;
    all.stop = std::max(all.stop, panel.stop);
  }
  return all;
}

}  // namespace kindling
