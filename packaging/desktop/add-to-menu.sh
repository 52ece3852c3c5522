#!/bin/sh
# Puts this copy of ID3 Desk in the user's own applications menu. The program stays where it is.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/mime/packages" "$data/icons/hicolor/scalable/apps"
# A desktop entry escapes these marks twice over.
program=$(printf %s "$here/ID3Desk" | sed 's/[\\"`$]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
{
    grep -v '^Exec=' "$here/id3desk.desktop"
    printf 'Exec="%s" %%f\n' "$program"
} >"$data/applications/id3desk.desktop"
cp "$here/id3desk.svg" "$data/icons/hicolor/scalable/apps/"
cp "$here/id3desk.xml" "$data/mime/packages/"
update-mime-database "$data/mime" 2>/dev/null || true
update-desktop-database "$data/applications" 2>/dev/null || true
echo "ID3 Desk is in the applications menu."
