# Installs from Debian's and conda-forge's packages. Sourced with $root set to the project's folder.

tools=$root/.tools

say() { printf 'windlass: %s\n' "$*" >&2; }
fail() {
  say "$@"
  exit 1
}

# has COMMAND | /PATH | LIBRARY.so
has() {
  case $1 in
    /*) [ -e "$1" ] ;;
    *.so*) /sbin/ldconfig -p | grep -qF "$1" ;;
    *) PATH=$PATH:/usr/sbin:/sbin command -v "$1" >/dev/null ;;
  esac
}

agrees() {
  [ -t 0 ] || return 1
  printf 'windlass: %s [y/N] ' "$1" >&2
  read -r answer
  case $answer in [yY]*) ;; *) return 1 ;; esac
}

apt_install() {
  as_root=
  if [ "$(id -u)" != 0 ]; then
    has sudo && agrees "Install $* with sudo apt-get?" || return 1
    as_root=sudo
  fi
  say "Installing $*"
  # One broken source fails the update, though the others may still serve these packages.
  $as_root apt-get -qq update >&2 || true
  $as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq -o DPkg::Lock::Timeout=300 install --no-install-recommends --no-remove "$@" </dev/null >&2
}

# need_system WHAT=DEBIAN_PACKAGE...: installs each package whose WHAT is missing, or says how to.
need_system() {
  missing=
  for need; do has "${need%=*}" || missing="$missing ${need#*=}"; done
  [ -n "$missing" ] || return 0
  if ! has apt-get; then
    say "Install your system's equivalents of these Debian packages:$missing"
    return 1
  fi
  apt_install $missing && return
  say "Packages are missing. To install them: sudo apt-get install --no-install-recommends$missing"
  return 1
}

# conda_install NAME PACKAGE...: fills .tools/NAME, or leaves no such folder.
conda_install() {
  has micromamba || return 1
  prefix=$tools/$1
  shift
  say "Installing ${prefix#"$root"/} from conda-forge"
  rm -rf "$prefix"
  micromamba create -y -q -p "$prefix" --override-channels -c conda-forge "$@" </dev/null >&2 && return
  rm -rf "$prefix"
  return 1
}

# need_tool NAME COMMAND PACKAGE...: makes sure of .tools/NAME/bin/COMMAND.
need_tool() {
  name=$1
  [ ! -x "$tools/$name/bin/$2" ] || return 0
  shift 2
  conda_install "$name" "$@" && return
  say "Could not install $*. Put micromamba on PATH, or install it by other means into $tools/$name."
  return 1
}
