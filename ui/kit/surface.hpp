#pragma once

#include "ui/kit/fonts.hpp"

namespace kindling::ui {

struct Surface {
  Fonts fonts;
};

}  // namespace kindling::ui
