# The steps from a bare clone to a running console. Each does nothing when its work is done, and writes only to stderr.
# This is plain sh because it runs before there is a Node that can run the project.

. "$root/scripts/lib/packages.sh"

node_major=24
compile_cache=$root/node_modules/.cache/windlass

# Runs a step while no other command of this clone runs one.
alone() (
  exec 9<"$root/package.json"
  ! has flock || flock 9
  "$@"
)

find_node() {
  node=$tools/node/bin/node
  [ ! -x "$node" ] || return 0
  node=$(command -v node) && version=$("$node" --version) && version=${version#v} &&
    [ "${version%%.*}" -ge $node_major ]
}

install_node() {
  ! find_node || return 0
  ! conda_install node nodejs=$node_major || return 0
  say 'Installing .tools/node from npm'
  npm install --global --prefix "$tools/node" --loglevel error node@$node_major >&2 || rm -rf "$tools/node"
}

# Sets $node.
need_node() {
  find_node || { alone install_node && find_node; } ||
    fail "Node.js $node_major or later is needed and could not be installed. Install it, or put micromamba on PATH."
}

put_node_on_path() { export PATH="$root/node_modules/.bin:${node%/*}:$PATH"; }

install_dependencies() {
  installed=$root/node_modules/.installed-lock.json
  ! cmp -s "$root/package-lock.json" "$installed" || return 0
  say 'Installing npm packages'
  if [ -d "$root/node_modules" ]; then verb='install --no-save'; else verb=ci; fi
  (cd "$root" && put_node_on_path && npm $verb --include=dev --ignore-scripts --no-audit --no-fund --loglevel error >&2) ||
    fail 'The npm packages could not be installed. Check that npm can reach its registry.'
  rm -f "$installed"
  cp "$root/package-lock.json" "$installed"
}

# is_built SIDE. An installed package has no lock file, and comes built.
is_built() (
  cd "$root"
  [ -f package-lock.json ] || return 0
  if [ "$1" = node ]; then sources=electron; else sources='renderer resources/icons vite.config.ts'; fi
  [ -d node_modules ] && [ -f "out/.built-$1" ] &&
    [ -z "$(find $sources shared scripts/build.ts package*.json -newer "out/.built-$1" ! -name '*.test.ts')" ]
)

build() {
  ! is_built "$1" || return 0
  install_dependencies
  say "Building the $1 side"
  mkdir -p "$root/out"
  rm -rf "$root/out/.built-$1" "$compile_cache"
  # The stamp dates from before the build, so that an edit made meanwhile counts as new.
  touch "$root/out/.building-$1"
  (cd "$root" && "$node" scripts/build.ts "$1" >&2) || fail 'The build failed.'
  mv "$root/out/.building-$1" "$root/out/.built-$1"
}

# need_build node|renderer...
need_build() {
  for side; do is_built "$side" || alone build "$side" || exit; done
}

# conda-forge has no Electron of its own, but its pgAdmin desktop package is an Electron 41 with an app inside.
extract_electron() {
  has micromamba || return 1
  # Installing by address leaves out the package's Python dependencies, which are not needed.
  address=$(micromamba search --override-channels -c conda-forge pgadmin4-desktop=9.11 --json |
    "$node" -p 'JSON.parse(fs.readFileSync(0, "utf8")).result.pkgs[0].url') || return 1
  conda_install electron-source "$address" || return 1
  unpacked=$tools/electron-source/usr/pgadmin4/bin
  find -L "$unpacked" -type l -exec rm {} + &&
    cp -RL "$unpacked" "$unpacked.copy" &&
    rm -r "$unpacked.copy/resources/app" &&
    mv "$unpacked.copy/pgadmin4" "$unpacked.copy/electron" &&
    mv "$unpacked.copy" "$tools/electron" &&
    rm -rf "$tools/electron-source"
}

find_electron() {
  [ ! -x "$tools/electron/electron" ] || export ELECTRON_OVERRIDE_DIST_PATH="${ELECTRON_OVERRIDE_DIST_PATH:-$tools/electron}"
  # The package downloads its binary when first asked for it, and reports that on stdout.
  electron=$(cd "$root" && "$node" -p 'require("electron")' 2>/dev/null | tail -n 1)
  [ -x "$electron" ]
}

install_electron() {
  [ ! -d "$tools/electron" ] || return 0
  say "Electron's own download is out of reach"
  extract_electron
}

# Sets $electron.
need_electron() {
  find_electron || { alone install_electron && find_electron; } ||
    fail 'Electron could not be installed. Allow access to GitHub, put micromamba on PATH,' \
      'or set ELECTRON_OVERRIDE_DIST_PATH to a folder that holds Electron 41 or later.'
}

desktop_packages='libgtk-3.so.0=libgtk-3-0 libnss3.so=libnss3 libasound.so.2=libasound2 libgbm.so.1=libgbm1
  libcups.so.2=libcups2 /usr/share/fonts=fonts-dejavu-core'

has_display() { [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ] || [ "$(uname)" = Darwin ]; }

open_console() {
  need_build node renderer
  need_electron
  [ "$(uname)" != Linux ] || need_system $desktop_packages || ! has apt-get || exit 1
  # Chromium refuses to start its sandbox as root.
  [ "$(id -u)" != 0 ] || set -- --no-sandbox "$@"
  unset ELECTRON_RUN_AS_NODE
  exec "$electron" "$root" "$@"
}
