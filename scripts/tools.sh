# What the scripts share: where things are built, and getting the tools that they lack.
# shellcheck shell=bash

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
tools=$CARGO_TARGET_DIR/tools
mkdir -p "$tools"
# A panic's message names its source file, which need not say whose computer built it.
export without_paths="--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo"

# need COMMAND PACKAGE...: installs Debian's packages, unless the command is there.
need() {
  command -v "$1" >/dev/null && return
  if ! command -v apt-get >/dev/null; then
    echo "Install $1 first. Debian has it in: ${*:2}" >&2
    exit 1
  fi
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${@:2}" >/dev/null
}

# from_conda FOLDER PACKAGE...: puts conda-forge's packages first on the path.
from_conda() {
  [ -d "$tools/$1/bin" ] || micromamba create -y -q -p "$tools/$1" -c conda-forge "${@:2}"
  export PATH=$tools/$1/bin:$PATH
}

# has_target TARGET: by rustup, where that can add one.
has_target() {
  [ -d "$(rustc --print target-libdir --target "$1")" ] || rustup target add "$1" 2>/dev/null
}

# For where it cannot: a Rust with the browser's standard library, and the source of any other.
other_rust() {
  from_conda rust rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 rust-src=1.96.0
}
