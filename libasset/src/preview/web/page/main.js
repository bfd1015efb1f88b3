// Starts the page, and draws all of it from the state. A paused page draws nothing.

import {renderAreaPanel} from "./area_panel.js";
import {atlas, pageImages} from "./atlas.js";
import {renderControls, renderZoom, setUpControls} from "./controls.js";
import {renderDetails, setUpDetails} from "./details.js";
import {byId} from "./dom.js";
import {renderInset} from "./inset.js";
import {setUpKeys} from "./keys.js";
import {renderLibrary, setUpLibrary} from "./library.js";
import {clock} from "./playback.js";
import {currentSelection} from "./selection.js";
import {renderStage, setUpStage} from "./stage.js";
import {state, watchState} from "./state.js";
import {renderTimeline, setUpTimeline} from "./timeline.js";

let renderIsRequested = false;

function requestRender() {
  if (!renderIsRequested) requestAnimationFrame(render);
  renderIsRequested = true;
}

function render() {
  renderIsRequested = false;
  clock.tick(state.paused ? 0 : state.speed);
  const selection = currentSelection();
  if (selection) {
    renderControls(selection);
    renderZoom(renderStage(selection));
    renderTimeline(selection);
    renderInset(selection);
    renderDetails(selection);
    if (state.view === "pages") renderAreaPanel();
  }
  renderLibrary(selection?.item);
  if (!state.paused && atlas.clips.length > 0) requestRender();
}

// Unlike `decode`, loading leaves it to the browser which pages it keeps in memory.
Promise.all(
  pageImages.map(
    (image) =>
      new Promise((onload, onerror) => {
        Object.assign(image, {onload, onerror});
      }),
  ),
).then(
  () => {
    watchState(requestRender);
    setUpControls();
    setUpStage(requestRender);
    setUpTimeline();
    setUpLibrary(requestRender);
    setUpDetails();
    setUpKeys();
    byId("notice").textContent = atlas.frames.length > 0 ? "" : "This atlas has no frames.";
    render();
  },
  () => {
    byId("notice").textContent =
      "This browser cannot load the pages. Pack with a smaller --max-size.";
  },
);
