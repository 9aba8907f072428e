// Times single steps in memory, as the peers are timed, and leaves their inputs and results in the current folder
// for the peers to take up. It prints one JSON object.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <span>

#include "clustering/clusterer.hpp"
#include "data/matching.hpp"
#include "evaluation/rating_errors.hpp"
#include "factorization/factors.hpp"
#include "kindling.hpp"
#include "linalg/sparse_products.hpp"
#include "llae/llae.hpp"
#include "native/files.hpp"
#include "reading/attributes.hpp"
#include "reading/likes.hpp"
#include "reading/scale.hpp"

namespace kindling {
namespace {

using Arguments = std::span<char*>;

double median_seconds(int runs, const std::function<void()>& work) {
  std::vector<double> times;
  for (int run = 0; run < runs; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    times.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

/// Two 32-bit sizes, then the rows as floats.
void leave(const std::string& name, const Rows& matrix) {
  const std::array shape{static_cast<int>(matrix.rows()), static_cast<int>(matrix.cols())};
  write_file(name, [&](const Sink& sink) {
    sink({reinterpret_cast<const char*>(shape.data()), sizeof shape});
    sink({reinterpret_cast<const char*>(matrix.data()), sizeof(float) * matrix.size()});
  });
}

Ratings ratings_from(const char* path) {
  Notes notes;
  return read_ratings({path, read_file(path).bytes()}, notes);
}

/// INTERACTIONS ATTRIBUTES. Eq. 10 on the raw data, with categories one-hot and numbers scaled to at most 1.
Json time_llae(Arguments paths) {
  Notes notes;
  const Pairs likes = read_likes({paths[0], read_file(paths[0]).bytes()}, {}, notes).pairs;
  const Attributes attributes = read_attributes({paths[1], read_file(paths[1]).bytes()}, notes);
  const auto profile_of = match_ids({likes.left, paths[0]}, {attributes.users, paths[1]}, "user", notes);

  Rows x = Rows::Zero(likes.left.size(), likes.right.size());
  for (const Pair& like : likes.entries) x(like.left, like.right) = 1;
  std::vector<Index> first{0};
  for (const Attribute& attribute : attributes.schema) {
    first.push_back(first.back() + std::max<Index>(1, std::ssize(attribute.choices)));
  }
  Rows s = Rows::Zero(x.rows(), first.back());
  for (Index user = 0; user < s.rows(); ++user) {
    for (const AttributeValue& value : attributes.profiles.at(profile_of[user])) {
      const double entry = value.choice < 0 ? value.number / attributes.schema[value.attribute].high : 1;
      s(user, first[value.attribute] + std::max(value.choice, 0)) = static_cast<float>(entry);
    }
  }

  const Sparse sparse_x = x.sparseView();
  const Sparse sparse_s = s.sparseView();
  const Sparse sparse_xc = corrupted(sparse_x, 0.1, Random(1));
  const LlaeSettings settings{.lambda = 0.1, .beta = 1, .rank = 5};
  LinearFit fit;
  const double seconds = median_seconds(5, [&] {
    fit = Llae({Centred(sparse_s, false), Centred(sparse_x, false), Centred(sparse_xc, false)})
              .solve(settings, Effort::final, {});
  });
  leave("s", s);
  leave("x", x);
  leave("xc", Rows(sparse_xc));
  leave("w", fit.weights.decode(Rows(Rows::Identity(s.cols(), s.cols())).sparseView()));
  return {{"seconds", seconds},
          {"passes", fit.objective.size()},
          {"lambda", settings.lambda},
          {"beta", settings.beta},
          {"rank", settings.rank}};
}

/// TRAIN TEST pmf|mmmf, with the settings of `fit factors --no-tune`.
Json time_factors(Arguments arguments) {
  const Ratings train = ratings_from(arguments[0]);
  const Ratings test = ratings_from(arguments[1]);
  const auto factorization = std::string_view(arguments[2]) == "pmf" ? Factorization::pmf : Factorization::mmmf;
  Factors factors;
  const double seconds = median_seconds(3, [&] {
    const RatingMatrix ratings = with_unknown_row(train.entries, train);
    factors = factorise(ratings, default_factor_settings(ratings, factorization, true));
  });
  std::vector<double> errors;
  std::vector<double> rounded_errors;
  for (const Rating& rating : test.entries) {
    const double predicted = factors.predict(train.users.find(test.users[rating.user]).value_or(train.users.size()),
                                             train.items.find(test.items[rating.item]).value_or(train.items.size()));
    errors.push_back(predicted - rating.value);
    rounded_errors.push_back(std::round(predicted) - rating.value);
  }
  return {{"seconds", seconds}, {"rmse", root_mean_square(errors)}, {"rounded_mae", mean_absolute(rounded_errors)}};
}

/// RATINGS. Clusters the users' 16 PMF factors into 30.
Json time_clustering(Arguments paths) {
  const Ratings source = ratings_from(paths[0]);
  const RatingMatrix ratings = rating_matrix(source.entries, source.users.size(), source.items.size(), source.scale);
  FactorSettings settings = default_factor_settings(ratings, Factorization::pmf, false);
  settings.factors = 16;
  const Rows points = factorise(ratings, settings).users.rightCols(16);
  leave("points", points);
  const auto time = [&](const char* name, Clustering method) {
    std::vector<int> clusters;
    const double seconds =
        median_seconds(5, [&] { clusters = Clusterer(points, method, 30).cluster(ClusteringEffort::thorough, 1); });
    leave(name, Eigen::VectorXi::Map(clusters.data(), points.rows()).cast<float>());
    return seconds;
  };
  return {{"kmeans", time("kmeans", Clustering::kmeans)}, {"spectral", time("spectral", Clustering::spectral)}};
}

/// MODEL OPTIONS, the latter as JSON.
Json time_recommendation(Arguments arguments) {
  const Request request{.task = "recommend",
                        .options = Json::parse(arguments[1]),
                        .model = load_model(arguments[0], read_file(arguments[0]).bytes())};
  return {{"seconds", median_seconds(201, [&] { to_json_text(run(request).report); })}};
}

}  // namespace
}  // namespace kindling

int main(int count, char** arguments) {
  const std::map<std::string_view, kindling::Json (*)(kindling::Arguments)> kernels{
      {"llae", kindling::time_llae},
      {"factors", kindling::time_factors},
      {"clustering", kindling::time_clustering},
      {"recommendation", kindling::time_recommendation}};
  std::puts(kernels.at(arguments[1])(std::span(arguments, count).subspan(2)).dump().c_str());
}
