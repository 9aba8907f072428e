#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "ui/platform.hpp"

namespace kindling::ui {

struct Surface;

/// The whole demonstrator, as its host sees it. After any call that changes it, the host draws a frame.
class App {
 public:
  /// Asks nothing of `platform` before the first frame. docs/demo.md lists the parameters of `query`.
  App(Platform& platform, std::string_view query);
  ~App();

  void job_advanced(int job, std::string stage, double fraction);
  void job_finished(int job, Outcome outcome);
  void asset_read(const std::string& path, std::string bytes);
  void asset_failed(const std::string& path, const std::string& reason);

  /// A data or model file that was chosen, dropped or given as an argument.
  void open_file(const File& file);
  /// Goes into the active text field, or else is taken as cells from a spreadsheet. The host calls this for the
  /// paste shortcut too, since a browser gives out the clipboard only then.
  void paste(std::string text);
  /// Shows a passing message.
  void notify(std::string message);

  /// Changes what `query` names and leaves the rest. Any `set.` parameter replaces the whole profile.
  void apply(std::string_view query);
  /// Replaces one method's data without a preview. The keys are a fit's input names, which also tell the method.
  /// With `dataset=own` in the first query, no sample is loaded while the host fetches these.
  void use_data(const std::map<std::string, File>& inputs);

  /// The last frame as JSON: `{view, busy, height, nodes}`. The nodes are in reading order, and each has a `kind`,
  /// a `label` and a `rect` [x, y, width, height] in logical pixels from the window's corner, perhaps out of sight.
  ///   heading (`level`), text, status, alert, code, figure (`value` describes it), table (`id`, `columns`, `rows`)
  ///   controls, with `id` and `value`: button, toggle and option ("true" or "false"), field,
  ///   select (`options`; while it is open they are also nodes), slider (`low`, `high`, `step`)
  std::string mirror() const;
  /// Works the control `id` of the mirror as a user would: presses it, or gives it `value`.
  void operate(std::string id, std::string value);
  /// Scrolls the node `id` into sight, and moves the keyboard's focus there if it is a control.
  void reveal(std::string id);
  /// Whether a text field is active, so that a phone should show its keyboard.
  bool editing_text() const;

  /// For `Window`: lays out one frame, and says whether another must follow.
  bool draw();
  Surface& surface();
  Platform& platform();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace kindling::ui
