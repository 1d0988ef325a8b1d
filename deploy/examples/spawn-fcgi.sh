#!/bin/sh
# stayedge under spawn-fcgi, for a supervisor such as runit. Run as root, it opens the socket, then drops to its user.
exec spawn-fcgi -n -s "${SOCKET:-/run/stayedge.sock}" -M 0660 -G www-data -u "${RUN_AS:-stayedge}" \
    -- "${STAYEDGE:-/usr/bin/stayedge}" serve --catalog "${CATALOG:-/var/lib/stayedge/catalog.json}"
