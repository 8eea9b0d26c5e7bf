// Each player's total as the game went on. The score sheet beside it holds the same numbers.

import { h, range, svg } from "../lib/dom.js";
import { number, t } from "../lib/words.js";
import { initials, playerLabel } from "./controls.js";

const [WIDTH, HEIGHT] = [440, 280];
const [LEFT, RIGHT, TOP, BOTTOM] = [36, 40, 14, 14];
const BADGE_RADIUS = 12;
const TICK_SIZES = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 10000];
const MOST_TICKS = 6;

export function chart(names, totals) {
  // A latecomer's line begins with their first total.
  const pointsOf = (name) => [
    ...(Object.hasOwn(totals[0], name) ? [[0, 0]] : []),
    ...totals.flatMap((all, step) => (Object.hasOwn(all, name) ? [[step + 1, all[name]]] : [])),
  ];
  const series = names.map(pointsOf);
  const ticks = ticksFor(series.flat().map(([, score]) => score));
  const x = (step) => LEFT + (step / totals.length) * (WIDTH - LEFT - RIGHT);
  const y = (score) =>
    HEIGHT - BOTTOM - ((score - ticks[0]) / (ticks.at(-1) - ticks[0])) * (HEIGHT - TOP - BOTTOM);
  const ends = spreadOut(series.map((points) => y(points.at(-1)[1])));
  const badgeX = WIDTH - BADGE_RADIUS - 2;

  const rule = (tick) => [
    svg("line.rule", { x1: LEFT, x2: WIDTH - RIGHT, y1: y(tick), y2: y(tick) }),
    svg("text.tick", { x: LEFT - 6, y: y(tick) }, number(tick)),
  ];
  // Each line runs on to its player's initial, so colour is not needed to tell them apart.
  const line = (points, seat) =>
    svg(
      "g",
      { "data-seat": seat },
      svg("polyline", { points: points.map(([step, score]) => [x(step), y(score)]).join(" ") }),
      svg("line.leader", {
        x1: x(totals.length),
        y1: y(points.at(-1)[1]),
        x2: badgeX,
        y2: ends[seat],
      }),
      svg("circle", { cx: badgeX, cy: ends[seat], r: BADGE_RADIUS }),
      svg("text.initial", { x: badgeX, y: ends[seat] }, initials(names[seat], names)),
    );
  return [
    svg(
      "svg.chart",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t("How it went") },
      ticks.map(rule),
      series.map(line),
    ),
    h(
      "p.row.centred.legend",
      names.map((name) => playerLabel(name, names)),
    ),
  ];
}

function ticksFor(scores) {
  const [low, high] = [Math.min(...scores, 0), Math.max(...scores, 1)];
  const size = TICK_SIZES.find((each) => (high - low) / each < MOST_TICKS) ?? high - low;
  return range(Math.floor(low / size), Math.ceil(high / size)).map((index) => index * size);
}

/** Moves heights apart until no two badges overlap, keeping them inside the chart. */
function spreadOut(heights) {
  const order = heights.map((_, index) => index).sort((a, b) => heights[a] - heights[b]);
  const spread = [];
  let lowest = -Infinity;
  order.forEach((index, rank) => {
    const room = HEIGHT - BOTTOM - 2 * BADGE_RADIUS * (order.length - 1 - rank);
    spread[index] = lowest = Math.min(Math.max(heights[index], lowest + 2 * BADGE_RADIUS), room);
  });
  return spread;
}
