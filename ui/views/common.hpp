#pragma once

#include <string>

#include "ui/kit/heat_map.hpp"
#include "ui/views/view.hpp"

namespace kindling::ui {

Grid to_grid(const LabelledMatrix& matrix);
inline Grid to_grid(const std::optional<LabelledMatrix>& matrix) { return matrix ? to_grid(*matrix) : Grid(); }

/// Its title, or else its id.
template <class Entry>
std::string item_label(const Entry& entry) {
  return entry.title && !entry.title->empty() ? *entry.title : entry.item;
}

template <class Entry>
std::vector<Entry> entries_of(const Listing<Entry>& listing) {
  std::vector<Entry> entries;
  entries.reserve(listing.size());
  for (Entry entry : listing) entries.push_back(std::move(entry));
  return entries;
}

/// Tells the host of a list that has come on show. `options` are those with which the task would give it.
void announce_list(const Context& context, const Workspace& workspace, const NamedValues& options);

/// The view's question, and a sentence on how it is answered.
void introduce(Column& page, const Context& context, const std::string& question, const std::string& answer);
/// The choice of data, the fit's progress and any error. Says whether there is a model to show.
bool data_bar(Column& page, Context& context, Workspace& workspace);
/// A job's stage, progress bar and Cancel button. Says whether that was pressed.
bool progress_line(Rect line, const Host::Running& job, const std::string& id = "cancel");
/// An evaluation's progress, failure or cancellation. Says whether it has a result instead.
bool await_evaluation(Column& column, Evaluation& evaluation, const Workspace& workspace);
/// A badge and the engine's own sentence.
void draw_verdict(Column& column, const Comparison& comparison, const Headlines& headlines);

void auto_switch(const Card& card, Workspace& workspace);
/// Nothing, if the fitted method has no such setting.
void setting_slider(Column& column, Workspace& workspace, const std::string& option, std::vector<double> stops);
/// The fit's summary and notes, and the settings that are seldom changed, on request.
void fit_details(Column& column, Workspace& workspace);

}  // namespace kindling::ui
