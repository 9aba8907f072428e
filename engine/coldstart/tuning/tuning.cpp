#include "coldstart/tuning/tuning.hpp"

#include <algorithm>
#include <deque>

#include "coldstart/tuning/grids.hpp"
#include "core/parallel.hpp"

namespace kindling {
namespace {

/// Coordinate search. A knob moves only for a gain that stands out from the users' scatter, so that on little
/// data the defaults stay.
class KnobSearch {
 public:
  KnobSearch(const Community& community, const ColdStartPlan& plan, const Folds& folds, const Knobs& start,
             const Progress& progress)
      : best_(start), progress_(progress) {
    for (Index fold = 0; fold < folds.for_tuning; ++fold)
      probes_.emplace_back(hold_out(community, folds.users[fold]), plan);
  }

  const Knobs& best() const { return best_; }

  /// Walks along the grid for as long as that helps. Returns whether the knob moved.
  bool climb(Knob knob, const std::vector<double>& values) {
    const Knobs start = best_;
    for (const Index direction : {1, -1}) {
      Knobs reached = start;
      const Index from = std::ranges::find(values, start[knob]) - values.begin();
      for (Index place = from + direction; place >= 0 && place < std::ssize(values); place += direction) {
        Knobs next = reached;
        next[knob] = values[place];
        if (gain(next, reached, Effort::search).value <= 0) break;
        reached = next;
      }
      if (adopt(reached, 0.5, Effort::search)) return true;
    }
    return false;
  }

  bool adopt(const Knobs& candidate, double errors, Effort effort) {
    if (candidate == best_ || !stands_out(gain(candidate, best_, effort), errors)) return false;
    best_ = candidate;
    return true;
  }

  Interval gain(const Knobs& candidate, const Knobs& reference, Effort effort) {
    return paired_gain(precisions(candidate, effort), precisions(reference, effort));
  }

  Interval gain_over_popularity() {
    Precisions popularity;
    for (const Probe& probe : probes_) {
      const Precisions own = popularity_precisions(probe.held_out());
      popularity.insert(popularity.end(), own.begin(), own.end());
    }
    return paired_gain(precisions(best_, Effort::search), popularity);
  }

 private:
  struct Tried {
    Knobs knobs;
    Effort effort;
    Precisions precisions;
  };

  const Precisions& precisions(const Knobs& knobs, Effort effort) {
    for (const Tried& tried : tried_) {
      if (tried.knobs == knobs && tried.effort == effort) return tried.precisions;
    }
    // How many trials there will be is not known, so each takes a share of what is left.
    const auto done = [](std::size_t trials) { return static_cast<double>(trials) / static_cast<double>(trials + 6); };
    const Progress trial = progress_.part(done(tried_.size()), done(tried_.size() + 1));
    trial.report("Tuning", 0);
    std::vector<Precisions> by_fold(probes_.size());
    parallel_for(std::ssize(probes_),
                 [&](Index fold) { by_fold[fold] = probes_[fold].precisions(knobs, effort, trial); });
    Precisions all;
    for (const Precisions& own : by_fold) all.insert(all.end(), own.begin(), own.end());
    return tried_.emplace_back(Tried{knobs, effort, std::move(all)}).precisions;
  }

  std::deque<Probe> probes_;
  std::deque<Tried> tried_;
  Knobs best_;
  Progress progress_;
};

/// The encoder's term is dear on large data and seldom helps once the likes are centred, so it has to earn its
/// place, by a tenth of a point at least. A small lambda changes next to nothing, so the walk goes on until lambda
/// clearly hurts.
void try_encoder_term(KnobSearch& search, const std::vector<double>& values) {
  const Knobs without = search.best();
  for (const double lambda : values) {
    Knobs candidate = without;
    candidate[Knob::lambda] = lambda;
    if (lambda == 0) continue;
    if (search.gain(candidate, search.best(), Effort::sketch).value > 1e-3 &&
        search.adopt(candidate, 2, Effort::sketch))
      continue;
    if (stands_out(search.gain(search.best(), candidate, Effort::sketch), 1.5)) return;
  }
}

/// As the paper notes, a large lambda needs a beta to match, which no move of one knob finds.
void scan_lambda_with_beta(KnobSearch& search, const ByKnob<Grid>& grids, bool beta_is_free) {
  const Knobs start = search.best();
  const std::vector<double>& betas = grids[Knob::beta].values;
  for (const double lambda : grids[Knob::lambda].values) {
    Knobs candidate = start;
    candidate[Knob::lambda] = lambda;
    if (beta_is_free)
      candidate[Knob::beta] =
          *std::ranges::lower_bound(betas, std::min(start[Knob::beta] * std::max(lambda, 1.0), betas.back()));
    search.adopt(candidate, 0.5, Effort::search);
  }
}

/// Rank 0 is a valley of its own, which steps along the grid seldom leave or enter.
void try_other_end_of_rank(KnobSearch& search, const ColdStartPlan& plan, const ByKnob<Grid>& grids,
                           bool beta_is_free) {
  Knobs candidate = search.best();
  if (!plan.is_own_form()) {
    candidate[Knob::rank] = 0;
  } else if (candidate[Knob::rank] == 0) {
    const std::vector<double>& ranks = grids[Knob::rank].values;
    candidate[Knob::rank] = ranks[(2 * ranks.size()) / 3];
    if (beta_is_free) candidate[Knob::beta] = std::min(2 * candidate[Knob::beta], grids[Knob::beta].values.back());
  }
  search.adopt(candidate, plan.is_own_form() ? 2 : 0.5, Effort::search);
}

void search_knobs(KnobSearch& search, const ColdStartPlan& plan, const ByKnob<Grid>& grids,
                  const std::vector<Knob>& free) {
  const auto is_free = [&](Knob knob) { return std::ranges::find(free, knob) != free.end(); };
  const bool published_llae = plan.method == ColdStartMethod::llae && !plan.is_own_form();
  for (int round = 0; round < 3; ++round) {
    const Knobs before = search.best();
    for (const Knob knob : {Knob::beta, Knob::rank, Knob::attribute_weight, Knob::tag_weight, Knob::lambda}) {
      if (is_free(knob) && (knob != Knob::lambda || !plan.is_own_form())) search.climb(knob, grids[knob].values);
    }
    if (plan.method == ColdStartMethod::llae && round == 0 && is_free(Knob::rank)) {
      try_other_end_of_rank(search, plan, grids, is_free(Knob::beta));
    }
    if (published_llae && round == 0 && is_free(Knob::lambda))
      scan_lambda_with_beta(search, grids, is_free(Knob::beta));
    if (search.best() == before) break;
  }
  if (plan.is_own_form() && is_free(Knob::lambda)) try_encoder_term(search, grids[Knob::lambda].values);
}

}  // namespace

Tuning tune_knobs(const Community& community, const ColdStartPlan& plan, const Folds& folds, const Progress& progress) {
  const ByKnob<Grid> grids = grids_for(community, plan);
  Tuning tuning;
  for (const Knob knob : all_knobs) {
    if (grids[knob].values.empty()) continue;
    tuning.used.push_back(knob);
    tuning.knobs[knob] = plan.given[knob].value_or(grids[knob].start);
    const bool searchable = !plan.fit.no_tune && folds.for_tuning > 0 && grids[knob].values.size() > 1;
    if (searchable && !plan.given[knob]) tuning.tuned.push_back(knob);
  }
  if (tuning.tuned.empty()) return tuning;

  KnobSearch search(community, plan, folds, tuning.knobs, progress);
  search_knobs(search, plan, grids, tuning.tuned);
  tuning.knobs = search.best();

  const bool weights_given = std::ranges::any_of(kind_weights, [&](Knob knob) { return plan.given[knob].has_value(); });
  tuning.fell_back =
      plan.is_own_form() && !weights_given && !plan.given[Knob::beta] && !stands_out(search.gain_over_popularity(), 1);
  if (!tuning.fell_back) return tuning;
  for (const Knob knob : kind_weights) {
    tuning.knobs[knob] = 0;
    if (grids[knob].values.size() == 1) tuning.tuned.push_back(knob);
  }
  return tuning;
}

}  // namespace kindling
