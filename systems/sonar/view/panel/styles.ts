import { PALETTE } from '../palette.js';

export const mapStyles = /* css */ `
.hadal-gauges { order: -2; }
.hadal-minimap.hadal-panel { position: relative; order: -1; padding: 3px; border-radius: 50%; }
.hadal-minimap .hadal-map-canvas {
  display: block; width: min(176px, 30cqh); height: min(176px, 30cqh); border-radius: 50%;
  outline: 1px solid rgb(169 214 234 / 45%); pointer-events: auto; cursor: pointer;
}
.hadal-minimap::after {
  content: 'N'; position: absolute; top: 5px; left: 0; right: 0; color: #a9d6ea; font-size: 10px; font-weight: 600;
  text-align: center; text-shadow: 0 0 3px #000;
}

.hadal-map { position: absolute; inset: 0; background: ${PALETTE.fog}; font-size: 12px; outline: none; }
.hadal-map .hadal-map-canvas { width: 100%; height: 100%; outline: none; cursor: grab; touch-action: none; }
.hadal-map-cross, .hadal-map-bar, .hadal-map-side, .hadal-map-foot { position: absolute; pointer-events: none; }
.hadal-map-cross {
  inset: calc(50% - 15px); opacity: 0.5;
  background: linear-gradient(90deg, #fff 20%, #0000 0 80%, #fff 0) center / 100% 1px no-repeat,
    linear-gradient(#fff 20%, #0000 0 80%, #fff 0) center / 1px 100% no-repeat;
}
.hadal-map-canvas:focus-visible + .hadal-map-cross { opacity: 1; }
.hadal-map-bar { top: 12px; left: 12px; right: 96px; display: flex; flex-wrap: wrap; gap: 4px; }
.hadal-map-button, .hadal-map-field, .hadal-map-depth {
  box-sizing: border-box; min-width: 28px; height: 28px; margin: 0; padding: 0 9px; border: 1px solid rgb(169 214 234 / 22%);
  border-radius: 7px; background: rgb(10 34 62 / 88%); color: inherit; font: inherit; pointer-events: auto;
}
.hadal-map-button { flex: none; cursor: pointer; }
.hadal-map-button:hover { background: #1b4670; }
.hadal-map-button[aria-pressed='true'] { background: #ffbe1a; color: #10233d; }
.hadal-map :is(button, input):focus-visible { outline: 2px solid #fff; outline-offset: -2px; }
.hadal-map-depth { min-width: 96px; font-weight: 600; line-height: 26px; text-align: center; }
.hadal-map-field { flex: 1; width: 0; user-select: text; }
.hadal-map-field::placeholder { color: #a9d6ea; }
.hadal-map-side { right: 12px; bottom: 12px; width: min(200px, 42%); max-height: 50%; display: flex; flex-direction: column-reverse; gap: 4px; }
.hadal-map-markers { display: grid; gap: 4px; overflow-y: auto; pointer-events: auto; }
.hadal-map-row { display: flex; gap: 4px; }
.hadal-map-refusal { color: #ffbe1a; }
.hadal-map-foot { left: 12px; bottom: 12px; right: calc(min(200px, 42%) + 24px); color: #a9d6ea; font-size: 11px; }
.hadal-map-legend, .hadal-map-hint { width: fit-content; padding: 3px 8px; border-radius: 7px; background: rgb(8 24 44 / 85%); }
.hadal-map-scale { display: inline-block; margin-right: 8px; border-bottom: 2px solid; text-align: center; white-space: nowrap; }
.hadal-map-entry { display: inline-block; }
.hadal-map-swatch { display: inline-block; width: 10px; height: 10px; margin: 0 4px -1px 8px; border-radius: 2px; }
.hadal-map-bands .hadal-map-swatch { margin: 0 0 -1px; border-radius: 0; }

@container (max-width: 620px) or (max-height: 380px) { .hadal-map-hint { display: none; } }
/* No room is left between the toolbar and the gauges. */
@container (max-height: 260px) { .hadal-minimap { display: none; } }
`;
