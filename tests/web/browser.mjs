// Drives Chromium for browser.py: one JSON request a line in, one JSON answer a line out.

import {createInterface} from "node:readline";
import {chromium} from "playwright-core";

const [executablePath, origin, ...flags] = process.argv.slice(2);
const browser = await chromium.launch({
  executablePath,
  chromiumSandbox: process.getuid?.() !== 0,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic",
    "--no-first-run", "--disable-background-networking", "--disable-component-update",
    "--disable-sync", "--force-color-profile=srgb", ...flags],
});
let page;
let devtools;
let faults = [];

const actions = {
  async open({path, device, prelude}) {
    await page?.context().close();
    page = await browser.newPage(
      {viewport: {width: 1280, height: 1024}, reducedMotion: "reduce", ...device});
    devtools = await page.context().newCDPSession(page);
    if (prelude) await page.addInitScript(prelude);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("response", (response) => {
      if (response.status() >= 400 && !response.url().endsWith("/favicon.ico"))
        faults.push(`${response.status()} ${response.url()}`);
    });
    await page.route((url) => url.origin !== origin, (route) => {
      faults.push(`asked for ${route.request().url()}`);
      return route.abort();
    });
    await page.goto(origin + path);
  },
  evaluate: ({code}) => Promise.race([page.evaluate(code), new Promise((_, reject) =>
    setTimeout(reject, 120_000, new Error("the page gave no answer")).unref())]),
  async back_and_reload({away}) {
    await page.goto(origin + away);
    await page.goBack();
    await page.reload();
  },
  key: ({name, down}) => down ? page.keyboard.down(name) : page.keyboard.up(name),
  devtools: ({method, parameters}) => devtools.send(method, parameters),
  screenshot: async ({clip}) => (await page.screenshot({clip})).toString("base64"),
};

for await (const line of createInterface({input: process.stdin})) {
  const request = JSON.parse(line);
  const value = await actions[request.action](request).catch((error) => faults.push(error.message));
  console.log(JSON.stringify({value, faults}));
  faults = [];
}
await browser.close();
