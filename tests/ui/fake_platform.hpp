#pragma once

#include <map>
#include <string>
#include <vector>

#include "ui/platform.hpp"

namespace kindling::ui {

/// Records what it is asked and answers nothing, so that a test decides what arrives, and when.
class FakePlatform final : public Platform {
 public:
  void start(Job job) override { started.push_back(std::move(job)); }
  void cancel(int job) override { cancelled.push_back(job); }
  bool has_asset(const std::string& path) const override { return assets.contains(path); }
  void read_asset(const std::string& path) override { unread.push_back(path); }
  void choose_file() override {}
  void save_file(File /*file*/) override {}
  void copy_text(const std::string& /*text*/) override {}
  void read_clipboard() override {}
  bool prefers_dark() const override { return false; }
  void result_shown(const ShownResult& result) override { results.push_back(result.task); }

  std::map<std::string, std::string> assets;
  std::vector<std::string> unread;
  std::vector<Job> started;
  std::vector<int> cancelled;
  std::vector<std::string> results;
};

}  // namespace kindling::ui
