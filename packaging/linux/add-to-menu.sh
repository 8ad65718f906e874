#!/bin/sh
# Puts Chance Lab in this user's menu, and makes it open .chancelab files. --remove undoes that.
# The folder stays where it is; run this again after moving it.
set -eu
here=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/chancelab.desktop
kind=$data/mime/packages/chancelab.xml
svg=$data/icons/hicolor/scalable/apps/chancelab.svg
png=$data/icons/hicolor/256x256/apps/chancelab.png

refresh() {
  if ! command -v "$1" >/dev/null; then
    echo "$1 is not installed, so double-clicking an experiment may not open it." >&2
  elif [ -d "$2" ]; then
    "$1" "$2"
  fi
}

case $* in
"")
  install -D -m 644 "$here/desktop/chancelab.desktop" "$entry"
  install -D -m 644 "$here/desktop/chancelab.xml" "$kind"
  install -D -m 644 "$here/desktop/icon.svg" "$svg"
  install -D -m 644 "$here/desktop/icon.png" "$png"
  # An entry's command is escaped twice: as a quoted argument, then as a value.
  program=$(printf '%s' "$here/chancelab" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
  case $program in
  # GLib ignores an entry whose first word holds a %, so something harmless goes first.
  *%*) printf 'Exec=nice -n 0 "%s" %%f\n' "$program" ;;
  *[!A-Za-z0-9/._-]*) printf 'Exec="%s" %%f\n' "$program" ;;
  *) printf 'Exec=%s %%f\n' "$program" ;;
  esac >>"$entry"
  outcome="Chance Lab is in your menu, and opens .chancelab files."
  ;;
--remove)
  rm -f "$entry" "$kind" "$svg" "$png"
  outcome="Chance Lab is no longer in your menu."
  ;;
*)
  echo "Usage: $0 [--remove]" >&2
  exit 2
  ;;
esac
refresh update-mime-database "$data/mime"
refresh update-desktop-database "$data/applications"
touch -c "$data/icons/hicolor" # desktops look for new icons when this changes
echo "$outcome"
