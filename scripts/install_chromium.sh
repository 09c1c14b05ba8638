#!/usr/bin/env bash
# Installs Debian's Chromium if there is none, and if that needs no password.
set -euo pipefail

for program in "${CHROMIUM:-}" chromium chromium-browser google-chrome; do
    if command -v "$program" > /dev/null; then exit 0; fi
done

as_root=(env DEBIAN_FRONTEND=noninteractive)
if [ "$(id -u)" != 0 ]; then as_root=(sudo --non-interactive "${as_root[@]}"); fi

if command -v apt-get > /dev/null \
    && "${as_root[@]}" apt-get update --quiet \
    && "${as_root[@]}" apt-get install --quiet --yes --no-install-recommends chromium fonts-liberation
then
    exit 0
fi
echo "The tests of the web page need Chromium, which could not be installed from here." >&2
echo "Install it (on Debian: sudo apt-get install chromium), or set CHROMIUM to its path." >&2
exit 1
