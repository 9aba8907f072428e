#include "coldstart/model/side_inputs.hpp"
#include "core/text.hpp"
#include "data/cells.hpp"
#include "kindling/error.hpp"
#include "reading/attributes.hpp"
#include "reading/likes.hpp"
#include "reading/pairs.hpp"
#include "reading/titles.hpp"
#include "tasks/call.hpp"
#include "tasks/coldstart/words.hpp"
#include "tasks/queries.hpp"
#include "tasks/reports.hpp"

namespace kindling {
namespace {

/// Reads the inputs of a fit. One file may serve as several of them, and then the columns that hold the likes are no
/// side information.
class ColdStartFiles {
 public:
  ColdStartFiles(const Call& call, const ColdStartOptions& options) : call_(call), file_(call.input("interactions")) {
    require_side_information(call.inputs.size() > 1 + call.inputs.count("titles"),
                             options.method.value_or(ColdStartMethod::llae));
    call.progress.report("Reading", 0);
    file_.reading = &reading_;
    likes = read_likes(file_, options.min_rating, call.notes);
    likes.pairs.name = file_.name;
  }

  SideInformation side() const {
    return {attributes(), pairs("links", read_links), pairs("tags", read_tags), call_.read("titles", read_titles)};
  }

  Likes likes;

 private:
  std::vector<std::size_t> columns_of_likes(const Input& file) const {
    std::vector<std::size_t> columns;
    if (file.bytes != file_.bytes) return columns;
    for (std::size_t column = 0; column < reading_.columns.size(); ++column) {
      if (is_among(reading_.columns[column].role, "item rating count")) columns.push_back(column);
    }
    return columns;
  }

  std::optional<Attributes> attributes() const {
    const Input* const file = call_.find("attributes");
    if (file == nullptr) return std::nullopt;
    const std::vector<std::size_t> taken = columns_of_likes(*file);
    Attributes read = read_attributes(*file, call_.notes, taken);
    read.name = file->name;
    read.from_log = !taken.empty();
    return read;
  }

  std::optional<Pairs> pairs(const std::string& name, Pairs (*reader)(const Input&, Notes&)) const {
    if (call_.find(name) == nullptr) return std::nullopt;
    Input file = call_.input(name);
    Reading reading;
    file.reading = &reading;
    Pairs read = reader(file, call_.notes);
    read.name = file.name;
    for (const std::size_t column : columns_of_likes(file)) {
      if (column >= reading.columns.size() || !is_among(reading.columns[column].role, "tag friend item")) continue;
      note_restated(file.name, "all " + name, call_.notes);
      return Pairs();
    }
    return read;
  }

  const Call& call_;
  Input file_;
  Reading reading_;
};

Response fit_coldstart_task(const Call& call) {
  const auto options = call.options<ColdStartOptions>();
  const ColdStartFiles files(call, options);
  return fit_response(fit_coldstart(files.likes, files.side(), options, call.after_reading()));
}

Response evaluate_coldstart_task(const Call& call) {
  const auto options = call.options<ColdStartOptions>();
  const auto protocol = call.options<ColdStartProtocol>();
  const ColdStartFiles files(call, options);
  return {report_on(evaluate_coldstart(files.likes, files.side(), options, protocol, call.after_reading()), options)};
}

Listing<Recommendation> recommend_to_newcomers(const ColdStartModel& model, const Call& call) {
  const std::string ways = format("{}, {} or {}", mention("set"), mention("friend"), mention("tag"));
  if (!call.options<RaterOptions>().empty()) {
    throw UsageError(format("{} and {} are for transfer and factor models. Describe a new user with {}.",
                            mention("user"), mention("rate"), ways));
  }
  const auto one = call.options<NewUserOptions>();
  const auto options = call.options<ListOptions>();
  if (call.inputs.empty()) {
    NewUser user{.friends = one.friends, .tags = one.tags};
    for (const auto& [name, text] : one.set) user.attributes.emplace_back(name, text);
    return model.recommend(user, options);
  }
  if (!one.empty()) throw UsageError(format("{} describes one user, so it does not go with files of new users.", ways));
  SideInformation users{.links = call.read("links", read_links), .tags = call.read("tags", read_tags)};
  if (const Input* const file = call.find("attributes")) {
    const AttributeSchema& schema = model.summary().attributes;
    users.attributes = schema.empty() ? Attributes() : read_attributes(*file, schema, call.notes);
  }
  return model.recommend_each(users, options, call.progress);
}

}  // namespace

Family coldstart_family() {
  const std::vector<InputSpec> inputs{
      {"interactions", "interaction-", "Who likes what: pairs, counts or ratings, as a list or a grid"},
      {"attributes", "attribute-", "A row a user, the id first", false},
      {"links", "link-", "Pairs of users, in either order", false},
      {"tags", "tag-", "User, tag and an optional count", false},
      {"titles", "title-", "Item and title", false}};
  using Kind = ColdStartModel;
  return {{{"fit coldstart", "Learn what users like from their attributes, friends or tags", ModelUse::makes, inputs,
            describe_options<ColdStartOptions>(), fit_coldstart_task},
           {"evaluate coldstart", "Compare LLAE, its ablations and its baselines on users whom they have not seen",
            ModelUse::none, inputs, describe_options<ColdStartProtocol, ColdStartOptions>(), evaluate_coldstart_task}},
          {answer_of<Kind>("describe", [](const Kind& model, const Call&) { return report_on(model.summary()); }),
           answer_of<Kind>("matrices",
                           [](const Kind& model, const Call& call) {
                             return matrices_report(model.matrices(call.options<MatricesOptions>()));
                           }),
           answer_of<Kind>("recommend",
                           [](const Kind& model, const Call& call) {
                             return listing_report("recommendations", recommend_to_newcomers(model, call));
                           }),
           answer_of<Kind>("profile", [](const Kind& model, const Call& call) {
             return Report{.tables = {table_of("attributes", model.profile(call.options<ProfileOptions>()))}};
           })}};
}

}  // namespace kindling
