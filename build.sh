#!/usr/bin/env bash
# The one entry point. It needs Rust and Node, and installs whatever else it lacks.
set -euo pipefail
cd "$(dirname "$0")"

RUFF_VERSION=0.17.8
MKDOCS_MATERIAL_VERSION=9.8.3
# Later ones need Node 22.
ASTRO_VERSION=5.18.2

usage() {
  cat <<'END'
./build.sh          build the site and serve it on loopback (PORT sets the port)
./build.sh build    write the static site to dist/
./build.sh test     run the linters and the Rust, Node, browser and package tests (CHROMIUM and FIREFOX name the browsers)
./build.sh zip      pack the site into release/
./build.sh lib      write the npm package's files to lib/
./build.sh package  pack the npm package into release/
./build.sh bench    measure hints, the lab, Play, big trees, an embed's loading, learning, code, and the engines in Chromium and natively
./build.sh picture  redraw the README's moving picture
END
}

say() { printf '\n== %s\n' "$*"; }
fail() { printf 'build.sh: %s\n' "$*" >&2; exit 1; }
has() { command -v "$1" >/dev/null 2>&1; }

install_basics() {
  has cargo || fail "Rust is missing. Install it from https://rustup.rs and run this again."
  has node && has npm || fail "Node.js is missing. Install it from https://nodejs.org and run this again."
  node -e 'const [a, b] = process.versions.node.split(".").map(Number); process.exit(a > 22 || (a === 22 && b >= 12) || (a === 20 && b >= 19) ? 0 : 1)' ||
    fail "Node.js $(node --version) is too old: 20.19, 22.12 or later is needed."
  if [ ! -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; then
    has rustup || fail "Rust's wasm32-unknown-unknown target is missing, and there is no rustup to add it."
    rustup target add wasm32-unknown-unknown
  fi
  if [ package-lock.json -nt node_modules/.package-lock.json ]; then
    say "Installing npm packages"
    npm ci --include=dev --ignore-scripts --no-audit --no-fund
  fi
}

# Prints the path of the first of these programs that exists.
first_of() {
  for name in "$@"; do
    if [ -n "$name" ] && has "$name"; then command -v "$name"; return; fi
  done
  return 1
}

apt_install() {
  has apt-get || return 1
  local as_root=()
  if [ "$(id -u)" != 0 ]; then has sudo && as_root=(sudo) || return 1; fi
  say "Installing $*"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

find_chromium() {
  local names=(chromium chromium-browser google-chrome "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
  if [ -n "${CHROMIUM:-}" ]; then
    CHROMIUM=$(first_of "$CHROMIUM") || fail "CHROMIUM names no program."
  else
    CHROMIUM=$(first_of "${names[@]}") || { apt_install chromium && CHROMIUM=$(first_of "${names[@]}"); } ||
      fail "No Chromium found. Install it or Chrome, or set CHROMIUM to its path."
  fi
  export CHROMIUM
}

# The tests take half as long in Chromium's headless shell, where there is one.
prefer_headless_shell() {
  [ -z "${CHROMIUM:-}" ] || return 0
  has chromium-headless-shell || apt_install chromium-headless-shell || return 0
  CHROMIUM=chromium-headless-shell
}

find_firefox() {
  local names=(firefox-esr firefox /Applications/Firefox.app/Contents/MacOS/firefox)
  if [ -n "${FIREFOX:-}" ]; then
    FIREFOX=$(first_of "$FIREFOX") || fail "FIREFOX names no program."
  else
    FIREFOX=$(first_of "${names[@]}") || { apt_install firefox-esr && FIREFOX=$(first_of "${names[@]}"); } ||
      fail "No Firefox found. Install it, or set FIREFOX to its path."
  fi
  export FIREFOX
}

# Only Linux has WebKitGTK. Without it the WebKit tests skip, or fail if CI is set.
find_webkit() {
  { has WebKitWebDriver && has xvfb-run; } || apt_install webkit2gtk-driver xvfb xauth || say "No WebKitGTK could be installed."
}

# Without them the tests of a real blog skip, or fail if CI is set.
find_site_generators() {
  has hugo || apt_install hugo || say "No Hugo could be installed."
  has jekyll || apt_install jekyll || say "No Jekyll could be installed."
  [ -d target/mkdocs/material ] ||
    python3 -m pip install --quiet --disable-pip-version-check --target target/mkdocs "mkdocs-material==$MKDOCS_MATERIAL_VERSION" ||
    say "No MkDocs could be installed."
  [ -d target/astro/node_modules/astro ] ||
    npm install --prefix target/astro --ignore-scripts --no-audit --no-fund --loglevel=error "astro@$ASTRO_VERSION" ||
    say "No Astro could be installed."
}

build() {
  install_basics
  say "Compiling the engine"
  scripts/build-engine.sh
  say "Bundling the site"
  node scripts/build-site.js
}

build_lib() {
  say "Bundling the npm package"
  node scripts/release/build-package.js
}

check_rust() {
  cargo fmt --all --check
  nice cargo clippy --locked --quiet --workspace --all-targets -- -D warnings
  nice cargo clippy --locked --quiet --lib --no-default-features --target wasm32-unknown-unknown -- -D warnings
  nice cargo clippy --locked --quiet --lib --no-default-features --target wasm32-unknown-unknown -- -D warnings --cfg small_engine
  nice -n 19 cargo test --locked --quiet
  nice -n 19 node --test --test-reporter=spec tests/packages/crate.js
}

lint_front_end() {
  say "Linting the front end"
  npx oxlint --deny-warnings
  npx prettier --check --log-level warn .
  npx tsc
  node scripts/check-layout.js
}

lint_python() {
  say "Linting the Python"
  npx pyright www/engine/guest
  local ruff=target/ruff/bin/ruff
  [ -x "$ruff" ] || python3 -m pip install --quiet --disable-pip-version-check --target target/ruff "ruff==$RUFF_VERSION" || true
  if [ -x "$ruff" ]; then
    "$ruff" check --quiet www examples
    "$ruff" format --quiet --check www examples
  elif [ -n "${CI:-}" ]; then
    fail "Ruff could not be installed."
  else
    say "Ruff could not be installed, so it was skipped."
  fi
}

case "${1:-serve}" in
  serve)
    if [ -d www/generated ]; then
      build
    else
      DRAFT=1 build
      say "This draft's engine is slow. The real one is being compiled, which takes a few minutes."
      { build >/dev/null && say "The real engine is ready: reload the page."; } &
    fi
    exec node scripts/serve.js
    ;;
  build) build ;;
  test)
    install_basics
    cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
    cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
    # Compiling an engine keeps one core busy, and the browser tests often wait, so other work runs beside both.
    { prefer_headless_shell; find_chromium; find_firefox; find_webkit; find_site_generators; } &
    installing=$!
    cargo test --locked --quiet --no-run &
    compiling=$!
    trap wait EXIT
    build
    wait "$installing"
    wait "$compiling"
    mkdir -p target
    check_rust >target/rust-checks.log 2>&1 &
    checking=$!
    # The browsers are installed by now, so these only name them.
    prefer_headless_shell
    find_chromium
    find_firefox
    lint_front_end
    lint_python
    say "Tests of views and state"
    npx vitest run
    say "Browser tests"
    npx playwright test
    build_lib
    say "Package tests"
    # They rebuild dist/, and so take turns.
    node --test --test-concurrency=1 --test-reporter=spec tests/packages/*.test.js
    say "Rust's linters and tests"
    wait "$checking" && failed=0 || failed=$?
    cat target/rust-checks.log
    exit "$failed"
    ;;
  zip) build; say "Packing the site"; node scripts/release/build-zip.js ;;
  lib) build; build_lib ;;
  package)
    build
    build_lib
    mkdir -p release
    echo "release/$(npm pack --ignore-scripts --loglevel=warn --pack-destination release)"
    ;;
  bench)
    build
    find_chromium
    for script in bench-hint bench bench-trees bench-load bench-figures bench-play bench-arena bench-learn bench-code; do node "scripts/$script.js"; done
    cargo bench --locked --quiet --bench engines
    ;;
  picture) build; find_chromium; node scripts/picture.js "${@:2}" ;;
  -h | --help | help) usage ;;
  *) usage >&2; exit 2 ;;
esac
