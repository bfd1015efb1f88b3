// The small picture of the view that the stage does not show.

import {byId} from "./dom.js";
import {centerOf, lookAt, zoomToFit} from "./geometry.js";
import {Layer} from "./layer.js";
import {allPagesBounds, drawChosenRegions, drawPages} from "./pages_view.js";
import {artBoundsOf, drawThumbnail} from "./sprites.js";
import {state} from "./state.js";

const INSET_MARGIN_PX = 10;
const insetArt = new Layer(byId("inset-art"));
const insetMarks = new Layer(byId("inset-marks"));

/** @param {import("./selection.js").Selection} selection */
export function renderInset(selection) {
  const {clientWidth: width, clientHeight: height} = byId("inset");
  if (width === 0) return;
  const [across, down] = [width - 2 * INSET_MARGIN_PX, height - 2 * INSET_MARGIN_PX];
  const view = lookAt(
    centerOf(allPagesBounds),
    zoomToFit(allPagesBounds, across, down, 4),
    width,
    height,
  );
  const {pose, poses} = selection;
  if (state.view === "pages") {
    insetArt.paint(view, [pose], (pen) =>
      drawThumbnail(
        pen,
        [INSET_MARGIN_PX, INSET_MARGIN_PX, across, down],
        artBoundsOf(poses),
        pose,
      ),
    );
    insetMarks.clear();
  } else {
    insetArt.paint(view, [state.backdrop], (pen) => drawPages(pen, view));
    insetMarks.paint(view, [pose], (pen) => drawChosenRegions(pen, view, selection, 1));
  }
}
