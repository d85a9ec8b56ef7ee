/** The inspection page. */
import { h, masthead } from "../shared/dom.js";
import { live } from "../shared/live.js";
import { pairingForm } from "../shared/pairing.js";
import { Pan } from "./pan.js";

const pan = new Pan();
document.body.append(h("main", "page", masthead("Inspection"), pairingForm(), pan.element));
live("/live/table", (topic, data) => {
  if (topic === "scale") pan.read(data);
  else if (topic === "events" && data.type === "figure_weighed") pan.weighed(data);
});
