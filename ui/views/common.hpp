#pragma once

#include <string>

#include "ui/kit/heat_map.hpp"
#include "ui/views/view.hpp"

namespace kindling::ui {

/// From a report's `{rows, columns, values}`. Empty if the three do not agree.
Grid to_grid(const Value& matrix);
/// "favourite_genres" as "Favourite genres".
std::string in_words(std::string name);
/// Its title, or else its id.
std::string item_label(const Value& record);

/// The view's question, and a sentence on how it is answered.
void introduce(Column& page, const Context& context, const std::string& question, const std::string& answer);
/// The choice of data, the fit's progress and any error. Says whether there is a model to show.
bool data_bar(Column& page, Context& context, Workspace& workspace);
/// A job's stage, progress bar and Cancel button. Says whether that was pressed.
bool progress_line(Rect line, const Host::Running& job, const std::string& id = "cancel");
/// An evaluation's progress, failure or cancellation. Says whether it has a result instead.
bool await_evaluation(Column& column, Evaluation& evaluation, const Workspace& workspace);
/// A badge and the report's own sentence.
void draw_verdict(Column& column, const Value& verdict, const Headlines& headlines);

void auto_switch(const Card& card, Workspace& workspace);
/// Nothing, if the fitted method has no such setting.
void setting_slider(Column& column, Workspace& workspace, const std::string& option, const std::string& label,
                    std::vector<double> stops);
/// The fit's summary and notes, and the settings that are seldom changed, on request.
void fit_details(Column& column, Workspace& workspace);

}  // namespace kindling::ui
