// What the page says in words: its advice, its counts, and the facts for a screen reader.

/**
 * Says what the reader can do next.
 * @param {PaneStatus} status
 */
function advice({ isFull, isGrid, isOver, hasGone, strength }) {
  if (isFull) return "This pane is at the limit of shards, so some will not split.";
  if (isGrid && isOver && strength) return "Click to shoot again, or drag a slider.";
  if (hasGone) return "Press replay, or take a new pane.";
  return "Click the glass.";
}

/**
 * @param {Player} player
 * @param {PaneStatus} status
 * @param {string} notice What the last action had to say, if anything.
 */
function showReadout({ frames, isStill, pane }, status, notice) {
  const { shards, loose, looseGlass } = status;
  setText("title", status.title ?? "Break the glass");
  setText("#message", notice || advice(status));
  setText("#shards", `${shards} ${shards === 1 ? "shard" : "shards"}, ${loose} ${looseGlass}`);
  /** @type {(part: "interval" | "work") => number} */
  const mean = (part) => frames.reduce((sum, frame) => sum + frame[part], 0) / frames.length;
  const rate = isStill ? 0 : Math.round(1000 / mean("interval"));
  setText("#speed", frames.length ? `${rate} fps, ${mean("work").toFixed(1)} ms a frame` : "");
  // While it moves, the facts would change faster than they could be spoken.
  if (isStill) setText("#facts", pane.description());
}
