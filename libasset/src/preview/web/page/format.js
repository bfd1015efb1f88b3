// Numbers as text.

const decimal = new Intl.NumberFormat("en", {maximumFractionDigits: 3});

/** @param {number} value */
export const numberText = (value) => decimal.format(value);
/** @param {number} count @param {string} noun */
export const countText = (count, noun) => `${numberText(count)} ${noun}${count === 1 ? "" : "s"}`;
/** @param {number} us */
export const timeText = (us) => `${numberText(us / 1000)} ms`;
/** @param {number[]} size */
export const sizeText = ([width, height]) => `${width} × ${height}`;
/** @param {number[]} box */
export const boxText = ([x, y, ...size]) => `${sizeText(size)} at ${x}, ${y}`;
/** @param {number} part */
export const percentText = (part) =>
  `${(100 * part).toFixed(part === 0 ? 0 : part < 0.01 ? 2 : part < 0.1 ? 1 : 0)}%`;
/**
 * Joins the parts that are not empty.
 * @param {string[]} parts
 */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");
