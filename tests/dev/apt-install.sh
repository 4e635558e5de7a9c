# Run by ./dev as root: installs packages and leaves none of their services running, now or at the next boot.
set -euo pipefail

readonly POLICY=/usr/sbin/policy-rc.d

enabled_services() {
    systemctl list-unit-files --state=enabled --no-legend \
        mariadb.service nginx.service 'php*-fpm.service' redis-server.service vsftpd.service 2>/dev/null |
        cut -d ' ' -f 1 || true
}

# Debian's packages ask this script before they start a service. A machine's own policy is left to decide.
if [[ ! -e $POLICY ]]; then
    trap 'rm -f "$POLICY"' EXIT
    printf '#!/bin/sh\nexit 101\n' >"$POLICY"
    chmod +x "$POLICY"
fi

enabled_before=$(enabled_services)
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
for service in $(enabled_services); do
    grep -qxF "$service" <<<"$enabled_before" || systemctl disable "$service"
done
