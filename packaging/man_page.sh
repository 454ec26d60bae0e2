#!/bin/sh
# Prints the man page, made from the --help of the given ttt so that the two cannot differ.
set -eu

ttt=$1

roff() {
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/'/\\\\(aq/g" -e 's/^\./\\\&./' | awk -v title="$1" '
        /^usage: / { sub(/^usage: /, ""); print title "\n.B " $0 "\n.PP"; next }
        /^[a-z ]+:$/ { print ".PP\n.I " toupper(substr($0, 1, 1)) substr($0, 2); example = /^example/; next }
        /^$/ { next }
        example && /^  / { sub(/^ +/, ""); print ".IP\n" $0 "\n.PP"; next }
        /^  [^ ]/ { sub(/^ +/, ""); match($0, /  +/)
                    print ".TP\n.B " substr($0, 1, RSTART - 1) "\n" substr($0, RSTART + RLENGTH); next }
        { sub(/^ +/, ""); print }'
}

cat <<END
.TH TTT 1 "" "$("$ttt" --version)"
.nh
.ad l
.SH NAME
ttt \\- referee for tic-tac-toe logs
END
"$ttt" --help | roff '.SH DESCRIPTION'
echo '.SH COMMANDS'
for command in $("$ttt" --help | sed -n '/^commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
    "$ttt" "$command" --help | roff ".SS $command"
done
cat <<'END'
.SH ENVIRONMENT
.TP
.B NO_COLOR
If set, turns colour off.
.TP
.B TMPDIR
Where a large load keeps its notes on game ids.
.SH SEE ALSO
.BR sqlite3 (1)
END
