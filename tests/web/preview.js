// Works the controls of the page that `assetview atlas -o FILE.html` writes.

const cards = () => [...document.querySelectorAll("#clips figure")];
const titleOf = (card) => card.querySelector("h3").textContent;
const cardOf = (clip) => cards().find((card) => titleOf(card) === clip);
const drawn = () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));

async function set(id, value) {
  const control = document.getElementById(id);
  control[typeof value === "boolean" ? "checked" : "value"] = value;
  control.dispatchEvent(new Event("input", {bubbles: true}));
  await drawn();
}

const shownClips = () => cards().filter((card) => !card.hidden).map(titleOf);

const foundFrames = () =>
  [...document.querySelectorAll("rect.found title")].map((title) => title.textContent.split("\n")[0]);

/** Gives the page a clock of the test's own, and returns the stages of `clips` at each time. */
async function play(clips, timesMs) {
  const start = performance.now();
  let elapsed = 0;
  performance.now = () => start + elapsed;
  await drawn();
  await set("pause", false);
  const pictures = [];
  for (elapsed of timesMs) {
    await drawn();
    pictures.push(clips.map((clip) => cardOf(clip).querySelector("canvas").toDataURL()));
  }
  return pictures;
}

/** The stage while the pointer is on a position of the timeline. */
async function hold(clip, position) {
  cardOf(clip).querySelector(".timeline").children[position].dispatchEvent(new Event("pointerenter"));
  await drawn();
  return cardOf(clip).querySelector("canvas").toDataURL();
}
