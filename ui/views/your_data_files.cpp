#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "storage/archive.hpp"
#include "ui/views/your_data.hpp"

namespace kindling::ui {
namespace {

bool is_ratings(const std::string& role) { return role == "source" || role == "target"; }

}  // namespace

Upload* YourDataView::holder(const std::string& role) {
  const auto found = std::ranges::find(uploads_, role, &Upload::role);
  return found == uploads_.end() ? nullptr : &*found;
}

/// The input that a file of this content is most likely meant for. It may change the goal to one that takes it.
std::string YourDataView::free_role(Content content) {
  using enum Content;
  if (content == attributes || content == links || content == tags) choose_goal("coldstart");
  if (content == features || content == labels || content == classes) choose_goal("zeroshot");
  if (content != ratings && content != interactions) return name_of(content == pairs ? interactions : content);
  const bool describes_users =
      holder("attributes") != nullptr || holder("links") != nullptr || holder("tags") != nullptr;
  if (goal_ == "zeroshot") choose_goal("coldstart");
  if (goal_ == "coldstart" && holder("interactions") != nullptr && !describes_users) choose_goal("transfer");
  if (goal_ == "coldstart") return "interactions";
  return holder("source") == nullptr ? "source" : "target";
}

void YourDataView::choose_goal(const std::string& kind) {
  if (std::exchange(goal_, kind) == kind) return;
  // Cold start's likes and transfer's source are both a file of ratings, so one stands in for the other.
  const bool to_transfer = kind == "transfer";
  Upload* const ratings = holder(to_transfer ? "interactions" : "source");
  const std::string role = to_transfer ? "source" : "interactions";
  if (kind != "zeroshot" && ratings != nullptr && holder(role) == nullptr) give_role(*ratings, role);
}

void YourDataView::give_role(Upload& upload, const std::string& role) {
  Upload* const other = role.empty() ? nullptr : holder(role);
  const std::string old_role = std::exchange(upload.role, role);
  if (other != nullptr && other != &upload) {
    other->role = is_ratings(role) && is_ratings(old_role) ? old_role : "";
  }
  inspect(upload, false);
}

void YourDataView::inspect(Upload& upload, bool guess_role) {
  error_.clear();
  trial_fit_.cancel();
  upload.awaits_role = guess_role;
  NamedValues options = overlaid(upload.options, {{"rows", "8"}});
  assign(options, "as", is_ratings(upload.role) ? "ratings" : upload.role);
  upload.inspection.start(make_request("inspect", {{"file", upload.file}}, options), [this, &upload](Outcome outcome) {
    upload.reading = std::move(outcome);
    guess_roles();
  });
}

/// In the order in which the files came, not in which their readings end: of two rating files the first is the source.
void YourDataView::guess_roles() {
  for (Upload& upload : uploads_) {
    if (!upload.awaits_role) continue;
    if (upload.inspection.running() != nullptr) return;
    if (upload.found() != nullptr) give_role(upload, free_role(upload.found()->content));
    upload.awaits_role = false;
  }
}

void YourDataView::open_file(const File& file) {
  const std::string role = std::exchange(asked_role_, {});
  if (is_model_file(file.bytes())) return open_model(file);
  previewed_ = &uploads_.emplace_back(context_.host, file);
  if (role.empty()) return inspect(*previewed_, true);
  give_role(*previewed_, role);
}

void YourDataView::open_model(const File& file) {
  Outcome opened;
  error_ = error_of([&] {
    opened.model = load_model(file.name(), file.bytes());
    opened.report = describe(*opened.model);
  });
  if (!error_.empty()) return;
  for (MethodView* const method : context_.methods) {
    if (!method->opens(*opened.model)) continue;
    method->workspace.open({.about = format("The model in {}.", file.name())}, std::move(opened));
    return context_.show_view(method->tab.name);
  }
  error_ = format("{} holds a {}, which only the command line can use.", file.name(), opened.model->kind());
}

std::string YourDataView::what_is_missing() {
  Texts missing;
  for (const InputSpec& slot : find_task(workspace().task()).inputs) {
    if (slot.required && holder(slot.name) == nullptr) missing.push_back(slot.name);
  }
  if (goal_ == "coldstart" && holder("attributes") == nullptr && holder("links") == nullptr &&
      holder("tags") == nullptr) {
    missing.emplace_back("one of attributes, links or tags");
  }
  return missing.empty() ? "" : format("Still needed: {}.", listed(missing));
}

void YourDataView::use_files() {
  Dataset data;
  Texts names;
  for (const InputSpec& slot : find_task(workspace().task()).inputs) {
    const Upload* const upload = holder(slot.name);
    if (upload == nullptr) continue;
    data.inputs[slot.name] = upload->file;
    names.push_back(upload->file.name());
    for (const auto& [name, value] : upload->options) {
      data.options.emplace_back(name == "min-rating" ? name : slot.prefix + name, value);
    }
  }
  data.about = format("Your own files: {}. They stay on this device.", listed(names));
  error_.clear();
  Workspace& target = workspace();
  trial_fit_.start(target.request(data.inputs, data.options), [this, data, &target](Outcome outcome) {
    error_ = outcome.error;
    if (!outcome.model) return;
    target.open(data, std::move(outcome));
    context_.show_view(target.kind());
  });
}

}  // namespace kindling::ui
