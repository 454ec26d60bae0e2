-- What load and check say of some sources: those with ids from ?1 to ?2, unless said otherwise.

-- name: count_unreadable_rows
SELECT count(*) FROM ttt_finding WHERE source_id = ?1 AND code = 'unreadable_row' AND NOT is_settled;

-- name: reword_doubt
UPDATE ttt_finding SET message = ?2 WHERE source_id = ?1 AND code = 'doubtful_reading';

-- name: drop_doubt
DELETE FROM ttt_finding WHERE source_id = ?1 AND code = 'doubtful_reading';

-- name: logs_by_name
SELECT id, name, event, games FROM ttt_source ORDER BY name;

-- name: checked_games
SELECT count(*), count(*) - count(kept_columns), total(games_with_moves), total(games_with_boards), total(denials_checked)
FROM ttt_source WHERE id BETWEEN ?1 AND ?2;

-- name: checked_results
-- A result is checked where the play ends the game, on the board or by a forfeit. Then come the
-- games with play, and the claims for X, for O and of a draw.
SELECT total(k.games * (k.claimed IS NOT NULL AND (k.verdict IN ('X', 'O', 'D') OR logged.basis IS 'forfeit'))),
       total(k.games * (k.verdict IS NOT NULL)),
       total(k.games * (k.claimed = 'X')), total(k.games * (k.claimed = 'O')), total(k.games * (k.claimed = 'D'))
FROM ttt_kind AS k JOIN ttt_kind AS logged ON logged.id = coalesce(k.unruled, k.id) WHERE k.source_id BETWEEN ?1 AND ?2;

-- name: kept_columns
SELECT DISTINCT value FROM (SELECT DISTINCT kept_columns FROM ttt_source WHERE id BETWEEN ?1 AND ?2) AS s, json_each(s.kept_columns);

-- name: count_conflicts
-- The games in dispute that they have an account of. The finding may be on another log's account.
SELECT count(DISTINCT counted_key)
FROM ttt_source AS s CROSS JOIN ttt_account AS a ON a.game_key BETWEEN s.first_game AND s.first_game + s.games - 1
WHERE s.id BETWEEN ?1 AND ?2 AND EXISTS (
    SELECT 1 FROM ttt_game AS g JOIN ttt_kind AS k ON k.id = g.kind WHERE g.id = a.counted_key AND basis = 'conflict');

-- name: count_stale_rulings
SELECT count(*) FROM ttt_source AS s CROSS JOIN ttt_ruling AS r ON r.source = s.name
WHERE s.id BETWEEN ?1 AND ?2 AND r.game_key IS NULL AND r.finding_key IS NULL;

-- name: log_with_clashing_ids
-- One in which most of the ids that other logs have too name games of other players there.
WITH clashes AS MATERIALIZED (
    SELECT a.counted_key FROM ttt_source AS s CROSS JOIN ttt_finding AS f ON f.source_id = s.id
    CROSS JOIN ttt_account AS a ON a.game_key = f.game_key
    WHERE s.shared_ids AND code = 'conflicting_accounts' AND NOT is_settled AND (
        SELECT count(DISTINCT (SELECT player FROM ttt_player WHERE id = g.x)) > 1
            OR count(DISTINCT (SELECT player FROM ttt_player WHERE id = g.o)) > 1
        FROM ttt_account AS other CROSS JOIN ttt_game AS g ON g.id = other.game_key WHERE other.game = a.game))
SELECT s.name, total(a.counted_key IN clashes) AS clashing, count(*) AS shared, s.event IS NOT NULL
FROM ttt_source AS s CROSS JOIN ttt_account AS a ON a.game_key BETWEEN s.first_game AND s.first_game + s.games - 1
WHERE s.id BETWEEN ?1 AND ?2 AND a.counted_key IS NOT NULL
GROUP BY s.id HAVING clashing > 1 AND 2 * clashing > shared ORDER BY clashing DESC, s.id DESC LIMIT 1;

-- name: shared_logs_without_ids
SELECT s.name, sum(k.games), ' has games with no id, which --shared-ids cannot match; if a column holds their ids,'
       || ' load it again with --map game=COLUMN'
FROM ttt_source AS s JOIN ttt_kind AS k ON k.source_id = s.id
WHERE s.id BETWEEN ?1 AND ?2 AND s.shared_ids AND NOT k.has_id AND k.games GROUP BY s.id ORDER BY s.name;

-- name: log_with_unshared_ids
-- One with a game whose id and players another log has too, and nothing to tell the two apart. It is
-- only a hint, so the 5,000 games that were loaded last will do.
WITH last AS MATERIALIZED (
    SELECT * FROM ttt_game ORDER BY id DESC LIMIT (SELECT 5000 * (count(*) > 1 AND NOT min(shared_ids)) FROM ttt_source)),
twice AS (
    SELECT min(s.name) AS one, max(s.name) AS other, g.game
    FROM (SELECT * FROM last WHERE game IN (SELECT game FROM last GROUP BY game HAVING count(*) > 1)) AS g
    CROSS JOIN ttt_kind AS k ON k.id = g.kind CROSS JOIN ttt_source AS s ON s.id = k.source_id
    CROSS JOIN ttt_player AS x ON x.id = g.x CROSS JOIN ttt_player AS o ON o.id = g.o
    WHERE k.has_id GROUP BY g.game, x.player, o.player, s.event
    HAVING one < other AND NOT min(s.shared_ids) AND max(s.id BETWEEN ?1 AND ?2)
       AND count(DISTINCT g.moves) < 2 AND count(DISTINCT g.board) < 2 AND count(DISTINCT k.result) < 2)
SELECT one, NULL, ' and ' || other || ' both have a game ' || game || ' between the same two players, and it counts twice.'
       || ' If the logs are accounts of the same games, load each with --shared-ids'
FROM twice LIMIT 1;
