-- Telling that one source is another that has grown, and putting it in the other's place.

-- name: opening_games
-- Of the ?2 games of source ?1: whether each has play and may still go on, and all but its id.
-- The view games would give the same, more slowly.
SELECT verdict IS NOT NULL, moves IS NOT NULL AND verdict = 'unfinished' AND claimed IS NULL,
       x.name, o.name, moves, board, claimed, coalesce(e.json, g.extra)
FROM ttt_game AS g CROSS JOIN ttt_kind AS k ON k.id = g.kind
LEFT JOIN ttt_name AS x ON x.id = g.x LEFT JOIN ttt_name AS o ON o.id = g.o LEFT JOIN ttt_extra AS e ON e.id = g.extra
WHERE g.id >= (SELECT first_game FROM ttt_source WHERE id = ?1) ORDER BY g.id LIMIT min(?2, 1000);

-- name: note_opening
UPDATE ttt_source SET opening = ?2, head = coalesce(?3, head, 0) WHERE id = ?1;

-- name: any_head
SELECT 1 FROM ttt_source WHERE head IS NOT NULL LIMIT 1;

-- name: sizes_with_head
-- The next above ?3, of the sources that have the head ?2 and did not come from the path ?1.
SELECT bytes FROM ttt_source WHERE head = ?2 AND bytes > ?3 AND coalesce(path <> ?1, 1) ORDER BY bytes LIMIT 1;

-- name: sources_with_opening
-- Those whose opening starts that of ?1 or starts with it, the longest first; and whether each may hold
-- it or be held by it. Logs that share their ids are accounts of their games, and are all kept. An
-- opening is short, so one game near the end of the shorter log is looked at too.
SELECT other.id, other.games >= new.games, other.games <= new.games
FROM ttt_source AS new CROSS JOIN ttt_number AS cut ON cut.n <= length(new.opening) / 2
CROSS JOIN ttt_source AS other ON other.id <> new.id AND other.opening BETWEEN substr(new.opening, 1, 2 * cut.n + 1)
    AND substr(new.opening || '~', 1, 2 * cut.n + 1 + (cut.n = length(new.opening) / 2))
CROSS JOIN ttt_game AS a ON a.id = new.first_game + min(new.games, other.games) - 2
CROSS JOIN ttt_game AS b ON b.id = other.first_game + min(new.games, other.games) - 2
WHERE new.id = ?1 AND coalesce(other.event = new.event, 1) AND a.game IS b.game
AND (new.games <> other.games OR a.line = b.line)
AND NOT (new.shared_ids AND other.shared_ids AND new.lowest_id <= new.highest_id)
AND (a.moves IS b.moves OR instr(a.moves, b.moves) = 1 OR instr(b.moves, a.moves) = 1)
ORDER BY other.games DESC, other.id;

-- name: source_starts_other
-- Whether the games of ?1 are the first of ?2, in the same columns. One that ?1 leaves open may have
-- gone on in ?2.
SELECT ttt_flags(short.options, 'map') = ttt_flags(long.options, 'map')
AND (short.games < long.games OR short.rows_unreadable <= long.rows_unreadable) AND NOT EXISTS (
    SELECT 1 FROM games AS a CROSS JOIN games AS b ON b.id = a.id - short.first_game + long.first_game
    WHERE a.id BETWEEN short.first_game AND short.first_game + short.games - 1
    AND NOT (a.game IS b.game AND (a.player_x, a.player_o, a.moves, a.board, a.claimed, a.extra)
                               IS (b.player_x, b.player_o, b.moves, b.board, b.claimed, b.extra))
    AND NOT (a.game IS b.game AND a.verdict IS 'unfinished' AND a.claimed IS NULL AND instr(b.moves, a.moves) IS 1
             AND coalesce(a.player_x = b.player_x, 1) AND coalesce(a.player_o = b.player_o, 1) AND a.line IS b.line))
FROM ttt_source AS short, ttt_source AS long WHERE short.id = ?1 AND long.id = ?2;

-- name: compare_sources
-- Games added, gone and changed from source ?1 to source ?2. One gone and one added under the
-- same id, or under none, is one changed. If the two were read in different ways, as when more rows
-- have shown what a result's code means, or by an older release, only the players and the play are compared.
WITH reading AS (SELECT count(DISTINCT options) = 1 AND NOT max(id = ?1 AND winners_unchecked IS NULL) AS is_alike
                FROM ttt_source WHERE id IN (?1, ?2)),
surplus AS (
    SELECT iif((SELECT is_alike FROM reading) AND (SELECT has_id FROM ttt_kind WHERE id = stored.kind), g.game, NULL) AS logged_id,
           sum(iif(s.id = ?2, 1, -1)) AS more
    FROM ttt_source AS s
    CROSS JOIN ttt_game AS stored ON stored.id BETWEEN s.first_game AND s.first_game + s.games - 1
    CROSS JOIN games AS g ON g.id = stored.id
    WHERE s.id IN (?1, ?2)
    GROUP BY 1, g.player_x, g.player_o, g.moves, g.board,
             iif((SELECT is_alike FROM reading), quote(g.claimed) || quote(g.extra), NULL)
    HAVING more <> 0),
by_id AS (SELECT sum(max(more, 0)) AS added, sum(max(-more, 0)) AS gone FROM surplus GROUP BY logged_id)
SELECT total(added - min(added, gone)), total(gone - min(added, gone)), total(min(added, gone)) FROM by_id;

-- name: follow_rulings_by_line
-- From source ?1 to source ?2, which is the same rows under other flags or another release. What
-- identifies a game may differ, so each ruling goes to the game on its line, if that has no other
-- players, and the same id where the line has several.
WITH ruled AS MATERIALIZED (
    SELECT r.id, g.line, g.game, g.player_x, g.player_o FROM ttt_ruling AS r CROSS JOIN games AS g ON g.id = r.game_key
    WHERE r.source = (SELECT name FROM ttt_source WHERE id = ?1)
    AND (SELECT count(DISTINCT ttt_flags(options, 'query|pattern|records')) = 1 FROM ttt_source WHERE id IN (?1, ?2))),
found AS MATERIALIZED (
    SELECT s.*, g.player_x, g.player_o, count(*) OVER (PARTITION BY s.line) AS on_line
    FROM ttt_game_subject AS s CROSS JOIN games AS g ON g.id = s.game_key
    WHERE s.source = (SELECT name FROM ttt_source WHERE id = ?2) AND s.line IN (SELECT line FROM ruled)),
moved AS MATERIALIZED (
    SELECT ruled.id, found.* FROM ruled JOIN found ON found.line = ruled.line AND (on_line = 1 OR found.game = ruled.game)
    AND coalesce(found.player_x = ruled.player_x, 1) AND coalesce(found.player_o = ruled.player_o, 1))
UPDATE ttt_ruling AS r SET (source, game, identity, probe, twin, game_key) =
    (moved.source, moved.game, moved.identity, moved.probe, NULL, moved.game_key)
FROM moved WHERE r.id = moved.id;

-- name: hand_over_rulings
-- From source ?1 to source ?2, where they wait to be bound.
UPDATE ttt_ruling SET source = (SELECT name FROM ttt_source WHERE id = ?2), game_key = NULL, finding_key = NULL
WHERE source = (SELECT name FROM ttt_source WHERE id = ?1);
