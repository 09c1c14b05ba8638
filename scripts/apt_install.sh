#!/usr/bin/env bash
# Installs the named Debian packages, if that needs no password.
set -euo pipefail

as_root=(env DEBIAN_FRONTEND=noninteractive)
if [ "$(id -u)" != 0 ]; then as_root=(sudo --non-interactive "${as_root[@]}"); fi

command -v apt-get > /dev/null
"${as_root[@]}" apt-get update --quiet
"${as_root[@]}" apt-get install --quiet --yes --no-install-recommends "$@"
