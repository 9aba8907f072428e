#include "core/text.hpp"
#include "storage/archive.hpp"
#include "tasks/call.hpp"
#include "tasks/inspect/contents.hpp"
#include "tasks/inspect/inspection.hpp"
#include "tasks/reports.hpp"

namespace kindling {
namespace {

constexpr std::int64_t head_rows = 12;

struct InspectOptions {
  std::optional<Content> as;
  std::optional<double> min_rating;
  int rows = 8;

  void declare(Options& options) {
    options.choice("as", as, "What the file is for; guessed if not given");
    options.number("min-rating", min_rating, {-1e15, 1e15}, "The lowest rating that is a like, in interactions");
    options.integer("rows", rows, {0, 1e6}, "Rows to show in the preview");
  }
};

Response inspect_model(const Input& input) {
  const auto model = load_model(input.name, input.bytes);
  Report report = describe(*model);
  report.summary.insert(report.summary.begin(), format("A {} model of {}, in format version {}.", model->kind(),
                                                       counted(std::ssize(input.bytes), "byte"), Archive::version));
  report.details["as"] = "model";
  report.details["version"] = Archive::version;
  report.details["size"] = input.bytes.size();
  return {std::move(report), model};
}

std::string reading_sentence(const Reading& reading, const std::string& content, bool guessed) {
  std::string form = format("a {}", reading.layout);
  if (reading.layout == "npy") form = "a NumPy array";
  if (reading.layout == "matrix-market") form = "a Matrix Market file";
  if (reading.transposed) form += ", transposed,";
  if (reading.separator) {
    form += format(" {} a header (separator: {}{})", reading.header ? "with" : "without", name_of(*reading.separator),
                   reading.decimal == DecimalMark::comma ? ", decimal commas" : "");
  }
  if (form.ends_with(',')) form.pop_back();
  return format("Read as {}, from {}.{}", content, form,
                guessed ? format(" {} reads it as something else.", mention("as")) : "");
}

void add_reading(Report& report, const Reading& reading) {
  const auto either = [](auto choice, const char* first, const char* second) {
    return choice ? Json(static_cast<int>(*choice) == 0 ? first : second) : Json();
  };
  Json& details = report.details;
  details["layout"] = reading.layout;
  details["separator"] = reading.separator ? Json(name_of(*reading.separator)) : Json();
  details["header"] = reading.header;
  details["row_labels"] = reading.row_labels;
  details["transposed"] = reading.transposed;
  details["decimal"] = either(reading.decimal, "point", "comma");
  details["zeros"] = either(reading.zeros, "missing", "ratings");
  details["values"] = either(reading.values, "ratings", "counts");
  details["counts"]["rows"] = reading.rows;
  details["counts"]["skipped_lines"] = reading.skipped_lines;
  details["counts"]["missing"] = reading.missing;
  details["counts"]["merged"] = reading.merged;

  std::vector<Row> rows;
  rows.reserve(reading.columns.size());
  for (const Reading::Column& column : reading.columns) {
    rows.push_back({std::int64_t{std::ssize(rows)} + 1, column.name, column.role, column.type});
  }
  ResultTable columns = make_table("columns", {"column", "name", "role", "type"}, std::move(rows));
  columns.on_request = columns.row_count == 0 || columns.row_count > 30;
  if (columns.row_count > 30) {
    report.summary.push_back(
        format("{} lists the {}.", mention("table", "columns"), counted(columns.row_count, "column")));
  }
  report.tables.push_back(std::move(columns));
}

TableHead head_of(const ResultTable& table) {
  const auto text_of = []<class Value>(const Value& cell) -> std::string {
    if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string>) return format("{}", cell);
    return "";
  };
  TableHead head{table.columns};
  for (std::int64_t index = 0; index < std::min(table.row_count, head_rows); ++index) {
    head.rows.emplace_back();
    for (const Cell& cell : table.row(index)) head.rows.back().push_back(std::visit(text_of, cell));
  }
  return head;
}

Response inspect(const Call& call) {
  Input input = call.input("file");
  if (is_model_file(input.bytes)) return inspect_model(input);
  const auto options = call.options<InspectOptions>();
  Content content = Content::interactions;
  if (options.as || !options.min_rating) content = options.as ? *options.as : guess_content(input);
  Reading reading;
  input.reading = &reading;
  Report report = describe_contents(input, content, options.min_rating, options.rows, call.notes);
  const std::string name = name_of(content);
  report.details["as"] = name;
  report.summary.insert(report.summary.begin(), reading_sentence(reading, name, !options.as));
  add_reading(report, reading);
  report.result = typed_result(Inspection{content, report.details["counts"].value("ratings", std::int64_t{0}),
                                          head_of(report.tables.front()), head_of(report.tables.back())});
  return {std::move(report)};
}

}  // namespace

Family inspect_family() {
  return {.tasks = {{.name = "inspect",
                     .help = "Show how a data file is read, or what a model file holds",
                     .inputs = {{"file", "", "A data file or a model"}},
                     .options = describe_options<InspectOptions>(),
                     .body = inspect}}};
}

}  // namespace kindling
