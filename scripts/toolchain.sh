# shellcheck shell=bash
# Installs what scripts/pins.txt lists into a cache outside the checkout. Each `use_*` function
# installs its part if that is missing and puts it into the environment.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${KINDLING_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/kindling}

say() { printf '==> %s\n' "$*" >&2; }

fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

# A command that fails without a word would otherwise end the run without one.
report_failure() { [ "$BASH_SUBSHELL" != 0 ] || printf 'error: %s ended with status %s\n' "$2" "$1" >&2; }
set -o errtrace
trap 'report_failure $? "$BASH_COMMAND"' ERR

# quietly COMMAND...: shows its output only if it fails. A program's own --quiet may hide the reason too.
quietly() {
  local output
  output=$("$@" 2>&1) || fail "$* ended with status $?:"$'\n'"$output"
}

# require PROGRAM HOW_TO_GET_IT
require() { command -v "$1" >/dev/null || fail "$1 is missing. $2"; }

# use_system_packages PACKAGE...: installs those that are missing, by their names in Debian.
use_system_packages() {
  if ! command -v apt-get >/dev/null; then
    say "Without apt, this system must already have its own versions of: $*"
    return
  fi
  local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get)
  for package in "$@"; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
  done
  [ "${#missing[@]}" != 0 ] || return 0
  say "Installing with apt: ${missing[*]}"
  if [ "$(id -u)" != 0 ]; then
    require sudo "As root, run: apt-get install ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  quietly "${apt[@]}" update
  quietly "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

# pins KIND NAME: the remaining fields of the matching lines
pins() { awk -v kind="$1" -v name="$2" '$1 == kind && $2 == name { $1 = $2 = ""; print }' "$root/scripts/pins.txt"; }

# install_once NAME PINS INSTALLER...: sets `prefix` to a folder named after its pins, and fills it.
# The mark is written last, so an interrupted step starts again while finished ones are kept.
install_once() {
  prefix=$cache/$1-$(cksum <<<"$2" | cut -d' ' -f1)
  [ -e "$prefix/.installed" ] && return
  say "Installing $1 into $prefix"
  rm -rf "$prefix"
  mkdir -p "$cache"
  "${@:3}"
  touch "$prefix/.installed"
}

create_conda_prefix() {
  require micromamba "See https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
  local package version hash specs=()
  while read -r package version hash; do
    if [ "$hash" != - ] && [ "$(uname -sm)" = "Linux x86_64" ]; then
      specs+=("$package==${version}[sha256=$hash]")
    else
      specs+=("$package==$version")
    fi
  done < <(pins conda "$1")
  # micromamba refuses --no-rc while one of these names a configuration file.
  quietly env -u CONDARC -u MAMBARC micromamba create --yes --no-rc --root-prefix "$cache/conda" --prefix "$prefix" \
    --override-channels --channel conda-forge "${specs[@]}"
}

conda_group() { install_once "$1" "$(pins conda "$1")" create_conda_prefix "$1"; }

debian_mirror() {
  # shellcheck disable=SC2016
  apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' 2>/dev/null | head -n 1
}

# apt with a state of its own needs no root and leaves the system alone.
unpack_debian_source() {
  local package folder hash state=$cache/apt download=$cache/apt/download
  read -r package folder hash < <(pins debian "$1")
  local apt=(apt-get -o "Dir::Etc::sourcelist=$state/sources.list" -o "Dir::Etc::sourceparts=$state/none"
    -o "Dir::State::lists=$state/lists" -o "Dir::Cache=$state/cache" -o "APT::Sandbox::User=$(id -un)")
  rm -rf "$download"
  mkdir -p "$state"/{none,lists/partial,cache} "$download"
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(debian_mirror) trixie main" \
    >"$state/sources.list"
  quietly "${apt[@]}" update
  (
    cd "$download" || exit
    quietly "${apt[@]}" source --only-source --download-only --tar-only "$package/trixie"
    archive=$(echo ./*.orig.tar.?z)
    sha256sum --check --quiet <<<"$hash  $archive" || fail "$archive does not have the hash in scripts/pins.txt"
    # SDL's Android project holds dangling links, which Emscripten cannot copy.
    tar --extract --no-same-owner --exclude=android-project-ant --file "$archive"
    mv "$folder" "$prefix"
  )
  rm -rf "$download"
}

debian_source() { install_once "$1" "$(pins debian "$1")" unpack_debian_source "$1"; }

use_tools() {
  conda_group tools
  export PATH=$prefix/bin:$PATH
  export CCACHE_DIR=$cache/ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1 CMAKE_CXX_COMPILER_LAUNCHER=ccache
}

use_linters() {
  conda_group lint
  export PATH=$prefix/bin:$PATH
}

# Fills `cmake_hints`. Without Debian's apt, CMake fetches the sources from upstream instead.
use_libraries() {
  conda_group libraries
  cmake_hints=("-DKINDLING_INCLUDE_HINT=$prefix/include")
  [ -n "$(debian_mirror)" ] || return 0
  debian_source imgui
  cmake_hints+=("-DFETCHCONTENT_SOURCE_DIR_IMGUI=$prefix")
}

# Emscripten's bin folder comes last, because it holds a node, a python and a clang of its own.
use_emscripten() {
  conda_group binaryen
  export EM_BINARYEN_ROOT=$prefix
  conda_group emscripten
  export PATH=$PATH:$prefix/bin EM_LLVM_ROOT=$prefix/bin EM_NODE_JS=$prefix/bin/node EM_CACHE=$prefix/em-cache
  export EMSDK_PYTHON=$prefix/bin/python3
  if [ -n "$(debian_mirror)" ]; then
    debian_source sdl2
    # Emscripten would warn of the local port at every file. The compiler's warnings are not affected.
    export EMCC_LOCAL_PORTS=sdl2=$prefix EMCC_LOGGING=0
  fi
  if [ ! -e "$EM_CACHE/.sdl2" ]; then
    say "Building SDL2 for WebAssembly"
    quietly env -u EMCC_LOGGING embuilder build sdl2
    touch "$EM_CACHE/.sdl2"
  fi
}

use_node_packages() {
  [ "$root/node_modules/.package-lock.json" -nt "$root/package-lock.json" ] && return
  say "Installing the npm packages"
  (cd "$root" && npm ci --no-audit --no-fund >&2)
}
