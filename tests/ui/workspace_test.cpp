#include "ui/state/workspace.hpp"

#include <doctest/doctest.h>

#include <chrono>
#include <utility>

#include "kindling/transfer.hpp"
#include "tests/ui/fake_platform.hpp"
#include "ui/state/evaluation.hpp"

namespace kindling::ui {
namespace {

constexpr const char* catalog = R"({"transfer": [
  {"name": "absent", "inputs": {"source": "absent.csv", "target": "target.csv"}},
  {"name": "small", "inputs": {"source": "source.csv", "target": "target.csv"},
   "options": {"preset": "paper", "user-clusters": 2}},
  {"name": "swapped", "inputs": {"source": "target.csv", "target": "source.csv"}, "options": {"preset": "paper"}}]})";
constexpr const char* source = "user,A,B,C,D\ns1,5,5,1,1\ns2,5,4,1,2\ns3,2,1,4,5\ns4,1,2,5,4\n";
constexpr const char* target = "user,Tea,Coffee,Cake,Scone\nann,5,1,,4\nbo,2,5,4,\ncy,,2,1,5\ndi,1,,5,2\n";

struct Fixture {
  FakePlatform platform;
  Host host{platform};
  Workspace workspace{host, {"transfer", facts_of<TransferModel>, {{"user-clusters", "User groups"}}}};

  Fixture() {
    platform.assets = {
        {"samples/catalog.json", catalog}, {"samples/source.csv", source}, {"samples/target.csv", target}};
  }

  /// Hands over the assets that the workspace asks for, until it has them all.
  void load() {
    for (workspace.update(); !platform.unread.empty(); workspace.update()) {
      for (const std::string& path : std::exchange(platform.unread, {}))
        host.receive_asset(path, platform.assets.at(path));
    }
  }

  void finish(const Job& job) { host.finish(job.id, perform(job, {})); }
  const Job& last_job() const { return platform.started.back(); }

  void settle() {
    load();
    finish(last_job());
    REQUIRE(workspace.settled());
  }

  /// Sets the last job's age, so that nothing depends on how fast the test runs.
  void age_job(std::chrono::hours age) { host.find(last_job().id)->started = std::chrono::steady_clock::now() - age; }

  static Dataset own_data() { return {.inputs = {{"source", File("s", source)}, {"target", File("t", target)}}}; }
};

TEST_CASE_FIXTURE(Fixture, "the first sample whose files are there is fitted once, and announced") {
  load();
  CHECK(workspace.dataset_name() == "small");
  CHECK_FALSE(workspace.ready());
  workspace.update();
  REQUIRE(platform.started.size() == 1);
  finish(last_job());
  workspace.update();
  CHECK(workspace.settled());
  CHECK(workspace.setting("user-clusters") == "2");
  CHECK(workspace.setting("seed") == "1");
  CHECK(platform.started.size() == 1);
  CHECK(platform.results == std::vector<std::string>{"fit transfer"});
  CHECK_FALSE(host.busy());
}

TEST_CASE_FIXTURE(Fixture, "an unknown sample gives way to the first, with a notice") {
  workspace.apply(parse_query("dataset=gone"));
  settle();
  CHECK(workspace.dataset_name() == "small");
  CHECK(host.notice.find("gone") != std::string::npos);
}

TEST_CASE_FIXTURE(Fixture, "a young fit is left to finish while settings change, and an old one is replaced") {
  settle();
  workspace.change({{"seed", "2"}});
  workspace.update();
  const Job outdated = last_job();
  workspace.change({{"seed", "3"}});

  age_job(std::chrono::hours(-1));
  CHECK(workspace.update());
  CHECK(last_job().id == outdated.id);

  age_job(std::chrono::hours(1));
  workspace.update();
  CHECK(platform.cancelled == std::vector{outdated.id});
  finish(outdated);
  CHECK(workspace.revision() == 1);
  finish(last_job());
  CHECK(workspace.revision() == 2);
  CHECK(workspace.settled());
}

TEST_CASE_FIXTURE(Fixture, "a fit that fails or is cancelled goes back to the model on show") {
  settle();
  const ModelRef before = workspace.shown().model;
  SUBCASE("a setting out of range") {
    workspace.change({{"user-clusters", "-1"}});
    workspace.update();
    finish(last_job());
    CHECK(workspace.error().starts_with("“User groups” is '-1'"));
  }
  SUBCASE("another sample, cancelled") {
    workspace.choose("swapped");
    load();
    workspace.cancel();
    CHECK(platform.cancelled == std::vector{last_job().id});
    CHECK(workspace.error().empty());
  }
  CHECK(workspace.settled());
  CHECK(workspace.shown().model == before);
  CHECK(to_query(workspace.query()) == "dataset=small");
}

TEST_CASE_FIXTURE(Fixture, "with no model to go back to, a failure halts until the user starts over") {
  workspace.apply(parse_query("dataset=small&user-clusters=-1"));
  load();
  finish(last_job());
  workspace.update();
  CHECK(workspace.halted());
  CHECK(platform.started.size() == 1);
  workspace.start_over();
  settle();
  CHECK(workspace.error().empty());
}

TEST_CASE_FIXTURE(Fixture, "an asset that failed is asked for again only on starting over") {
  workspace.update();
  host.fail_asset(std::exchange(platform.unread, {}).at(0), "offline");
  workspace.update();
  CHECK(platform.unread.empty());
  CHECK_FALSE(host.busy());
  workspace.start_over();
  settle();
}

TEST_CASE_FIXTURE(Fixture, "a catalogue that is something else is reported") {
  platform.assets["samples/catalog.json"] = "<html>";
  load();
  CHECK(host.asset_error().starts_with("samples/catalog.json could not be loaded"));
}

TEST_CASE("a sentence names options by their controls, and leaves the user's own text alone") {
  const std::string sentence =
      "' --skip': " + mention("target-row-labels", "no") + ", " + mention("rank") + ", " + mention("passes");
  CHECK(with_labels(sentence, {{"rank", "Patterns"}}) == "' --skip': “Row labels” no, “Patterns”, “passes”");
}

TEST_CASE_FIXTURE(Fixture, "Auto removes the sample's own numbers and keeps the seed") {
  workspace.apply(parse_query("seed=4&theme=dark"));
  settle();
  CHECK_FALSE(workspace.automatic());
  workspace.set_automatic(true);
  CHECK(workspace.automatic());
  CHECK(to_query(workspace.query()) == "dataset=small&seed=4&user-clusters=auto");
  CHECK(to_query(workspace.wanted().options()) == "preset=paper&seed=4");
}

TEST_CASE_FIXTURE(Fixture, "the user's own data stays out of the address, and comes back without a new fit") {
  workspace.use(own_data(), {{"preset", "paper"}});
  settle();
  CHECK(workspace.query().empty());
  const ModelRef own = workspace.shown().model;
  workspace.choose("small");
  settle();
  workspace.choose(own_name);
  workspace.update();
  CHECK(workspace.shown().model == own);
  CHECK(platform.started.size() == 2);
}

TEST_CASE_FIXTURE(Fixture, "an evaluation waits for the fit, and is dropped when the settings change") {
  Evaluation evaluation(host, workspace, "compare");
  load();
  evaluation.update();
  CHECK(evaluation.job().running() == nullptr);
  settle();
  evaluation.update();
  REQUIRE(evaluation.job().running() != nullptr);
  workspace.change({{"seed", "2"}});
  evaluation.update();
  CHECK(platform.cancelled == std::vector{last_job().id});
}

}  // namespace
}  // namespace kindling::ui
