#!/bin/sh
# Loads, audits and reports on the sample tournament, showing each command.
set -eu

show() {
    printf '\n$ %s\n' "$1"
    eval "$1" || [ $? = 1 ] # 1 only says that faults were found
}

mkdir -p build/demo
rm -f build/demo/cup.db
cp datasets/faulty.csv build/demo/cup.csv

show './ttt load build/demo/cup.db build/demo/cup.csv'
show './ttt check build/demo/cup.db'
show './ttt show build/demo/cup.db 36'
show "sqlite3 build/demo/cup.db '.load ./tttext' 'SELECT ttt_status(board), count(*) FROM games GROUP BY 1'"
show './ttt standings build/demo/cup.db'
show './ttt report build/demo/cup.db -o build/demo/cup.html'
