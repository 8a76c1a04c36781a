#!/bin/sh
# Usage: gate.sh JUDGMENTS NEW_RUN BASELINE_RUN [REPORT]
# Fails on a regression, and on an inconclusive result unless ALLOW_INCONCLUSIVE=1.
judgments evaluate "$2" --baseline "$3" --judgments "$1" --markdown "${4:-relevance.md}"
status=$?
if [ "$status" -eq 3 ] && [ "${ALLOW_INCONCLUSIVE:-0}" = 1 ]; then
    echo "Inconclusive, and allowed to pass."
    exit 0
fi
exit "$status"
