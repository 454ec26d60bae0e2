-- What a load says at once of a source that it stored.

-- name: source_doubt
SELECT line, message FROM ttt_finding WHERE source_id = ?1 AND code = 'doubtful_reading';
