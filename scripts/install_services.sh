#!/usr/bin/env bash
# Installs whichever of PostgreSQL, Redis, nginx and OpenSSL is missing. The tests start their own.
set -euo pipefail

# Where Debian puts them.
PATH="$PATH:/usr/sbin$(printf ':%s' /usr/lib/postgresql/*/bin)"
missing=()
for pair in initdb:postgresql redis-server:redis-server nginx:nginx-light openssl:openssl; do
    command -v "${pair%:*}" > /dev/null || missing+=("${pair#*:}")
done

if [ ${#missing[@]} = 0 ] || bash "$(dirname "$0")/apt_install.sh" "${missing[@]}"; then exit 0; fi
echo "The slow tests need these, which could not be installed from here: ${missing[*]}" >&2
echo "Install them (on Debian: sudo apt-get install ${missing[*]})." >&2
exit 1
