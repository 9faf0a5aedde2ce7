// The histogram, with the centres on it. It is SVG, so that it follows the page's theme.

import { memberships } from "./arithmetic.js";
import { css } from "./controls.js";
import { say } from "./language.js";
import { asRGB } from "./picture_paint.js";
import { brightness } from "./picture_pixels.js";

const LEVELS = [...Array(256).keys()];

export const HISTOGRAM = `
  <div class="fcm-histogram">
    <div class="fcm-marks"></div>
    <svg viewBox="0 0 256 100" preserveAspectRatio="none" role="img"
      aria-label="${say("The histogram of grey levels, with the centres")}"></svg>
    <div class="fcm-ramp"></div>
    <div class="fcm-ticks fcm-small"><span>0</span><span class="fcm-key"></span><span>255</span></div>
  </div>`;

/** The area of each class, piled on those before it, in bars `width` levels wide. */
function piles({ X, counts }, labels, c, width) {
  const tops = Array.from({ length: c }, () => new Float64Array(256 / width));
  X.forEach((x, row) => {
    const bar = Math.floor(Math.round(brightness(x)) / width);
    for (let k = labels[row]; k < c; k++) tops[k][bar] += counts[row];
  });
  // A spike of pure black or white would flatten the rest, so it may run off the top.
  const tallest = Math.max(...tops.at(-1).slice(1, -1), 1);
  const edge = (n, bar) => `V${Math.max(0, 100 - (96 * n) / tallest).toFixed(1)}H${(bar + 1) * width}`;
  return tops.map((top) => `M0 100${Array.from(top, edge).join("")}V100Z`);
}

/** Greys get a membership curve for each class. Colours have none, so their bars are coloured. */
export function showHistogram(holder, shades, labels, V, m, hardV, lineColors) {
  const grey = V[0].length === 1;
  const areas = piles(shades, labels, V.length, grey ? 1 : 4);
  let shapes = [`<path class="fcm-bars" d="${areas.at(-1)}"/>`];
  if (grey) {
    const U = LEVELS.map((level) => memberships([level], V, m));
    const points = (k) => U.map((u, level) => `${level + 0.5},${(100 - 98 * u[k]).toFixed(1)}`);
    shapes.push(...V.map((_, k) => `<polyline stroke="${lineColors[k]}" points="${points(k)}"/>`));
  } else {
    shapes = areas.map((area, k) => `<path fill="${css(V[k])}" d="${area}"/>`).reverse();
    shapes.push(`<path class="fcm-outline" d="${areas.at(-1)}"/>`);
  }
  holder.querySelector("svg").innerHTML = `${shapes.join("")}<line y2="100"/>`;

  const left = (v) => `left: ${(brightness(v) + 0.5) / 2.56}%`;
  const mark = (v, k) => `<b style="${left(v)}; background: ${css(asRGB(v))};
    border-color: ${lineColors[k]}; color: ${brightness(v) < 128 ? "#fff" : "#000"}">${k + 1}</b>`;
  holder.querySelector(".fcm-marks").innerHTML = V.map(mark).join("");
  const hardMark = (v) => `<span style="${left(v)}">▲</span>`;
  holder.querySelector(".fcm-ramp").innerHTML = (hardV ?? []).map(hardMark).join("");
  const key = grey ? say("grey level, with membership curves") : say("brightness, coloured by class");
  holder.querySelector(".fcm-key").textContent = hardV ? say("▲ marks the centres of k-means") : key;
}

export function markLevel(holder, x) {
  for (const end of ["x1", "x2"]) holder.querySelector("line").setAttribute(end, brightness(x) + 0.5);
}
