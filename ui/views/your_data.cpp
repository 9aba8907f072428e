#include "ui/views/your_data.hpp"

#include <algorithm>
#include <map>

#include "core/text.hpp"

namespace kindling::ui {
namespace {

struct SlotText {
  const char* meaning;
  const char* example;  ///< the template; those of one method fit together
};

/// Null for an input that only the command line offers.
const SlotText* slot_text(const std::string& input) {
  static const std::map<std::string, SlotText> texts{
      {"interactions",
       {"Who liked or rated what",
        "user,item,rating\nann,Tea,5\nann,Cake,4\nbo,Coffee,5\nbo,Tea,2\ncy,Tea,4\ncy,Scone,5\ndi,Coffee,4\ndi,Cake,"
        "5\n"}},
      {"attributes",
       {"Each user’s age, region…",
        "user,age,region,hobbies\nann,24,North,Chess|Hiking\nbo,51,South,Chess\ncy,29,North,Hiking\ndi,47,South,\n"}},
      {"links", {"Pairs of friends", "user,friend\nann,cy\nbo,di\n"}},
      {"tags", {"Each user’s tags", "user,tag,count\nann,baking,3\nbo,espresso,1\ncy,baking,2\ndi,espresso,4\n"}},
      {"titles",
       {"Names for the items’ ids", "item,title\nTea,Earl Grey\nCoffee,Flat white\nCake,Carrot cake\nScone,Scone\n"}},
      {"source",
       {"Plentiful ratings, from any domain",
        "user,Film A,Film B,Film C,Film D\ns1,5,5,1,1\ns2,5,,1,2\ns3,2,1,4,\ns4,1,2,5,4\n"}},
      {"target",
       {"The scarce ratings to fill in", "user,Tea,Coffee,Cake,Scone\nann,5,1,,4\nbo,2,5,4,\ncy,,2,1,5\ndi,1,,5,2\n"}},
      {"features", {"A row of numbers an example", "weight,height\n4,25\n5,28\n30,60\n28,55\n2,20\n90,150\n"}},
      {"labels", {"Each example’s class", "class\ncat\ncat\ndog\ndog\nhen\nostrich\n"}},
      {"classes", {"A row a class: its attributes", "class,furry,large\ncat,1,0\ndog,1,1\nhen,0,0\nostrich,0,1\n"}},
  };
  const auto text = texts.find(input);
  return text == texts.end() ? nullptr : &text->second;
}

std::vector<InputSpec> offered_slots(const Workspace& workspace) {
  std::vector<InputSpec> slots = find_task(workspace.task()).inputs;
  std::erase_if(slots, [](const InputSpec& slot) { return slot_text(slot.name) == nullptr; });
  return slots;
}

std::int64_t rating_count(const Upload* upload) {
  return upload != nullptr && upload->found() != nullptr ? upload->found()->ratings : 0;
}

std::string upload_label(const Upload& upload) {
  const std::int64_t count = rating_count(&upload);
  return upload.file.name() + (count > 0 ? " · " + counted(count, "rating") : "");
}

void dashed_border(const Rect& rect) {
  for (int x = 8; static_cast<float>(x) + 12 < rect.width(); x += 10) {
    for (const float y : {rect.min.y, rect.max.y - 1})
      fill(rect_at({rect.min.x + static_cast<float>(x), y}, {5, 1}), theme().neutral_fill);
  }
  for (int y = 8; static_cast<float>(y) + 12 < rect.height(); y += 10) {
    for (const float x : {rect.min.x, rect.max.x - 1})
      fill(rect_at({x, rect.min.y + static_cast<float>(y)}, {1, 5}), theme().neutral_fill);
  }
}

/// Besides the reading options'.
const NamedValues import_labels{{"as", "Use as"}, {"min-rating", "Min rating"}, {"table=columns", "Columns"}};

void draw_head(Column& column, const std::string& id, const std::string& label, const TableHead& head) {
  if (!head.rows.empty()) text_table(column, id, label, head.columns, head.rows);
}

}  // namespace

void YourDataView::draw_drop_zone(Column& column) {
  const Rect zone = column.take(on_phone() ? 96 : 92);
  fill(zone, faded(theme().well, 0.6F), 8);
  dashed_border(zone);
  draw_text(rect_at(zone.min + ImVec2(0, 14), {zone.width(), 20}), "Drop data or model files here, or", Face::body,
            theme().muted, Align::center);
  const Button choose{"choose-file", "Choose a file", Icon::upload};
  const Button paste{"paste", "Paste cells"};
  const float width = choose.size().x + paste.size().x + 8;
  Column line{zone.center().x - width / 2, width, zone.min.y + 42};
  Flow buttons(line);
  if (button(buttons, choose)) {
    asked_role_.clear();
    context_.host.platform().choose_file();
  }
  if (button(buttons, paste)) {
    asked_role_.clear();
    context_.host.platform().read_clipboard();
  }
  column.skip(8);
}

void YourDataView::draw_slot(Column& column, const InputSpec& slot) {
  Upload* const upload = holder(slot.name);
  const Rect whole = column.take(52);
  if (upload != nullptr && upload == previewed_) fill(inset(whole, -8, 2), faded(theme().warm_fill, 0.11F), 8);
  Rect line = whole;
  const Rect buttons = cut_right(line, upload != nullptr ? control_height() + 4 : control_height() + 86);
  if (upload != nullptr &&
      two_state("option", line, "file." + slot.name, upload->file.name(), upload == previewed_).pressed) {
    previewed_ = upload;
  }
  const Rect badge = band(cut_left(line, 22), 22);
  const bool failed = upload != nullptr && !upload->reading.error.empty();
  if (upload == nullptr) stroke(badge, theme().outline, 11);
  if (upload != nullptr) {
    fill(badge, failed ? theme().alarm : theme().warm, 11);
    draw_icon(failed ? Icon::cross : Icon::check, badge.center(), theme().on_warm, 14);
  }
  cut_left(line, 10);
  Column words{line.min.x, line.width(), line.min.y + 7};
  const std::string name = in_words(slot.name);
  Rect title = words.take(20);
  draw_text(cut_left(title, text_width(name, Face::bold) + 7), name, Face::bold, theme().ink);
  if (!slot.required) draw_text(title, "optional", Face::tiny, theme().muted);
  draw_text(words.take(18), upload != nullptr ? upload_label(*upload) : slot_text(slot.name)->meaning, Face::small,
            theme().muted);

  Rect rest = buttons;
  if (upload != nullptr) {
    if (!button_at_end(rest, {"remove." + slot.name, "Remove " + slot.name, Icon::cross, Emphasis::quiet, true}))
      return;
    if (previewed_ == upload) previewed_ = nullptr;
    uploads_.remove_if([&](const Upload& candidate) { return &candidate == upload; });
    trial_fit_.cancel();
    return;
  }
  const Button blank{"template." + slot.name, format("Template for {}", slot.name), Icon::download, Emphasis::quiet,
                     true};
  if (button(band(cut_left(rest, control_height()), control_height()), blank)) {
    context_.host.platform().save_file({slot.name + ".csv", slot_text(slot.name)->example});
  }
  if (button_at_end(rest, {"choose." + slot.name, "Choose"})) {
    asked_role_ = slot.name;
    context_.host.platform().choose_file();
  }
}

void YourDataView::draw_files(Column& column) {
  Card card(column, "Add your files");
  if (const auto kind = segments(card, "goal", context_.method_choices(), goal_)) choose_goal(*kind);
  card.skip(12);
  draw_drop_zone(card);
  const std::vector<InputSpec> slots = offered_slots(workspace());
  for (const InputSpec& slot : slots) draw_slot(card, slot);
  card.skip(6);
  Flow others(card, 5);
  int number = 0;
  for (Upload& upload : uploads_) {
    if (std::ranges::find(slots, upload.role, &InputSpec::name) != slots.end()) continue;
    if (chip(others, format("unused.{}", ++number), "Not used: " + upload.file.name(), &upload == previewed_)) {
      previewed_ = &upload;
    }
  }
  card.skip(number > 0 ? 12 : 4);
  const std::int64_t source_ratings = rating_count(holder("source"));
  if (goal_ == "transfer" && source_ratings > 0 && rating_count(holder("target")) > source_ratings) {
    caption(card, "The target has more ratings than the source. Are they the right way round?");
    card.skip(6);
    Flow buttons(card);
    if (button(buttons, {"import.swap", "Swap them"})) give_role(*holder("target"), "source");
    card.skip(12);
  }
  const std::string missing = what_is_missing();
  if (const Host::Running* const job = trial_fit_.running()) {
    if (progress_line(card.take(control_height() + 4), *job)) trial_fit_.cancel();
  } else if (!missing.empty()) {
    caption(card, missing);
  } else if (button(card.take(control_height() + 4), {"import.use", "Use this data", Icon::none, Emphasis::primary})) {
    use_files();
  }
}

void YourDataView::draw_reading_options(Column& column, Upload& upload) {
  std::vector<OptionSpec> specs = reading_options();
  if (upload.role == "interactions") specs.push_back(*find_option("inspect", "min-rating"));
  tiles(column, static_cast<int>(specs.size()), 135, 12, [&](Column& tile, int i) {
    const OptionSpec& spec = specs[i];
    const std::string label = label_of(spec.name, import_labels);
    const Rect name = rect_at({tile.left, tile.y}, {tile.width, 18});
    field_label(tile, label);
    if (ImGui::IsWindowHovered() && name.contains(ImGui::GetMousePos())) draw_tip(name, {"--" + spec.name, spec.help});
    const Rect rect = tile.take(control_height());
    tile.skip(10);
    const std::string value = value_of(upload.options, spec.name).value_or("");
    Texts choices = spec.choices;
    if (spec.kind == OptionKind::flag) choices = {"true", "false"};
    if (spec.name == "encoding")
      choices = {"utf-8", "latin1", "windows-1252", "windows-1250", "windows-1251", "utf-16"};
    const std::string id = "import." + spec.name;
    const auto changed = choices.empty() ? text_field(rect, id, label, value, "Automatic")
                                         : select(rect, {id, label, choices, value, "Automatic", true});
    if (!changed) return;
    assign(upload.options, spec.name, *changed);
    inspect(upload, upload.role.empty());
  });
}

void YourDataView::draw_preview(Column& column) {
  if (previewed_ == nullptr) {
    Card card(column, "What can it read?",
              "CSV and other delimited text, cells copied from a spreadsheet, Matrix Market and .npy. Each file is "
              "previewed here before it is used, and you can correct the reading. Ratings may have either shape:");
    tiles(card, 2, 250, 24, [&](Column& tile, int i) {
      field_label(tile, i == 0 ? "A list" : "A grid, with blanks for unknown");
      if (i == 0)
        text_table(tile, "list", "A list", {"user", "item", "rating"},
                   {{"ann", "Tea", "5"}, {"ann", "Cake", "4"}, {"bo", "Coffee", "3"}});
      if (i == 1)
        text_table(tile, "grid", "A grid", {"user", "Tea", "Coffee", "Cake"},
                   {{"ann", "5", "", "4"}, {"bo", "", "3", ""}, {"cy", "2", "5", ""}});
      tile.skip(6);
    });
    return;
  }
  Upload& upload = *previewed_;
  Card card(column, upload.file.name());
  Texts roles;
  for (const InputSpec& slot : offered_slots(workspace())) roles.push_back(slot.name);
  Rect line = card.take(control_height());
  draw_text(cut_left(line, 60), "Use as", Face::small_bold, theme().ink);
  if (const auto role = select(cut_left(line, 180), {"import.role", "Use as", roles, upload.role, "Not used", true})) {
    give_role(upload, *role);
  }
  if (upload.inspection.running() != nullptr) draw_text(inset(line, 12, 0), "Reading…", Face::small, theme().muted);
  card.skip(12);
  alert(card, with_labels(upload.reading.error, import_labels));
  const Inspection* const found = upload.found();
  if (found != nullptr) {
    for (const std::string& sentence : upload.reading.report.summary)
      paragraph(card, with_labels(sentence, import_labels), Face::body, theme().ink);
    card.skip(10);
    draw_head(card, "preview", "The first rows, as understood", found->preview);
    for (const std::string& note : upload.reading.report.notes) caption(card, with_labels(note, import_labels));
  }
  card.skip(4);
  if (found != nullptr && disclosure(card, "import.show-columns", "Columns"))
    draw_head(card, "columns", "Columns", found->columns);
  if (!upload.reading.error.empty() || disclosure(card, "import.correct", "Correct the reading")) {
    draw_reading_options(card, upload);
  }
}

void YourDataView::draw(Column& page) {
  introduce(page, context_, "Try it on your own data",
            "Everything is computed on this device, and nothing is uploaded. What you have open stays as it is until "
            "the new data has been fitted.");
  alert(page, with_labels(error_, import_labels));
  std::vector<Column> columns =
      page.split(page.width >= 860 ? std::vector{430.0F, page.width - 430} : std::vector{1.0F});
  draw_files(columns.front());
  draw_preview(columns.back());
  draw_exports(columns.back());
  page.join(columns);
}

}  // namespace kindling::ui
