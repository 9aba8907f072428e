#pragma once

#include <emscripten/val.h>

#include <string>
#include <utility>

#include "ui/platform.hpp"

namespace kindling {

/// Passes each call on to the page: the `Platform` of web/host/demo.ts.
class BrowserPlatform final : public ui::Platform {
 public:
  explicit BrowserPlatform(emscripten::val page) : page_(std::move(page)) {}

  void start(ui::Job job) override;
  void cancel(int job) override { page_.call<void>("cancel", job); }
  bool has_asset(const std::string& path) const override { return page_.call<bool>("hasAsset", path); }
  void read_asset(const std::string& path) override { page_.call<void>("readAsset", path); }
  void choose_file() override { page_.call<void>("chooseFile"); }
  void save_file(File file) override;
  void copy_text(const std::string& text) override { page_.call<void>("copyText", text); }
  void read_clipboard() override { page_.call<void>("readClipboard"); }
  bool prefers_dark() const override { return page_.call<bool>("prefersDark"); }
  std::string link(const std::string& query) const override { return page_.call<std::string>("link", query); }
  std::string embed_snippet(const std::string& query) const override {
    return page_.call<std::string>("embedSnippet", query);
  }
  void query_changed(const std::string& query) override { page_.call<void>("queryChanged", query); }
  void result_shown(const ui::ShownResult& result) override;

 private:
  emscripten::val page_;
};

}  // namespace kindling
