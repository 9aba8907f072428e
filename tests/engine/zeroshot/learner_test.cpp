#include "zeroshot/learner.hpp"

#include <doctest/doctest.h>

#include <Eigen/LU>

#include "core/parallel.hpp"
#include "core/random.hpp"
#include "evaluation/interval.hpp"
#include "tests/engine/llae/oracle.hpp"
#include "zeroshot/tuning.hpp"

namespace kindling {
namespace {

/// Each example is a linear image of its class's yes/no attributes, plus noise. Classes differ in size.
Examples planted_examples(int classes, int attributes, int features, int each, double noise) {
  Random random(5);
  Examples planted;
  planted.attributes = Rows::NullaryExpr(classes, attributes, [&] { return static_cast<float>(random.below(2)); });
  const Rows map = Rows::NullaryExpr(attributes, features, [&] { return static_cast<float>(random.normal()); });
  for (int label = 0; label < classes; ++label) planted.labels.insert(planted.labels.end(), each + label % 3, label);
  planted.features = Rows(planted.attributes(planted.labels, Eigen::placeholders::all)).lazyProduct(map);
  for (float& value : planted.features.reshaped()) value += static_cast<float>(3 + noise * random.normal());
  return planted;
}

Matrix columns_of(const Rows& rows) { return rows.cast<double>().transpose(); }

Matrix centred_columns(const Rows& rows) { return columns_of(rows).colwise() - columns_of(rows).rowwise().mean(); }

Matrix attributes_by_example(const Examples& examples, const AttributeCoding& coding) {
  return columns_of(coding.apply(examples.attributes)(examples.labels, Eigen::placeholders::all));
}

double relative_error(const Rows& found, const Matrix& expected) {
  return (Matrix(found.cast<double>()) - expected).norm() / expected.norm();
}

Matrix times(const Matrix& left, const Matrix& right) { return left.lazyProduct(right); }

Matrix inverse_with_ridge(const Matrix& columns, double ridge) {
  const Matrix square = times(columns, columns.transpose()) + ridge * Matrix::Identity(columns.rows(), columns.rows());
  return square.inverse();
}

}  // namespace

TEST_CASE("as published, zero-shot LLAE solves Eq. 13 on the raw data") {
  const Examples examples = planted_examples(9, 4, 6, 4, 1);
  ZeroShotOptions options;
  options.preset = Preset::paper;
  options.corruption = 0;
  const ZeroShotSettings settings{.lambda = 0.5, .beta = 20, .rank = 2};
  const Rows weights = Learner(summarise(examples, options)).autoencoder(settings).decoder;

  const Matrix x = columns_of(examples.features);
  const testing::LlaeOracle oracle{columns_of(examples.attributes(examples.labels, Eigen::placeholders::all)), x, x};
  CHECK(relative_error(weights, oracle.kronecker_solve(weights.cast<double>(), settings.llae())) < 2e-3);
}

TEST_CASE("with full shrinkage, the default solves Eq. 13 on centred data, also with more features than examples") {
  for (const int features : {6, 30}) {
    const Examples examples = planted_examples(7, 4, features, 2, 1);
    const ZeroShotSettings settings{.lambda = 0.3, .beta = 5, .rank = 1, .shrinkage = 1e6};
    Learner learner(summarise(examples, {}));

    const Matrix x = centred_columns(examples.features);
    const double unit = x.norm() / std::sqrt(static_cast<double>(x.cols() * std::min(x.rows(), x.cols() - 1)));
    const testing::LlaeOracle oracle{attributes_by_example(examples, learner.classifier(settings).coding), x / unit,
                                     x / unit};
    const Rows weights = learner.autoencoder(settings).decoder / unit;
    CHECK(relative_error(weights, oracle.kronecker_solve(weights.cast<double>(), settings.llae())) < 2e-3);
  }
}

TEST_CASE("with no shrinkage, mixing the features changes no score") {
  const Examples examples = planted_examples(12, 4, 5, 10, 1);
  Examples mixed = examples;
  mixed.features.col(0) = 4 * mixed.features.col(0) - mixed.features.col(3);
  const ZeroShotSettings settings{.lambda = 0.1, .beta = 5, .shrinkage = 1e-6};
  const auto scores = [&](const Examples& data) {
    return Learner(summarise(data, {})).classifier(settings).scores(data.features, data.attributes);
  };
  CHECK(relative_error(scores(mixed), scores(examples).cast<double>()) < 1e-3);
}

TEST_CASE("ESZSL is its closed form") {
  const Examples examples = planted_examples(9, 4, 6, 4, 1);
  const Classifier eszsl =
      Learner(summarise(examples, {})).classifier({.method = ZeroShotMethod::eszsl, .beta = 10, .shrinkage = 0.5});

  const Matrix x = centred_columns(examples.features);
  const auto count = static_cast<double>(x.cols());
  const Matrix by_class = columns_of(eszsl.coding.apply(examples.attributes)) * std::sqrt(count / 9);
  const Matrix moments = times(attributes_by_example(examples, eszsl.coding), x.transpose());
  const Matrix expected =
      times(times(inverse_with_ridge(by_class, 10), moments), inverse_with_ridge(x, 0.5 * x.squaredNorm() / 6));
  CHECK(relative_error(eszsl.encoder, count * expected) < 1e-4);
}

TEST_CASE("DAP's log odds are those of a linear discriminant for each attribute") {
  const Examples examples = planted_examples(9, 4, 6, 4, 2);
  const Classifier dap =
      Learner(summarise(examples, {})).classifier({.method = ZeroShotMethod::dap, .shrinkage = 1e-6});
  const Matrix x = centred_columns(examples.features);
  const Matrix present = columns_of(examples.attributes(examples.labels, Eigen::placeholders::all));
  for (Index attribute = 0; attribute < 4; ++attribute) {
    const Matrix yes = present.row(attribute);
    const Matrix no = 1 - yes.array();
    const Matrix mean_yes = times(x, yes.transpose()) / yes.sum();
    const Matrix mean_no = times(x, no.transpose()) / no.sum();
    const Matrix within = x - times(mean_yes, yes) - times(mean_no, no);
    const Matrix direction = x.cols() * times(inverse_with_ridge(within, 0), mean_yes - mean_no);
    CHECK(relative_error(dap.encoder.row(attribute), direction.transpose()) < 1e-3);
    CHECK(dap.offset[attribute] ==
          doctest::Approx(-direction.cwiseProduct(mean_yes + mean_no).sum() / 2).epsilon(1e-3));
  }
}

TEST_CASE("every method recognises planted classes that it has not seen, the same on any number of threads") {
  const Examples all = planted_examples(30, 10, 20, 8, 0.7);
  const std::vector unseen{3, 11, 17, 22, 28};
  const Examples seen = all.of_classes(all.classes_apart_from(unseen));

  std::vector<ZeroShotOptions> variants(6);
  variants[0].direction = Direction::decoder;
  variants[1].direction = Direction::encoder;
  variants[2].method = ZeroShotMethod::eszsl;
  variants[3].method = ZeroShotMethod::dap;
  variants[4].preset = Preset::paper;
  variants[5].corruption = 0.1;
  for (const ZeroShotOptions& options : variants) {
    const auto fit = [&](int threads) {
      const ThreadLimit limit(threads);
      ZeroShotSearch search(seen, options, {});
      return search.learner().classifier(search.tune(options, {}).settings);
    };
    const Classifier classifier = fit(1);
    CAPTURE(&options - variants.data());
    CHECK(mean_interval(class_accuracies(classifier, all.of_classes(unseen))).value > 0.85);
    CHECK(relative_error(fit(3).encoder, classifier.encoder.cast<double>()) == 0);
  }
}

}  // namespace kindling
