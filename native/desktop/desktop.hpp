#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "ui/app.hpp"

namespace kindling {

/// The platform on the desktop: a thread a job or dialog, and assets that are built in.
class Desktop final : public ui::Platform {
 public:
  Desktop();

  /// Hands the answers that have come to `app`.
  void deliver(ui::App& app);
  void open_path(const std::string& path);

  void start(ui::Job job) override;
  void cancel(int job) override;
  bool has_asset(const std::string& path) const override;
  void read_asset(const std::string& path) override;
  void choose_file() override;
  void save_file(File file) override;
  void copy_text(const std::string& text) override;
  void read_clipboard() override;
  bool prefers_dark() const override { return dark_; }

 private:
  using Answer = std::function<void(ui::App&)>;

  /// From any thread. Wakes the window.
  void post(Answer answer);
  /// A failure becomes a message in the window.
  void in_background(int id, std::function<void(const std::stop_token&)> work);

  bool dark_;
  int last_dialog_ = 0;  ///< these count downwards, apart from the jobs' ids
  std::mutex mutex_;
  std::vector<Answer> answers_;
  std::map<int, std::jthread> threads_;  ///< last, so that they end before what they use
};

}  // namespace kindling
