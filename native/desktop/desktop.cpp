#include "native/desktop/desktop.hpp"

#include <SDL.h>

#include <chrono>
#include <utility>

#include "core/failure.hpp"
#include "native/assets.hpp"
#include "native/desktop/dialogs.hpp"
#include "native/files.hpp"

namespace kindling {
namespace {

/// Each report of progress costs a frame.
constexpr std::chrono::milliseconds progress_interval(100);

}  // namespace

Desktop::Desktop() : dark_(desktop_prefers_dark()) {}

void Desktop::post(Answer answer) {
  const std::scoped_lock lock(mutex_);
  answers_.push_back(std::move(answer));
  SDL_Event wake{.type = SDL_USEREVENT};
  SDL_PushEvent(&wake);
}

void Desktop::deliver(ui::App& app) {
  std::unique_lock lock(mutex_);
  const std::vector<Answer> answers = std::exchange(answers_, {});
  lock.unlock();
  for (const Answer& answer : answers) answer(app);
}

void Desktop::in_background(int id, std::function<void(const std::stop_token&)> work) {
  threads_[id] = std::jthread([this, id, work = std::move(work)](const std::stop_token& stop) {
    try {
      work(stop);
    } catch (const std::exception&) {
      post([message = std::string(failure_message())](ui::App& app) { app.notify(message); });
    }
    post([this, id](ui::App&) { threads_.erase(id); });
  });
}

void Desktop::start(ui::Job job) {
  const int id = job.id;
  in_background(id, [this, id, job = std::move(job)](const std::stop_token& stop) {
    auto last_told = std::chrono::steady_clock::now();
    const Progress progress([&](std::string_view stage, double fraction) {
      if (const auto now = std::chrono::steady_clock::now(); now - last_told > progress_interval) {
        last_told = now;
        post([id, stage = std::string(stage), fraction](ui::App& app) { app.job_advanced(id, stage, fraction); });
      }
      return !stop.stop_requested();
    });
    post([id, outcome = ui::perform(job, progress)](ui::App& app) { app.job_finished(id, outcome); });
  });
}

void Desktop::cancel(int job) {
  if (const auto thread = threads_.find(job); thread != threads_.end()) thread->second.request_stop();
}

bool Desktop::has_asset(const std::string& path) const { return built_in_assets().contains(path); }

void Desktop::read_asset(const std::string& path) {
  post([path](ui::App& app) { app.asset_read(path, std::string(built_in_assets().at(path))); });
}

void Desktop::open_path(const std::string& path) {
  // Read when delivered, so that several files arrive in the order given.
  post([path](ui::App& app) {
    try {
      app.open_file({std::filesystem::path(path).filename(), std::string(read_file(path).bytes())});
    } catch (const std::exception&) {
      app.notify(failure_message());
    }
  });
}

void Desktop::choose_file() {
  in_background(--last_dialog_, [this](const std::stop_token& stop) {
    if (const auto path = ask_path_to_open(stop)) open_path(*path);
  });
}

void Desktop::save_file(File file) {
  in_background(--last_dialog_, [this, file = std::move(file)](const std::stop_token& stop) {
    const auto path = ask_path_to_save(file.name(), stop);
    if (!path) return;
    write_file(*path, [&](const Sink& sink) { sink(file.bytes()); });
    post([path](ui::App& app) { app.notify("Saved " + *path); });
  });
}

void Desktop::copy_text(const std::string& text) { SDL_SetClipboardText(text.c_str()); }

void Desktop::read_clipboard() {
  const std::unique_ptr<char, void (*)(void*)> text(SDL_GetClipboardText(), SDL_free);
  post([pasted = std::string(text.get())](ui::App& app) { app.paste(pasted); });
}

}  // namespace kindling
