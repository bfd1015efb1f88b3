// Looks at the page that `assetview atlas -o FILE.html` writes. Input comes from the test.

const drawn = () =>
  new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));

const rowTop = (element) => element.closest(".row")?.offsetTop ?? 0;

async function texts(selector) {
  await drawn();
  return [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility())
    .sort((a, b) => rowTop(a) - rowTop(b)).map((element) => element.textContent);
}

/** Of the first element that shows, and has the text if one is given. */
async function box(selector, text) {
  await drawn();
  const element = [...document.querySelectorAll(selector)].find((each) =>
    each.checkVisibility() && (text === null || each.textContent === text));
  element.scrollIntoView({block: "nearest"});
  const {x, y, width, height} = element.getBoundingClientRect();
  return [x, y, width, height];
}

async function picture(id) {
  await drawn();
  return document.getElementById(id).toDataURL();
}

async function go(hash) {
  await new Promise((resolve) => {
    addEventListener("hashchange", resolve, {once: true});
    location.hash = hash;
  });
  await drawn();
}

/** Plays by a clock of the test's own, and returns the art at each time. */
async function play(timesMs) {
  let elapsed = 0;
  performance.now = () => elapsed;
  document.getElementById("play").click();
  await drawn();
  const pictures = [];
  for (elapsed of timesMs) pictures.push(await picture("art"));
  return pictures;
}

/** The texts that the page draws on a canvas as it goes to an address. */
async function labels(id, hash) {
  const found = [];
  const pen = document.getElementById(id).getContext("2d");
  pen.fillText = (text) => found.push(text);
  await go(hash);
  delete pen.fillText;
  return found;
}
