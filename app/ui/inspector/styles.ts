/** It lies above the message of a stopped game, so that the state in which a system failed can be read. */
export const styles = /* css */ `
.hadal-inspector {
  position: absolute; top: 0; right: 0; bottom: 0; display: flex; flex-direction: column; gap: 6px;
  box-sizing: border-box; width: min(320px, 100%); padding: 10px 0 0; background: rgb(3 18 38 / 90%);
  font-size: 12px; color-scheme: dark;
}
@container (min-width: 640px) {
  .hadal-game:has(.hadal-inspector) > :is(.hadal-top, .hadal-right) { right: 328px; }
  .hadal-game:has(.hadal-inspector) > .hadal-message { right: 320px; }
  .hadal-game:has(.hadal-inspector) > .hadal-canvas { width: calc(100% - 320px); }
}
.hadal-inspector :is(button, select) {
  margin: 0; padding: 3px 9px; border: 0; border-radius: 5px; background: #1d3854; color: inherit; font: inherit;
  cursor: pointer;
}
.hadal-inspector select { flex: 1; width: 0; }
.hadal-inspector button:hover { background: #2b4d70; }
.hadal-inspector button:disabled { opacity: 0.35; cursor: default; }
.hadal-inspector-bar button[aria-pressed='true'] { background: #ffbe1a; color: #03122a; }
.hadal-inspector-bar { display: flex; flex-wrap: wrap; gap: 6px; align-items: center; padding: 0 10px; }
.hadal-inspector-bar:empty { display: none; }
.hadal-inspector-tick { flex: 1; font-size: 14px; font-weight: 600; }
.hadal-inspector-range { color: #a9d6ea; }
.hadal-inspector-legend { display: flex; gap: 12px; width: 100%; font-size: 11px; }
.hadal-inspector-tabs { display: flex; border-bottom: 1px solid rgb(255 255 255 / 14%); }
.hadal-inspector .hadal-inspector-tabs button { flex: 1; padding: 6px; border-radius: 0; background: none; color: #a9d6ea; }
.hadal-inspector .hadal-inspector-tabs [aria-pressed='true'] { box-shadow: 0 2px #ffbe1a; color: #fff; }

.hadal-inspector-list {
  flex: 1; overflow: hidden auto; padding-bottom: 8px; contain: strict; scrollbar-width: thin;
  font: 11px/1.5 ui-monospace, monospace; user-select: text;
}
.hadal-inspector-list > div { display: flex; gap: 12px; justify-content: space-between; padding: 0 10px; overflow-wrap: anywhere; }
.hadal-inspector-list span:first-child { flex: none; max-width: 60%; }
.hadal-inspector-list span:last-child { text-align: right; }
.hadal-inspector-list > .hadal-inspector-heading { margin: 4px 0 2px; padding-block: 2px; background: rgb(255 255 255 / 9%); font-weight: 700; }
.hadal-inspector-heading span:last-child { color: #a9d6ea; font-weight: 400; }
.hadal-inspector-group { color: #ffd366; }
.hadal-inspector-list > .hadal-inspector-field { padding-left: 20px; background: linear-gradient(#ffbe1a40, #ffbe1a40) no-repeat; }
.hadal-inspector-field span:first-child { color: #a9d6ea; }
`;
