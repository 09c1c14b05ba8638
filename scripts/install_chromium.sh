#!/usr/bin/env bash
# Installs Debian's Chromium if there is none, and if that needs no password.
set -euo pipefail

for program in "${CHROMIUM:-}" chromium chromium-browser google-chrome; do
    if command -v "$program" > /dev/null; then exit 0; fi
done

if bash "$(dirname "$0")/apt_install.sh" chromium fonts-liberation; then exit 0; fi
echo "The tests of the web page need Chromium, which could not be installed from here." >&2
echo "Install it (on Debian: sudo apt-get install chromium), or set CHROMIUM to its path." >&2
exit 1
