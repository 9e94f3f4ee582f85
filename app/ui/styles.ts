import { controlStyles } from './control-styles.js';
import { toolbarStyles } from './toolbar-styles.js';

/** Every rule is scoped to the game's root, since it may sit in someone else's page. */
export const styles = /* css */ `
.hadal-game {
  position: relative; width: 100%; height: 100%; min-height: 150px; overflow: hidden; outline: none;
  container-type: size; background: #04234d; color: #eaf8ff; text-align: left; user-select: none;
  font: 13px/1.4 system-ui, sans-serif; font-variant-numeric: tabular-nums;
}
.hadal-game [hidden] { display: none !important; }
.hadal-canvas { position: absolute; inset: 0; width: 100%; height: 100%; outline: none; touch-action: none; }
.hadal-top, .hadal-left, .hadal-right { position: absolute; display: flex; gap: 8px; pointer-events: none; }
.hadal-top { top: 12px; left: 100px; right: 100px; flex-direction: column; align-items: center; }
.hadal-left { bottom: 16px; left: 16px; flex-direction: column-reverse; align-items: flex-start; }
.hadal-right { bottom: 16px; right: 16px; flex-direction: column-reverse; align-items: flex-end; }
.hadal-panel, .hadal-progress {
  margin: 0; padding: 10px 12px; border-radius: 10px; background: rgb(3 18 38 / 70%); pointer-events: none;
}
.hadal-panel :is(a, button, input, select, textarea) { pointer-events: auto; }

.hadal-gauges { display: flex; padding: 8px 4px; }
.hadal-gauge { width: 92px; text-align: center; white-space: nowrap; }
.hadal-gauge + .hadal-gauge { border-left: 1px solid rgb(255 255 255 / 14%); }
.hadal-label { display: block; color: #a9d6ea; font-size: 10px; letter-spacing: 0.14em; text-transform: uppercase; }
.hadal-value { font-size: 21px; font-weight: 600; }
.hadal-unit { margin-left: 3px; color: #a9d6ea; font-size: 12px; }

.hadal-help {
  display: grid; grid-template-columns: auto auto; gap: 2px 10px; align-items: center;
  max-height: calc(100cqh - 110px); overflow-y: auto; scrollbar-width: thin; font-size: 12px;
}
.hadal-help:focus-visible { outline: 2px solid #fff; }
.hadal-keys { display: flex; gap: 3px; justify-content: flex-end; }
.hadal-action { margin: 0; }
.hadal-key {
  min-width: 11px; padding: 1px 4px; border-radius: 4px; background: rgb(255 255 255 / 16%); color: inherit;
  font: 600 10px/16px system-ui, sans-serif; text-align: center;
}

.hadal-statistics { font: 11px/1.5 ui-monospace, monospace; white-space: pre; }
.hadal-progress { position: absolute; top: 30%; left: 50%; padding: 8px 14px 10px; transform: translateX(-50%); text-align: center; }
.hadal-track { width: 160px; height: 3px; margin-top: 5px; background: rgb(255 255 255 / 18%); }
.hadal-bar { height: 100%; background: #ffbe1a; transform-origin: left; }

.hadal-message {
  position: absolute; inset: 0; display: grid; place-content: center; padding: 24px; background: rgb(4 26 56 / 92%);
  font-size: 16px; text-align: center; white-space: pre-wrap; overflow-wrap: anywhere; user-select: text;
}

@container (max-width: 900px) or (max-height: 520px) {
  .hadal-top { top: 8px; }
  .hadal-toolbar { zoom: 0.85; }
  .hadal-left { bottom: 8px; left: 8px; transform: scale(0.8); transform-origin: bottom left; }
  .hadal-right { bottom: 8px; right: 8px; transform: scale(0.8); transform-origin: bottom right; }
}
@container (max-width: 520px) or (max-height: 380px) {
  .hadal-top { left: 8px; right: 56px; }
  .hadal-left, .hadal-right { transform: scale(0.55); }
}
${toolbarStyles}${controlStyles}`;
